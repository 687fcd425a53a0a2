import type { GraphSpace } from '../../../nav/graph/graph-space.ts';
import { JUMP, STEP, VAULT } from '../../../nav/graph/graph-steps.ts';
import { CROSSINGS, DOOR } from '../../../nav/graph/ground.ts';
import type { Network, Steps } from '../../../nav/search/space.ts';
import { accessOf, type QueryFilter, travellerOf } from '../../space/query-filter.ts';
import type { Character } from '../../tasks/character.ts';
import type { Board } from './board.ts';
import type { Step } from './trip.ts';

/** Of two ways with as many steps, the one with fewer diagonals looks straighter. */
export const SLANT = 1e-3;

export interface StepOptions {
  /** Costs are what the rules charge, with nothing for the character's own likes. */
  isPlain?: boolean;
  /** What entering a node is multiplied by. */
  costMultiplier?: (node: number) => number;
}

/** The steps that one character may take from cell to cell, by the level as it knows it. */
export class StepGraph implements Network {
  readonly span: number;
  readonly filter: QueryFilter;
  /** What entering a node costs besides. Infinity bars it. */
  extra: ((node: number) => number) | null = null;
  private readonly board: Board;
  private readonly graph: GraphSpace;
  private readonly isPlain: boolean;
  private readonly refused: number[];

  constructor(board: Board, character: Character, { isPlain = false, costMultiplier }: StepOptions = {}) {
    const { self, filter, runtime } = character;
    [this.board, this.filter, this.isPlain, this.span] = [board, filter, isPlain, board.spanOf(self)];
    const traveller = { ...travellerOf(filter), size: Math.min(filter.size, this.span), ...(isPlain && { bias: {} }) };
    const { keys, avoid } = accessOf(filter);
    this.graph = filter.graph.finderFor(traveller, { keys, avoid: { doors: avoid?.doors }, toll: costMultiplier })
      .space as GraphSpace;
    this.refused = [
      ...board.tripOf(self).refused.flatMap(([node, until]) => (runtime.world.tick < until ? node : [])),
      ...filter.boxes.flatMap((box) => board.cells.under(box)),
    ];
  }

  get nodeCount(): number {
    return this.graph.nodeCount;
  }

  /** No step costs less. */
  get leastCost(): number {
    const { body, data } = this.graph;
    return this.board.space.hasLinks ? 0 : body.leastRate * (data.ground?.lowestCost ?? 1);
  }

  canStand(node: number): boolean {
    return this.graph.canStand(node);
  }

  offerSteps(node: number, backwards: boolean, steps: Steps): void {
    this.each(node, backwards, (next, cost) => {
      const extra = this.extra?.(backwards ? node : next) ?? 0;
      if (extra < Infinity) steps.add(next, cost + extra);
    });
  }

  /** The steps that leave a node, whoever stands in their way. */
  stepsFrom(from: number): Step[] {
    const steps: Step[] = [];
    this.each(from, false, (to, cost, how) =>
      steps.push({ from, to, way: this.wayOf(from, to, how), cost, isEnding: false }),
    );
    return steps;
  }

  /** The cheapest, or undefined if the level has none. */
  stepBetween(from: number, to: number): Step | undefined {
    return this.stepsFrom(from)
      .filter((step) => step.to === to)
      .sort((a, b) => a.cost - b.cost)[0];
  }

  private each(node: number, backwards: boolean, visit: (next: number, cost: number, how: number) => void): void {
    const { board, graph, isPlain, refused, span } = this;
    const { cells, rules, isHex } = board;
    const { footprints, body } = graph;
    const width = graph.data.ground?.width;
    const slant = rules.diagonal + (isPlain ? 0 : SLANT);
    const offered: number[] = [];
    const offer = (next: number, cost: number, how: number): void => {
      if (rules.cutCorners) offered.push(next);
      if (refused.length > 0 && board.footprint(backwards ? node : next, span).some((cell) => refused.includes(cell)))
        return;
      visit(next, cost, how);
    };
    graph.offerSteps(node, backwards, {
      add(next, cost, how) {
        if (next >= cells.count) return;
        const isDiagonal = how === STEP && !isHex && Math.abs(next - node) !== 1 && Math.abs(next - node) !== width;
        const isInDoorway = how === STEP && ((footprints[node] | footprints[next]) & DOOR) !== 0;
        if (!isDiagonal) offer(next, isPlain && isInDoorway ? cost / body.doorRate : cost, how);
        else if (rules.directions === 8) offer(next, (cost / Math.SQRT2) * slant, how);
      },
    });
    if (!rules.cutCorners || rules.directions !== 8 || !graph.data.ground) return;
    for (const next of cells.neighbours(node, true).slice(cells.neighbours(node).length)) {
      const bits = footprints[node] | footprints[next];
      const rate = bits & DOOR || offered.includes(next) ? Infinity : body.stepRates[bits & CROSSINGS];
      if (rate < Infinity)
        offer(next, rate * graph.groundFactor(graph.data.ground, backwards ? node : next) * slant, STEP);
    }
  }

  private wayOf(from: number, to: number, how: number): string {
    const { body, footprints, data } = this.graph;
    if (how === STEP) return body.stepTypes[(footprints[from] | footprints[to]) & CROSSINGS];
    return how === JUMP ? 'jump' : how === VAULT ? 'vault' : data.edges[how - data.firstEdge].type;
  }
}

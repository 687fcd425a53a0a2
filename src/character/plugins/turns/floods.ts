import { Frontier } from '../../../nav/search/frontier.ts';
import type { Network } from '../../../nav/search/space.ts';
import type { Character } from '../../tasks/character.ts';
import type { Board } from './board.ts';
import type { Stop } from './stop.ts';
import { StepGraph } from './step-graph.ts';

const frontiers = new WeakMap<Board, Frontier>();

/** Working memory for a search that ends within one call. */
export function frontierOf(board: Board): Frontier {
  if (!frontiers.has(board)) frontiers.set(board, new Frontier());
  return frontiers.get(board) as Frontier;
}

/** A character's steps at the rules' own costs, round whoever stands in the way. */
export function freeSteps(board: Board, character: Character): StepGraph {
  const stepGraph = new StepGraph(board, character, { isPlain: true });
  stepGraph.extra = (node) =>
    board.holderAt(character.self, node, stepGraph.span) || board.isShut(node) ? Infinity : 0;
  return stepGraph;
}

/** Every node within a cost, cheapest first. With `oneStep`, also the neighbours that cost more, as if they cost it all. */
export function flood(board: Board, stepGraph: StepGraph, start: number, most: number, oneStep = false): Stop[] {
  const frontier = frontierOf(board);
  frontier.begin(stepGraph, [start]);
  frontier.run(stepGraph, false, Infinity, most);
  board.space.budget.spend(frontier.work);
  const { count, nodes, costs, parents, settled } = frontier;
  const stops: Stop[] = [];
  for (let slot = 0; slot < count; slot++)
    stops.push({ node: nodes[slot], cost: Math.min(most, costs[slot]), before: null });
  for (let slot = 1; slot < count; slot++) stops[slot].before = stops[parents[slot]];
  const beside: number[] = [];
  if (oneStep) stepGraph.offerSteps(start, false, { add: (node) => void beside.push(node) });
  for (let slot = 1; slot < count; slot++)
    if (!settled[slot] && beside.includes(nodes[slot])) stops[slot].before = stops[0];
  return stops
    .filter(({ before }, slot) => settled[slot] || (oneStep && before === stops[0]))
    .sort((a, b) => a.cost - b.cost || a.node - b.node);
}

/** What it costs to get to some nodes from anywhere. It searches back from them only as far as it is asked. */
export class CostField {
  private readonly frontier: Frontier;
  private readonly costs = new Map<number, number>();
  private readonly network: Network;
  private isWhole = false;

  constructor(stepGraph: StepGraph, goals: readonly number[], frontier: Frontier) {
    this.frontier = frontier;
    this.network = {
      nodeCount: stepGraph.nodeCount,
      offerSteps: (node, backwards, steps) => {
        this.costs.set(node, frontier.costOf(node));
        stepGraph.offerSteps(node, backwards, steps);
      },
    };
    frontier.begin(this.network, goals);
  }

  /** Infinity where there is no way. */
  from(node: number): number {
    const { frontier, costs, network } = this;
    while (!costs.has(node) && !this.isWhole) {
      const { work } = frontier;
      frontier.run(network, true, work + 32);
      this.isWhole = frontier.work === work;
    }
    return costs.get(node) ?? Infinity;
  }
}

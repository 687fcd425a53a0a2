import { boxOf } from '../../../core/geometry.ts';
import { counted } from '../../../core/plural.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import type { Overlay } from '../../world/overlays.ts';
import type { Row } from '../../world/row.ts';
import { Board } from './board.ts';
import { frontierOf } from './floods.ts';
import type { MoveRules } from './lattice.ts';
import { RealTimeWalker } from './real-time.ts';
import { noTrip, planOf, type Trip } from './trip.ts';
import type { Walker } from './walker.ts';

export interface SavedCells {
  tickets: number;
  /** Of each trip, what differs from none. */
  trips: [id: string, trip: Partial<Trip>][];
}

const NO_TRIP = noTrip();

function essenceOf(trip: Trip): Partial<Trip> {
  const differs = ([name, value]: [string, unknown]): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== NO_TRIP[name as keyof Trip];
  return Object.fromEntries(Object.entries(trip).filter(differs));
}

/** The bodies of a game in which they go from cell to cell. */
export abstract class CellSystem<Own extends Walker> implements System {
  readonly board: Board;
  readonly walkers = new Map<string, Own>();
  protected readonly runtime: Runtime;
  private isLoaded = false;

  constructor(runtime: Runtime, rules: MoveRules, bulky: ReadonlySet<string>, isByTurns: boolean) {
    this.runtime = runtime;
    this.board = runtime.world.grid = new Board(runtime, rules, bulky, isByTurns);
  }

  save(): SavedCells {
    const { tickets, trips } = this.board;
    return { tickets, trips: [...trips].map(([id, trip]) => [id, essenceOf(trip)]) };
  }

  load(saved?: SavedCells): void {
    const { board, runtime } = this;
    const trips = new Map(saved?.trips);
    board.tickets = saved?.tickets ?? 0;
    board.trips.clear();
    this.walkers.clear();
    for (const character of runtime.characters.values()) this.enrol(character, trips.get(character.self.id));
    this.isLoaded = true;
    board.reset();
    if (!saved) this.centre([...runtime.world.things.values()]);
    board.reset();
  }

  added(thing: Row): void {
    const character = this.runtime.characters.get(thing.id);
    if (character) this.enrol(character);
    if (this.isLoaded) this.centre([thing]);
    this.board.update(thing);
  }

  removed(thing: Thing): void {
    this.walkers.delete(thing.id);
    this.board.trips.delete(thing.id);
    this.board.update(thing);
  }

  changed(thing?: Row): void {
    this.board.update(thing);
  }

  rewired({ self }: Character): void {
    this.walkers.get(self.id)?.cancel();
    this.board.update(self);
  }

  why({ self }: Character): string[] {
    const { board } = this;
    const { goal, route, yieldsTo, isCrowded, waited, blocker } = board.tripOf(self);
    if (yieldsTo.length > 0) return [`it is giving way to ${yieldsTo[0]}`];
    if (isCrowded) return ['others stand on the cells that are nearer'];
    if (waited > 0 && blocker !== null) return [`it is held up by ${blocker}`];
    const end = goal && route.length > 0 && board.space.nameOf(board.placeOf(route[route.length - 1]));
    return end ? [`${counted(route.length, 'more step')} to ${end}`] : [];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    const { board } = this;
    return (wanted.has('paths') ? [...this.walkers.values()] : []).flatMap(({ character: { self }, trip }): Shape[] => {
      const nodes = [...(trip.step ? [trip.step.to] : []), ...planOf(trip)];
      const points = [{ x: self.x, y: self.y }, ...nodes.map((node) => board.placeOf(node, board.spanOf(self)))];
      return nodes.length > 0 ? [{ type: 'line', role: 'path', owner: self.id, points }] : [];
    });
  }

  protected abstract walkerFor(character: Character): Own;

  private enrol(character: Character, saved?: Partial<Trip>): void {
    const { id } = character.self;
    this.board.trips.set(id, { ...noTrip(), ...saved });
    const walker = this.walkerFor(character);
    this.walkers.set(id, walker);
    character.getAboutBy(walker);
  }

  /** Puts each character and solid thing on the centre of its cell or, if an older one has that, of the nearest that is free. */
  private centre(things: readonly Row[]): void {
    const { board, runtime } = this;
    const { world, characters } = runtime;
    const [taken, moving] = [new Set<number>(), new Set<Thing>(things)];
    for (const thing of things.filter((one) => characters.has(one.id) || board.isBulky(one))) {
      const span = board.spanOf(thing);
      const { mask } = world.archetypeOf(thing).travel;
      const isOpen = (cell: number): boolean => (board.cells.terrainOf(cell) & mask) === 0;
      const isTaken = (cell: number): boolean => {
        const holder = things.length === 1 && board.holderAt(thing, cell, 1);
        return board.isBulky(thing) && (taken.has(cell) || (!!holder && !moving.has(holder)));
      };
      const fits = (node: number): boolean => {
        const cells = board.footprint(node, span);
        const isFixed = !characters.has(thing.id);
        return cells.length === span * span && cells.every((cell) => (isFixed || isOpen(cell)) && !isTaken(cell));
      };
      const node = this.nearest(board.nodeAt(thing, span), isOpen, fits);
      const place = board.placeOf(node, span);
      if (thing.home.x === thing.x && thing.home.y === thing.y) thing.home = place;
      world.place(thing, boxOf(thing, place));
      if (board.isBulky(thing)) for (const cell of board.footprint(node, span)) taken.add(cell);
    }
  }

  /** It crosses no wall, but to get out of one. With no node that fits, it is the start. */
  private nearest(start: number, isOpen: (cell: number) => boolean, fits: (node: number) => boolean): number {
    const { cells } = this.board;
    const frontier = frontierOf(this.board);
    const network: Parameters<typeof frontier.run>[0] = {
      nodeCount: cells.count,
      offerSteps(node, _, steps) {
        for (const next of cells.neighbours(node)) if (isOpen(next) || !isOpen(node)) steps.add(next, 1);
      },
    };
    frontier.begin(network, [start], { estimate: () => 0, isGoal: fits });
    const slot = frontier.run(network);
    return slot < 0 ? start : frontier.nodes[slot];
  }
}

export class RealTimeCells extends CellSystem<RealTimeWalker> {
  beforeThinking(): void {
    for (const walker of this.walkers.values()) walker.beforeThinking();
  }

  afterThinking(): void {
    for (const walker of this.walkers.values()) if (walker.character.brain) walker.advance();
  }

  protected walkerFor(character: Character): RealTimeWalker {
    return new RealTimeWalker(this.board, character);
  }
}

import type { Point } from '../../../core/geometry.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Runtime } from '../../tasks/character.ts';
import type { Row } from '../../world/row.ts';
import { Lattice, type MoveRules } from './lattice.ts';
import type { Trip } from './trip.ts';

/** In real time, a body that the game moves holds every cell under a box that is this much less than its cells. */
const LEEWAY = 0.5;

/** Who stands on which cell. */
export class Board extends Lattice {
  readonly runtime: Runtime;
  readonly isByTurns: boolean;
  /** Each character's, by id. */
  readonly trips = new Map<string, Trip>();
  /** How many tickets have been given out. */
  tickets = 0;
  /** The kinds whose things have a cell to themselves. */
  private readonly bulky: ReadonlySet<string>;
  private readonly holders = new Map<number, Row>();
  private readonly held = new Map<Thing, number[]>();
  private isStale = true;

  constructor(runtime: Runtime, rules: MoveRules, bulky: ReadonlySet<string>, isByTurns: boolean) {
    super(runtime.world.space, rules);
    [this.runtime, this.bulky, this.isByTurns] = [runtime, bulky, isByTurns];
  }

  tripOf({ id }: Thing): Trip {
    return this.trips.get(id) as Trip;
  }

  /** Where a body is or, during a step, will be. */
  nodeOf(body: Thing): number {
    return this.trips.get(body.id)?.step?.to ?? this.nodeAt(body, this.spanOf(body));
  }

  isBulky(thing: Thing): boolean {
    return this.bulky.has(thing.kind) && !((thing as Row).values ?? thing.attributes).holder;
  }

  /** Things touch on one cell; or on neighbouring ones, if they could not share it. */
  touches(a: Thing, b: Thing): boolean {
    const fills = (thing: Thing): boolean => this.isBulky(thing) || this.runtime.world.kindOf(thing).blocks !== null;
    return this.apart(a, b) <= (fills(a) && fills(b) ? 1 : 0);
  }

  holderOf(cell: number): Row | undefined {
    if (this.isStale) this.survey();
    return this.holders.get(cell);
  }

  /** Who would be in a body's way at a node. */
  holderAt(body: Thing, node: number, span = this.spanOf(body)): Row | undefined {
    if (!this.bulky.has(body.kind)) return undefined;
    for (const cell of this.footprint(node, span)) {
      const holder = this.holderOf(cell);
      if (holder && holder !== body) return holder;
    }
    return undefined;
  }

  cellsOf(body: Thing): readonly number[] {
    if (this.isStale) this.survey();
    return this.held.get(body) ?? [];
  }

  /** The cells that a body between cells, at a place, would hold. */
  cellsUnder({ x, y }: Point, span: number): number[] {
    return this.cells.under({ x, y, w: span - LEEWAY, h: span - LEEWAY });
  }

  /** A thing has come, gone or moved, or has begun or ended a step. With none, anything may have. */
  update(thing?: Thing): void {
    if (!thing) this.isStale = true;
    if (!thing || this.isStale) return;
    for (const cell of this.held.get(thing) ?? []) if (this.holders.get(cell) === thing) this.holders.delete(cell);
    this.held.delete(thing);
    if (this.runtime.world.has(thing)) this.hold(thing);
    // The game has put two on one cell, and either may leave it first.
    this.isStale = this.isShared;
  }

  private isShared = false;

  private survey(): void {
    this.holders.clear();
    this.held.clear();
    this.isStale = this.isShared = false;
    for (const thing of this.runtime.world.things.values()) this.hold(thing);
  }

  private hold(body: Row): void {
    if (!this.isBulky(body)) return;
    const span = this.spanOf(body);
    const step = this.trips.get(body.id)?.step;
    const isLoose = !this.isByTurns && this.runtime.characters.get(body.id)?.brain === null;
    const cells = step
      ? [...this.footprint(step.from, span), ...this.footprint(step.to, span)]
      : isLoose
        ? this.cellsUnder(body, span)
        : this.footprint(this.nodeAt(body, span), span);
    this.held.set(body, cells);
    for (const cell of cells) {
      if ((this.holders.get(cell) ?? body) === body) this.holders.set(cell, body);
      else this.isShared = true;
    }
  }
}

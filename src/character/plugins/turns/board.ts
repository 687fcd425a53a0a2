import type { Point } from '../../../core/geometry.ts';
import type { Thing } from '../../../rules/thing.ts';
import { inCone } from '../../../sense/sight.ts';
import type { Runtime } from '../../tasks/character.ts';
import type { Row } from '../../world/row.ts';
import { Lattice, type MoveRules } from './lattice.ts';
import type { Step, Trip } from './trip.ts';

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
  /** The cells of each such thing, and how it stood when they were found. */
  private readonly held = new Map<Thing, Point & { body: Row; step: Step | null; cells: number[] }>();
  private isStale = true;
  private isDoubted = false;
  private isShared = false;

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

  /** The cells that a character sees, within its range and its cone. */
  viewOf(self: Row): number[] {
    const sight = this.runtime.perception.sightOf(self.index);
    // A hex is less than its steps away, but never by this much.
    const cells = this.fieldOfView(self, sight.range * (this.isHex ? 1.2 : 1) + 1);
    return cells.filter((cell, index) => index === 0 || inCone(sight, self, this.placeOf(cell)));
  }

  holderOf(cell: number): Row | undefined {
    if (this.isStale || this.isDoubted) this.catchUp();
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
    if (this.isStale || this.isDoubted) this.catchUp();
    return this.held.get(body)?.cells ?? [];
  }

  /** The cells that a body between cells, at a place, would hold. */
  cellsUnder({ x, y }: Point, span: number): number[] {
    return this.cells.under({ x, y, w: span - LEEWAY, h: span - LEEWAY });
  }

  /** A thing has come, gone or moved, or has begun or ended a step. With none, anything may have. */
  update(thing?: Thing): void {
    if (!thing) this.isDoubted = true;
    if (!thing || this.isStale) return;
    const known = this.held.get(thing);
    const isHere = this.runtime.world.has(thing);
    if (known?.step && isHere && known.step === this.trips.get(thing.id)?.step) return;
    for (const cell of known?.cells ?? []) if (this.holders.get(cell) === thing) this.holders.delete(cell);
    this.held.delete(thing);
    if (isHere) this.hold(thing);
    // The game has put two on one cell, and either may leave it first.
    this.isStale = this.isShared;
  }

  /** Everything is to be found afresh. */
  reset(): void {
    this.isStale = true;
  }

  private catchUp(): void {
    const { x, y } = this.runtime.world.table;
    const isDoubted = this.isDoubted && !this.isStale;
    this.isDoubted = false;
    if (isDoubted)
      for (const own of this.held.values()) {
        const { body, cells } = own;
        const { index } = body;
        const isSame = cells.length > 0 ? own.x === x[index] && own.y === y[index] : !this.isBulky(body);
        if (!isSame && !own.step) this.update(body);
      }
    if (!this.isStale) return;
    this.holders.clear();
    this.held.clear();
    this.isStale = this.isShared = false;
    for (const thing of this.runtime.world.things.values()) this.hold(thing);
  }

  private hold(body: Row): void {
    if (!this.bulky.has(body.kind)) return;
    const step = this.trips.get(body.id)?.step ?? null;
    const cells = this.isBulky(body) ? this.cellsToHold(body, step) : [];
    this.held.set(body, { body, x: body.x, y: body.y, step, cells });
    for (const cell of cells) {
      if ((this.holders.get(cell) ?? body) === body) this.holders.set(cell, body);
      else this.isShared = true;
    }
  }

  private cellsToHold(body: Row, step: Step | null): number[] {
    const span = this.spanOf(body);
    if (step) return [...this.footprint(step.from, span), ...this.footprint(step.to, span)];
    const isLoose = !this.isByTurns && this.runtime.characters.get(body.id)?.brain === null;
    return isLoose ? this.cellsUnder(body, span) : this.footprint(this.nodeAt(body, span), span);
  }
}

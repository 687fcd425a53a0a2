import { type Box, gap, type Point } from '../../core/geometry.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { bakeGraph } from '../../nav/graph/level-graph.ts';
import type { DoorState } from '../../nav/graph/types.ts';
import type { RuleAction } from '../../rules/actions.ts';
import { type Doing, whyItFails } from '../../rules/attempt.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { holdersOf } from '../../rules/holding.ts';
import type { Kind } from '../../rules/rules.ts';
import { compareNearness, type Situation, type Thing, type Value, type View } from '../../rules/thing.ts';
import { situationVocabulary } from '../../rules/vocabulary.ts';
import { Barriers } from '../space/barriers.ts';
import { Buckets, NO_SLOT } from './buckets.ts';
import { type Filing, Presence } from './row.ts';
import type { Scenario } from '../cast/scenario.ts';
import { ON_FOOT, type Travel } from '../scenario/travel.ts';

/** Up to this many things of a kind are quicker to go through than to look up by place. */
const FEW = 6;

/** The side of a bucket, in cells: for bodies that are to be avoided, and for things that are to be seen. */
const SIDES = { bodies: 4, sights: 16 };

const NONE: readonly never[] = [];

/** All that the host has reported, in cells. Characters learn of the things in it only through their senses. */
export class World implements View {
  tick = 0;
  society: View['society'];
  readonly hz: number;
  readonly scenario: Scenario;
  /** It holds the terrain as it is now. */
  readonly graph: Graph;
  readonly barriers: Barriers;
  /** In the order in which they were added. */
  readonly things = new Map<string, Thing>();
  readonly presences = new Map<string, Presence>();
  private readonly bySlot: (Presence | null)[] = [null];
  private readonly freeSlots: number[] = [];
  private readonly byKind = new Map<string, Thing[]>();
  private readonly solids: Buckets;
  /** For each kind that has been looked for by place. */
  private readonly sights = new Map<string, Buckets>();
  private readonly filings = new Map<string, Filing>();
  private widestSolid = 0;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.hz = scenario.hz;
    this.graph = bakeGraph(scenario.level, scenario.navigation);
    if (scenario.navigation.prepare) this.graph.prepare();
    this.barriers = new Barriers(this.graph);
    this.solids = new Buckets(scenario.level, SIDES.bodies);
    const { kinds, isA } = scenario.rules.declared;
    for (const [name, kind] of scenario.rules.kinds) {
      this.byKind.set(name, []);
      this.filings.set(name, {
        kind,
        sorts: kinds.filter((sort) => isA(name, sort)),
        buckets: kind.solid ? [this.solids] : [],
        walls: this.barriers.against(this.travelOf({ kind: name }).stoppers),
      });
    }
  }

  add(thing: Thing): void {
    const slot = this.freeSlots.pop() ?? this.bySlot.length;
    const presence = new Presence(thing, this.filings.get(thing.kind) as Filing, slot, this.barriers);
    this.things.set(thing.id, thing);
    this.presences.set(thing.id, presence);
    this.bySlot[slot] = presence;
    for (const sort of presence.filing.sorts) this.byKind.get(sort)?.push(thing);
    this.place(thing, thing);
  }

  remove(thing: Thing): void {
    if (!this.things.delete(thing.id)) return;
    const { filing, slot } = this.presenceOf(thing);
    this.presences.delete(thing.id);
    this.bySlot[slot] = null;
    this.freeSlots.push(slot);
    for (const sort of filing.sorts)
      this.byKind.set(
        sort,
        this.ofKind(sort).filter((other) => other !== thing),
      );
    for (const buckets of filing.buckets) buckets.remove(slot);
    this.barriers.setShut(thing, false);
    this.setDoor(thing, 'open');
  }

  /** For a thing that is in the world. */
  presenceOf({ id }: Thing): Presence {
    return this.presences.get(id) as Presence;
  }

  /** Gives a thing a position and a size. It does nothing to one that has been removed. */
  place(thing: Thing, { x, y, w, h }: Box): void {
    const presence = this.presences.get(thing.id);
    if (presence?.thing !== thing) return;
    thing.w = w;
    thing.h = h;
    if (presence.filing.kind.solid) this.widestSolid = Math.max(this.widestSolid, w, h);
    this.move(presence, x, y);
  }

  move({ thing, filing: { kind, buckets }, slot }: Presence, x: number, y: number): void {
    if (kind.blocks) this.barriers.setShut(thing, false);
    thing.x = x;
    thing.y = y;
    for (let index = 0; index < buckets.length; index++) buckets[index].put(slot, thing);
    if (kind.blocks) this.updateShut(thing);
  }

  updateShut(thing: Thing): void {
    const { blocks } = this.kindOf(thing);
    if (!blocks) return;
    const shut = blocks(this.situationOf(thing));
    this.barriers.setShut(thing, shut);
    const action = this.openingAction(thing);
    const yields = action !== undefined && whyItFails(action, this.situationOf(thing, thing)) === undefined;
    this.setDoor(thing, !shut || !this.isAtHome(thing) ? 'open' : yields ? 'closed' : 'locked');
  }

  /** A door of the graph that has been moved is no longer where the graph has it. */
  isAtHome({ x, y, home }: Thing): boolean {
    return x === home.x && y === home.y;
  }

  openingAction(door: Thing): RuleAction | undefined {
    return this.scenario.rules.actions.get(this.kindOf(door).openWith ?? '');
  }

  travelOf(thing: Pick<Thing, 'kind'>): Travel {
    return this.scenario.characterKinds.get(thing.kind)?.travel ?? ON_FOOT;
  }

  updateAllShut(): void {
    for (const { name, blocks } of this.scenario.rules.kinds.values()) {
      if (blocks) for (const thing of this.ofKind(name)) this.updateShut(thing);
    }
  }

  kindOf(thing: Thing): Kind {
    return this.scenario.rules.kinds.get(thing.kind) as Kind;
  }

  situationOf(self: Thing, target: Thing | null = null, tool: Thing | null = null): Doing {
    return { view: this, self, target, tool };
  }

  ofKind(kind: string): readonly Thing[] {
    return this.byKind.get(kind) ?? [];
  }

  /** The things of a kind whose centres are within `range`, and perhaps others of it, in no fixed order. */
  ofKindNear(kind: string, point: Point, range: number): readonly Thing[] {
    const all = this.ofKind(kind);
    if (all.length <= FEW) return all;
    const slots = (this.sights.get(kind) ?? this.sortByPlace(kind)).near(point, range, NO_SLOT);
    return slots.length === 0 ? NONE : slots.map((slot) => this.inSlot(slot).thing);
  }

  /** The solid bodies whose boxes are within `range` of a solid one's, in no fixed order. */
  bodiesNear({ thing, filing, slot }: Presence, range: number): readonly Presence[] {
    const slots = filing.kind.solid ? this.solids.near(thing, range + this.widestSolid, slot) : NONE;
    if (slots.length === 0) return NONE;
    return slots.map((other) => this.inSlot(other)).filter((other) => gap(thing, other.thing) <= range);
  }

  thing(id: string): Thing | null {
    return this.things.get(id) ?? null;
  }

  nearest(kind: string, from: Thing | null): Thing | null {
    let best: Thing | null = null;
    for (const thing of this.ofKind(kind)) {
      if (thing !== from && (best === null || (from !== null && compareNearness(from, thing, best) < 0))) best = thing;
    }
    return best;
  }

  count(kind: string): number {
    return this.ofKind(kind).length;
  }

  clearLine(from: Point, to: Point): boolean {
    return this.barriers.clearLine(from, to);
  }

  inRoom(place: Point, roomOf: Point): boolean {
    const rooms = this.scenario.rooms();
    const room = rooms.at(roomOf);
    return room !== undefined && rooms.contains(room, place);
  }

  roomCentre(roomOf: Point): Point {
    return this.scenario.rooms().at(roomOf)?.centre ?? roomOf;
  }

  /** Throws an `InputError` for a faulty expression. */
  evaluate(expression: string, self: Thing | null): Value {
    const at = new Cursor(sourceFromData({ expression })).at('expression');
    const vocabulary = situationVocabulary(this.scenario.rules.declared, self ? ['self'] : []);
    const evaluate = compileExpression<Situation, Value | Thing>(expression, 'any', vocabulary, at);
    at.throwProblems();
    const value = evaluate({ view: this, self, target: null, tool: null });
    return typeof value === 'object' && value !== null && 'id' in value ? value.id : value;
  }

  /** Whether a thing is inside something that hides it, other than the viewer. */
  isConcealed(thing: Thing, viewer: Thing): boolean {
    if (!thing.attributes.holder) return false;
    return holdersOf(thing, this).some(
      (holder) => holder !== viewer && this.kindOf(holder).conceals?.(this.situationOf(holder)),
    );
  }

  /** Brings a thing that is held to its holder, or lets it go if that is gone. */
  carry(thing: Thing): void {
    if (!thing.attributes.holder) return;
    const holder = holdersOf(thing, this).at(-1);
    if (!holder) thing.attributes.holder = null;
    else if (holder.x !== thing.x || holder.y !== thing.y)
      this.place(thing, { x: holder.x, y: holder.y, w: thing.w, h: thing.h });
  }

  private inSlot(slot: number): Presence {
    return this.bySlot[slot] as Presence;
  }

  private sortByPlace(kind: string): Buckets {
    const sights = new Buckets(this.scenario.level, SIDES.sights);
    this.sights.set(kind, sights);
    for (const thing of this.ofKind(kind)) sights.put(this.presenceOf(thing).slot, thing);
    for (const { sorts, buckets } of this.filings.values()) if (sorts.includes(kind)) buckets.push(sights);
    return sights;
  }

  private setDoor({ id }: Thing, state: DoorState): void {
    if (![undefined, state].includes(this.graph.doorState(id))) this.graph.setDoor(id, state);
  }

  hasTerrain(place: Point, terrain: string): boolean {
    const bit = this.scenario.level.terrainNames.indexOf(terrain);
    return bit >= 0 && (this.barriers.terrainAt(place) & (1 << bit)) !== 0;
  }
}

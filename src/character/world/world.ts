import { type Box, boxOf, norm, type Point } from '../../core/geometry.ts';
import type { Collider } from '../../nav/collider.ts';
import type { Table, TableSnapshot } from '../../nav/crowd/table.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Doing } from '../../rules/attempt.ts';
import { holdersOf } from '../../rules/holding.ts';
import type { Kind, Rules } from '../../rules/rules.ts';
import { type AttributeValue, compareNearness, type Thing, type View } from '../../rules/thing.ts';
import type { CharacterTraits } from '../scenario/character-kind.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import type { Frame } from '../scenario/frame.ts';
import { ON_FOOT, type Travel } from '../scenario/travel.ts';
import type { Layout } from '../space/layout.ts';
import type { Space } from '../space/space.ts';
import { Displaced, ENTITY_COLUMNS, EntityTable, HEIGHT_COLUMNS, SHAPE_COLUMNS } from './entity-table.ts';
import { Row } from './row.ts';
import { ReaderTable, WorldAttributes } from './world-attributes.ts';

/** What the things of one kind share in a world. */
export interface Archetype {
  index: number;
  kind: Kind;
  /** Null for a kind that is no character. */
  traits: CharacterTraits | null;
  travel: Travel;
  /** The kind itself, and those that it is a sort of. */
  sorts: string[];
  /** What its bodies cannot move into: with the things that are shut, and without. */
  walls: Collider;
  terrain: Collider;
  /** No side of any of them has been longer. */
  widest: number;
}

/** Who is in a world, and the columns of all its tables. */
export interface WorldSnapshot {
  tick: number;
  drift: number;
  attributes: WorldAttributes['values'] | undefined;
  origins: World['origins'];
  rows: readonly Row[];
  shapes: TableSnapshot;
  tables: TableSnapshot[];
}

/** A thing that cannot walk keeps its corners, rounded by this many cells. */
const CORNER = 0.1;
const NONE: readonly Row[] = [];

/** All that the host has reported, in cells. Characters learn of the things in it only through their senses. */
export class World implements View {
  tick = 0;
  society: View['society'];
  grid: View['grid'];
  /** The row after the one that the game last named. It changes no result. */
  cursor = 0;
  /** @internal */
  runtime: View['runtime'];
  /** By turns it is 1: a tick is a round, which counts as a second. */
  readonly hz: number;
  /** The seconds in a tick. */
  readonly dt: number;
  readonly scenario: CompiledScenario;
  readonly frame: Frame;
  readonly rules: Rules;
  readonly space: Space;
  /** @internal */
  readonly layout: Layout;
  readonly table = new EntityTable();
  readonly archetypes: Archetype[];
  /** Null in a scenario that declares none. */
  readonly attributes: WorldAttributes | null;
  /** For each id that stands for a thing from another cast, whether or not it has come: who that is. It is replaced, never changed. */
  origins: Readonly<Record<string, string>> = {};
  /** Oldest first. */
  readonly things = new Map<string, Row>();
  /** By index. One that has been removed keeps its place until `compact`. */
  rows: Row[] = [];
  /** Whether a snapshot holds `rows`, which must then be copied before it is changed. */
  private isShared = false;
  private removed: number[] = [];
  private readonly byName: Map<string, Archetype>;
  private readonly byKind = new Map<string, Row[]>();
  /** Tables with a row for each thing, and their columns that last from one tick to the next. */
  private readonly tables = new Map<Table, readonly string[]>([[this.table, ENTITY_COLUMNS]]);

  /** @internal */
  constructor(scenario: CompiledScenario, layout: Layout, graph: Graph) {
    const space = layout.createSpace(scenario, graph);
    this.layout = layout;
    this.scenario = scenario;
    this.frame = scenario.frame;
    this.rules = scenario.rules;
    this.space = space;
    this.table.hasHeight = space.hasHeight;
    if (space.hasHeight) this.tables.set(this.table, [...ENTITY_COLUMNS, ...HEIGHT_COLUMNS]);
    this.hz = scenario.isByTurns ? 1 : scenario.hz;
    this.dt = 1 / this.hz;
    const { kinds, isA } = scenario.rules.declared;
    this.archetypes = [...scenario.rules.kinds].map(([name, kind], index) => {
      const traits = scenario.characterKinds.get(name) ?? null;
      const travel = traits?.travel ?? ON_FOOT;
      const [walls, terrain] = [space.barriers.against(travel.mask), space.barriers.terrainOnly(travel.mask)];
      return {
        index,
        kind,
        traits,
        travel,
        sorts: kinds.filter((sort) => isA(name, sort)),
        walls,
        terrain,
        widest: 0.5,
      };
    });
    this.byName = new Map(this.archetypes.map((archetype) => [archetype.kind.name, archetype]));
    const { rules, table } = this;
    this.attributes =
      rules.world.size > 0 ? new WorldAttributes(rules, this, table, this.attach(new ReaderTable())) : null;
  }

  /** From now on, keeps a system's own table in step with the things. */
  attach<Own extends Table>(table: Own, lasting: readonly string[] = table.columnNames()): Own {
    table.reserve((table.count = this.table.count));
    this.tables.set(table, lasting);
    return table;
  }

  add(thing: Thing): Row {
    const { table } = this;
    const index = table.count;
    for (const one of this.tables.keys()) one.reserve((one.count = index + 1));
    const row = new Row(table, index, thing);
    const { kind, index: archetype } = this.archetypeOf(thing);
    this.ownRows().push(row);
    this.enrol(row);
    table.id[index] = thing.id;
    table.archetype[index] = archetype;
    table.isGhost[index] = kind.solid ? 0 : 1;
    table.side[index] = 1;
    table.facingX[index] = thing.facing.x;
    table.facingY[index] = thing.facing.y;
    table.movedX[index] = thing.velocity.x;
    table.movedY[index] = thing.velocity.y;
    table.drift = Math.max(table.drift, norm(thing.velocity.x, thing.velocity.y) / this.hz);

    row.acting = thing.acting;
    if (Object.keys(thing.readyAt).length > 0) row.readyAt = thing.readyAt;
    this.place(row, thing);
    row.home = thing.home;
    return row;
  }

  remove(row: Row): void {
    if (!this.has(row)) return;
    this.things.delete(row.id);
    for (const sort of this.archetypeOf(row).sorts)
      this.byKind.set(
        sort,
        this.ofKind(sort).filter((other) => other !== row),
      );
    this.table.isGhost[row.index] = 1;
    this.removed.push(row.index);
    row.detach();
  }

  has(thing: Thing): thing is Row {
    return this.things.get(thing.id) === thing;
  }

  /** Closes the gaps that removals have left, so that rows are in the same order however a game came to its state. */
  compact(): void {
    if (this.removed.length === 0) return;
    const removed = this.removed.sort((a, b) => a - b);
    for (const table of this.tables.keys()) table.removeRows(removed);
    this.removed = [];
    this.table.shapes = null;
    this.rows = [...this.things.values()];
    this.isShared = this.table.isIndexed = false;
    for (let index = removed[0]; index < this.rows.length; index++) this.rows[index].attach(this.table, index);
  }

  /** Gives a thing a position and a size, as no move of its own. With no height it goes on the floor. A removed thing is left alone. */
  place(thing: Thing, { x, y, z, w, h }: Box): void {
    if (!this.has(thing)) return;
    const { table } = this;
    const { index } = thing;
    const archetype = this.archetypes[table.archetype[index]];
    if (w !== table.w[index] || h !== table.h[index]) table.shapes = null;
    table.x[index] = x;
    table.y[index] = y;
    if (table.hasHeight) table.z[index] = z ?? this.space.floorAt(x, y, table.z[index]);
    table.w[index] = w;
    table.h[index] = h;
    table.radius[index] = Math.min(w / 2, h / 2, archetype.traits ? Infinity : CORNER);
    table.coreX[index] = w / 2 - table.radius[index];
    table.coreY[index] = h / 2 - table.radius[index];
    table.displaced[index] = Displaced.placed;
    table.cruisesUntil[index] = 0;
    table.isIndexed = false;
    archetype.widest = Math.max(archetype.widest, w, h);
    if (archetype.kind.solid) table.widest = Math.max(table.widest, w, h);
  }

  snapshot(): WorldSnapshot {
    this.compact();
    this.isShared = true;
    return {
      tick: this.tick,
      drift: this.table.drift,
      attributes: this.attributes?.values,
      origins: this.origins,
      rows: this.rows,
      shapes: (this.table.shapes ??= this.table.snapshot(SHAPE_COLUMNS)),
      tables: [...this.tables].map(([table, names]) => table.snapshot(names)),
    };
  }

  /** Says whether it has other things than before. */
  restore({ tick, drift, attributes, origins, rows, shapes, tables }: WorldSnapshot): boolean {
    this.compact();
    const differs = rows !== this.rows;
    if (differs) {
      const kept = new Set(rows);
      for (const row of this.rows) if (!kept.has(row)) row.detach();
      this.things.clear();
      this.byKind.clear();
      rows.forEach((row, index) => (row.attach(this.table, index), this.enrol(row)));
    }
    [...this.tables.keys()].forEach((table, index) => table.restore(tables[index]));
    if (shapes !== this.table.shapes) this.table.restore(shapes);
    this.table.shapes = shapes;
    this.tick = tick;
    this.origins = origins;
    if (this.attributes && attributes) this.attributes.values = attributes;
    this.rows = rows as Row[];
    this.isShared = true;
    this.table.isIndexed = false;
    this.table.drift = drift;
    return differs;
  }

  archetypeOf({ kind }: Pick<Thing, 'kind'>): Archetype {
    return this.byName.get(kind) as Archetype;
  }

  archetypeAt(row: number): Archetype {
    return this.archetypes[this.table.archetype[row]];
  }

  kindOf(thing: Thing): Kind {
    return this.archetypeOf(thing).kind;
  }

  situationOf(self: Thing, target: Thing | null = null, tool: Thing | null = null): Doing {
    return { view: this, self, target, tool };
  }

  worldValue(name: string): AttributeValue {
    return this.attributes?.values[name] ?? null;
  }

  setWorldValue(name: string, value: AttributeValue): void {
    this.attributes?.set(name, value);
  }

  ofKind(kind: string): readonly Row[] {
    return this.byKind.get(kind) ?? NONE;
  }

  thing(id: string): Row | null {
    return this.things.get(id) ?? null;
  }

  /** The thing, if it is one of the few from `cursor` on. Games go through things in order, and this beats a `Map`. */
  next(id: string): Row | null {
    const { table, cursor } = this;
    const end = this.removed.length > 0 ? 0 : Math.min(table.count, cursor + 3);
    for (let row = cursor; row < end; row++) {
      if (table.id[row] !== id) continue;
      this.cursor = row + 1;
      return this.rows[row];
    }
    return null;
  }

  nearest(kind: string, from: Thing | null): Row | null {
    let best: Row | null = null;
    for (const thing of this.ofKind(kind)) {
      if (thing !== from && (best === null || (from !== null && compareNearness(from, thing, best) < 0))) best = thing;
    }
    return best;
  }

  count(kind: string): number {
    return this.ofKind(kind).length;
  }

  clearLine(from: Point, to: Point): boolean {
    return this.grid ? this.grid.clearLine(from, to) : this.space.lineOfSight(from, to);
  }

  inRoom(place: Point, roomOf: Point): boolean {
    const rooms = this.space.rooms();
    const room = rooms.at(roomOf);
    return room !== undefined && rooms.contains(room, place);
  }

  roomCentre(roomOf: Point): Point {
    return this.space.rooms().at(roomOf)?.centre ?? roomOf;
  }

  hasTerrain(place: Point, terrain: string): boolean {
    return this.space.hasTerrain(place, terrain);
  }

  /** Whether a kind of character keeps track of such things. */
  isOfInterest({ interests }: CharacterTraits, { kind }: Thing): boolean {
    return interests.some((sort) => this.rules.declared.isA(kind, sort));
  }

  /** Whether a thing is inside something that hides it, other than the viewer. */
  isConcealed(thing: Row, viewer: Thing): boolean {
    if (!thing.values.holder) return false;
    return holdersOf(thing, this).some(
      (holder) => holder !== viewer && this.kindOf(holder).conceals?.(this.situationOf(holder)),
    );
  }

  /** Brings a thing that is held to its holder, or lets it go if that is gone. Says whether it is held. */
  carry(thing: Row): boolean {
    const holder = thing.values.holder ? holdersOf(thing, this).at(-1) : undefined;
    const isGhost = holder || !this.archetypeAt(thing.index).kind.solid ? 1 : 0;
    if (isGhost < this.table.isGhost[thing.index]) this.table.displaced[thing.index] = Displaced.placed;
    this.table.isGhost[thing.index] = isGhost;
    if (!holder && thing.values.holder) thing.attributes.holder = null;
    if (holder && (holder.x !== thing.x || holder.y !== thing.y || holder.z !== thing.z))
      this.place(thing, boxOf(thing, holder));
    return holder !== undefined;
  }

  private enrol(row: Row): void {
    this.things.set(row.id, row);
    for (const sort of this.archetypeOf(row).sorts) {
      if (!this.byKind.get(sort)?.push(row)) this.byKind.set(sort, [row]);
    }
  }

  private ownRows(): Row[] {
    if (this.isShared) this.rows = this.rows.slice();
    this.isShared = false;
    return this.rows;
  }
}

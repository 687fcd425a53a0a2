import { distance, gap, MutableBox, rise } from '../../core/geometry.ts';
import { Table } from '../../nav/crowd/table.ts';
import { holdersOf } from '../../rules/holding.ts';
import { type Thing, Vector } from '../../rules/thing.ts';
import type { Sighting } from '../../sense/memory.ts';
import type { Sight } from '../../sense/sight.ts';
import type { CharacterTraits } from '../scenario/character-kind.ts';
import { Due } from '../world/entity-table.ts';
import type { Row } from '../world/row.ts';
import { StatColumn } from '../world/stat-column.ts';
import type { Archetype, World } from '../world/world.ts';
import type { Beliefs } from './beliefs.ts';

/** What is this near, in cells, is felt, whichever way a character faces. */
const FELT = 0.1;
/** What is this near is inspected. */
const CLOSE_BY = 0.5;
/** A cell may be charted from this much further than the range of sight. */
const CHARTED_BEYOND = 2;
/** It remembers at most so many things that are no longer in the game, which is checked once in so many looks. */
const GONE = { most: 32, every: 16 };
/** One who never forgets, and remembers more than so many things, checks only those that are near. */
const MANY = 32;
/** Up to so many things are looked at one by one, which is quicker than finding them in a crowd. */
const FEW = 6;
const NO_CELLS: readonly number[] = [];

class Senses extends Table {
  /** Null for a thing that is no character. */
  readonly beliefs: (Beliefs | null)[] = [];
  /** The tick on which it last used its senses, or -1. */
  readonly lookedAt = new Int32Array(0);
  /** It looks on the ticks that leave this remainder. */
  readonly turn = new Int32Array(0);
  /** Whether its latest tick asked for an action. It always sees what that has done. */
  readonly attempted = new Uint8Array(0);
}

/** A class of its own, so that writing a number to it makes no garbage. */
class PlainThing extends MutableBox implements Thing {
  id = '';
  kind = '';
  readonly facing = new Vector();
  home = new Vector();
  attributes = {};
  readonly velocity = new Vector();
  acting = false;
  readyAt = {};
}

/** What the characters of one kind look out for. */
interface Outlook {
  traits: CharacterTraits;
  /** The kinds that must be seen to be known, and for each archetype, whether it is one of those. */
  sought: string[];
  seeks: boolean[];
  /** On this tick: how far off the centre of one can be noticed; whether all must look, or only those near one. */
  range: number;
  allLook: boolean;
  /** On this tick: how many things there are of the sought kinds. */
  watched: number;
}

/** Brings memories up to date with what the senses give. Where watchers outnumber the watched, it looks from the watched. */
export class Perception {
  readonly senses: Senses;
  readonly ranges: StatColumn;
  private readonly world: World;
  private readonly hides: (viewer: Thing, thing: Thing) => boolean;
  private readonly outlooks: (Outlook | null)[] = [];
  /** Plain copies of the viewer and the viewed, which are far quicker to read than rows. */
  private readonly eye = new PlainThing();
  private readonly seen = new PlainThing();
  /** The viewer's row. */
  private viewer = 0;

  /** `hides` says whether something in a clear line of sight is unseen all the same. */
  constructor(world: World, hides: Perception['hides']) {
    this.world = world;
    this.hides = hides;
    this.senses = world.attach(new Senses());
    this.ranges = new StatColumn(world, 'range');
  }

  /** A character's cone on this tick. */
  sightOf(row: number): Sight {
    const { sight } = this.world.archetypeAt(row).traits as CharacterTraits;
    const range = this.ranges.at(row);
    return range === undefined ? sight : { range, angle: sight.angle, edge: sight.edge };
  }

  run(): void {
    const { world, outlooks } = this;
    const { tick, table } = world;
    const { beliefs, lookedAt, attempted } = this.senses;
    const { archetype, due, count } = table;
    for (const one of world.archetypes) if (one.traits) this.lookOut(one, one.traits);
    for (let row = 0; row < count; row++) {
      const outlook = outlooks[archetype[row]];
      if (!outlook) continue;
      const { hasMap, lookEvery } = outlook.traits;
      const charted = hasMap ? NO_CELLS : this.chart(row, outlook.traits);
      const before = lookedAt[row];
      if (charted.length === 0 && !this.isDue(row, lookEvery)) continue;
      lookedAt[row] = tick;
      if (outlook.allLook) this.look(beliefs[row] as Beliefs, outlook, charted);
      if (due[row] & Due.sense) this.forget(beliefs[row] as Beliefs, outlook.traits, before);
    }
    attempted.fill(0);
  }

  private isDue(row: number, lookEvery: number): boolean {
    if (lookEvery === 1) return true;
    const { lookedAt, turn, attempted } = this.senses;
    return this.world.tick % lookEvery === turn[row] || lookedAt[row] < 0 || attempted[row] === 1;
  }

  /** Settles how a kind looks on this tick. If that is from the watched, each of those is shown to all who notice it. */
  private lookOut({ index, kind, widest }: Archetype, traits: CharacterTraits): void {
    const { world } = this;
    const outlook = this.outlookOf(index, traits);
    const watchers = world.count(kind.name);
    let [watched, reach] = [0, 0];
    for (const name of outlook.sought) watched += world.count(name);
    for (const other of world.archetypes)
      if (outlook.seeks[other.index]) reach = Math.max(reach, (widest + other.widest) / 2);
    const keenest = traits.stats.range ? this.ranges.most(index) : traits.sight.range;
    outlook.range = Math.max(keenest + (traits.hasMap ? 0 : CHARTED_BEYOND), reach + FELT);
    outlook.watched = watched;
    outlook.allLook = watched > watchers || traits.knows.length > 0 || traits.wholeRoom || !traits.hasMap;
    if (outlook.allLook || watched === 0) return;
    for (const name of outlook.sought) for (const thing of world.ofKind(name)) this.show(thing, index, outlook);
  }

  private show(thing: Row, archetype: number, { traits, range }: Outlook): void {
    const { world, seen } = this;
    const { table } = world;
    const near = table.index();
    this.copy(thing, seen);
    for (let slot = near.around(thing.index, range); slot-- > 0;) {
      const row = near.found[slot];
      if (table.archetype[row] !== archetype || row === thing.index || !this.isDue(row, traits.lookEvery)) continue;
      this.copyBox((this.viewer = row), this.eye);
      if (!this.isInReach(traits)) continue;
      const beliefs = this.senses.beliefs[row] as Beliefs;
      this.copy(beliefs.self, this.eye);
      if (this.isInView() && !world.isConcealed(thing, beliefs.self)) this.see(beliefs);
    }
  }

  private outlookOf(archetype: number, traits: CharacterTraits): Outlook {
    const known = this.outlooks[archetype];
    if (known?.traits === traits) return known;
    const { isA } = this.world.rules.declared;
    const unknown = traits.interests.filter((name) => !traits.knows.includes(name));
    // A kind that is a sort of another would be looked at twice.
    const sought = unknown.filter((name) => !unknown.some((sort) => sort !== name && isA(name, sort)));
    const seeks = this.world.archetypes.map(({ sorts }) => sorts.some((sort) => sought.includes(sort)));
    return (this.outlooks[archetype] = { traits, sought, seeks, range: 0, allLook: false, watched: 0 });
  }

  private chart(row: number, { stats }: CharacterTraits): readonly number[] {
    const sight = this.sightOf(row);
    const { map, self } = this.senses.beliefs[row] as Beliefs;
    if (this.senses.attempted[row]) map?.chart.lookAgain();
    if (stats.range) map?.noteRange(sight.range);
    self.touch();
    return map?.look(sight, this.copy(self, this.eye)) ?? NO_CELLS;
  }

  private look(beliefs: Beliefs, outlook: Outlook, charted: readonly number[]): void {
    const { world } = this;
    const { table } = world;
    const { self } = beliefs;
    const { traits, sought, seeks, range } = outlook;
    this.copy(self, this.eye);
    this.viewer = self.index;
    for (const name of traits.knows) {
      for (const thing of world.ofKind(name)) {
        this.copy(thing, this.seen);
        if (thing !== self) this.see(beliefs);
      }
    }
    if (traits.wholeRoom || outlook.watched <= FEW) {
      for (const name of sought) for (const thing of world.ofKind(name)) this.glance(beliefs, traits, thing, charted);
    } else {
      const index = table.index();
      for (let slot = index.around(self.index, range); slot-- > 0;) {
        const other = index.found[slot];
        if (other !== self.index && seeks[table.archetype[other]])
          this.glance(beliefs, traits, world.rows[other], charted);
      }
    }
  }

  private glance(beliefs: Beliefs, traits: CharacterTraits, thing: Row, charted: readonly number[]): void {
    const { seen } = this;
    this.copyBox(thing.index, seen);
    // Whoever charts a cell sees what is in it, or an explorer would pass by things that lie off a cell's centre.
    const isCharted = charted.length > 0 && charted.includes(this.world.space.cells.at(seen));
    const isInReach = this.isInReach(traits);
    if (thing === beliefs.self || !(isCharted || traits.wholeRoom || isInReach)) return;
    this.copy(thing, seen);
    const isNoticed = isCharted || this.isInRoom(traits) || (isInReach && this.isInView());
    if (isNoticed && !this.world.isConcealed(thing, beliefs.self)) this.see(beliefs);
  }

  private see({ self, ownMemory: memory }: Beliefs): void {
    const { tick, scenario } = this.world;
    memory.see(this.seen, tick, this.isWithin(CLOSE_BY) ? scenario.secret : scenario.hidden);
    self.touch();
  }

  /** A character that is not where it was is still remembered there, to be searched for. Anything else is forgotten. */
  private forget(beliefs: Beliefs, traits: CharacterTraits, before: number): void {
    const { world } = this;
    const { self, memory } = beliefs;
    if (memory.size === 0) return void (world.table.due[self.index] &= ~Due.sense);
    const eye = this.copy(self, this.eye);
    this.viewer = self.index;
    const isLocal = memory.size > MANY && traits.forget === Infinity && traits.knows.length === 0 && !traits.wholeRoom;
    const range = Math.max(this.sightOf(self.index).range, Math.max(eye.w, eye.h) + memory.widest + FELT) + 1;
    // What it saw last may be far off by now.
    if (isLocal) self.touch();
    for (const sighting of isLocal ? memory.near(eye, range) : memory.all()) {
      const { id, seenAt } = sighting;
      if (seenAt === world.tick) continue;
      const isForgotten = world.tick - seenAt > traits.forget * world.hz || this.isMissed(beliefs, traits, sighting);
      if (isForgotten) memory.forget(id);
      if (isForgotten || seenAt >= before) self.touch();
    }
    if (memory.size > GONE.most) this.forgetGone(beliefs, traits, before);
  }

  private forgetGone({ self, memory }: Beliefs, traits: CharacterTraits, before: number): void {
    const { world } = this;
    const round = (tick: number): number => Math.floor((tick / traits.lookEvery + self.index) / GONE.every);
    if (round(before) === round(world.tick)) return;
    const gone = [...memory.all()].filter(({ id }) => !world.things.has(id));
    gone.sort((a, b) => b.seenAt - a.seenAt || (a.id < b.id ? -1 : 1));
    for (const { id } of gone.slice(GONE.most)) memory.forget(id);
    if (gone.length > GONE.most) self.touch();
  }

  /** Whether it would now notice a thing that was still as it remembers. */
  private isMissed(beliefs: Beliefs, traits: CharacterTraits, sighting: Sighting): boolean {
    const { world, eye, seen } = this;
    seen.x = sighting.x;
    seen.y = sighting.y;
    seen.w = sighting.w;
    seen.h = sighting.h;
    if (world.table.hasHeight) seen.z = sighting.z;
    const isKnown = traits.knows.length > 0 && traits.knows.includes(sighting.kind);
    const isInReach = this.isInReach(traits);
    return (
      (isKnown || traits.wholeRoom || isInReach) &&
      !this.isCharacter(sighting.id) &&
      (isKnown || this.isInRoom(traits) || (isInReach && world.clearLine(eye, seen) && !this.hides(eye, sighting))) &&
      !(world.things.has(sighting.id) && this.isOutOfSight(beliefs, traits, sighting))
    );
  }

  // These are about `eye` and `seen`. They do their own sums, which run far quicker for meeting only one sort of object.

  private isInReach({ sight, stats }: CharacterTraits): boolean {
    const { eye, seen } = this;
    const { range, angle, edge } = stats.range ? this.sightOf(this.viewer) : sight;
    const across = seen.x - eye.x;
    const down = seen.y - eye.y;
    const square = across * across + down * down;
    const isInCone =
      square <= range * range &&
      (angle === 360 || across * eye.facing.x + down * eye.facing.y >= edge * Math.sqrt(square));
    if (!isInCone) return this.isWithin(FELT);
    return !this.world.table.hasHeight || rise(eye, seen) === 0 || distance(eye, seen) <= range;
  }

  private isWithin(cells: number): boolean {
    const { eye, seen } = this;
    return (
      Math.abs(eye.x - seen.x) - (eye.w + seen.w) / 2 < cells &&
      Math.abs(eye.y - seen.y) - (eye.h + seen.h) / 2 < cells &&
      !(this.world.table.hasHeight && gap(eye, seen) >= cells)
    );
  }

  private isInRoom({ wholeRoom }: CharacterTraits): boolean {
    return wholeRoom && this.world.inRoom(this.seen, this.eye.home);
  }

  private isInView(): boolean {
    return this.world.clearLine(this.eye, this.seen) && !this.hides(this.eye, this.seen);
  }

  private isCharacter(id: string): boolean {
    const thing = this.world.thing(id);
    return thing !== null && this.senses.beliefs[thing.index] !== null;
  }

  /** Whether a thing may go unseen: it is in something that hides it, is with someone, or is not of a kind that is looked out for. */
  private isOutOfSight(view: Beliefs, traits: CharacterTraits, sighting: Thing): boolean {
    const { world } = this;
    const hides = (holder: Thing): boolean =>
      world.kindOf(holder).conceals?.({ view, self: holder, target: null, tool: null }) === true;
    // One who is only brushed against is noticed without the small things that it holds.
    const isStillHeld = world.thing(sighting.id)?.values.holder === sighting.attributes.holder;
    const keeps = (holder: Thing): boolean =>
      this.isCharacter(holder.id) && (isStillHeld || view.memory.recall(holder.id)?.seenAt !== world.tick);
    return (
      !world.isOfInterest(traits, sighting) ||
      holdersOf(sighting, view).some((holder) => holder !== view.self && (hides(holder) || keeps(holder)))
    );
  }

  private copyBox(row: number, into: PlainThing): void {
    const { table } = this.world;
    into.x = table.x[row];
    into.y = table.y[row];
    into.w = table.w[row];
    into.h = table.h[row];
    if (table.hasHeight) into.z = table.z[row];
    into.facing.x = table.facingX[row];
    into.facing.y = table.facingY[row];
  }

  private copy(row: Row, into: PlainThing): Thing {
    const { table } = this.world;
    const { index } = row;
    into.id = row.id;
    into.kind = row.kind;
    this.copyBox(index, into);
    into.velocity.x = table.movedX[index];
    into.velocity.y = table.movedY[index];
    into.home.x = table.homeX[index];
    into.home.y = table.homeY[index];
    into.acting = table.acting[index] === 1;
    into.attributes = row.values;
    return into;
  }
}

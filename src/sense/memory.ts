import { placeOf, type Point } from '../core/geometry.ts';
import { compareNearness, setVector, type Thing, Vector } from '../rules/thing.ts';

/** A thing as it was when last seen, without its hidden attributes. Its `home` is where it was first seen. */
export interface Sighting extends Thing {
  seenAt: number;
  /** `sight`, or how else it came to be known. */
  source: string;
}

function atHeight(sighting: Sighting, { z }: Point): Sighting {
  if (z !== undefined) sighting.z = z;
  return sighting;
}

/** Written out, since code runs several times slower on objects that were spread. */
function copySighting(thing: Thing, seenAt: number, source: string): Sighting {
  const { id, kind, x, y, w, h, facing, home, attributes, velocity, acting, readyAt } = thing;
  return atHeight({ id, kind, x, y, w, h, facing, home, attributes, velocity, acting, readyAt, seenAt, source }, thing);
}

function cloneSighting(sighting: Sighting): Sighting {
  const { id, kind, x, y, w, h, home, acting, readyAt, seenAt, source } = sighting;
  const facing = new Vector(sighting.facing.x, sighting.facing.y);
  const velocity = new Vector(sighting.velocity.x, sighting.velocity.y);
  const attributes = { ...sighting.attributes };
  return atHeight(
    { id, kind, x, y, w, h, facing, home, attributes, velocity, acting, readyAt, seenAt, source },
    sighting,
  );
}

/** Shared by all memories that are empty, as most are. Nothing is ever put in it. */
const NONE: readonly Sighting[] = [];
const NOTHING = new Map<string, Sighting>();

/** Up to so many sightings are looked through one by one. */
const FEW = 16;

/** What one character remembers. No answer depends on the order in which things were seen. */
export class Memory {
  private sightings = NOTHING;
  /** Kinds that were asked for in vain, of which none has been seen since. */
  private lacking: string[] | null = null;
  /** The sightings, and their places side by side, which are far quicker to go through. Null after a change. */
  private packed: { all: Sighting[]; places: number[] } | null = null;
  /** In a large memory: the sightings of each kind that has been asked for. */
  private byKind: Map<string, Sighting[]> | null = null;

  /** How often a thing has come to be known, so that news can be noticed. */
  learned = 0;
  /** The longest side that any of them has had. @internal */
  widest = 0;
  private readonly isA: (kind: string, sort: string) => boolean;

  constructor(saved: readonly Sighting[] = [], isA = (kind: string, sort: string): boolean => kind === sort) {
    this.isA = isA;
    for (const sighting of saved) this.keep(copySighting(sighting, sighting.seenAt, sighting.source));
  }

  /** Copies of all that it holds, which later changes leave alone. @internal */
  get copies(): readonly Sighting[] {
    return this.size === 0 ? NONE : Array.from(this.all(), cloneSighting);
  }

  /** @internal */
  set copies(sightings: readonly Sighting[]) {
    this.sightings = NOTHING;
    this.packed = this.byKind = null;
    for (const sighting of sightings) this.keep(cloneSighting(sighting));
  }

  get size(): number {
    return this.sightings.size;
  }

  see(thing: Thing, tick: number, hidden?: ReadonlySet<string>, source = 'sight'): void {
    let sighting = this.sightings.get(thing.id);
    if (!sighting) {
      const { id, kind, x, y, w, h, acting } = thing;
      const [facing, velocity] = [new Vector(), new Vector()];
      sighting = {
        id,
        kind,
        x,
        y,
        w,
        h,
        facing,
        home: placeOf(thing),
        attributes: {},
        velocity,
        acting,
        readyAt: {},
        seenAt: tick,
        source,
      };
      this.learned++;
      this.keep(sighting);
    }
    if (sighting.x !== thing.x || sighting.y !== thing.y) this.packed = null;
    sighting.x = thing.x;
    sighting.y = thing.y;
    atHeight(sighting, thing);
    this.widest = Math.max(this.widest, thing.w, thing.h);
    sighting.w = thing.w;
    sighting.h = thing.h;
    setVector(sighting.facing, thing.facing.x, thing.facing.y);
    setVector(sighting.velocity, thing.velocity.x, thing.velocity.y);
    sighting.acting = thing.acting;
    sighting.seenAt = tick;
    sighting.source = source;
    const { attributes } = thing;
    const known = sighting.attributes;
    for (const name in attributes) {
      const value = attributes[name];
      if (known[name] !== value && !hidden?.has(name)) known[name] = value;
    }
  }

  recall(id: string): Sighting | null {
    return this.sightings.get(id) ?? null;
  }

  forget(id: string): void {
    this.packed = null;
    this.unfile(this.sightings.get(id));
    this.sightings.delete(id);
    if (this.sightings.size === 0) this.sightings = NOTHING;
  }

  all(): Iterable<Sighting> {
    return this.sightings.values();
  }

  /** Those within a range of a place along both axes, in no fixed order. @internal */
  near({ x, y }: Point, range: number): Sighting[] {
    if (!this.packed) {
      this.packed = { all: [...this.all()], places: [] };
      for (const one of this.packed.all) this.packed.places.push(one.x, one.y);
    }
    const { all, places } = this.packed;
    const near: Sighting[] = [];
    for (let at = 0; at < all.length; at++)
      if (Math.abs(places[2 * at] - x) <= range && Math.abs(places[2 * at + 1] - y) <= range) near.push(all[at]);
    return near;
  }

  /** The most lately seen of a kind; among those, the nearest; among those, the lowest id. */
  freshest(kind: string, from: Point): Sighting | null {
    if (this.sightings.size === 0 || this.lacking?.includes(kind)) return null;
    let best: Sighting | null = null;
    for (const sighting of this.size > FEW ? this.allOf(kind) : this.sightings.values()) {
      if (!this.isA(sighting.kind, kind)) continue;
      if (best === null || (best.seenAt - sighting.seenAt || compareNearness(from, sighting, best)) < 0)
        best = sighting;
    }
    if (best === null) (this.lacking ??= []).push(kind);
    return best;
  }

  /** All of a kind, nearest first. */
  ofKind(kind: string, from: Point): Sighting[] {
    const all = [...this.allOf(kind)];
    if (all.length < 2) return all;
    const here = placeOf(from);
    return all.sort((a, b) => compareNearness(here, a, b));
  }

  /** All of a kind, in no fixed order. */
  allOf(kind: string): readonly Sighting[] {
    const known = this.byKind?.get(kind);
    if (known) return known;
    const found: Sighting[] = [];
    for (const one of this.all()) if (this.isA(one.kind, kind)) found.push(one);
    if (this.size > FEW) (this.byKind ??= new Map()).set(kind, found);
    return found;
  }

  /** The sightings themselves, by id: copy them before the memory changes again. */
  save(): Sighting[] {
    return [...this.all()].sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  private keep(sighting: Sighting): void {
    if (this.sightings === NOTHING) this.sightings = new Map();
    this.packed = null;
    this.widest = Math.max(this.widest, sighting.w, sighting.h);
    if (this.lacking?.some((kind) => this.isA(sighting.kind, kind))) this.lacking = null;
    this.unfile(sighting);
    this.sightings.set(sighting.id, sighting);
  }

  private unfile(sighting: Sighting | undefined): void {
    if (!sighting || !this.byKind) return;
    for (const kind of this.byKind.keys()) if (this.isA(sighting.kind, kind)) this.byKind.delete(kind);
  }
}

import type { Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import { isAtHome, isMoving, type Value } from '../../rules/thing.ts';
import type { Sighting } from '../../sense/memory.ts';
import type { SavedBelief } from './format.ts';

/** Collects the sightings of many memories, and keeps those that are alike once. */
export class BeliefPool {
  readonly beliefs: SavedBelief[] = [];
  private readonly byId = new Map<string, { sighting: Sighting; index: number }[]>();

  /** Gives runs of `beliefs`, as a saved character holds them. */
  pack(sightings: readonly Sighting[]): number[] {
    const runs: number[] = [];
    for (const sighting of sightings) {
      const index = this.indexOf(sighting);
      const last = runs.length - 3;
      if (last >= 0 && runs[last] + runs[last + 1] === index && runs[last + 2] === sighting.seenAt) runs[last + 1]++;
      else runs.push(index, 1, sighting.seenAt);
    }
    return runs;
  }

  private indexOf(sighting: Sighting): number {
    const { id, kind, x, y, w, h, facing, attributes, home, velocity, acting, source } = sighting;
    const others = this.byId.get(id) ?? [];
    const known = others.find((other) => isAlike(other.sighting, sighting));
    if (known) return known.index;
    const index = this.beliefs.length;
    others.push({ sighting, index });
    this.byId.set(id, others);
    this.beliefs.push({
      ...{ id, kind, x, y, w, h, facing, attributes },
      ...(!isAtHome(sighting) && { home }),
      ...(isMoving(sighting) && { velocity }),
      ...(acting && { acting }),
      ...(source !== 'sight' && { source }),
    });
    return index;
  }
}

function isAlike(a: Sighting, b: Sighting): boolean {
  const isSame = (one: Point, other: Point): boolean => one.x === other.x && one.y === other.y;
  if (!(isSame(a, b) && isSame(a.home, b.home) && isSame(a.facing, b.facing) && isSame(a.velocity, b.velocity)))
    return false;
  if (a.w !== b.w || a.h !== b.h || a.kind !== b.kind || a.acting !== b.acting || a.source !== b.source) return false;
  const names = Object.keys(a.attributes);
  const isSameValue = (one: Value, other: Value): boolean =>
    one === other || (Array.isArray(one) && hash(one) === hash(other));
  return (
    names.length === Object.keys(b.attributes).length &&
    names.every((name) => isSameValue(a.attributes[name], b.attributes[name]))
  );
}

/** The sightings that some runs stand for. They share objects with the beliefs. */
export function unpack(runs: readonly number[], beliefs: readonly SavedBelief[]): Sighting[] {
  const sightings: Sighting[] = [];
  for (let run = 0; run < runs.length; run += 3) {
    for (const belief of beliefs.slice(runs[run], runs[run] + runs[run + 1])) {
      const { id, kind, x, y, w, h, facing, attributes } = belief;
      const { home = { x, y }, velocity = { x: 0, y: 0 }, acting = false, source = 'sight' } = belief;
      sightings.push({
        id,
        kind,
        x,
        y,
        w,
        h,
        facing,
        home,
        attributes,
        velocity,
        acting,
        readyAt: {},
        seenAt: runs[run + 2],
        source,
      });
    }
  }
  return sightings;
}

import { boxOf, placeOf, type Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import { isAtHome, isMoving } from '../../rules/thing.ts';
import type { Sighting } from '../../sense/memory.ts';
import type { SavedBelief } from './format.ts';

const EAST = { x: 1, y: 0 };

interface Pooled {
  sighting: Sighting;
  index: number;
}

/**
 * Keeps the sightings that are alike once, and gives each memory as a saved character holds it. Beliefs are in order of
 * place, so that what was seen together makes few runs. Nothing depends on the order within a memory.
 */
export function pack(all: readonly Iterable<Sighting>[]): { beliefs: SavedBelief[]; memories: number[][][] } {
  const byId = new Map<string, Pooled[]>();
  const pool: Pooled[] = [];
  const held = all.map((memory) => {
    const byTick = new Map<number, Pooled[]>();
    for (const sighting of memory) {
      const others = byId.get(sighting.id) ?? [];
      let pooled = others.find((other) => isAlike(other.sighting, sighting));
      if (!pooled) {
        pool.push((pooled = { sighting, index: 0 }));
        others.push(pooled);
        byId.set(sighting.id, others);
      }
      if (!byTick.get(sighting.seenAt)?.push(pooled)) byTick.set(sighting.seenAt, [pooled]);
    }
    return [...byTick].sort((a, b) => a[0] - b[0]);
  });
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  pool.sort(
    ({ sighting: a }, { sighting: b }) =>
      order(a.source, b.source) || order(a.kind, b.kind) || a.y - b.y || a.x - b.x || order(a.id, b.id),
  );
  pool.forEach((pooled, index) => (pooled.index = index));
  return {
    beliefs: pool.map(({ sighting }) => beliefOf(sighting)),
    memories: held.map((groups) => groups.map(([tick, some]) => runsOf(tick, some))),
  };
}

function runsOf(tick: number, some: readonly Pooled[]): number[] {
  const runs = [tick];
  let end = 0;
  for (const index of new Int32Array(some.map((one) => one.index)).sort()) {
    if (index === end && end > 0) runs[runs.length - 1]++;
    else runs.push(index - end, 1);
    end = index + 1;
  }
  return runs;
}

function beliefOf(sighting: Sighting): SavedBelief {
  const { id, kind, facing, attributes, home, velocity, acting, source } = sighting;
  return {
    ...{ id, kind, ...boxOf(sighting), attributes },
    ...(!isSame(facing, EAST) && { facing }),
    ...(!isAtHome(sighting) && { home }),
    ...(isMoving(sighting) && { velocity }),
    ...(acting && { acting }),
    ...(source !== 'sight' && { source }),
  };
}

function isSame(one: Point, other: Point): boolean {
  return one.x === other.x && one.y === other.y && one.z === other.z;
}

function isAlike(a: Sighting, b: Sighting): boolean {
  if (a.source !== b.source || !isSame(a, b)) return false;
  for (const name in a.attributes) {
    const one = a.attributes[name];
    if (one !== b.attributes[name] && !(typeof one === 'object' && hash(one) === hash(b.attributes[name])))
      return false;
  }
  for (const name in b.attributes) if (!(name in a.attributes)) return false;
  const isSameBody = a.w === b.w && a.h === b.h && a.kind === b.kind && a.acting === b.acting;
  return isSameBody && isSame(a.home, b.home) && isSame(a.facing, b.facing) && isSame(a.velocity, b.velocity);
}

/** The sightings that a saved memory stands for. They share objects with the beliefs. */
export function unpack(memory: readonly number[][], beliefs: readonly SavedBelief[]): Sighting[] {
  const sightings: Sighting[] = [];
  for (const [seenAt, ...runs] of memory) {
    for (let run = 0, end = 0; run < runs.length; run += 2) {
      for (const belief of beliefs.slice((end += runs[run]), (end += runs[run + 1]))) {
        const { id, kind, attributes, facing = EAST } = belief;
        const { home = placeOf(belief), velocity = { x: 0, y: 0 }, acting = false, source = 'sight' } = belief;
        sightings.push({
          id,
          kind,
          ...boxOf(belief),
          facing,
          home,
          attributes,
          velocity,
          acting,
          readyAt: {},
          seenAt,
          source,
        });
      }
    }
  }
  return sightings;
}

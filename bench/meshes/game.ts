// The guards' game on copies of a shooter's arena. Positions are in the file's axes, with y up.
import { createRandom, randomFloat } from 'gumption/core';
import { type NavMesh, NavMeshQuery, setRandomSeed } from 'recast-navigation';
import { HZ } from '../guards/game.ts';
import { type Answers, loadCorpusLevel, recastMeshOf, type Soup, soupOf } from './levels.ts';

export type Vector = Record<'x' | 'y' | 'z', number>;

export const EYE = 1.6;
/** Along each side, and how far apart in metres. */
const [COPIES, APART] = [3, { x: 112, z: 92 }];
const GUARDS_PER_THIEF = 50;
const THIEF_SPEED = 5;
/** The longest walk from a round's first stop to another, in metres. */
const ROUND = 30;

/** What every entrant is given: one navmesh, too. Thieves run their rounds whatever the guards do. */
export interface MeshGame {
  soup: Soup;
  navMesh: NavMesh;
  rounds: Vector[][];
  thieves: number;
  thiefAt(thief: number, tick: number): Vector;
}

export interface MeshEntrant {
  /** One tick, which ends with x, y and z of each guard in `places`. This alone is timed. */
  tick(): void;
  places: Float64Array;
  seesThief(guard: number): boolean;
}

export const between = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

function copied({ positions, indices }: Soup): Soup {
  const copies = [...Array(COPIES * COPIES).keys()];
  const shift = (copy: number): number[] => [(copy % COPIES) * APART.x, 0, Math.floor(copy / COPIES) * APART.z];
  return {
    positions: Float32Array.from(
      copies.flatMap((copy) => [...positions].map((part, at) => part + shift(copy)[at % 3])),
    ),
    indices: Uint32Array.from(
      copies.flatMap((copy) => [...indices].map((index) => index + (copy * positions.length) / 3)),
    ),
  };
}

export async function createMeshGame(arena: Answers, guards: number): Promise<MeshGame> {
  const soup = copied(soupOf(await loadCorpusLevel(arena)));
  const navMesh = await recastMeshOf(soup, arena);
  const [query, random] = [new NavMeshQuery(navMesh), createRandom(1, 'guards')];
  setRandomSeed(1);
  const pathOf = (from: Vector, to: Vector): Vector[] => query.computePath(from, to).path;
  const stopNear = (home: Vector): Vector => {
    for (;;) {
      const [x, z] = [home.x, home.z].map((middle) => middle + (randomFloat(random) - 0.5) * ROUND);
      const { success, point } = query.findClosestPoint({ x, y: home.y, z }, { halfExtents: { x: 0.1, y: 3, z: 0.1 } });
      const path = success && Math.hypot(point.x - x, point.z - z) < 1e-3 ? pathOf(home, point) : [];
      const length = path.slice(1).reduce((sum, corner, at) => sum + between(path[at], corner), 0);
      if (path.length > 1 && between(path[path.length - 1], point) < 0.5 && length < ROUND) return point;
    }
  };
  const round = (): Vector[] => {
    const home = query.findRandomPoint().randomPoint;
    return [home, stopNear(home), stopNear(home)];
  };
  const run = ([from, to]: Vector[]): Vector[] =>
    pathOf(from, to).flatMap((end, index, all) => {
      const start = all[Math.max(0, index - 1)];
      const ticks = Math.ceil((between(start, end) * HZ) / THIEF_SPEED);
      return Array.from({ length: ticks }, (_, tick) => {
        const [x, y, z] = (['x', 'y', 'z'] as const).map(
          (axis) => start[axis] + ((end[axis] - start[axis]) * tick) / ticks,
        );
        return query.findClosestPoint({ x, y, z }, { halfExtents: { x: 0.5, y: 3, z: 0.5 } }).point;
      });
    });
  const rounds = Array.from({ length: guards }, round);
  const runs = Array.from({ length: Math.ceil(guards / GUARDS_PER_THIEF) }, () => run(round())).map((one) => [
    ...one,
    ...[...one].reverse(),
  ]);
  return {
    soup,
    navMesh,
    rounds,
    thieves: runs.length,
    thiefAt: (thief, tick) => runs[thief][tick % runs[thief].length],
  };
}

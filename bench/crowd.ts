// A crowd that plans its routes and crosses a pillared square, beside recast-navigation's, and at ten times the size.
import { Crowd as RecastCrowd, init, type NavMesh } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { createRandom, type Point, randomInt } from 'gumption/core';
import { createCrowd, createGrid } from 'gumption/nav';
import { timed } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

const RADIUS = 0.4;
const SPEED = 4;
const HZ = 60;
/** Only the first seconds are timed, while nearly all are on their way. They include adding members and planning. */
const TIMED_STEPS = 4 * HZ;
const ALL_STEPS = 40 * HZ;
const ROUNDS = 5;
/** Members start and end in one block of the square, so that a larger crowd has the same density and trips. */
const BLOCK = 50;
const MEMBERS_PER_BLOCK = 250;

interface Scene {
  rows: string[];
  trips: { from: Point; to: Point }[];
}

interface Run {
  step(): void;
  positions(): Point[];
  destroy?(): void;
}

function createScene(across: number, down: number): Scene {
  const isPillar = (x: number, y: number): boolean => [x, y].every((along) => along % 10 >= 4 && along % 10 < 7);
  const rows = Array.from({ length: down * BLOCK }, (_, y) =>
    Array.from({ length: across * BLOCK }, (_, x) => (isPillar(x, y) ? '#' : '.')).join(''),
  );
  const random = createRandom(1);
  const trips: Scene['trips'] = [];
  for (let block = 0; block < across * down; block++) {
    const places: Point[] = [];
    for (let y = 1; y < BLOCK; y += 2) {
      for (let x = 1; x < BLOCK; x += 2) {
        if (isPillar(x, y)) continue;
        places.push({ x: (block % across) * BLOCK + x + 0.5, y: Math.floor(block / across) * BLOCK + y + 0.5 });
      }
    }
    const [starts, goals] = [[...places], [...places]];
    const take = (from: Point[]): Point => from.splice(randomInt(random, from.length), 1)[0];
    for (let count = 0; count < MEMBERS_PER_BLOCK; count++) trips.push({ from: take(starts), to: take(goals) });
  }
  return { rows, trips };
}

function ours({ rows, trips }: Scene): () => Run {
  const grid = createGrid(rows);
  return () => {
    const crowd = createCrowd(grid);
    for (const { from, to } of trips) crowd.add({ ...from, w: 2 * RADIUS, speed: SPEED, goal: to });
    return { step: () => crowd.step(1 / HZ), positions: () => [...crowd.members] };
  };
}

/** A floor under each run of open cells. Recast trims a voxel at the edges, and the radius another. */
function meshOf(rows: string[]): NavMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  rows.forEach((row, z) => {
    for (const run of row.matchAll(/\.+/g)) {
      const [west, east] = [run.index, run.index + run[0].length];
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      positions.push(west, 0, z, west, 0, z + 1, east, 0, z + 1, east, 0, z);
    }
  });
  const { navMesh } = generateSoloNavMesh(positions, indices, {
    cs: RADIUS / 2,
    ch: 0.25,
    walkableRadius: 1,
    maxEdgeLen: 0,
  });
  if (!navMesh) throw new Error('recast-navigation could not build a mesh.');
  return navMesh;
}

/** Its defaults, which turn avoidance on, but for the size and speed. */
function recast(navMesh: NavMesh, { trips }: Scene): () => Run {
  return () => {
    const crowd = new RecastCrowd(navMesh, { maxAgents: trips.length, maxAgentRadius: RADIUS });
    const agents = trips.map(({ from, to }) => {
      const agent = crowd.addAgent({ x: from.x, y: 0, z: from.y }, { radius: RADIUS, maxSpeed: SPEED });
      agent.requestMoveTarget({ x: to.x, y: 0, z: to.y });
      return agent;
    });
    return {
      step: () => crowd.update(1 / HZ),
      positions: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z })),
      destroy: () => crowd.destroy(),
    };
  };
}

function advance(run: Run, steps: number): Run {
  for (let step = 0; step < steps; step++) run.step();
  return run;
}

function deepestOverlap(positions: Point[]): number {
  const sorted = [...positions].sort((a, b) => a.x - b.x);
  let deepest = 0;
  sorted.forEach((a, index) => {
    for (let next = index + 1; next < sorted.length && sorted[next].x - a.x < 2 * RADIUS; next++) {
      deepest = Math.max(deepest, 2 * RADIUS - Math.hypot(sorted[next].x - a.x, sorted[next].y - a.y));
    }
  });
  return deepest;
}

function percentArrived(run: Run, { trips }: Scene): number {
  const near = run
    .positions()
    .filter(({ x, y }, index) => Math.hypot(x - trips[index].to.x, y - trips[index].to.y) <= 1);
  return (100 * near.length) / trips.length;
}

export default async function (): Promise<void> {
  await init();
  const [small, large] = [createScene(2, 2), createScene(8, 5)];
  const navMesh = meshOf(small.rows);
  const entrants = [
    { name: 'gumption', scene: small, start: ours(small), least: 100, best: Infinity },
    { name: 'recast-navigation', scene: small, start: recast(navMesh, small), least: 90, best: Infinity },
    { name: 'gumption', scene: large, start: ours(large), least: 100, best: Infinity },
  ];
  const table = [];
  for (let round = 1; round <= ROUNDS; round++) {
    for (const entrant of entrants) {
      const { name, scene, start, least } = entrant;
      // Both of our crowds are timed over as many members' steps, or the short turn would find the quietest moment.
      const repeats = name === 'gumption' ? large.trips.length / scene.trips.length : 1;
      const [[run], ms] = timed(() => Array.from({ length: repeats }, () => advance(start(), TIMED_STEPS)));
      entrant.best = Math.min(entrant.best, ms / TIMED_STEPS / repeats);
      if (round === ROUNDS) {
        const overlap = deepestOverlap(run.positions());
        const halfWay = percentArrived(advance(run, 15 * HZ - TIMED_STEPS), scene);
        const arrived = percentArrived(advance(run, ALL_STEPS - 15 * HZ), scene);
        if (arrived < least) throw new Error(`Only ${arrived}% of ${name}'s crowd arrived.`);
        table.push({
          crowd: name,
          members: scene.trips.length,
          'ms a step': entrant.best,
          'deepest overlap at 4 s': overlap.toFixed(3),
          '% arrived at 15 s': halfWay,
          '% arrived at 40 s': arrived,
        });
      }
      run.destroy?.();
    }
  }
  navMesh.destroy();
  printTable(table);
  const [thousand, peer, tenThousand] = entrants.map(({ best }) => best);
  verdict('A crowd of 1,000, against recast-navigation', peer / thousand, '×', { least: 2 });
  verdict('The cost of 10,000, against 1,000', tenThousand / thousand, '×', { most: 12 });
}

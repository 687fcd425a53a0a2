import { readFile } from 'node:fs/promises';
import { createRandom, randomFloat, randomInt } from '../../src/core/random.ts';
import { loadLevel, Terrain } from '../../src/level/index.ts';
import { createPilot, createStep, Key, pilotKeys, pointsReached } from '../../src/nav/index.ts';

/** The body of the bundled scenarios. */
export const HERO = { size: [0.6, 0.8], physics: { gravity: 40, jumpSpeed: 17, runSpeed: 7.5 }, hz: 30 } as const;

export const standing = (x, feet, [w, h]: readonly number[] = HERO.size) => ({
  ...{ x, y: feet - h / 2, w, h, vx: 0, vy: 0 },
  ...{ onSurface: true, climbing: false },
});

export function covers({ width, terrain }, { x, y, w, h }, bits) {
  for (let row = Math.floor(y - h / 2 + 1e-5); row < y + h / 2 - 1e-5; row++) {
    for (let column = Math.floor(x - w / 2 + 1e-5); column < x + w / 2 - 1e-5; column++) {
      if (terrain[row * width + column] & bits) return true;
    }
  }
  return false;
}

/** A game that owns the body, and takes a tick to turn on the ground. Gives how the trip ended. */
export function travel(
  platforms,
  start,
  goal,
  { physics = platforms.options.physics, seconds = 600, onTick = null } = {},
) {
  const { level, options } = platforms;
  const step = typeof physics === 'function' ? physics : createStep(physics);
  const [body, pilot] = [{ ...start }, createPilot()];
  let facing = 1;
  for (let tick = 0; tick < seconds * options.hz; tick++) {
    const time = tick / options.hz;
    let keys = pilotKeys(pilot, platforms, body, goal, { time, facing });
    if (pilot.status === 'arrived' || pilot.status === 'nearest') return { ending: pilot.status, body, time };
    if (keys & (facing > 0 ? Key.left : Key.right) && body.vy >= 0) {
      facing = -facing;
      if (body.onSurface) keys = 0;
    }
    step(body, keys, 1 / options.hz, { level, lifts: options.lifts ?? [], time });
    onTick?.(body, tick, pilot);
    if (covers(level, body, Terrain.hazard)) return { ending: 'hazard', body, time };
  }
  return { ending: 'late', body, time: seconds };
}

/** Seeded pairs of places on floors, which the graph calls reachable. */
export function reachablePairs(platforms, count, seed) {
  const random = createRandom(seed, 'pairs');
  const { spots, ledges } = platforms.rig.footing;
  const floors = spots.map((_, id) => id).filter((id) => ledges[spots[id].ledge].kind === 'floor');
  const [w, h] = platforms.options.size;
  const reach = new Map();
  const pairs = [];
  for (let tries = 0; pairs.length < count && floors.length > 0 && tries < 100 * count; tries++) {
    const [from, to] = [0, 1].map(() => floors[randomInt(random, floors.length)]);
    const start = standing(spots[from].x, spots[from].y + h / 2, [w, h]);
    if (!reach.has(spots[from].ledge)) reach.set(spots[from].ledge, pointsReached(platforms, start));
    if (spots[from].ledge === spots[to].ledge && tries < 50 * count) continue;
    if (reach.get(spots[from].ledge).has(to)) pairs.push({ start, goal: { x: spots[to].x, y: spots[to].y } });
  }
  return pairs;
}

export function arrives(platforms, { start, goal }, options = {}) {
  const { ending, body } = travel(platforms, start, goal, options);
  return ending === 'arrived' && Math.abs(body.x - goal.x) < 0.5 && Math.abs(body.y - goal.y) < 0.5;
}

/** Rows with floors, pillars, one-way platforms, ladders and spikes. */
export function generatedRows(seed, width = 18, height = 12) {
  const random = createRandom(seed, 'platforms');
  const pick = (count) => randomInt(random, count);
  const cells = Array.from({ length: height }, (_, y) => Array(width).fill(y === height - 1 ? '#' : '.'));
  const draw = (letter, x, y, w, h) => {
    for (let row = y; row < Math.min(height, y + h); row++) cells[row].fill(letter, x, Math.min(width, x + w));
  };
  for (let count = Math.round((width * height) / 24); count > 0; count--) {
    const [x, y, kind] = [pick(width), 2 + pick(height - 3), randomFloat(random)];
    if (kind < 0.45) draw('#', x, y, 1 + pick(5), 1);
    else if (kind < 0.65) draw('#', x, y, 1 + pick(2), 2 + pick(5));
    else if (kind < 0.77) draw('-', x, y, 2 + pick(3), 1);
    else if (kind < 0.85) draw('H', x, y, 1, 2 + pick(4));
    else draw('^', x, height - 1 - pick(2), 1 + pick(7), 1);
  }
  return cells.map((row) => row.join(''));
}

/** The corpus's platformer levels, by the name of their file. */
export async function corpusLevels(pathOf) {
  const load = (path) => loadLevel(pathOf('levels', path), { read: readFile });
  const project = async (file) => {
    const { levels } = JSON.parse(await readFile(pathOf('levels', file), 'utf8'));
    return Promise.all(levels.map(({ identifier }) => load(`${file}#${identifier}`)));
  };
  return {
    'LDtk platformer': await project('ldtk/Typical_2D_platformer_example.ldtk'),
    'LDtk GridVania': await project('ldtk/WorldMap_GridVania_layout.ldtk'),
    'LDtk entities': await project('ldtk/Entities.ldtk'),
    'jelly-jumper': [await load('sample-jelly-jumper/level1.tmx')],
    Phaser: [await load('phaser-3-tilemap-blog-posts/platformer.json')],
  };
}

/** jelly-jumper's moving platforms. Each goes until its top-left corner is at its `path`, at `speed` pixels a second. */
export function liftsOf({ objects, cellWidth }) {
  return objects
    .filter(({ type }) => type === 'MovingPlatform')
    .map(({ x, y, w, h, fields }) => {
      const end = objects.find(({ id }) => id === fields.path.ref);
      const to = { x: end.x + w / 2, y: end.y + h / 2 };
      return { x, y, w, h, to, seconds: (Math.hypot(to.x - x, to.y - y) * cellWidth) / fields.speed };
    });
}

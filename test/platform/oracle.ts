import { Terrain } from '../../src/level/index.ts';
import { createStep, Key } from '../../src/nav/index.ts';
import { covers, standing } from './support.ts';

const KEYS = [0, Key.left, Key.right].flatMap((side) => [side, side | Key.jump, side | Key.down]).concat(Key.up);

/**
 * Tries every key on every tick from every cell with a floor, and gives for each such cell those in which the body can
 * come to stand. Bodies within 1/40 of a cell and 1/4 of a cell a second of each other count as one.
 */
function bruteForce(level, { size, physics, hz }) {
  const step = createStep(physics);
  const scene = { level, lifts: [], time: 0 };
  const [bodies, ids, next] = [[], new Map(), []];
  const idOf = (body) => {
    const place = Math.round(body.x * 40) * 1024 + Math.round(body.y * 40);
    const key = (place * 256 + Math.round(body.vy * 4) + 128) * 4 + Number(body.onSurface) + 2 * Number(body.climbing);
    if (!ids.has(key)) ids.set(key, bodies.push(body) - 1);
    return ids.get(key);
  };
  const starts = new Map();
  for (let cell = 0; cell < level.width * level.height; cell++) {
    const body = standing((cell % level.width) + 0.5, Math.floor(cell / level.width) + 1, size);
    if (covers(level, body, Terrain.solid | Terrain.hazard)) continue;
    step(body, 0, 1 / hz, scene);
    if (body.onSurface) starts.set(cell, idOf(body));
  }
  for (const from of bodies) {
    const ends = new Set();
    for (const keys of KEYS) {
      const body = { ...from };
      step(body, keys, 1 / hz, scene);
      if (!covers(level, body, Terrain.hazard)) ends.add(idOf(body));
    }
    next.push([...ends]);
  }
  const reached = new Map();
  for (const [cell, start] of starts) {
    // It can walk to and fro between neighbours.
    if (cell % level.width > 0 && reached.has(cell - 1)) {
      reached.set(cell, reached.get(cell - 1));
      continue;
    }
    const [seen, queue, cells] = [new Uint8Array(bodies.length), [start], new Set()];
    for (const id of queue) {
      const { x, y, h, onSurface, climbing } = bodies[id];
      const here = (Math.round(y + h / 2) - 1) * level.width + Math.floor(x);
      if (onSurface && !climbing && starts.has(here)) cells.add(here);
      for (const to of next[id]) {
        if (!seen[to]) queue.push(to);
        seen[to] = 1;
      }
    }
    reached.set(cell, cells);
  }
  return reached;
}

/** How many ordered pairs of cells each finds a way between, and how many the graph alone does. */
export function comparePairs(platforms, truth = bruteForce(platforms.level, platforms.options)) {
  const { level, options } = platforms;
  const at = (cell) => standing((cell % level.width) + 0.5, Math.floor(cell / level.width) + 1, options.size);
  const counts = { brute: 0, graph: 0, graphAlone: 0 };
  for (const [from, cells] of truth) {
    for (const to of truth.keys()) {
      if (to === from) continue;
      const found = platforms.find(at(from), at(to)).status === 'found';
      counts.brute += Number(cells.has(to));
      counts.graph += Number(found);
      counts.graphAlone += Number(found && !cells.has(to));
    }
  }
  return counts;
}

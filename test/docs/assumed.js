// What the manual's snippets take for granted: the library's names, and a small game for them to act on.
import { readFileSync } from 'node:fs';

for (const part of ['/level', '/nav', '/decide', '']) Object.assign(globalThis, await import(`gumption${part}`));
const { act, bakeGraph, createCast, createGrid, createPathfinder, loadScenario, textLevel } = globalThis;

const level = textLevel(Array(8).fill('.'.repeat(30)));
const grid = createGrid(level);
const talks = process.env.PAGE === 'docs/society.md';
const file = talks ? 'node_modules/gumption/scenarios/village/intrigue.yaml' : 'keep.yaml';
const scenario = await loadScenario(file, { read: readFileSync });
const sprite = { x: 1.5, y: 1.5, moveTo() {}, moveTowards() {}, play() {} };
const [from, to] = [
  { x: 0, y: 0 },
  { x: 5, y: 5 },
];

Object.assign(globalThis, {
  ...{ level, grid, from, to, scenario, goal: to, post: to, doors: [], paths: new Map(), dt: 1 / 60 },
  ...{ finder: createPathfinder(grid), graph: bakeGraph(level), cast: createCast({ scenario }) },
  ...{ player: sprite, body: sprite, sprites: { get: () => sprite }, makeSprite: () => sprite },
  ...{ guard: { sees: false }, fight: act('fight'), patrol: () => 'running', clock: { hour: 12 } },
  brain: globalThis.createBrain(act('rest', () => 'running')),
  world: { distanceToFirstHit: (a, b) => (a.z > 0 && b.z <= 0 ? a.z : null) },
  read: readFileSync,
  fetch: async (path) => new globalThis.Response(readFileSync(path)),
});

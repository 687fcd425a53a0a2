import { createRandom, randomFloat, randomInt, randomItem } from '../../src/core/random.ts';
import { createGrid } from '../../src/nav/index.ts';

const HEADINGS = { east: [1, 0], south: [0, 1], west: [-1, 0], north: [0, -1] };

export const rows = (text) => text.split('/');
export const at = (x, y) => ({ x, y });

/** A seeded grid beside a plain model of it, which are edited together. */
export function randomWorld(seed, { costs = false, links = false }) {
  const random = createRandom(seed);
  const width = 1 + randomInt(random, 16);
  const height = 1 + randomInt(random, 14);
  const density = randomItem(random, [0.03, 0.1, 0.25]);
  const grid = createGrid(Array(height).fill('.'.repeat(width)));
  const model = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => ({ solid: false, cost: 1, oneWay: null, portals: new Map() })),
  );
  const cell = () => at(randomInt(random, width), randomInt(random, height));
  const edit = () => {
    const { x, y } = cell();
    const kind = randomFloat(random);
    if (costs && kind < 0.4) {
      grid.setCost(x, y, (model[y][x].cost = randomItem(random, [1, 1, 2, 2, 5, 0.5, 1.37, seed % 7 ? 3 : 0])));
    } else if (links && kind > 0.98) {
      const to = cell();
      const cost = randomItem(random, [0, 1, 4, 30]);
      const oneWay = randomFloat(random) < 0.5;
      grid.addPortal(at(x, y), to, { cost, oneWay });
      model[y][x].portals.set(to.y * width + to.x, cost);
      if (!oneWay) model[to.y][to.x].portals.set(y * width + x, cost);
    } else if (links && kind > 0.88) {
      grid.setOneWay(x, y, (model[y][x].oneWay = randomItem(random, [null, ...Object.keys(HEADINGS)])));
    } else {
      grid.setSolid(x, y, (model[y][x].solid = randomFloat(random) < density * 1.5));
    }
  };
  for (let count = 0; count < width * height; count++) edit();
  return { grid, model, width, height, random, cell, edit };
}

function covered(model, x, y, size) {
  return Array.from({ length: size * size }, (_, part) => model[y + Math.floor(part / size)]?.[x + (part % size)]);
}

export const fits = (model, x, y, size) => covered(model, x, y, size).every((cell) => cell && !cell.solid);

/** Every step from a cell, straight from the rules. */
function stepsFrom(model, x, y, { moves, size }) {
  const width = model[0].length;
  const plain = (x, y) => fits(model, x, y, size) && covered(model, x, y, size).every((cell) => !cell.oneWay);
  const steps = [];
  for (const dy of [-1, 0, 1]) {
    for (const dx of [-1, 0, 1]) {
      if ((!dx && !dy) || !fits(model, x + dx, y + dy, size)) continue;
      const under = covered(model, x + dx, y + dy, size);
      const entered = under.filter((cell) => !covered(model, x, y, size).includes(cell));
      const allowed =
        dx && dy
          ? moves !== 4 && plain(x + dx, y + dy) && plain(x + dx, y) && plain(x, y + dy)
          : entered.every(({ oneWay }) => !oneWay || String(HEADINGS[oneWay]) === String([dx, dy]));
      const cost = Math.hypot(dx, dy) * Math.max(...under.map((cell) => cell.cost));
      if (allowed) steps.push({ x: x + dx, y: y + dy, cost });
    }
  }
  for (const [to, cost] of model[y][x].portals) {
    const exit = at(to % width, Math.floor(to / width));
    if (fits(model, exit.x, exit.y, size)) steps.push({ ...exit, cost });
  }
  return steps;
}

/** Plain Dijkstra: the cost to every cell, by row. */
export function dijkstra(model, from, body) {
  const costs = model.map((row) => row.map(() => Infinity));
  if (!fits(model, from.x, from.y, body.size)) return costs;
  const open = [{ ...from, cost: 0 }];
  while (open.length > 0) {
    const { x, y, cost } = open.sort((a, b) => b.cost - a.cost).pop();
    if (costs[y][x] < Infinity) continue;
    costs[y][x] = cost;
    for (const step of stepsFrom(model, x, y, body)) open.push({ ...step, cost: cost + step.cost });
  }
  return costs;
}

/** What it costs to follow a path's points by legal steps; Infinity when it cannot be done. */
export function costOfWalking(model, points, body) {
  const stepCost = (a, b) =>
    Math.min(
      ...stepsFrom(model, a.x, a.y, body)
        .filter(({ x, y }) => x === b.x && y === b.y)
        .map(({ cost }) => cost),
    );
  let total = 0;
  for (const [index, to] of points.slice(1).entries()) {
    let here = points[index];
    const jump = stepCost(here, to);
    const [dx, dy] = [to.x - here.x, to.y - here.y];
    let walk = !dx || !dy || Math.abs(dx) === Math.abs(dy) ? 0 : Infinity;
    while (walk < Infinity && (here.x !== to.x || here.y !== to.y)) {
      const next = at(here.x + Math.sign(dx), here.y + Math.sign(dy));
      walk += stepCost(here, next);
      here = next;
    }
    total += Math.min(jump, walk);
  }
  return total;
}

export const MIXES = [4, 8].flatMap((moves) =>
  [1, 2, 3].flatMap((size) =>
    [false, true].flatMap((costs) => [false, true].map((links) => ({ moves, size, costs, links }))),
  ),
);

import { createRandom, randomFloat, randomInt, randomItem } from '../../src/core/random.ts';
import { textLevel } from '../../src/level/index.ts';
import { bakeGraph } from '../../src/nav/index.ts';

export const levelOf = (text) => textLevel(text.replaceAll('/', '\n'));
export const centre = (x, y) => ({ x: x + 0.5, y: y + 0.5 });

/** Each `+` of a text level as a door, named by its cell. */
export const doorsOf = (text) =>
  text
    .split('/')
    .flatMap((row, y) =>
      [...row].flatMap((letter, x) =>
        letter === '+' ? [{ id: `${x},${y}`, box: { ...centre(x, y), w: 1, h: 1 } }] : [],
      ),
    );

export const graphOf = (text, options = {}) => bakeGraph(levelOf(text), { doors: doorsOf(text), ...options });

const ABILITIES = ['door', 'ladder', 'jump', 'vault', 'swim', 'fly', 'teleport'];
const RATES = { walk: 1, door: 1.5, ladder: 2, jump: 1.5, vault: 2, swim: 2, fly: 1 };
const LETTERS = { '#': 'solid', '=': 'lowWall', _: 'pit', '~': 'water', H: 'ladder', '^': 'hazard' };

/** A seeded level, its graph and a plain model of it, which are edited together. */
export function randomWorld(seed) {
  const random = createRandom(seed, 'graph');
  const width = 4 + randomInt(random, 12);
  const height = 4 + randomInt(random, 10);
  const busy = randomItem(random, [0.08, 0.2, 0.45]);
  const letters = Array.from({ length: height }, () =>
    Array.from({ length: width }, () =>
      randomFloat(random) < busy ? randomItem(random, seed % 6 ? '###=__~~H^+' : '####_') : '.',
    ),
  );
  const text = letters.map((row) => row.join('')).join('/');
  const level = levelOf(text);
  if (seed % 2) level.costs = Float64Array.from(level.terrain, () => randomItem(random, [1, 1, 1, 1, 1, 3, 0.7]));
  const doors = doorsOf(text);
  const cell = () => ({ x: randomInt(random, width), y: randomInt(random, height) });
  const links = Array.from({ length: seed % 3 }, () => ({
    ends: [cell(), cell()].map(({ x, y }) => y * width + x),
    type: 'teleport',
    cost: randomItem(random, [0, 2, 9]),
    oneWay: randomFloat(random) < 0.5,
    width: randomItem(random, [1, 5]),
  }));
  const build = () => {
    const graph = bakeGraph(level, { doors });
    for (const link of links) link.id = graph.addEdge(...link.ends, link);
    return graph;
  };
  const graph = build();
  const model = {
    width,
    links,
    closed: new Set(),
    doors: new Map(doors.map(({ id }) => [id, 'closed'])),
    cells: letters.map((row, y) =>
      row.map((letter, x) => ({
        has: new Set(letter in LETTERS ? [LETTERS[letter]] : []),
        door: letter === '+' ? `${x},${y}` : undefined,
        cost: level.costs?.[y * width + x] ?? 1,
      })),
    ),
  };
  const edit = () => {
    const kind = randomFloat(random);
    if (kind < 0.3 && doors.length > 0) {
      const { id } = randomItem(random, doors);
      model.doors.set(id, randomItem(random, ['open', 'closed', 'locked']));
      graph.setDoor(id, model.doors.get(id));
    } else if (kind < 0.4 && links.length > 0) {
      const { id } = randomItem(random, links);
      if (model.closed.delete(id)) graph.openEdge(id);
      else graph.closeEdge(id, model.closed.add(id));
    } else {
      const { x, y } = cell();
      const terrain = randomItem(random, ['solid', 'solid', 'solid', 'pit', 'water']);
      const present = randomFloat(random) < 0.3;
      model.cells[y][x].has[present ? 'add' : 'delete'](terrain);
      graph.setTerrain(x, y, terrain, present);
    }
  };
  const traveller = () => ({
    size: randomItem(random, [0.5, 0.8, 1, 1.8, 2, 2.4]),
    abilities: ABILITIES.filter((name) => randomFloat(random) < (name === 'fly' ? 0.2 : 0.6)),
    bias: randomItem(random, [{}, {}, { edges: { swim: 4, jump: 0.5 } }, { terrain: { hazard: 5, water: 0.5 } }]),
  });
  return { graph, build, model, width, height, random, cell, edit, traveller, text };
}

/** Where a body stands when it is at a cell's point. */
export const standing = ({ x, y }, { size }) => (Math.ceil(size) % 2 ? centre(x, y) : { x, y });

/** The model's cells that a square overlaps; undefined for those outside. */
export function under(model, { x, y }, side) {
  const cells = [];
  for (let row = Math.floor(y - side / 2 + 1e-9); row < y + side / 2 - 1e-9; row++) {
    for (let column = Math.floor(x - side / 2 + 1e-9); column < x + side / 2 - 1e-9; column++) {
      cells.push(model.cells[row]?.[column] ?? { has: new Set(['solid']) });
    }
  }
  return cells;
}

const mayPass = (model, traveller, door) =>
  model.doors.get(door) === 'open' || (model.doors.get(door) === 'closed' && traveller.abilities.includes('door'));

/** Plain Dijkstra over steps taken straight from the rules: the cost to each cell's point, by id. */
export function dijkstra(model, start, traveller) {
  const { abilities, bias, size } = traveller;
  const block = (x, y) => under(model, standing({ x, y }, traveller), Math.ceil(size));
  const any = (cells, ...names) => cells.some(({ has }) => names.some((name) => has.has(name)));
  const rate = (type) =>
    type === 'walk' || abilities.includes(type) ? RATES[type] * (bias.edges?.[type] ?? 1) : Infinity;
  const way = (cells) => {
    const onFoot = any(cells, 'ladder') ? 'ladder' : any(cells, 'water') ? 'swim' : 'walk';
    const stopped = any(cells, 'pit', 'lowWall') || (any(cells, 'water') && rate('swim') === Infinity);
    const type = stopped || rate('fly') < rate(onFoot) ? 'fly' : onFoot;
    return { type, rate: any(cells, 'solid') ? Infinity : rate(type) };
  };
  const minded = Object.entries(bias.terrain ?? {});
  const ground = (cells) =>
    minded.reduce(
      (cost, [name, factor]) => cost * (any(cells, name) ? factor : 1),
      Math.max(...cells.map(({ cost }) => cost)),
    );
  const hasDoor = (cells) => cells.some(({ door }) => door);
  const admitted = (here, there) =>
    there.every((cell) => !cell.door || here.includes(cell) || mayPass(model, traveller, cell.door));

  function* steps(x, y) {
    const here = block(x, y);
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ]) {
      const there = block(x + dx, y + dy);
      const ends = [...here, ...there];
      if (dx && dy) {
        const all = [...ends, ...block(x + dx, y), ...block(x, y + dy)];
        const brushes = minded.some(([name]) => any(all, name) && !any(ends, name));
        const { type, rate } = way(all);
        if (!hasDoor(all) && !brushes && type === way(ends).type && type !== 'ladder')
          yield [x + dx, y + dy, Math.SQRT2 * rate * ground(there)];
        continue;
      }
      if (admitted(here, there))
        yield [x + dx, y + dy, way(ends).rate * ground(there) * (hasDoor(ends) ? RATES.door : 1)];
      for (const [type, gap, other, widest] of [
        ['jump', 'pit', 'lowWall', 2],
        ['vault', 'lowWall', 'pit', 1],
      ]) {
        const line = [here];
        do line.push(block(x + dx * line.length, y + dy * line.length));
        while (any(line.at(-1), gap));
        const length = line.length - 1;
        if (
          length < 2 ||
          length > widest + Math.ceil(size) ||
          any(here, gap) ||
          any(line.flat(), 'solid', other) ||
          hasDoor(line.flat())
        )
          continue;
        const cost = rate(type) * line.slice(1).reduce((sum, cells) => sum + ground(cells), 0);
        if (way(line.at(-1)).rate < Infinity) yield [x + dx * length, y + dy * length, cost];
      }
    }
    for (const { id, ends, oneWay, cost, width } of model.links) {
      for (const [from, to] of oneWay ? [ends] : [ends, ends.toReversed()]) {
        if (from !== y * model.width + x || model.closed.has(id) || size > width || !abilities.includes('teleport'))
          continue;
        const exit = [to % model.width, Math.floor(to / model.width)];
        if (way(block(...exit)).rate < Infinity && admitted(here, block(...exit))) yield [...exit, cost];
      }
    }
  }

  const costs = model.cells.flat().map(() => Infinity);
  const open = way(block(start.x, start.y)).rate < Infinity ? [[start.x, start.y, 0]] : [];
  while (open.length > 0) {
    const [x, y, cost] = open.sort((a, b) => b[2] - a[2]).pop();
    if (costs[y * model.width + x] < Infinity) continue;
    costs[y * model.width + x] = cost;
    for (const [nextX, nextY, step] of steps(x, y)) if (step < Infinity) open.push([nextX, nextY, cost + step]);
  }
  return costs;
}

/** What is wrong with a route, found by moving the body along it in small steps. */
export function faultsOf(model, { points, legs }, traveller) {
  const forbidden = {
    walk: ['solid', 'pit', 'lowWall', 'water'],
    swim: ['solid', 'pit', 'lowWall'],
    jump: ['solid', 'lowWall'],
    vault: ['solid', 'pit'],
  };
  return legs.flatMap((leg, index) => {
    const [from, to] = points.slice(index);
    const faults = new Set();
    if (!['walk', 'door', ...traveller.abilities].includes(leg.type)) faults.add('cannot');
    if (leg.type === 'teleport') return model.closed.has(leg.edge) ? ['closed'] : [...faults];
    const atFirst = under(model, from, Math.ceil(traveller.size));
    const samples = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * 25) + 1;
    for (let sample = 0; sample <= samples; sample++) {
      const at = { x: from.x + ((to.x - from.x) * sample) / samples, y: from.y + ((to.y - from.y) * sample) / samples };
      for (const cell of under(model, at, traveller.size)) {
        for (const name of forbidden[leg.type] ?? ['solid']) if (cell.has.has(name)) faults.add(name);
        if (!cell.door || atFirst.includes(cell)) continue;
        if (!(leg.doors ?? [leg.door]).includes(cell.door) || !mayPass(model, traveller, cell.door)) faults.add('door');
      }
    }
    return [...faults].map((fault) => `leg ${index} (${leg.type}): ${fault}`);
  });
}

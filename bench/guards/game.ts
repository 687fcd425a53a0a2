import { createRandom, type Point, randomInt } from 'gumption/core';
import { createGrid, createPathfinder, findReachable } from 'gumption/nav';

export const MAP = 'AR0011SR';
export const HZ = 30;
export const GUARD = { size: 0.8, speed: 3.5, patrolSpeed: 2, range: 9, angle: 110, forget: 5 };
/** A thief takes so many ticks to cross a cell. */
export const THIEF_TICKS = 6;
const GUARDS_PER_THIEF = 50;
const GUARDS_PER_DOOR = 10;
/** How far apart the stops of a round can be, in steps. */
const ROUND = 40;

/** What every entrant is given. Thieves run their rounds whatever the guards do. */
export interface Game {
  rows: string[];
  rounds: Point[][];
  thiefAt(thief: number, tick: number): Point;
  thieves: number;
  /** The centres of cells that hold a door, which is shut at first. */
  doors: Point[];
}

export interface Entrant {
  /** One tick, which ends with each guard's place in `x` and `y`. This alone is timed. */
  tick(): void;
  x: Float64Array;
  y: Float64Array;
  /** Whether a guard saw a thief on the latest tick. */
  seesThief(guard: number): boolean;
  /** For an entrant that plays with doors. */
  isShut?(door: number): boolean;
}

/** `guards` on each of so many copies of a map, which lie side by side. */
export function createGame(map: string[], guards: number, across = 1, down = 1): Game {
  const [finder, random] = [createPathfinder(createGrid(map), { moves: 4 }), createRandom(1, 'guards')];
  const open = map.flatMap((row, y) => [...row].flatMap((letter, x) => (letter === '.' ? { x, y } : [])));
  const pick = <Item>(items: Item[]): Item => items[randomInt(random, items.length)];
  const round = (): Point[] => {
    const near = findReachable(finder, pick(open), ROUND / 2);
    return [pick(near), pick(near), pick(near)].map(({ x, y }) => ({ x, y }));
  };
  const walk = ([from, to]: Point[]): Point[] => {
    const path = finder.find(from, to);
    return ('points' in path ? path.points : [from]).flatMap((end, index, all) => {
      const start = all[Math.max(0, index - 1)];
      const ticks = (Math.abs(end.x - start.x) + Math.abs(end.y - start.y)) * THIEF_TICKS || 1;
      return Array.from({ length: ticks }, (_, tick) => ({
        x: start.x + ((end.x - start.x) * tick) / ticks,
        y: start.y + ((end.y - start.y) * tick) / ticks,
      }));
    });
  };
  const everywhere = (count: number, make: () => Point[]): Point[][] =>
    Array.from({ length: count * across * down }, (_, index) => {
      const copy = Math.floor(index / count);
      return make().map(({ x, y }) => ({
        x: x + 0.5 + (copy % across) * map[0].length,
        y: y + 0.5 + Math.floor(copy / across) * map.length,
      }));
    });
  const rounds = everywhere(guards, round);
  const runs = everywhere(Math.ceil(guards / GUARDS_PER_THIEF), () => walk(round())).map((run) => [
    ...run,
    ...[...run].reverse(),
  ]);
  const rows = Array.from({ length: down }, () => map.map((row) => row.repeat(across))).flat();
  return {
    rows,
    rounds,
    thieves: runs.length,
    thiefAt: (thief, tick) => runs[thief][tick % runs[thief].length],
    doors: [],
  };
}

/** The same game with a door for every tenth guard, each half way along someone's first leg, and on nobody's stop. */
export function withDoors(game: Game): Game {
  const { rows, rounds } = game;
  const taken = new Set(rounds.flat().map(({ x, y }) => `${x},${y}`));
  const doors = rounds.flatMap(([from, to]) => {
    const [x, y] = [Math.floor((from.x + to.x) / 2), Math.floor((from.y + to.y) / 2)];
    const key = `${x + 0.5},${y + 0.5}`;
    if (rows[y][x] !== '.' || taken.has(key)) return [];
    taken.add(key);
    return { x: x + 0.5, y: y + 0.5 };
  });
  return { ...game, doors: doors.slice(0, Math.ceil(rounds.length / GUARDS_PER_DOOR)) };
}

/** Where the guards start, as an entrant reports places. */
export function startingPlaces({ rounds }: Game): Pick<Entrant, 'x' | 'y'> {
  return { x: Float64Array.from(rounds, ([{ x }]) => x), y: Float64Array.from(rounds, ([{ y }]) => y) };
}

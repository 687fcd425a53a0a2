// Many who want one player: gathered round him, all in need of a new route at once, or kept from him by a door.
import { type Cast, createCast, loadScenario, type Scenario, textLevel } from 'gumption';
import type { Point } from 'gumption/core';
import { createGrid, createPathfinder } from 'gumption/nav';
import type { BrainNode } from '../../src/decide/file/brain-node.ts';
import { DOOR_KIND, DOOR_RULES } from '../guards/doors.ts';
import { GUARD, HZ } from '../guards/game.ts';
import { scaled } from '../support/options.ts';
import { apart, cellOf, cellsFrom, clearing, mainArea, ring, scatter } from './places.ts';
import { once, type Phase, type Situation, timeTicks } from './situation.ts';

const CHASE = { chase: 'player' };
const CHASER = { speed: GUARD.speed, solid: true, knows: ['player'], brain: CHASE };
const BASE = { hz: HZ, player: 'player' };
const PLAYER = { solid: true };
/** A chaser that is this near the player, in cells, has nowhere further to go. */
const THERE = 6;

const openChase = (rows: string[]): Promise<Scenario> =>
  loadScenario({ ...BASE, kinds: { player: PLAYER, chaser: CHASER } }, { level: textLevel(rows) });

function begin(scenario: Scenario, player: Point, places: Point[]): { cast: Cast; chasers(): Point[] } {
  const cast = createCast({ scenario });
  cast.add('player', { id: 'player', ...player });
  const ids = places.map((place) => cast.add('chaser', place));
  return { cast, chasers: () => ids.map((id) => cast.entity(id) as Point) };
}

function middleOf(map: string[], area: Point[]): Point {
  return clearing(map, area.slice(area.length >> 1));
}

/** 60 chasers gather round a player who stands still. */
export const crowd: Situation = async (map) => {
  const scenario = await openChase(map);
  const player = middleOf(map, mainArea(map));
  const places = scatter(cellsFrom(map, player).slice(1, 4000), scaled(60));
  return () => {
    const { cast, chasers } = begin(scenario, player, places);
    const phases = [
      { name: 'first tick', times: timeTicks(cast, 1) },
      { name: 'they gather', times: timeTicks(cast, 20 * HZ) },
    ];
    const gathered = chasers().filter((chaser) => apart(chaser, player) < 2 * THERE).length;
    if (gathered < 0.9 * places.length) throw new Error(`Only ${gathered} of ${places.length} chasers gathered.`);
    return phases;
  };
};

/** 200 chasers from all over the map lose their routes together. */
export const repath: Situation = async (map) => {
  const scenario = await openChase(map);
  const area = mainArea(map);
  const [start, ...places] = scatter(area, scaled(200) + 1);
  const [refuge, far] = [middleOf(map, area), cellOf(area[area.length - 1])];
  const finder = createPathfinder(createGrid(map));
  const walk = (from: Point, to: Point): number => {
    const path = finder.find(cellOf(from), cellOf(to));
    return 'length' in path ? path.length : Infinity;
  };
  return () => {
    const { cast, chasers } = begin(scenario, start, places);
    /** To be under way is to have cut the walk to the player by half a cell in the last half second of the two. */
    const after = (name: string, player: Point, event: () => void = () => {}): Phase => {
      const times = timeTicks(cast, 1.5 * HZ, once(event));
      const before = chasers();
      times.push(...timeTicks(cast, 0.5 * HZ));
      const going = chasers().filter(
        (now, index) => apart(now, player) < THERE || walk(before[index], player) - walk(now, player) >= 0.5,
      );
      return { name, times, underWay: going.length / places.length };
    };
    const wallIn = (): void => {
      for (const { x, y } of ring(refuge, 2).map(cellOf)) cast.graph.setSolid(x, y, true);
    };
    return [
      { name: 'first tick', times: timeTicks(cast, 1) },
      after('they set out', start),
      after('the player teleports', refuge, () => cast.observe('player', refuge)),
      after('he is walled in', refuge, wallIn),
      after('a far tile is filled', refuge, () => cast.graph.setSolid(far.x, far.y, true)),
      after('and cleared', refuge, () => cast.graph.setSolid(far.x, far.y, false)),
    ];
  };
};

/** The player circles in a room that is shut by a wall or a locked door. 20 chasers outside want him. */
function lockedRoom(shutBy: 'wall' | 'level' | 'add', brain: BrainNode): Situation {
  return async (map) => {
    const area = mainArea(map);
    const centre = middleOf(map, area);
    const door = { x: centre.x + 3, y: centre.y };
    const cells = map.map((row) => [...row]);
    for (const { x, y } of ring(centre, 3).map(cellOf)) cells[y][x] = '#';
    cells[cellOf(door).y][cellOf(door).x] = { wall: '#', level: 'L', add: '.' }[shutBy];
    const chaser = { ...CHASER, can: ['open'], knows: ['player', 'door'], brain };
    const scenario = await loadScenario(
      {
        ...{ ...BASE, ...DOOR_RULES, level: { spawn: { L: { kind: 'door', locked: true } } } },
        kinds: { door: DOOR_KIND, player: PLAYER, chaser },
      },
      { level: textLevel(cells.map((row) => row.join(''))) },
    );
    const outside = area.filter((cell) => apart(cell, centre) > 6 && apart(cell, centre) < 15);
    const places = scatter(outside, scaled(20));
    return () => {
      const { cast, chasers } = begin(scenario, centre, places);
      if (shutBy === 'add') cast.add('door', { ...door, attributes: { locked: true } });
      const circle = (): void => {
        const angle = cast.tick / 12;
        cast.observe('player', { x: centre.x + 2 * Math.sin(angle), y: centre.y + 2 * Math.cos(angle) });
      };
      const phases = [
        { name: 'first tick', times: timeTicks(cast, 1, circle) },
        // Long enough for someone to try the door, and learn that it is locked.
        { name: 'he circles', times: timeTicks(cast, scaled(6 * HZ), circle) },
      ];
      if (chasers().some(({ x, y }) => Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)) < 3))
        throw new Error('A chaser got into the locked room.');
      return phases;
    };
  };
}

const CHASE_IF_REACHABLE = { priority: [{ when: 'reachable(player)', do: CHASE }, 'idle'] };

/** 200 chasers from all over the map ask on every tick how far the player is by foot. */
export const costs: Situation = async (map) => {
  const brain = { priority: [{ when: 'routeCost(player) < 60', do: CHASE }, 'idle'] };
  const kinds = { player: PLAYER, chaser: { ...CHASER, brain } };
  const scenario = await loadScenario({ ...BASE, kinds }, { level: textLevel(map) });
  const [start, ...places] = scatter(mainArea(map), scaled(200) + 1);
  return () => {
    const { cast } = begin(scenario, start, places);
    return [
      { name: 'first tick', times: timeTicks(cast, 1) },
      { name: 'they keep asking', times: timeTicks(cast, 4 * HZ) },
    ];
  };
};

export const LOCKED_ROOMS = {
  wall: lockedRoom('wall', CHASE),
  door: lockedRoom('level', CHASE),
  'added-door': lockedRoom('add', CHASE),
  'door-reachable': lockedRoom('level', CHASE_IF_REACHABLE),
  'added-door-reachable': lockedRoom('add', CHASE_IF_REACHABLE),
};

import { inputError } from '../../core/errors.ts';
import { distance, type Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { createRandom } from '../../core/random.ts';
import { cellsAcross } from '../space/standing.ts';
import { fits } from '../../nav/sweep.ts';
import type { Kind } from '../../rules/rules.ts';
import type { Thing } from '../../rules/thing.ts';
import { familiarise } from './knowledge.ts';
import { giveRoutes, placeKind } from './placement.ts';
import type { Spawn } from '../scenario/spawn.ts';
import type { Stage } from './runtime.ts';
import type { World } from '../world/world.ts';

/** Adds the level's own things, then what the seed places where the level lacks it. Gives notes for the author. */
export function populate(stage: Stage): string[] {
  const { world } = stage;
  const { spawns, placements, rules, characterKinds } = world.scenario;
  const notes = [...world.graph.notes];
  const add = (spawn: Spawn, at: Point = spawn): Thing =>
    stage.add(
      spawn.kind,
      { ...spawn, x: at.x, y: at.y },
      spawn.attributes,
      rules.declared.things.has(spawn.id) ? spawn.id : undefined,
    );
  for (const thing of spawns.filter(({ x }) => !Number.isNaN(x)).map((spawn) => add(spawn))) {
    if (characterKinds.has(thing.kind) && freeFromWalls(world, thing) > 1) {
      notes.push(`${thing.id} was put in a wall, so it starts on the nearest open ground.`);
    }
  }
  const random = createRandom(stage.seed, 'place');
  for (const spawn of spawns.filter(({ x }) => Number.isNaN(x))) {
    // What is held is brought to its holder below.
    if (spawn.attributes.holder) add(spawn, { x: 0, y: 0 });
    else
      placeKind(
        stage,
        rules.kinds.get(spawn.kind) as Kind,
        { count: world.count(spawn.kind) + 1, atLeast: Infinity, steps: [2, 30] },
        random,
        (at) => add(spawn, at),
      );
    if (!spawn.attributes.holder) notes.push(`The seed placed ${spawn.id}, which the level lacked.`);
  }
  for (const [name, place] of placements) {
    const placed = placeKind(stage, rules.kinds.get(name) as Kind, place, random);
    if (placed > 0) notes.push(`The seed placed ${placed} of kind "${name}", which the level lacked.`);
  }
  for (const [name, { route }] of placements) if (route) giveRoutes(stage, name, route, random);
  for (const deal of world.scenario.deals) deal(stage);
  for (const thing of world.things.values()) world.carry(thing);
  for (const character of stage.characters.values()) familiarise(character);
  return notes;
}

/** Editors let a character be put partly in a wall. Moves it the least way out, and gives how far that was. */
function freeFromWalls(world: World, thing: Thing): number {
  const { level } = world.scenario;
  const walls = world.barriers.against(world.travelOf(thing).stoppers);
  if (fits(walls, thing)) return 0;
  const size = cellsAcross(thing);
  // The nearest position on a block of cells that keeps a little off its edges.
  const within = (centre: number, side: number, edge: number): number => {
    const play = (size - side) * 0.45;
    return clamp(centre, edge + size / 2 - play, edge + size / 2 + play);
  };
  const [column, row] = [clamp(Math.floor(thing.x), 0, level.width), clamp(Math.floor(thing.y), 0, level.height)];
  for (let reach = size + 1; reach < 4 * (level.width + level.height); reach *= 2) {
    let best: Point | undefined;
    for (let top = Math.max(0, row - reach); top <= Math.min(level.height, row + reach); top++) {
      for (let left = Math.max(0, column - reach); left <= Math.min(level.width, column + reach); left++) {
        const point = { x: within(thing.x, thing.w, left), y: within(thing.y, thing.h, top) };
        if ((!best || distance(thing, point) < distance(thing, best)) && fits(walls, { ...thing, ...point }))
          best = point;
      }
    }
    if (!best) continue;
    world.place(thing, { ...thing, ...best });
    const moved = distance(thing.home, best);
    thing.home = best;
    return moved;
  }
  throw inputError(level.file, `the level has no open ground for ${thing.id}.`);
}

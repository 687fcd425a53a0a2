import { inputError } from '../../../core/errors.ts';
import { boxOf, type Point } from '../../../core/geometry.ts';
import { createRandom } from '../../../core/random.ts';
import type { Kind } from '../../../rules/rules.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Spawn } from '../../scenario/spawn.ts';
import { familiarise } from '../host/knowledge.ts';
import type { CastRuntime } from '../runtime.ts';
import { giveRoutes, placeKind } from './placement.ts';

/** Adds the level's own things, then what the seed places where the level lacks it. Gives notes for the author. */
export function populate(runtime: CastRuntime): string[] {
  const { world } = runtime;
  const { spawns, placements, rules, characterKinds } = runtime.scenario;
  const notes = [...world.space.graph.notes];
  const add = (spawn: Spawn, at: Point = spawn): Thing =>
    runtime.add(
      spawn.kind,
      boxOf(spawn, at),
      spawn.attributes,
      rules.declared.things.has(spawn.id) ? spawn.id : undefined,
      spawn.facing,
    );
  for (const thing of spawns.filter(({ x }) => !Number.isNaN(x)).map((spawn) => add(spawn))) {
    if (characterKinds.has(thing.kind) && freeFromWalls(runtime, thing) > 1) {
      notes.push(`${thing.id} was put in a wall, so it starts on the nearest open ground.`);
    }
  }
  const random = createRandom(runtime.seed, 'place');
  for (const spawn of spawns.filter(({ x }) => Number.isNaN(x))) {
    // What is held is brought to its holder below.
    if (spawn.attributes.holder) add(spawn, { x: 0, y: 0 });
    else
      placeKind(
        runtime,
        rules.kinds.get(spawn.kind) as Kind,
        { count: world.count(spawn.kind) + 1, atLeast: Infinity, steps: [2, 30] },
        random,
        (at) => add(spawn, at),
      );
    if (!spawn.attributes.holder) notes.push(`The seed placed ${spawn.id}, which the level lacked.`);
  }
  for (const [name, place] of placements) {
    const placed = placeKind(runtime, rules.kinds.get(name) as Kind, place, random);
    if (placed > 0) notes.push(`The seed placed ${placed} of kind "${name}", which the level lacked.`);
  }
  for (const [name, { route }] of placements) if (route) giveRoutes(runtime, name, route, random);
  for (const deal of runtime.scenario.deals) deal(runtime);
  for (const thing of world.things.values()) world.carry(thing);
  for (const character of runtime.characters.values()) familiarise(character);
  runtime.changed();
  for (const system of runtime.systems.values()) system.load(undefined);
  return notes;
}

/** Editors let a character be put partly in a wall, or off the floor. Moves it the least way out, and gives how far that was. */
function freeFromWalls({ world, scenario }: CastRuntime, thing: Thing): number {
  const { space } = world;
  const { mask } = world.archetypeOf(thing).travel;
  const exact = scenario.sideView?.outOfOutlines(thing, world.kindOf(thing));
  const fits = !exact && space.isClear(thing, thing, mask);
  if (fits && !space.hasHeight) return 0;
  const best = exact ?? (fits ? space.clamp(thing) : space.nearestStandable(thing, mask));
  if (!best)
    throw inputError(
      scenario.level.file,
      `the level has no open ground for ${thing.id}, which is ${thing.w} by ${thing.h} cells.`,
    );
  const moved = space.distance(thing.home, best);
  world.place(thing, { ...best, w: thing.w, h: thing.h });
  thing.home = best;
  return moved;
}

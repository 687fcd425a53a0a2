import type { Problem } from '../../../core/errors.ts';
import { boxOf } from '../../../core/geometry.ts';
import { Terrain } from '../../../level/level.ts';
import { outsideOf } from '../../../level/outside.ts';
import { isInWall } from '../../../nav/platform/surfaces.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Spawn } from '../../scenario/spawn.ts';
import type { Row } from '../../world/row.ts';
import type { CastRuntime } from '../runtime.ts';

/** The side of what must be clear at a thing's middle, in cells. The rest of a body steps out of a wall by itself. */
const CORE = 0.02;
/** How far beyond its own side a character may be from a thing and still use it, in cells. */
const REACH = 1;
/** How many characters are tried as the one from whom the others can be reached. */
const MOST_TRIED = 8;

function isWalledIn({ world, scenario }: CastRuntime, thing: Spawn): boolean {
  const kind = scenario.characterKinds.get(thing.kind);
  const platforms = scenario.platformsOf(thing.kind);
  const core = { ...boxOf(thing), w: CORE, h: CORE };
  // Seen from the side, a point on the ground is a usual place to start from.
  if (scenario.sideView)
    return isInWall(platforms?.rig.model.level ?? scenario.level, { ...core, y: thing.y - thing.h / 4 });
  return !world.space.barriers.terrainOnly(kind?.travel.mask ?? Terrain.solid).isClear(core, core);
}

/** With every door open. */
function canReach(runtime: CastRuntime, walker: Thing, goal: Thing): boolean {
  const { space } = runtime.world;
  const platforms = runtime.scenario.platformsOf(walker.kind);
  if (platforms) return platforms.find(walker.home, { ...goal.home, w: goal.w, h: goal.h }).status === 'found';
  const { travel, ...own } = runtime.filterOf(walker);
  const filter = {
    ...own,
    travel: { ...travel, abilities: [...travel.abilities, 'door'] },
    graph: space.graph,
    doors: [],
    boxes: [],
  };
  const isCharacter = runtime.scenario.characterKinds.has(goal.kind);
  return space.reachable(filter, walker, goal, isCharacter ? undefined : REACH + Math.max(goal.w, goal.h) / 2);
}

/** Of the things that a level or a scenario puts somewhere, those that are in a wall, and those that nobody can get to. */
export function spawnWarnings(runtime: CastRuntime): Problem[] {
  const { world, scenario } = runtime;
  const { spawns, characterKinds, sideView, level } = scenario;
  const sources = new Map(spawns.flatMap((spawn) => (Number.isNaN(spawn.x) ? [] : [[spawn.id, spawn] as const])));
  const placed = [...world.things.values()].filter(
    ({ id, kind, values }) =>
      sources.has(id) && !values.holder && !world.rules.kinds.get(kind)?.blocks && !sideView?.liftsById.has(id),
  );
  const isCharacter = ({ kind }: Thing): boolean => characterKinds.has(kind);
  const walled = new Set(placed.filter((thing) => isWalledIn(runtime, sources.get(thing.id) as Spawn)));
  const walkers = [...world.things.values()].filter((thing) => isCharacter(thing));
  const meets = (a: Row, b: Row): boolean =>
    a === b || canReach(runtime, a, b) || (isCharacter(b) && canReach(runtime, b, a));
  const tried = walkers.slice(0, MOST_TRIED);
  const company = tried.map((one) =>
    one.id === scenario.player ? Infinity : tried.filter((other) => meets(one, other)).length,
  );
  const hub = walkers.find(({ id }) => id === scenario.player) ?? tried[company.indexOf(Math.max(...company))];
  const outside = sideView ? null : outsideOf(level);

  const faultOf = (thing: Row): string | undefined => {
    const isUsable = (): boolean => !isCharacter(thing) && tried.some((one) => canReach(runtime, one, thing));
    if (walled.has(thing)) return 'is in a wall';
    // The platformer names the items that its player cannot reach.
    if (sideView && !isCharacter(thing)) return undefined;
    if (hub && !meets(hub, thing) && !isUsable()) return `is cut off from ${hub.id}, at ${world.space.nameOf(hub)}`;
    const isAlone = hub === thing && !sideView && walkers.length === 1;
    return isAlone && outside?.[world.space.cells.at(thing)] ? "is outside the level's rooms" : undefined;
  };
  return placed.flatMap((thing) => {
    const [fault, spawn] = [faultOf(thing), sources.get(thing.id)];
    return fault && spawn
      ? [{ ...spawn.source, message: `${thing.id}, at ${world.space.nameOf(spawn)}, ${fault}.` }]
      : [];
  });
}

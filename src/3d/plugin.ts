import type { CodeDefinition } from '../character/cast/compile/code-definition.ts';
import type { Scenario } from '../character/cast/compile/scenario.ts';
import type { TypedScenario } from '../character/cast/typed/cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../character/cast/typed/names.ts';
import type { Plugin } from '../character/plugins/plugin.ts';
import { levelOf } from '../character/scenario/level-of.ts';
import type { CoreDefinition } from '../character/scenario/schema.ts';
import { PLUGIN_3D, splitMeshPath } from '../level/mesh-files.ts';
import { loadScenario } from '../sim/load/load-scenario.ts';
import { loadMeshLevel, meshLevel, type MeshLevelOptions, type MeshSource } from './load.ts';
import type { MeshOptions } from './options.ts';
import { meshLayout } from './space/layout.ts';

/** What a scenario says of its 3D level, but for the files that go with it. */
function meshOptionsOf(definition: Omit<CoreDefinition, 'kinds' | 'actions'>): MeshOptions {
  const { tile, navigation = {}, things = {} } = definition;
  const {
    agent,
    up,
    voxel,
    drop,
    rooms,
    spawn = {},
    jump = navigation.jump && navigation.jump * (tile ?? 1),
  } = levelOf(definition);
  const spawned = Object.keys(spawn).filter((type) => spawn[type] !== null);
  const placed = Object.values(things).flatMap(({ at }) => (typeof at === 'string' ? at : []));
  const { edgeTypes } = navigation;
  return { tile, agent, up, voxel, drop, jump, rooms, things: [...spawned, ...placed], edgeTypes };
}

/** Lets a scenario have a 3D level: give it to `loadScenario` in `plugins`. */
export const threeD: Plugin = {
  name: PLUGIN_3D,
  readLevel(path, definition, { read, namedAt, pathOf }) {
    if (!splitMeshPath(path)) return undefined;
    const { navmesh } = levelOf(definition);
    return loadMeshLevel(path, {
      ...meshOptionsOf(definition),
      read,
      namedAt,
      navmesh: typeof navmesh === 'string' ? pathOf('navmesh') : navmesh,
      bake: pathOf('bake'),
    });
  },
  layout: (level, definition, rules) => level.mesh && meshLayout(level, definition, rules),
  compile: () => null,
};

type LoadOptions<Names extends ScenarioNames> = Parameters<typeof loadScenario<Names>>[1];

/**
 * As `loadScenario`, with a scene in memory as the level. The scenario says what the agent is, and which meshes are
 * things. `mesh` has values in place of the scenario's, and takes a ready-made `navmesh` or a `bake`.
 */
export function loadMeshScenario<Names extends ScenarioNames = ScenarioNames>(
  source: string | MaybeNamed<CodeDefinition, Names>,
  scene: MeshSource,
  options?: LoadOptions<Names>,
  mesh: MeshLevelOptions = {},
): Promise<IfKnown<Names, TypedScenario<Names>, Scenario>> {
  const plugin: Plugin = {
    ...threeD,
    readLevel: (_path, definition) => Promise.resolve(meshLevel(scene, { ...meshOptionsOf(definition), ...mesh })),
  };
  const others = options?.plugins?.filter(({ name }) => name !== PLUGIN_3D) ?? [];
  return loadScenario<Names>(source, {
    ...options,
    level: '<scene>',
    plugins: [...others, plugin],
  } as LoadOptions<Names>);
}

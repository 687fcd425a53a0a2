import type { Plugin } from '../character/plugins/plugin.ts';
import { type CoreDefinition, levelOf } from '../character/scenario/schema.ts';
import { PLUGIN_3D, splitMeshPath } from '../level/mesh-files.ts';
import { loadMeshLevel } from './load.ts';
import type { MeshOptions } from './options.ts';
import { meshLayout } from './space/layout.ts';

/** What a scenario says of its 3D level, but for the files that go with it. */
export function meshOptionsOf(definition: Omit<CoreDefinition, 'kinds' | 'actions'>): MeshOptions {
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
  const edgeTypes = Object.keys(navigation.edgeTypes ?? {});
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

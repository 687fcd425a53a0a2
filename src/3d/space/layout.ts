import { SceneFrame } from '../../character/scenario/scene-frame.ts';
import type { Layout } from '../../character/space/layout.ts';
import type { Box } from '../../core/geometry.ts';
import type { Level } from '../../level/level.ts';
import type { MeshLevelData, OffMeshLink } from '../../level/mesh.ts';
import type { LevelGraphOptions } from '../../nav/graph/level-graph.ts';
import type { EdgeDefinition } from '../../nav/graph/types.ts';
import { FloorGraph } from '../../nav/mesh/floor-graph.ts';
import { type Rules, USUAL_SIZE } from '../../rules/rules.ts';
import { Floors, type Statures } from './floors.ts';
import { MeshSpace } from './mesh-space.ts';
import { findFloorRooms } from './rooms.ts';

/** What a layout reads of a scenario. */
interface Cast {
  player?: string;
  kinds?: Record<string, { brain?: unknown; height?: number } | null | undefined>;
}

/** Adds a note for each kind whose height has no effect. */
function staturesOf({ player, kinds = {} }: Cast, rules: Rules, data: MeshLevelData, notes: string[]): Statures {
  const bodies = [...rules.kinds.values()]
    .filter(({ name }) => name === player || kinds[name]?.brain !== undefined)
    .map(({ name, size }) => ({
      name,
      width: size ? Math.max(size.w, size.h) : USUAL_SIZE,
      height: (data.voxel && kinds[name]?.height) ?? data.agent.height,
    }))
    .sort((a, b) => a.height - b.height);
  const tallest = new Map(bodies.map((body) => [body.width, body]));
  for (const { name, width, height } of bodies) {
    const other = tallest.get(width);
    if (!other || other.height === height) continue;
    const note = `"${name}" has the size of "${other.name}", so it too needs ${other.height} m of headroom. Give it a size of its own.`;
    notes.push(note);
  }
  return new Map(
    bodies.length > 0 ? bodies.map(({ width, height }) => [width, height]) : [[USUAL_SIZE, data.agent.height]],
  );
}

/** The floor points with a scenario's doors, and the level's links. */
function bakeFloors(floors: Floors, options: LevelGraphOptions): FloorGraph {
  const { plan, real, rays, sizes, widths, data } = floors;
  const floor = new FloorGraph(plan, {
    ...options,
    bodyWidth: widths[0],
    heightOf: ({ x, y, z }) => real.under(x, y, z),
  });
  const add = ({ from, to, ...edge }: OffMeshLink, more?: EdgeDefinition): void => {
    const [start, end] = [from, to].map(({ x, y, z }) => ({ x, y, z: real.under(x, y, z) }));
    floor.addLink(start, end, { ...edge, ...more });
  };
  for (const link of data.links) add(link);
  sizes.forEach(({ links, size }, rank) => {
    if (links !== sizes[rank + 1]?.links)
      for (const link of links) add(link, { width: size, attributes: { foundFor: rank } });
  });
  const { data: graph } = floor.graph;
  graph.geometry = {
    raycast(from, to) {
      const hit = rays.distance(from.x, from.y, from.z, to.x, to.y, to.z);
      return hit === Infinity ? null : hit;
    },
  };
  // A place that the navmesh does not know is on no floor.
  graph.reach = 0;
  graph.version = 0;
  return floor;
}

/** For a 3D level. Its navmeshes and floor points are made when the first cast needs them. */
export function meshLayout(level: Level, cast: Cast, rules: Rules): Layout {
  const data = level.mesh as MeshLevelData;
  const notes: string[] = [];
  const statures = staturesOf(cast, rules, data, notes);
  const floors = (): Floors => Floors.of(data, statures);
  return {
    level,
    frame: new SceneFrame(data.tile, data.up, data.origin),
    bake({ navigation }) {
      const { graph } = bakeFloors(floors(), navigation);
      graph.notes.push(...notes);
      return graph;
    },
    createSpace: (scenario, graph) => new MeshSpace(scenario, floors(), graph.data.floor as FloorGraph),
    findRooms(boxes: readonly Box[]) {
      const doors = boxes.map((box, index) => ({ id: String(index), box }));
      const {
        plan,
        real,
        widths: [bodyWidth],
      } = floors();
      return findFloorRooms(
        new FloorGraph(plan, { doors, bodyWidth, heightOf: ({ x, y, z }) => real.under(x, y, z) }),
        level.regions,
      );
    },
  };
}

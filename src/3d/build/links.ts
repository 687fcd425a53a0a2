import { formatProblem, InputError, inputError, type Problem } from '../../core/errors.ts';
import { planDistance } from '../../core/geometry.ts';
import { suggest } from '../../core/suggest.ts';
import { type FieldValue, type LevelObject, plainName } from '../../level/level.ts';
import { type MeshLevelData, type NavMeshData, type OffMeshLink, type Point3, usualBends } from '../../level/mesh.ts';
import { readSettings } from '../../nav/graph/drawn-links.ts';
import type { EdgeType } from '../../nav/graph/types.ts';
import { isMap } from '../../rules/cursor.ts';
import { RayTree } from '../ray-tree.ts';
import { surfaceOf } from './polygons.ts';
import { endOf } from './roles.ts';

/** In metres: how far from a link's end its floor may be, and the spacing of the places that are tried. */
const [REACH, STRIDE] = [1.6, 0.2];

const placeOf = ({ x, y, z = 0 }: { x: number; y: number; z?: number }): Point3 => ({ x, y, z });

/** Offsets as seen from above, nearest first. */
function offsets(): [number, number][] {
  const count = Math.round(REACH / STRIDE);
  const steps = Array.from({ length: 2 * count + 1 }, (_, at) => at - count);
  const all = steps.flatMap((x) => steps.map((y) => [x, y, x * x + y * y]));
  return all.sort((a, b) => a[2] - b[2]).map(([x, y]) => [x * STRIDE, y * STRIDE]);
}

/**
 * The links that the author placed: a line whose type is an edge type, an object of such a type that names its far end,
 * or a ladder's mesh. One whose end has no floor is left out, with a note.
 */
export function placedLinks(
  objects: readonly LevelObject[],
  types: ReadonlyMap<string, EdgeType>,
  { agent }: Pick<MeshLevelData, 'agent'>,
  navMesh: NavMeshData,
  notes: string[],
): OffMeshLink[] {
  const linking = objects.filter(({ type }) => types.has(plainName(type)));
  if (linking.length === 0) return [];
  const [floors, around] = [new RayTree(surfaceOf(navMesh)), offsets()];
  const named = new Map([...objects].reverse().map((object) => [object.name, object]));
  const floorNear = ({ x, y, z }: Point3, below: number): Point3 | undefined => {
    for (const [across, down] of around) {
      const height = floors.floorBelow(x + across, y + down, z + agent.height / 2, agent.height / 2 + below);
      if (!Number.isNaN(height)) return { x: x + across, y: y + down, z: height };
    }
    return undefined;
  };
  const lineOf = (object: LevelObject, type: string): Point3[] => {
    const end = endOf(object.fields);
    const stopOf = (stop: FieldValue): Point3 => {
      if (isMap(stop) && 'x' in stop && typeof stop.x === 'number') return stop as unknown as Point3;
      const other = typeof stop === 'string' ? named.get(stop) : undefined;
      if (other) return placeOf(other);
      const hint = typeof stop === 'string' ? suggest(stop, named.keys()) : "Give a node's name, or [x, y, z].";
      throw inputError(
        object.source,
        `the ${type} "${object.name}" leads to ${JSON.stringify(stop)}, which is not in the level. ${hint}`,
      );
    };
    if (end !== undefined) return [placeOf(object), ...(Array.isArray(end) ? end : [end]).map(stopOf)];
    if (object.points) return object.points.map(placeOf);
    const { x, y, z = 0, tall = 0 } = object;
    return type === 'ladder' && tall > agent.climb
      ? [
          { x, y, z },
          { x, y, z: z + tall },
        ]
      : [];
  };
  const seen = new Set<string>();
  return linking.flatMap((object) => {
    const { name: type, oneWay: isUsuallyOneWay } = types.get(plainName(object.type)) as EdgeType;
    const line = lineOf(object, type);
    if (line.length < 2) return [];
    const [first, last] = [line[0], line[line.length - 1]];
    // A ladder's rails may stand well above the floor that it leads to.
    const below = Math.min(agent.height * 0.75, Math.abs(first.z - last.z) / 2 || Infinity);
    const standing = (end: Point3): Point3 | undefined => floorNear(end, Math.max(below, agent.climb));
    const to = standing(last);
    const isUpright = type === 'ladder' && planDistance(first, last) === 0 && first.z < last.z;
    const from = standing(isUpright && to ? backFrom(to, first, agent.radius) : first);
    if (!from || !to) {
      const message = `the ${type} "${object.name}" is left out: there is no floor to stand on near its ${from ? 'far end' : 'start'}.`;
      notes.push(formatProblem({ ...object.source, message }));
      return [];
    }
    const problems: Problem[] = [];
    const { cost, width, oneWay = isUsuallyOneWay } = readSettings(object, problems);
    if (problems.length > 0) throw new InputError(problems);
    // Two nodes that name each other are one link.
    const key = `${type} ${cost} ${width} ${[from, to]
      .map((end) => JSON.stringify(end))
      .sort()
      .join()}`;
    if (!oneWay && seen.has(key)) return [];
    if (!oneWay) seen.add(key);
    const via = line.length > 2 ? line.slice(1, -1) : usualBends(type, from, to);
    return [{ type, from, to, via, oneWay, ...(cost !== undefined && { cost }), ...(width && { width }) }];
  });
}

/** A body stands in front of a ladder, which is the side away from the floor at its top. */
function backFrom(top: Point3, foot: Point3, radius: number): Point3 {
  const share = radius / (planDistance(top, foot) || Infinity);
  return { x: foot.x + (foot.x - top.x) * share, y: foot.y + (foot.y - top.y) * share, z: foot.z };
}

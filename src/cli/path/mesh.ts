import { toCast } from '../../level/mesh-axes.ts';
import { createMeshQuery } from '../../3d/query.ts';
import { inputError } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import { listNames, suggest } from '../../core/suggest.ts';
import type { Level } from '../../level/level.ts';
import type { MeshLevelData, Point3 } from '../../level/mesh.ts';
import { declareEdgeTypes } from '../../nav/graph/edge-types.ts';
import { pathShapes } from '../../nav/index.ts';
import { graphOptions } from '../level-graph.ts';
import type { Answer, Question } from './question.ts';
import { endShapes } from './square.ts';

/** The answer of the `path` command on a 3D level, in the file's axes and units. */
export function searchMesh(
  level: Level,
  mesh: MeshLevelData,
  { abilities: given, nearest, ...question }: Question,
): Answer {
  const [from, to] = [question.from, question.to].map(({ x, y, z }): Point3 => {
    if (z === undefined) throw inputError(level.file, 'this is a 3D level, so give --from and --to as X,Y,Z.');
    return { x, y, z };
  });
  if (question.size !== 1 || question.moves === '4')
    throw inputError(level.file, '--size and --moves are for grids. On a 3D level, give the body with --agent.');
  const abilities = given ?? [];
  const types = [...declareEdgeTypes().keys()];
  const slip = abilities.find((name) => !types.includes(name));
  if (slip !== undefined) throw inputError(level.file, `"${slip}" is not an edge type. ${suggest(slip, types)}`);

  const { doors = [] } = graphOptions(level);
  // As on a grid, doors stop only a body whose abilities are given.
  const query = createMeshQuery(level, { doors: given ? doors : doors.map((door) => ({ ...door, state: 'open' })) });
  const path = query.findPath(from, to, { abilities, nearest });
  const explain = (): string | undefined => {
    if (path.status === 'found') return undefined;
    const able = query.findPath(from, to, { abilities: types, keys: doors.map(({ id }) => id) });
    if (able.status === 'none' && able.reason !== 'disconnected') {
      const end = able.reason === 'start-blocked' ? 'start' : 'goal';
      return `there is no floor to stand on near the ${end}. Points are in the file's own units, with ${mesh.up} up`;
    }
    if (able.status !== 'found') return undefined;
    const unlocked = query.findPath(from, to, { abilities: types });
    const legs = unlocked.status === 'found' ? unlocked.legs : able.legs;
    const stateOf = (door?: string): string | undefined => given && doors.find(({ id }) => id === door)?.state;
    const locked = legs.find(({ door }) => stateOf(door) === 'locked');
    if (locked) return `the door "${locked.door}" is locked`;
    const needed = legs.filter(({ type, door }) => (door ? stateOf(door) === 'closed' : type !== 'walk'));
    const lacking = needed.map(({ type }) => type).filter((type) => !abilities.includes(type));
    return `there is a way with the abilities ${listNames([...new Set(lacking)])}`;
  };
  const inCast = ({ x, y, z = 0 }: Point): Point3 => toCast(mesh, [x, y, z]);
  const shapes: Shape[] = [
    ...(path.status === 'none' ? [] : pathShapes({ ...path, points: path.points.map(inCast) })),
    ...endShapes(inCast(from), inCast(to), 0.5),
  ];
  return { path, why: explain(), shapes };
}

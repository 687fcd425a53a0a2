import { cellOf, createFields, createNumbering } from '../../level/draft.ts';
import { type FieldValue, type LevelObject, plainName } from '../../level/level.ts';
import { GROUND_LAYER } from '../../level/mesh-files.ts';
import type { Point3 } from '../../level/mesh.ts';
import { isMap } from '../../rules/cursor.ts';
import { type Axes, toCast } from '../../level/mesh-axes.ts';
import type { SceneNode, Vector3Tuple } from '../scene-node.ts';
import { typeOf } from './roles.ts';
import { boundsOf } from './triangles.ts';

/** In these fields three numbers are a place. Elsewhere they may be a colour. */
const PLACE_FIELDS = ['to', 'target', 'destination', 'exit', 'route', 'patrol', 'at'];
/** The children of a node of these types are the stops of a line. */
const ROUTES = ['route', 'patrol', 'path', 'patrolroute', 'waypoints'];
const DEEPEST_FIELD = 16;

function fieldValue(value: unknown, isPlace: boolean, axes: Axes, depth = 0): FieldValue {
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value as FieldValue;
  if (depth > DEEPEST_FIELD) return null;
  const parts = isMap(value) ? [value.x, value.y, value.z] : isPlace ? value : undefined;
  if (Array.isArray(parts) && parts.length === 3 && parts.every(Number.isFinite))
    return toCast(axes, parts as Vector3Tuple);
  if (Array.isArray(value)) return value.map((one) => fieldValue(one, isPlace, axes, depth + 1));
  // A game may keep its own objects among a node's properties.
  if (!isMap(value) || (Object.getPrototypeOf(value) ?? Object.prototype) !== Object.prototype) return null;
  // Blender writes a property that points at an object so.
  if (value.type === 'Object' && typeof value.name === 'string') return value.name;
  return createFields(Object.entries(value).map(([key, one]) => [key, fieldValue(one, false, axes, depth + 1)]));
}

/** `Stop2` comes before `Stop10`. */
function byNumber(a: SceneNode, b: SceneNode): number {
  const [first, second] = [a, b].map(({ name = '' }) => Number(/(\d{1,9})\)?$/.exec(name)?.[1] ?? -1));
  return first - second;
}

/** The corners of the box round each node and all that is under it, in the game's axes. Each node is before its children. */
function boxesOf(nodes: readonly SceneNode[]): Map<SceneNode, number[]> {
  const boxes = new Map<SceneNode, number[]>();
  for (const node of [...nodes].reverse()) {
    const inner = (node.children ?? []).flatMap((child) => boxes.get(child) ?? []);
    const { min, max } = boundsOf(node.positions ?? [], inner);
    if (min[0] <= max[0]) boxes.set(node, [...min, ...max]);
  }
  return boxes;
}

/** An object for each node that has a name or a type. A mesh stands at the middle of its foot. */
export function objectsOf(
  nodes: readonly SceneNode[],
  ground: ReadonlySet<SceneNode>,
  axes: Axes,
  file: string,
): LevelObject[] {
  const boxes = boxesOf(nodes);
  const cornersOf = (node: SceneNode, line: readonly Point3[] = []): Point3[] => {
    const box = boxes.get(node);
    if (line.length > 0) return [...line];
    if (box) return [box.slice(0, 3), box.slice(3)].map((corner) => toCast(axes, corner as Vector3Tuple));
    return node.at ? [toCast(axes, node.at)] : [];
  };
  const measure = (corners: Point3[]): Point3 & { w: number; h: number; tall: number } => {
    const { min, max } = boundsOf(corners.flatMap(({ x, y, z }) => [x, y, z]));
    const [w, h, tall] = max.map((most, axis) => most - min[axis]);
    return { x: min[0] + w / 2, y: min[1] + h / 2, z: min[2], w, h, tall };
  };
  const lineOf = (node: SceneNode, type: string): Point3[] => {
    const { children = [] } = node;
    const drawn = node.line ?? children.find(({ name, line }) => line && !name)?.line;
    if (drawn) return boxes.has(node) ? [] : drawn.map((corner) => toCast(axes, corner));
    if (!ROUTES.includes(plainName(type))) return [];
    const stops = children.filter((child) => child.name && cornersOf(child).length > 0).sort(byNumber);
    return stops.map((stop) => measure(cornersOf(stop))).map(({ x, y, z }) => ({ x, y, z }));
  };
  const [number, ids, stops] = [createNumbering(), new Set<string>(), new Set<SceneNode>()];
  return nodes.flatMap((node): LevelObject[] => {
    const [type, { name = '', extras = {}, source = { file, line: 1, column: 1 } }] = [typeOf(node), node];
    if (type === '' || stops.has(node)) return [];
    const line = lineOf(node, type);
    if (line.length > 0) for (const child of node.children ?? []) stops.add(child);
    const corners = cornersOf(node, line);
    if (corners.length === 0 || !corners.every(({ x, y, z }) => Number.isFinite(x + y + z))) return [];
    let id = name || number(type);
    while (ids.has(id)) id = number(name || type);
    ids.add(id);
    const box = measure(corners);
    const fields = Object.entries(extras).map(
      ([key, value]) => [key, fieldValue(value, PLACE_FIELDS.includes(plainName(key)), axes)] as const,
    );
    const shape = line.length > 1 ? 'polyline' : boxes.has(node) ? 'rect' : 'point';
    const points = shape === 'polyline' ? { points: line } : {};
    return [
      {
        id,
        type,
        name,
        layer: shape === 'rect' && ground.has(node) ? GROUND_LAYER : '',
        shape,
        ...box,
        cell: cellOf(box),
        ...points,
        fields: createFields(fields),
        source: { ...source },
      },
    ];
  });
}

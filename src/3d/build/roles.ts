import { plainName } from '../../level/level.ts';
import { declareEdgeTypes } from '../../nav/graph/edge-types.ts';
import type { EdgeType } from '../../nav/graph/types.ts';
import type { MeshOptions } from '../options.ts';
import { type SceneNode, withDescendants } from '../scene-node.ts';

/** Its `type` or `class`, or else its name without the number of a copy, as in `Guard.001`, `Guard_2` or `Guard (3)`. */
export function typeOf({ name = '', extras = {} }: SceneNode): string {
  const given = [extras.type, extras.class, extras.Type, extras.Class].find(
    (one) => typeof one === 'string' && one !== '',
  );
  if (typeof given === 'string') return given;
  // Blender's older OBJ exporter writes `Guard.001_Cube.004`: the object's name, then its mesh's.
  const own = name.slice(0, 200).replace(/(?<=.)_(Cube|Plane|Cylinder|Sphere|Icosphere|Cone|Circle|Mesh)(\.\d+)?$/, '');
  return own.replace(/(?<=[^\d._ (-])[._ -]*\(?\d+\)?$/, '');
}

/** What a mesh of one of these types marks is not solid. */
const MARKERS = 'door ladder route patrol room region area zone trigger spawn playerstart'.split(' ');
const END_FIELDS = ['to', 'target', 'destination', 'exit'];

function fieldOf<Value>(fields: Record<string, Value> | undefined, ...names: string[]): Value | undefined {
  return Object.entries(fields ?? {}).find(
    ([key, value]) => names.includes(plainName(key)) && value !== null && value !== '',
  )?.[1];
}

export function endOf<Value>(fields: Record<string, Value> | undefined): Value | undefined {
  return fieldOf(fields, ...END_FIELDS);
}

/** By their plain names. A door is a thing that stands on the floor, and no link. */
export function linkTypes({ edgeTypes }: MeshOptions): Map<string, EdgeType> {
  const types = [...declareEdgeTypes(edgeTypes).values()].filter(({ name }) => name !== 'door');
  return new Map(types.map((type) => [plainName(type.name), type]));
}

export function isNavMesh(node: SceneNode): boolean {
  return plainName(typeOf(node)) === 'navmesh';
}

/** The nodes whose triangles are floors and walls: all but markers, things, navmeshes and what is under those. */
export function groundAmong(roots: readonly SceneNode[], options: MeshOptions): SceneNode[] {
  const markers = new Set([...MARKERS, ...(options.things ?? []), options.rooms ?? 'room'].map(plainName));
  const links = linkTypes(options);
  const isGround = (node: SceneNode): boolean => {
    const [solid, type] = [fieldOf(node.extras, 'solid'), plainName(typeOf(node))];
    if (solid !== undefined)
      return !['false', '0', 'no'].includes(JSON.stringify(solid).replaceAll('"', '').toLowerCase());
    if (isNavMesh(node) || (links.has(type) && endOf(node.extras) !== undefined)) return false;
    // An author's "Room" is more often its walls than a box that marks it.
    if (['room', 'region', 'area', 'zone'].includes(type) && node.extras?.type === undefined) return true;
    return !markers.has(type) && !markers.has(plainName(node.name ?? ''));
  };
  const all = withDescendants(roots);
  const leftOut = new Set<SceneNode>();
  for (const node of all) {
    if (!leftOut.has(node) && isGround(node)) continue;
    for (const one of [node, ...(node.children ?? [])]) leftOut.add(one);
  }
  return all.filter((node) => !leftOut.has(node));
}

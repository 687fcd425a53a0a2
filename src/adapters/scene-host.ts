import type { Cast } from '../character/cast/cast.ts';
import type { Entity } from '../character/cast/host/percepts.ts';
import type { TypedEntity } from '../character/cast/typed/cast.ts';
import type { IfKnown, ScenarioNames } from '../character/cast/typed/names.ts';
import type { Point3 } from '../level/mesh.ts';
import { createHost, type Host, type HostOptions } from '../sim/host.ts';
import type { TypedHostOptions } from '../sim/typed.ts';

/** What a game tells the host of a 3D scene. */
export interface SceneHostOptions<Node, Names extends ScenarioNames = ScenarioNames> extends Omit<
  TypedHostOptions<Node, Names>,
  'spawn'
> {
  /**
   * Makes the node for a thing, with its feet at its origin and its face towards +z. `marker` is the scene's own node
   * that the thing was spawned from, if there is one. That is its node if none is given back.
   */
  spawn?(entity: IfKnown<Names, TypedEntity<Names>, Entity>, marker: Node | undefined): Node | undefined;
  /** The nodes that the game moves, such as the player's. The cast is told where they are, and moves all the rest. */
  isMovedByGame?(node: Node): boolean;
}

/** A 3D engine's scene. Positions and directions are in the world. */
export interface SceneGraph<Node> {
  /** Each before its children. */
  named(name: string): readonly Node[];
  add(node: Node): void;
  remove(node: Node): void;
  isRemoved(node: Node): boolean;
  positionOf(node: Node): Point3;
  /** Where its +z points. */
  facingOf(node: Node): Point3;
  move(node: Node, to: Point3): void;
  turn(node: Node, facing: Point3): void;
}

const minus = (a: Point3, b: Point3): Point3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
const ORIGIN: Point3 = { x: 0, y: 0, z: 0 };

/** From a marker's origin, which may be its middle, to its thing's feet. It is measured once, as the marker then moves. */
const offsets = new WeakMap<object, Point3>();

/** The node that each of the first things came from. Nodes that share a name are told apart by their order. */
function markersOf<Node>(
  { scenario: { level, spawns } }: Cast,
  scene: SceneGraph<Node>,
): Map<string, Node | undefined> {
  const counts = new Map<string, number>();
  const nodes = new Map(
    level.objects.map(({ source, name }) => {
      const earlier = counts.get(name) ?? 0;
      counts.set(name, earlier + 1);
      return [source, name === '' ? undefined : scene.named(name)[earlier]];
    }),
  );
  return new Map(spawns.map(({ id, source }) => [id, nodes.get(source)]));
}

export function hostScene<Node extends object>(
  cast: Cast,
  scene: SceneGraph<Node>,
  options: SceneHostOptions<Node>,
): Host<Node> {
  const { level, frame } = cast.scenario;
  if (!level.mesh) throw new TypeError(`addCast needs a cast on a 3D level, but "${level.name}" is flat.`);
  const markers = markersOf(cast, scene);
  const starts = new Map(cast.scenario.spawns.map((spawn) => [spawn.id, spawn]));
  const placed = new WeakMap<Node, Point3>();
  const { isMovedByGame } = options;
  return createHost<Node>(cast, {
    ...(options as HostOptions<Node>),
    spawn(entity) {
      const marker = markers.get(entity.id);
      const node = options.spawn?.(entity, marker) ?? marker;
      if (!node) return undefined;
      const start = node === marker ? starts.get(entity.id) : undefined;
      if (start && !offsets.has(node)) offsets.set(node, minus(frame.toGame(start) as Point3, scene.positionOf(node)));
      scene.add(node);
      if (isMovedByGame?.(node)) scene.move(node, minus(entity as Point3, offsets.get(node) ?? ORIGIN));
      return node;
    },
    sense(node) {
      if (!isMovedByGame?.(node)) return undefined;
      return {
        ...minus(scene.positionOf(node), minus(ORIGIN, offsets.get(node) ?? ORIGIN)),
        facing: scene.facingOf(node),
      };
    },
    apply: (node, { type }) => (type === 'move' || type === 'cross') && isMovedByGame?.(node) === true,
    place(node, { id, kind, x, y, z = 0 }) {
      const before = placed.get(node);
      // What stays put, such as a door, is left for the game to animate.
      if (before?.x !== x || before.y !== y || before.z !== z) {
        placed.set(node, { x, y, z });
        scene.move(node, minus({ x, y, z }, offsets.get(node) ?? ORIGIN));
      }
      const { world } = cast.runtime;
      const row = cast.scenario.isCharacter(kind) ? world.thing(id)?.index : undefined;
      if (row !== undefined)
        scene.turn(node, frame.facingToGame({ x: world.table.facingX[row], y: world.table.facingY[row] }) as Point3);
    },
    destroy: (node) => scene.remove(node),
    isGone: (node) => scene.isRemoved(node),
  });
}

import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  type Object3D,
  Vector3,
} from 'three';
import type { Cast } from '../../character/cast/cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../../character/cast/typed/names.ts';
import type { ShapeOptions } from '../../character/world/overlays.ts';
import type { Host, TypedHost } from '../../sim/host.ts';
import { hostScene, type SceneHostOptions } from '../scene-host.ts';
import { sceneLines } from '../scene-lines.ts';
import { nameOf } from './nodes.ts';

/** Runs a cast in a scene, and adds the objects that `spawn` makes to it. Call `advance` on the host in each frame. */
export function addCast<Names extends ScenarioNames = ScenarioNames>(
  scene: Object3D,
  cast: MaybeNamed<Cast, Names>,
  options?: SceneHostOptions<Object3D, Names>,
): IfKnown<Names, TypedHost<Object3D, Names>, Host<Object3D>>;
export function addCast(scene: Object3D, cast: Cast, options: SceneHostOptions<Object3D> = {}): Host<Object3D> {
  const named = new Map<string, Object3D[]>();
  scene.traverse((object) => named.get(nameOf(object))?.push(object) ?? named.set(nameOf(object), [object]));
  const [point, up, origin, turn] = [new Vector3(), new Vector3(), new Vector3(), new Matrix4()];
  const isZUp = cast.scenario.level.mesh?.up === 'z';
  return hostScene(
    cast,
    {
      named: (name) => named.get(name) ?? [],
      add: (object) => void (object.parent ?? scene.add(object)),
      remove: (object) => void object.removeFromParent(),
      isRemoved: (object) => object.parent === null,
      positionOf: (object) => object.getWorldPosition(new Vector3()),
      facingOf: (object) => object.getWorldDirection(new Vector3()),
      move(object, to) {
        object.position.copy(object.parent?.worldToLocal(point.copy(to)) ?? to);
      },
      turn(object, facing) {
        object.parent?.updateWorldMatrix(true, false);
        const inverse = object.parent ? turn.copy(object.parent.matrixWorld).invert() : turn.identity();
        point.copy(facing).transformDirection(inverse);
        up.set(0, isZUp ? 0 : 1, isZUp ? 1 : 0).transformDirection(inverse);
        object.quaternion.setFromRotationMatrix(turn.lookAt(point, origin, up));
      },
    },
    options,
  );
}

/** Lines that show what the characters see and mean to do. Add them to the scene: they follow the cast while they are visible. */
export function castOverlay(cast: Cast, options?: ShapeOptions): LineSegments {
  const lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true }));
  let drawnAt = -1;
  lines.frustumCulled = false;
  // The renderer calls this before it reads any geometry.
  lines.updateMatrixWorld = (force) => {
    LineSegments.prototype.updateMatrixWorld.call(lines, force);
    if (!lines.visible || drawnAt === cast.tick) return;
    drawnAt = cast.tick;
    const ends = sceneLines(cast, options).flatMap(({ colour, points }) => {
      const { r, g, b } = new Color(colour);
      return points.slice(1).flatMap((end, at) => [points[at], end].map(({ x, y, z }) => [x, y, z, r, g, b]));
    });
    lines.geometry.dispose();
    lines.geometry = new BufferGeometry()
      .setAttribute(
        'position',
        new Float32BufferAttribute(
          ends.flatMap((end) => end.slice(0, 3)),
          3,
        ),
      )
      .setAttribute(
        'color',
        new Float32BufferAttribute(
          ends.flatMap((end) => end.slice(3)),
          3,
        ),
      );
  };
  return lines;
}

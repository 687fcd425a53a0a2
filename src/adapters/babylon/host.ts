import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLineSystem } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import type { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Cast } from '../../character/cast/cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../../character/cast/typed/names.ts';
import type { ShapeOptions } from '../../character/world/overlays.ts';
import type { Point3 } from '../../level/mesh.ts';
import type { Host, TypedHost } from '../../sim/host.ts';
import { hostScene, type SceneHostOptions } from '../scene-host.ts';
import { sceneLines } from '../scene-lines.ts';

const vectorOf = ({ x, y, z }: Point3): Vector3 => new Vector3(x, y, z);
/** A `Vector3` keeps its numbers behind getters, so it cannot be copied by spreading. */
const plain = ({ x, y, z }: Point3): Point3 => ({ x, y, z });

/** Runs a cast in a scene of either hand, before each frame is drawn. */
export function addCast<Names extends ScenarioNames = ScenarioNames>(
  scene: Scene,
  cast: MaybeNamed<Cast, Names>,
  options?: SceneHostOptions<TransformNode, Names>,
): IfKnown<Names, TypedHost<TransformNode, Names>, Host<TransformNode>>;
export function addCast(scene: Scene, cast: Cast, options: SceneHostOptions<TransformNode> = {}): Host<TransformNode> {
  const named = new Map<string, TransformNode[]>();
  const list = (node: Node): void => {
    if (!node.isEnabled(false) || !('getAbsolutePosition' in node)) return;
    if (!named.get(node.name)?.push(node as TransformNode)) named.set(node.name, [node as TransformNode]);
    node.getChildren().forEach(list);
  };
  scene.rootNodes.forEach(list);
  const up = cast.scenario.level.mesh?.up === 'z' ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0);
  const host = hostScene(
    cast,
    {
      named: (name) => named.get(name) ?? [],
      // A node joins its scene as it is made.
      add: () => undefined,
      remove: (node) => node.dispose(),
      isRemoved: (node) => node.isDisposed(),
      positionOf: (node) => plain(node.computeWorldMatrix(true).getTranslation()),
      facingOf: (node) => plain(node.getDirection(new Vector3(0, 0, 1))),
      move: (node, to) => void node.setAbsolutePosition(vectorOf(to)),
      turn(node, facing) {
        const inverse = node.parent?.getWorldMatrix().clone().invert();
        const [ahead, above] = [vectorOf(facing), up].map((way) =>
          inverse ? Vector3.TransformNormal(way, inverse).normalize() : way,
        );
        node.rotationQuaternion = Quaternion.RotationQuaternionFromAxis(
          Vector3.Cross(above, ahead),
          above.clone(),
          ahead,
        );
      },
    },
    options,
  );
  scene.onBeforeRenderObservable.add(() => host.advance(scene.getEngine().getDeltaTime() / 1000));
  return host;
}

/** Draws what the characters see and mean to do, while the node that it gives is enabled. */
export function addOverlay(scene: Scene, cast: Cast, options?: ShapeOptions): TransformNode {
  const overlay = new TransformNode('', scene);
  let [drawn, drawnAt]: [LinesMesh | undefined, number] = [undefined, -1];
  const observer = scene.onBeforeRenderObservable.add(() => {
    if (!overlay.isEnabled() || drawnAt === cast.tick) return;
    drawnAt = cast.tick;
    const all = sceneLines(cast, options);
    const lines = all.map(({ points }) => points.map(vectorOf));
    const colors = all.map(({ colour, points }) => points.map(() => Color4.FromHexString(`${colour}ff`)));
    const before = drawn;
    drawn = lines.length > 0 ? CreateLineSystem('', { lines, colors }, scene) : undefined;
    if (drawn) Object.assign(drawn, { parent: overlay, isPickable: false });
    before?.dispose();
  });
  overlay.onDisposeObservable.add(() => scene.onBeforeRenderObservable.remove(observer));
  return overlay;
}

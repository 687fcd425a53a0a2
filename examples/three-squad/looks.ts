import type { Entity } from 'gumption';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  SphereGeometry,
} from 'three';

function solid(geometry: BufferGeometry, color: number, [x, y, z] = [0, 0, 0]): Mesh {
  return new Mesh(geometry.translate(x, y, z), new MeshLambertMaterial({ color }));
}

function figure(color: number): Object3D {
  return new Group().add(
    ...[-0.16, 0.16].map((x) => solid(new BoxGeometry(0.22, 0.6, 0.26), 0x2d3342, [x, 0.3, 0])),
    solid(new CapsuleGeometry(0.33, 0.35), color, [0, 0.95, 0]),
    solid(new SphereGeometry(0.25), 0xf0c8a0, [0, 1.58, 0.03]),
    solid(new SphereGeometry(0.31, 12, 6, 0, 2 * Math.PI, 0, Math.PI / 2), color, [0, 1.65, 0]),
    solid(new BoxGeometry(0.12, 0.14, 0.9), 0x222222, [0.25, 1.1, 0.45]),
  );
}

const BODIES: Record<string, () => Object3D> = {
  soldier: () => figure(0x1d6fd1),
  sentry: () => figure(0xcf3a2b),
  flag: () =>
    solid(new CylinderGeometry(0.05, 0.05, 2.4), 0x222222, [0, 1.2, 0]).add(
      solid(new BoxGeometry(0.9, 0.6, 0.05), 0xffd23f, [0.45, 2.1, 0]),
    ),
  crate: () =>
    solid(new BoxGeometry(1, 0.6, 0.8), 0x2f8f3f, [0, 0.3, 0]).add(
      ...[-0.3, 0, 0.3].map((x) => solid(new SphereGeometry(0.14), 0x222222, [x, 0.7, 0])),
    ),
  grenade: () => solid(new SphereGeometry(0.2), 0x222222),
};

/** The door has none here, so it keeps its own mesh from the level. */
export function bodyOf({ kind }: Entity): Object3D | undefined {
  return BODIES[kind]?.();
}

export function show(body: Object3D, { kind, attributes }: Entity): void {
  if (kind === 'door') body.visible = attributes.state === 'closed';
  if (kind === 'flag') body.visible = !attributes.attack;
  if (kind === 'soldier') body.scale.y = attributes.crouched ? 0.5 : 1;
  if (attributes.down) body.rotation.z = -Math.PI / 2;
}

import type { Entity } from 'gumption';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  SphereGeometry,
} from 'three';

function solid(geometry: BufferGeometry, color: number): Mesh {
  return new Mesh(geometry, new MeshLambertMaterial({ color }));
}

function figure(color: number): Object3D {
  const gun = solid(new BoxGeometry(0.12, 0.12, 0.7).translate(0.2, 1.1, 0.4), 0x222222);
  return solid(new CapsuleGeometry(0.35, 1).translate(0, 0.85, 0), color).add(gun);
}

/** The door has none here, so it keeps its own mesh from the level. */
export function bodyOf({ kind }: Entity): Object3D | undefined {
  if (kind === 'soldier') return figure(0x0072b2);
  if (kind === 'sentry') return figure(0xd55e00);
  if (kind === 'flag') return solid(new ConeGeometry(0.2, 0.6).translate(0, 0.3, 0), 0xf0c23b);
  return kind === 'grenade' ? solid(new SphereGeometry(0.2), 0xd00000) : undefined;
}

export function show(body: Object3D, { kind, attributes }: Entity): void {
  if (kind === 'door') body.visible = attributes.state === 'closed';
  if (kind === 'flag') body.visible = !attributes.attack;
  if (kind === 'soldier') body.scale.y = attributes.crouched ? 0.5 : 1;
  if (attributes.down) body.rotation.z = -Math.PI / 2;
}

import { CylinderGeometry, Mesh, MeshBasicMaterial, type Object3D, SphereGeometry, Vector3 } from 'three';

type Flash = Mesh<CylinderGeometry | SphereGeometry, MeshBasicMaterial>;

const SECONDS = 0.4;
const CHEST = new Vector3(0, 1.1, 0);
const flashes = new Set<Flash>();

function flash(scene: Object3D, geometry: Flash['geometry'], color: number): Flash {
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ color, transparent: true }));
  flashes.add(mesh);
  scene.add(Object.assign(mesh, { name: 'Flash' }));
  return mesh;
}

export function showShot(scene: Object3D, from: Vector3, to: Vector3): void {
  const length = from.distanceTo(to);
  const line = new CylinderGeometry(0.05, 0.05, length).rotateX(Math.PI / 2).translate(0, 0, length / 2);
  const tracer = flash(scene, line, 0xff3b1f);
  tracer.position.addVectors(from, CHEST);
  tracer.lookAt(to.clone().add(CHEST));
}

export function showBlast(scene: Object3D, at: Vector3): void {
  flash(scene, new SphereGeometry(2), 0xffa51f).position.copy(at);
}

export function fadeEffects(seconds: number): void {
  for (const mesh of flashes) {
    mesh.material.opacity -= seconds / SECONDS;
    if (mesh.material.opacity > 0) continue;
    flashes.delete(mesh.removeFromParent());
    mesh.geometry.dispose();
    mesh.material.dispose();
  }
}

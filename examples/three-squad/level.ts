import { BoxGeometry, Group, Mesh, MeshLambertMaterial, Object3D } from 'three';

type Triple = [x: number, y: number, z: number];

/** From its lowest corner to its highest, in metres. */
function block([x0, y0, z0]: Triple, [x1, y1, z1]: Triple, color: number, name = ''): Mesh {
  const mesh = new Mesh(new BoxGeometry(x1 - x0, y1 - y0, z1 - z0), new MeshLambertMaterial({ color }));
  mesh.position.set((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
  return Object.assign(mesh, { name });
}

/** As an empty in Blender is. */
function marker(name: string, at: Triple): Object3D {
  const empty = Object.assign(new Object3D(), { name });
  empty.position.set(...at);
  return empty;
}

const rungs = [0.1, 0.5, 1, 1.5, 2, 2.5, 2.95].map((y) => block([8.85, y, 8.6], [8.95, y + 0.08, 9.4], 0x6b4a12));

export const floors = [block([0, -0.3, 0], [28, 0, 12], 0xb9c9a0), block([9, 2.7, 0], [28, 3, 12], 0xd9d3c2)];

/** The names are what squad.yaml spawns from. A mesh called Ladder becomes a link. */
export const level = new Group().add(
  ...floors,
  block([13.8, 3, 0], [14.2, 5.2, 5.1], 0x8a92a3),
  block([13.8, 3, 6.9], [14.2, 5.2, 12], 0x8a92a3),
  block([17.5, 3, 1.5], [18.3, 4.1, 4.5], 0x9a7b4f),
  block([17.5, 3, 7.5], [18.3, 4.1, 10.5], 0x9a7b4f),
  ...[9.2, 18, 27.2].map((x) => block([x, 0, 11.2], [x + 0.6, 2.7, 11.8], 0x8a92a3)),
  block([13.8, 3, 5.1], [14.2, 5.2, 6.9], 0xa5672c, 'Door'),
  Object.assign(new Group().add(...rungs), { name: 'Ladder' }),
  ...[4, 6, 8].map((z) => marker('Soldier', [2, 0, z])),
  marker('Sentry', [25, 3, 6]),
  marker('Crate', [5, 0, 1]),
  marker('Flag', [4, 0, 7]),
);

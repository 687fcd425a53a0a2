import type { Point } from 'gumption/core';
import type { Level } from 'gumption/level';
import {
  AmbientLight,
  BackSide,
  Box3,
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  DirectionalLight,
  EdgesGeometry,
  FrontSide,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Plane,
  Ray,
  Scene,
  Vector3,
  type WebGLRenderer,
} from 'three';
import { MeshBVH } from 'three-mesh-bvh';

type MeshData = NonNullable<Level['mesh']>;

const LIGHT = { lowFloor: '#cfc8b4', highFloor: '#fbf8ef', wall: '#9aa3b2', edge: '#39404e', navMesh: '#2a9d8f' };
const DARK = { lowFloor: '#262a33', highFloor: '#444b5a', wall: '#626c80', edge: '#c3cad8', navMesh: '#1f8579' };
/** In metres: how far the navmesh is drawn above the floor that it lies on. */
const LIFT = 0.15;
/** With more triangles than this, their edges take long to find and are too dense to help. */
const MOST_OUTLINED = 60_000;
const DOWN = new Vector3(0, -1, 0);

/** Swapping y and z mirrors it, so each triangle is turned over as well. */
function geometryOf(vertices: ArrayLike<number>, corners: ArrayLike<number>, lift = 0): BufferGeometry {
  const positions = new Float32Array(3 * corners.length);
  for (let index = 0; index < corners.length; index++) {
    const at = 3 * corners[corners.length - 1 - index];
    positions.set([vertices[at], vertices[at + 2] + lift, vertices[at + 1]], 3 * index);
  }
  return new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
}

/** Floors are paler the higher they are, and what is too steep to walk on is grey. */
function colour(geometry: BufferGeometry, { min, max }: Box3, steepest: number, palette: typeof LIGHT): void {
  geometry.computeVertexNormals();
  const { position, normal } = geometry.attributes;
  const [low, high, wall] = [palette.lowFloor, palette.highFloor, palette.wall].map((name) => new Color(name));
  const [colours, floor, flat] = [
    new Float32Array(3 * position.count),
    new Color(),
    Math.cos((steepest * Math.PI) / 180),
  ];
  for (let index = 0; index < position.count; index++) {
    const share = (position.getY(index) - min.y) / (max.y - min.y || 1);
    (normal.getY(index) < flat ? wall : floor.lerpColors(low, high, share)).toArray(colours, 3 * index);
  }
  geometry.setAttribute('color', new BufferAttribute(colours, 3));
}

/** The furthest vertex in each of 124 directions, which is near enough the convex hull to fit a camera by. */
function outermost(positions: BufferAttribute): Vector3[] {
  const steps = [-2, -1, 0, 1, 2];
  const ways = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => new Vector3(x, y, z))));
  const [furthest, vertex] = [ways.map(() => new Vector3().fromBufferAttribute(positions, 0)), new Vector3()];
  for (let index = 0; index < positions.count; index += Math.ceil(positions.count / MOST_OUTLINED)) {
    vertex.fromBufferAttribute(positions, index);
    ways.forEach((way, at) => way.dot(vertex) > way.dot(furthest[at]) && furthest[at].copy(vertex));
  }
  return furthest;
}

function navMeshOf({ vertices, corners, starts, detail }: MeshData['navMeshes'][number]): BufferGeometry {
  if (detail) return geometryOf(detail.vertices, detail.indices, LIFT);
  const fans: number[] = [];
  for (let polygon = 0; polygon + 1 < starts.length; polygon++)
    for (let at = starts[polygon] + 1; at + 1 < starts[polygon + 1]; at++)
      fans.push(corners[starts[polygon]], corners[at], corners[at + 1]);
  return geometryOf(vertices, fans, LIFT);
}

/** A 3D level's triangles and navmesh, cut off above some height to show the storeys below. */
export class LevelModel {
  readonly bounds: Box3;
  /** Those that lie furthest out, in one direction or another. */
  readonly corners: Vector3[];
  private readonly scene = new Scene();
  private readonly parts: (Mesh | LineSegments)[];
  private readonly navMesh: Mesh;
  private readonly tree: MeshBVH;

  constructor({ triangles, navMeshes, agent }: MeshData, isDark: boolean) {
    const palette = isDark ? DARK : LIGHT;
    const solid = geometryOf(triangles.vertices, triangles.indices);
    this.bounds = new Box3().setFromBufferAttribute(solid.attributes.position as BufferAttribute);
    this.corners = outermost(solid.attributes.position as BufferAttribute);
    colour(solid, this.bounds, agent.slope, palette);
    const faint = (name: string, opacity: number): object => ({
      color: name,
      opacity,
      transparent: true,
      depthWrite: false,
    });
    const behindEdges = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    this.navMesh = new Mesh(navMeshOf(navMeshes[0]), new MeshBasicMaterial(faint(palette.navMesh, 0.2)));
    this.parts = [
      new Mesh(solid, new MeshLambertMaterial({ vertexColors: true, ...behindEdges })),
      // A ceiling or an outer wall that is seen from behind is there, but hides nothing.
      new Mesh(solid, new MeshBasicMaterial({ side: BackSide, ...faint(palette.wall, 0.12) })),
      this.navMesh,
    ];
    if (triangles.indices.length <= 3 * MOST_OUTLINED)
      this.parts.push(new LineSegments(new EdgesGeometry(solid, 30), new LineBasicMaterial(faint(palette.edge, 0.35))));
    this.tree = new MeshBVH(solid);
    const sun = new DirectionalLight('#ffffff', 1.5);
    sun.position.set(-0.5, 1, 0.8);
    this.scene.add(...this.parts, sun, new AmbientLight('#ffffff', 1.9));
  }

  render(renderer: WebGLRenderer, lens: Camera, cut: number, showsNavMesh: boolean): void {
    renderer.clippingPlanes = [new Plane(DOWN, Math.min(cut, this.bounds.max.y + 1))];
    this.navMesh.visible = showsNavMesh;
    renderer.render(this.scene, lens);
  }

  /** The first surface below the cut that a ray going down meets from the front. */
  hit(ray: Ray, cut: number): Point | null {
    const origin = ray.at(Math.max(0, (cut - ray.origin.y) / ray.direction.y), new Vector3());
    const point = this.tree.raycastFirst(new Ray(origin, ray.direction), FrontSide)?.point;
    return point ? { x: point.x, y: point.z, z: point.y } : null;
  }

  /** The height of the floor that is seen from above at a place. */
  topAt({ x, y }: Point, cut: number): number | undefined {
    return this.hit(new Ray(new Vector3(x, this.bounds.max.y + 1, y), DOWN), cut)?.z;
  }

  dispose(): void {
    for (const { geometry, material } of this.parts) [geometry, material as Material].forEach((one) => one.dispose());
  }
}

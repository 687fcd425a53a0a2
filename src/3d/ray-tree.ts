import type { MeshLevelData, Triangles } from '../level/mesh.ts';

const LEAF = 4;
const BINS = 12;
/** Past this depth a node is halved, which bounds the depth whatever the triangles are. */
const DEEPEST_WEIGHED = 40;
/** How far outside a triangle a ray may pass, as a share of its sides, so that none slips between two. */
const SEAM = 1e-9;
const PADDING = 1e-7;

function emptyBox(box: Float64Array, at: number): void {
  box[at] = box[at + 1] = box[at + 2] = Infinity;
  box[at + 3] = box[at + 4] = box[at + 5] = -Infinity;
}

function grow(box: Float64Array, at: number, other: Float64Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (other[from + axis] < box[at + axis]) box[at + axis] = other[from + axis];
    if (other[from + axis + 3] > box[at + axis + 3]) box[at + axis + 3] = other[from + axis + 3];
  }
}

function surface(box: Float64Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}

/** A bounding-volume hierarchy for ray casts. Both sides of a triangle stop a ray. */
export class RayTree {
  /** Whether the triangle that the last ray hit has its front upwards. */
  hitFacesUp = false;
  /** Six numbers a node: its least corner and its greatest. */
  private readonly boxes: Float64Array;
  /** Two numbers a node: its first triangle and how many it has; or its first child and minus the axis of the split. */
  private readonly nodes: Int32Array;
  /** Nine numbers a triangle, in the order of the leaves: a corner and the two sides from it. */
  private readonly faces: Float64Array;
  private readonly stack = new Int32Array(2 * DEEPEST_WEIGHED);

  constructor({ vertices, indices }: Triangles) {
    const count = indices.length / 3;
    const bounds = new Float64Array(6 * count);
    for (let face = 0; face < count; face++) {
      for (let axis = 0; axis < 3; axis++) {
        const a = vertices[3 * indices[3 * face] + axis];
        const b = vertices[3 * indices[3 * face + 1] + axis];
        const c = vertices[3 * indices[3 * face + 2] + axis];
        bounds[6 * face + axis] = Math.min(a, b, c) - PADDING;
        bounds[6 * face + axis + 3] = Math.max(a, b, c) + PADDING;
      }
    }
    const order = new Uint32Array(count).map((_, face) => face);
    const [boxes, nodes] = [new Float64Array(12 * count), new Int32Array(4 * count)];
    const split = createSplitter(bounds, order);
    let made = Math.min(1, count);
    const build = (node: number, from: number, to: number, depth: number): void => {
      emptyBox(boxes, 6 * node);
      for (let at = from; at < to; at++) grow(boxes, 6 * node, bounds, 6 * order[at]);
      if (to - from <= LEAF) return nodes.set([from, to - from], 2 * node);
      const [axis, middle] = (depth < DEEPEST_WEIGHED && split(from, to, boxes, 6 * node)) || [0, (from + to) >> 1];
      const child = (made += 2) - 2;
      nodes.set([child, -axis], 2 * node);
      build(child, from, middle, depth + 1);
      build(child + 1, middle, to, depth + 1);
    };
    if (count > 0) build(0, 0, count, 0);
    this.boxes = boxes.slice(0, 6 * made);
    this.nodes = nodes.slice(0, 2 * made);
    this.faces = new Float64Array(9 * count);
    order.forEach((face, at) => {
      for (let axis = 0; axis < 3; axis++) {
        const corner = (this.faces[9 * at + axis] = vertices[3 * indices[3 * face] + axis]);
        this.faces[9 * at + axis + 3] = vertices[3 * indices[3 * face + 1] + axis] - corner;
        this.faces[9 * at + axis + 6] = vertices[3 * indices[3 * face + 2] + axis] - corner;
      }
    });
  }

  isBlocked(ax: number, ay: number, az: number, bx: number, by: number, bz: number): boolean {
    return this.cast(ax, ay, az, bx - ax, by - ay, bz - az, true) <= 1;
  }

  /** From the first point to the first surface on the way to the second. Infinity when there is none. */
  distance(ax: number, ay: number, az: number, bx: number, by: number, bz: number): number {
    const x = bx - ax;
    const y = by - ay;
    const z = bz - az;
    const share = this.cast(ax, ay, az, x, y, z, false);
    return share > 1 ? Infinity : share * Math.sqrt(x * x + y * y + z * z);
  }

  /** The height of the first surface under a point, no more than `depth` below it. NaN when there is none. */
  floorBelow(x: number, y: number, z: number, depth: number): number {
    const share = this.cast(x, y, z, 0, 0, -depth, false);
    return share > 1 ? NaN : z - share * depth;
  }

  /** The share of the way at which it hits, or 2. With `anyHit`, that need not be the first hit. */
  private cast(x: number, y: number, z: number, dx: number, dy: number, dz: number, anyHit: boolean): number {
    const { boxes, nodes, faces, stack } = this;
    const overX = 1 / (dx + 0);
    const overY = 1 / (dy + 0);
    const overZ = 1 / (dz + 0);
    const nearX = dx < 0 ? 3 : 0;
    const nearY = dy < 0 ? 4 : 1;
    const nearZ = dz < 0 ? 5 : 2;
    const backwards = (dx < 0 ? 1 : 0) | (dy < 0 ? 2 : 0) | (dz < 0 ? 4 : 0);
    let best = 1;
    let hit = -1;
    let waiting = nodes.length > 0 && !Number.isNaN(x + y + z + dx + dy + dz) ? 1 : 0;
    stack[0] = 0;
    while (waiting > 0) {
      const node = stack[--waiting];
      const box = 6 * node;
      let enter = 0;
      let leave = best;
      let share = (boxes[box + nearX] - x) * overX;
      if (share > enter) enter = share;
      share = (boxes[box + 3 - nearX] - x) * overX;
      if (share < leave) leave = share;
      share = (boxes[box + nearY] - y) * overY;
      if (share > enter) enter = share;
      share = (boxes[box + 5 - nearY] - y) * overY;
      if (share < leave) leave = share;
      share = (boxes[box + nearZ] - z) * overZ;
      if (share > enter) enter = share;
      share = (boxes[box + 7 - nearZ] - z) * overZ;
      if (share < leave) leave = share;
      if (enter > leave) continue;
      const first = nodes[2 * node];
      const count = nodes[2 * node + 1];
      if (count <= 0) {
        const nearer = (backwards >> -count) & 1;
        stack[waiting++] = first + 1 - nearer;
        stack[waiting++] = first + nearer;
        continue;
      }
      // Möller and Trumbore's test.
      for (let face = 9 * first, end = face + 9 * count; face < end; face += 9) {
        const px = dy * faces[face + 8] - dz * faces[face + 7];
        const py = dz * faces[face + 6] - dx * faces[face + 8];
        const pz = dx * faces[face + 7] - dy * faces[face + 6];
        const determinant = faces[face + 3] * px + faces[face + 4] * py + faces[face + 5] * pz;
        if (determinant < 1e-14 && determinant > -1e-14) continue;
        const sx = x - faces[face];
        const sy = y - faces[face + 1];
        const sz = z - faces[face + 2];
        const u = (sx * px + sy * py + sz * pz) / determinant;
        if (u < -SEAM || u > 1 + SEAM) continue;
        const qx = sy * faces[face + 5] - sz * faces[face + 4];
        const qy = sz * faces[face + 3] - sx * faces[face + 5];
        const qz = sx * faces[face + 4] - sy * faces[face + 3];
        const v = (dx * qx + dy * qy + dz * qz) / determinant;
        if (v < -SEAM || u + v > 1 + SEAM) continue;
        share = (faces[face + 6] * qx + faces[face + 7] * qy + faces[face + 8] * qz) / determinant;
        if (share < 0 || share > best) continue;
        if (anyHit) return share;
        best = share;
        hit = face;
      }
    }
    if (hit < 0) return 2;
    this.hitFacesUp = faces[hit + 3] * faces[hit + 7] > faces[hit + 4] * faces[hit + 6];
    return best;
  }
}

type Split = (from: number, to: number, boxes: Float64Array, box: number) => [axis: number, middle: number] | undefined;

/** Parts a run of `order` in two, where the surface area heuristic likes best. Gives nothing if it cannot be parted. */
function createSplitter(bounds: Float64Array, order: Uint32Array): Split {
  const [bins, counts, costs] = [new Float64Array(6 * BINS), new Int32Array(BINS), new Float64Array(BINS)];
  const side = new Float64Array(6);
  return (from, to, boxes, box) => {
    const binOf = (face: number, axis: number): number => {
      const least = boxes[box + axis];
      const centre = (bounds[6 * face + axis] + bounds[6 * face + axis + 3]) / 2;
      return Math.min(BINS - 1, (((centre - least) / (boxes[box + axis + 3] - least)) * BINS) | 0);
    };
    let [leastCost, bestAxis, bestBin] = [Infinity, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      counts.fill(0);
      for (let bin = 0; bin < BINS; bin++) emptyBox(bins, 6 * bin);
      for (let at = from; at < to; at++) {
        const bin = binOf(order[at], axis);
        counts[bin]++;
        grow(bins, 6 * bin, bounds, 6 * order[at]);
      }
      emptyBox(side, 0);
      for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
        grow(side, 0, bins, 6 * bin);
        costs[bin] = (count += counts[bin]) > 0 ? count * surface(side) : Infinity;
      }
      emptyBox(side, 0);
      for (let bin = 1, count = 0; bin < BINS; bin++) {
        grow(side, 0, bins, 6 * bin - 6);
        const cost = (count += counts[bin - 1]) > 0 ? count * surface(side) + costs[bin] : Infinity;
        if (cost < leastCost) [leastCost, bestAxis, bestBin] = [cost, axis, bin];
      }
    }
    if (leastCost === Infinity) return undefined;
    let middle = from;
    for (let at = from; at < to; at++) {
      const face = order[at];
      if (binOf(face, bestAxis) >= bestBin) continue;
      order[at] = order[middle];
      order[middle++] = face;
    }
    return [bestAxis, middle];
  };
}

const trees = new WeakMap<Triangles, RayTree>();

/** It is built when it is first asked for. */
export function rayTreeOf({ triangles }: Pick<MeshLevelData, 'triangles'>): RayTree {
  const tree = trees.get(triangles) ?? new RayTree(triangles);
  trees.set(triangles, tree);
  return tree;
}

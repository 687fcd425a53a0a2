import { norm } from '../../core/geometry.ts';
import { areaOf, DisjointSets, eachSide, packPolygons, type Polygons, vertexAt } from './polygons.ts';

/** In metres: corners that are this near are one. */
const NEAR = 0.002;

/** Vertices by the square that they are in, as seen from above. */
class Squares {
  private readonly members = new Map<number, number[]>();
  private readonly side: number;

  constructor(side: number) {
    this.side = side;
  }

  add(vertex: number, x: number, y: number): void {
    const key = Math.floor(x / this.side) * 0x1000000 + Math.floor(y / this.side);
    if (!this.members.get(key)?.push(vertex)) this.members.set(key, [vertex]);
  }

  within(x: number, y: number, reach: number): number[] {
    const { side, members } = this;
    const found: number[][] = [];
    for (let column = Math.floor((x - reach) / side); column * side <= x + reach; column++)
      for (let row = Math.floor((y - reach) / side); row * side <= y + reach; row++)
        found.push(members.get(column * 0x1000000 + row) ?? []);
    return found.flat();
  }
}

/**
 * Joins a ready-made navmesh's polygons, which may repeat their vertices and be wound either way. Corners at one place
 * become one if their heights differ by no more than `step`, and so do the top and foot of an upright riser up to `climb`.
 */
export function weld(
  vertices: ArrayLike<number>,
  given: readonly number[][],
  { step, climb }: { step: number; climb: number },
  details?: number[][],
): Polygons {
  const same = new DisjointSets(vertices.length / 3);
  const isOver = (one: number, other: number, rise: number): boolean => {
    const [a, b] = [vertexAt(vertices, one), vertexAt(vertices, other)];
    return norm(a.x - b.x, a.y - b.y) <= NEAR && Math.abs(a.z - b.z) <= Math.max(rise, NEAR);
  };
  const squares = new Squares(8 * NEAR);
  for (let vertex = 0; vertex < vertices.length / 3; vertex++) {
    const { x, y } = vertexAt(vertices, vertex);
    const twin = squares.within(x, y, NEAR).find((other) => isOver(vertex, other, step));
    if (twin === undefined) squares.add(vertex, x, y);
    else same.join(vertex, twin);
  }
  eachSide(given, (from, to) => isOver(from, to, climb) && same.join(from, to));

  const seen = new Set<string>();
  const welded = given.map((polygon) => {
    const corners = [...new Set(polygon.map((corner) => same.find(corner)))];
    const [area, key] = [areaOf(vertices, corners), [...corners].sort((a, b) => a - b).join()];
    const isSound = Math.abs(area) > (NEAR * NEAR) / 4 && !seen.has(key);
    seen.add(key);
    return isSound ? (area > 0 ? corners : corners.reverse()) : [];
  });
  const isKept = (_: unknown, at: number): boolean => welded[at].length > 0;
  return packPolygons(vertices, stitch(vertices, welded.filter(isKept), Math.max(step, NEAR)), details?.filter(isKept));
}

/** Where a corner lies on another polygon's open side, as at the border of a tile, that side gets the corner too. */
function stitch(vertices: ArrayLike<number>, polygons: number[][], step: number): number[][] {
  const open: [from: number, to: number, polygon: number][] = [];
  eachSide(polygons, (from, to, polygon, across) => across < 0 && open.push([from, to, polygon]));
  const squares = new Squares(1);
  for (const corner of new Set(open.map(([from]) => from)))
    squares.add(corner, vertices[3 * corner], vertices[3 * corner + 1]);
  for (const [from, to, polygon] of open) {
    const [a, b] = [vertexAt(vertices, from), vertexAt(vertices, to)];
    const [x, y, length] = [b.x - a.x, b.y - a.y, norm(b.x - a.x, b.y - a.y)];
    const shares = new Map<number, number>();
    for (let place = 0.5, count = Math.ceil(length); place < count; place++) {
      for (const corner of squares.within(a.x + (x * place) / count, a.y + (y * place) / count, 0.5 + NEAR)) {
        const c = vertexAt(vertices, corner);
        const share = ((c.x - a.x) * x + (c.y - a.y) * y) / (length * length);
        const isOn = Math.abs((c.x - a.x) * y - (c.y - a.y) * x) <= (NEAR / 20) * length && share > 0 && share < 1;
        if (isOn && Math.abs(a.z + (b.z - a.z) * share - c.z) <= step && !polygons[polygon].includes(corner))
          shares.set(corner, share);
      }
    }
    const added = [...shares].sort((one, other) => one[1] - other[1] || one[0] - other[0]).map(([corner]) => corner);
    polygons[polygon].splice(polygons[polygon].indexOf(from) + 1, 0, ...added);
  }
  return polygons;
}

import type { Point3 } from '../../level/mesh.ts';
import { bucketKey } from './bucket-grid.ts';
import { type MeshPoint, type NavMesh, TOUCH } from './nav-mesh.ts';
import { clip, doubleArea } from './outline.ts';

/** Floor in one square is no longer one patch once it has wound up or down by this many metres. */
const MOST_RISE = 1.25;

/** The part of a polygon that is in one square. */
interface Piece {
  column: number;
  row: number;
  area: number;
  /** The square's centre if the piece has it, and otherwise the middle of the piece. */
  point: MeshPoint;
  isCentred: boolean;
  joined: Piece[];
  patch: number;
}

/** A navmesh as the cells of a grid: a patch is the floor that hangs together within one square. */
export class Patches {
  readonly mesh: NavMesh;
  readonly spacing: number;
  /** A point of each patch, as near its square's centre as it readily can be. They are in reading order. */
  readonly points: MeshPoint[] = [];
  /** Those that each can be walked into from, in rising order. */
  readonly neighbours: number[][] = [];
  /** For each polygon, the patch in each square that it reaches into. */
  private readonly byPolygon: Map<number, number>[];

  constructor(mesh: NavMesh, spacing: number) {
    this.mesh = mesh;
    this.spacing = spacing;
    const pieces = Array.from({ length: mesh.polygonCount }, (_, polygon) => this.cut(polygon));
    this.joinAcrossEdges(pieces);
    const all = pieces.flatMap((some) => [...some.values()]).sort((a, b) => a.row - b.row || a.column - b.column);
    const groups = all.flatMap((seed) => (seed.patch < 0 ? [this.gather(seed)] : []));
    this.neighbours = groups.map((group, patch) => {
      const others = new Set(group.flatMap(({ joined }) => joined.map((piece) => piece.patch)));
      return [...others].filter((other) => other !== patch).sort((a, b) => a - b);
    });
    this.byPolygon = pieces.map((some) => new Map([...some].map(([key, { patch }]) => [key, patch])));
  }

  /** The patch that holds a point of a polygon. */
  at(polygon: number, x: number, y: number): number {
    const patches = this.byPolygon[polygon];
    const own = patches.get(bucketKey(this.lineOf(x), this.lineOf(y)));
    if (own !== undefined) return own;
    // It is on the border of a square that the polygon only touches.
    let [best, least] = [-1, Infinity];
    for (const patch of patches.values()) {
      const { x: pointX, y: pointY } = this.points[patch];
      const gap = Math.abs(pointX - x) + Math.abs(pointY - y);
      if (gap < least) [best, least] = [patch, gap];
    }
    return best;
  }

  lineOf(coordinate: number): number {
    return Math.floor(coordinate / this.spacing);
  }

  private cut(polygon: number): Map<number, Piece> {
    const { mesh, spacing } = this;
    const pieces = new Map<number, Piece>();
    for (const [row, strip] of this.slice(mesh.outlineOf(polygon), 'y'))
      for (const [column, outline] of this.slice(strip, 'x')) {
        const [centreX, centreY] = [(column + 0.5) * spacing, (row + 0.5) * spacing];
        const isCentred = mesh.holds(polygon, centreX, centreY);
        const x = isCentred ? centreX : outline.reduce((sum, point) => sum + point.x, 0) / outline.length;
        const y = isCentred ? centreY : outline.reduce((sum, point) => sum + point.y, 0) / outline.length;
        const point = { x, y, z: mesh.heights.at(polygon, x, y), polygon };
        const piece = { column, row, area: doubleArea(outline), point, isCentred, joined: [], patch: -1 };
        pieces.set(bucketKey(column, row), piece);
        join(piece, pieces.get(bucketKey(column - 1, row)));
        join(piece, pieces.get(bucketKey(column, row - 1)));
      }
    return pieces;
  }

  /** A convex polygon's parts between each two lines of the grid. */
  private slice(outline: readonly Point3[], axis: 'x' | 'y'): [line: number, part: Point3[]][] {
    const { spacing } = this;
    const values = outline.map((point) => point[axis]);
    const first = this.lineOf(Math.min(...values) + TOUCH);
    const last = Math.max(first, this.lineOf(Math.max(...values) - TOUCH));
    return Array.from({ length: last - first + 1 }, (_, index) => {
      const line = first + index;
      const after = line === first ? [...outline] : clip(outline, (point) => point[axis] - line * spacing);
      return [line, line === last ? after : clip(after, (point) => (line + 1) * spacing - point[axis])];
    });
  }

  /** Joins the pieces on the two sides of each edge, in each square that it runs through or along. */
  private joinAcrossEdges(pieces: readonly Map<number, Piece>[]): void {
    const { mesh } = this;
    const { x, y, next, twin, polygonOf, normalX, normalY } = mesh;
    const pieceAt = (edge: number, atX: number, atY: number): Piece | undefined => {
      const own = pieces[polygonOf[edge]];
      const [insideX, insideY] = [atX + 4 * TOUCH * normalX[edge], atY + 4 * TOUCH * normalY[edge]];
      const gapOf = ({ point }: Piece): number => Math.abs(point.x - atX) + Math.abs(point.y - atY);
      return (
        own.get(bucketKey(this.lineOf(insideX), this.lineOf(insideY))) ??
        [...own.values()].reduce((best, piece) => (gapOf(piece) < gapOf(best) ? piece : best))
      );
    };
    for (let edge = 0; edge < x.length; edge++) {
      if (twin[edge] < edge) continue;
      const ends = [edge, next[edge]].map((corner) => ({ x: x[corner], y: y[corner], z: 0 }));
      for (const [, strip] of this.slice(ends, 'y'))
        for (const [, part] of this.slice(strip, 'x')) {
          const [atX, atY] = (['x', 'y'] as const).map(
            (axis) => part.reduce((sum, point) => sum + point[axis], 0) / part.length,
          );
          join(pieceAt(edge, atX, atY), pieceAt(twin[edge], atX, atY));
        }
    }
  }

  private gather(seed: Piece): Piece[] {
    const group = [seed];
    seed.patch = this.points.length;
    for (const piece of group)
      for (const other of piece.joined) {
        if (other.patch >= 0 || other.column !== seed.column || other.row !== seed.row) continue;
        if (Math.abs(other.point.z - seed.point.z) > MOST_RISE * this.spacing) continue;
        other.patch = seed.patch;
        group.push(other);
      }
    const largest = group.reduce((best, piece) => (piece.area > best.area ? piece : best));
    this.points.push((group.find(({ isCentred }) => isCentred) ?? largest).point);
    return group;
  }
}

function join(a: Piece | undefined, b: Piece | undefined): void {
  if (!a || !b) return;
  a.joined.push(b);
  b.joined.push(a);
}

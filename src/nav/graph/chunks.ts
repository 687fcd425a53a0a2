import type { GraphData } from './graph-data.ts';

const SHIFT = 5;
export const CHUNK_SIDE = 1 << SHIFT;
export const CHUNK_SIZE = CHUNK_SIDE * CHUNK_SIDE;

/** Divides a graph's points into chunks: squares of cells, row by row, and then runs of added points. */
export class Chunks {
  readonly width: number;
  readonly height: number;
  readonly across: number;
  /** How many chunks hold cells. */
  readonly squares: number;
  private readonly data: GraphData;

  constructor(data: GraphData) {
    this.data = data;
    this.width = data.ground?.width ?? 0;
    this.height = data.ground?.height ?? 0;
    this.across = Math.ceil(this.width / CHUNK_SIDE);
    this.squares = this.across * Math.ceil(this.height / CHUNK_SIDE);
  }

  get count(): number {
    return this.squares + Math.ceil(this.data.points.length / CHUNK_SIZE);
  }

  /** A point's chunk times CHUNK_SIZE, plus its place in that chunk. */
  addressOf(point: number): number {
    const { firstPoint } = this.data;
    if (point >= firstPoint) return this.squares * CHUNK_SIZE + point - firstPoint;
    const y = (point / this.width) | 0;
    const x = point - y * this.width;
    const chunk = (y >> SHIFT) * this.across + (x >> SHIFT);
    return chunk * CHUNK_SIZE + (y & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (x & (CHUNK_SIDE - 1));
  }

  chunkOf(point: number): number {
    return this.addressOf(point) >> (2 * SHIFT);
  }

  left(chunk: number): number {
    return (chunk % this.across) * CHUNK_SIDE;
  }

  top(chunk: number): number {
    return ((chunk / this.across) | 0) * CHUNK_SIDE;
  }

  /** The chunks of the cells within some rows and columns of a position. */
  around(x: number, y: number, reach: number): number[] {
    const found = [];
    const right = Math.min(this.width - 1, x + reach) / CHUNK_SIDE;
    const bottom = Math.min(this.height - 1, y + reach) / CHUNK_SIDE;
    for (let row = Math.floor(Math.max(0, y - reach) / CHUNK_SIDE); row <= bottom; row++) {
      for (let column = Math.floor(Math.max(0, x - reach) / CHUNK_SIDE); column <= right; column++)
        found.push(row * this.across + column);
    }
    return found;
  }

  /** The chunks with a step that may meet a point, when no step between cells is longer than `reach`. */
  touching(point: number, reach: number): number[] {
    const { width, data } = this;
    const found = point < data.firstPoint ? this.around(point % width, (point / width) | 0, reach) : [];
    if (point >= data.firstPoint) found.push(this.chunkOf(point));
    for (const { from, to } of data.edgesAt.get(point) ?? []) found.push(this.chunkOf(from === point ? to : from));
    return found;
  }
}

import type { Point } from '../../core/geometry.ts';
import { unknownName } from '../../nav/graph/edge-types.ts';
import type { GraphData } from '../../nav/graph/graph-data.ts';
import type { Ground } from '../../nav/graph/ground.ts';
import type { Geometry } from '../../nav/graph/types.ts';
import { separation } from '../../nav/search/space.ts';
import type { Settings, Spot } from '../settings.ts';

/** A ray that passes this near a corner, as a share of its length, goes through it. */
const AT_CORNER = 1e-9;

/** A level as columns that rays can meet. Its edge is endlessly high, and a shut door is as high as a wall. */
export class Heightfield implements Geometry {
  /** By cell, with a border of one. */
  readonly tops: Float32Array;
  protected readonly roofs: Float32Array;
  private readonly data: GraphData;
  protected readonly ground: Ground;
  private readonly stride: number;
  private readonly heights: [bit: number, height: number][];
  private readonly ceilings: [bit: number, height: number][];
  private readonly sky: number;
  private readonly doorHeight: number;
  private edits: number;

  constructor(data: GraphData, ground: Ground, { heights, ceiling }: Settings) {
    const { terrainNames } = ground.plan;
    const byBit = (byName: Record<string, number>): [number, number][] =>
      Object.entries(byName).map(([name, height]) => {
        if (!terrainNames.includes(name)) throw unknownName(name, 'a terrain of this level', terrainNames);
        return [1 << terrainNames.indexOf(name), height];
      });
    this.data = data;
    this.ground = ground;
    this.stride = ground.width + 2;
    this.heights = byBit(heights);
    this.ceilings = typeof ceiling === 'number' ? [] : byBit(ceiling);
    this.sky = typeof ceiling === 'number' ? ceiling : Infinity;
    this.doorHeight = heights.solid;
    this.tops = new Float32Array(this.stride * (ground.height + 2)).fill(Infinity);
    this.roofs = new Float32Array(this.tops.length);
    this.edits = data.edits.count;
    for (let cell = 0; cell < ground.cellCount; cell++) this.raise(cell);
  }

  /** Takes in the graph's changes, and gives the centres of the cells that may differ; undefined when any of them may. */
  catchUp(): Point[] | undefined {
    const { data, ground } = this;
    const edited = data.edits.since(this.edits)?.filter((point) => point < ground.cellCount);
    this.edits = data.edits.count;
    for (const cell of edited ?? ground.terrain.keys()) this.raise(cell);
    const doors = ground.plan.doors.map(([cell]) => cell).filter((cell) => this.raise(cell));
    return edited && [...new Set([...edited, ...doors])].map((cell) => data.positionOf(cell));
  }

  /** A ray that only grazes a corner passes, unless another wall meets that corner from the far side. */
  raycast(from: Spot, to: Spot): number | null {
    const { tops, roofs, stride, ground } = this;
    if (!(from.x >= 0 && from.y >= 0 && from.x < ground.width && from.y < ground.height)) return 0;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const dz = to.z - from.z;
    const column = Math.floor(from.x);
    const row = Math.floor(from.y);
    const across = dx > 0 ? 1 : -1;
    const down = dy > 0 ? stride : -stride;
    // As shares of the ray: a cell's width and height, and where it next leaves a column and a row.
    const perColumn = 1 / Math.abs(dx);
    const perRow = 1 / Math.abs(dy);
    let nextColumn = dx === 0 ? Infinity : (dx > 0 ? column + 1 - from.x : from.x - column) * perColumn;
    let nextRow = dy === 0 ? Infinity : (dy > 0 ? row + 1 - from.y : from.y - row) * perRow;
    for (let cell = (row + 1) * stride + column + 1, enter = 0, z = from.z; ;) {
      const top = tops[cell];
      const roof = roofs[cell];
      if (z < top || z > roof) return enter * separation(from, to);
      const lead = nextColumn - nextRow;
      enter = lead < 0 ? nextColumn : nextRow;
      z = enter < 1 ? from.z + dz * enter : to.z;
      if (z < top || z > roof) return (((z < top ? top : roof) - from.z) / dz) * separation(from, to);
      if (enter >= 1) return null;
      if (lead < -AT_CORNER) {
        cell += across;
        nextColumn += perColumn;
      } else if (lead > AT_CORNER) {
        cell += down;
        nextRow += perRow;
      } else {
        if (z < tops[cell + across] && z < tops[cell + down]) return enter * separation(from, to);
        cell += across + down;
        nextColumn += perColumn;
        nextRow += perRow;
      }
    }
  }

  protected slotOf(cell: number): number {
    return cell + 2 * Math.floor(cell / this.ground.width) + this.stride + 1;
  }

  /** Says whether the cell's top has changed. */
  private raise(cell: number): boolean {
    const { ground, data, tops } = this;
    const bits = ground.terrain[cell];
    let top = ground.doorsUnder(cell, 1).some((door) => data.doorState(door) !== 'open') ? this.doorHeight : 0;
    let roof = this.sky;
    for (const [bit, height] of bits === 0 ? [] : this.heights) if (bits & bit) top = Math.max(top, height);
    for (const [bit, height] of this.ceilings) if (bits & bit) roof = Math.min(roof, height);
    const at = this.slotOf(cell);
    const old = tops[at];
    tops[at] = top;
    this.roofs[at] = roof;
    return tops[at] !== old;
  }
}

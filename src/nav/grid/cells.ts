import { EditLog } from '../search/edit-log.ts';
import type { Shortcut } from '../search/space.ts';
import { BitGrid } from '../uniform/bit-grid.ts';

/** Steps east, south, west and north, then the diagonals. `direction ^ 2` is the opposite one. */
export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];

const WORD = 0x1_0000_0000;

function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x9e3779b1);
  word = Math.imul(word ^ (word >>> 15), 0x85ebca77);
  return word ^ (word >>> 13);
}

/** What a grid holds. Cells are numbered row by row, and nothing here checks its arguments. */
export class Cells {
  readonly width: number;
  readonly height: number;
  readonly bits: BitGrid;
  readonly edits = new EditLog();
  /** Undefined until some cell costs other than 1. */
  costs: Float64Array | undefined;
  /** The only direction in which each one-way cell may be entered. */
  readonly oneWay = new Map<number, number>();
  /** By the cell where they begin, and by the cell where they end, each in order of the other cell. */
  readonly portalsFrom = new Map<number, Shortcut[]>();
  readonly portalsTo = new Map<number, Shortcut[]>();

  /** 52 bits that stand for the walls changed since the grid was made. Undoing a change restores them. */
  wallChanges = 0;

  private unusualCosts = 0;
  private lowest = 1;
  private cellsAtLowest: number;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.bits = new BitGrid(width, height);
    this.cellsAtLowest = width * height;
  }

  get hasLinks(): boolean {
    return this.oneWay.size > 0 || this.portalsFrom.size > 0;
  }

  /** Whether there is nothing but walls and open ground. */
  get isUniform(): boolean {
    return this.unusualCosts === 0 && !this.hasLinks;
  }

  get lowestCost(): number {
    if (this.cellsAtLowest === 0) {
      this.lowest = Infinity;
      for (const cost of this.costs ?? []) this.countCost(cost);
    }
    return this.lowest;
  }

  setSolid(x: number, y: number, solid: boolean): void {
    if (this.bits.isSolid(x, y) === solid) return;
    this.bits.setSolid(x, y, solid);
    const cell = y * this.width + x;
    const low = scramble(cell + 1);
    const high = (Math.floor(this.wallChanges / WORD) ^ scramble(low)) & 0xfffff;
    this.wallChanges = high * WORD + ((this.wallChanges ^ low) >>> 0);
    this.edits.note(cell);
  }

  setCost(cell: number, cost: number): void {
    const old = this.costs?.[cell] ?? 1;
    if (old === cost) return;
    (this.costs ??= new Float64Array(this.width * this.height).fill(1))[cell] = cost;
    this.unusualCosts += Number(cost !== 1) - Number(old !== 1);
    if (old === this.lowest) this.cellsAtLowest--;
    this.countCost(cost);
    this.edits.note(cell);
  }

  setOneWay(cell: number, direction: number | undefined): void {
    if (direction === undefined) this.oneWay.delete(cell);
    else this.oneWay.set(cell, direction);
    this.edits.note(cell);
  }

  /** With no cost, removes the portal. */
  setPortal(from: number, to: number, cost: number | undefined): void {
    for (const [map, cell] of [
      [this.portalsFrom, from],
      [this.portalsTo, to],
    ] as const) {
      const portals = (map.get(cell) ?? []).filter((portal) => portal.from !== from || portal.to !== to);
      if (cost !== undefined) portals.push({ from, to, cost });
      portals.sort((a, b) => a.from - b.from || a.to - b.to);
      if (portals.length > 0) map.set(cell, portals);
      else map.delete(cell);
      this.edits.note(cell);
    }
  }

  private countCost(cost: number): void {
    if (cost < this.lowest) [this.lowest, this.cellsAtLowest] = [cost, 0];
    if (cost === this.lowest) this.cellsAtLowest++;
  }
}

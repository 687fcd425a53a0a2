import { type Box, gap } from './geometry.ts';

/** Up to this many boxes are quicker to go through than to look up by place. */
const FEW = 12;
/** Squares this many apart share a list, which costs time and never an answer. */
const WRAP = 1 << 15;

/** Finds the boxes that are near another, among boxes that do not move. It takes time in step with their number to make. */
export class BoxIndex<Item extends Box> {
  private readonly items: readonly Item[];
  private readonly squares = new Map<number, Item[]>();
  /** Those too large for the squares. */
  private readonly large: Item[] = [];
  private readonly side: number;

  constructor(items: readonly Item[]) {
    this.items = items;
    this.side = (2 * items.reduce((sum, { w, h }) => sum + Math.max(w, h), 0)) / items.length;
    if (items.length <= FEW) return;
    for (const item of items) {
      const key = keyOf(Math.floor(item.x / this.side), Math.floor(item.y / this.side));
      const list = Math.max(item.w, item.h) > 2 * this.side ? this.large : this.squares.get(key);
      if (list) list.push(item);
      else this.squares.set(key, [item]);
    }
  }

  /** Those whose `gap` to a box is at most `margin`, other than the box itself. */
  near(box: Box, margin = 0): Item[] {
    return this.candidates(box, margin).filter((item) => item !== box && gap(box, item) <= margin);
  }

  private candidates({ x, y, w, h }: Box, margin: number): readonly Item[] {
    const { items, side, squares } = this;
    if (items.length <= FEW) return items;
    const [across, down] = [w / 2 + margin + side, h / 2 + margin + side];
    const [left, right] = [Math.floor((x - across) / side), Math.floor((x + across) / side)];
    const [top, bottom] = [Math.floor((y - down) / side), Math.floor((y + down) / side)];
    const [columns, rows] = [right - left + 1, bottom - top + 1];
    if (!(columns * rows < Math.min(items.length, WRAP))) return items;
    const found = [...this.large];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const list = squares.get(keyOf(left + column, top + row));
        if (list) for (const item of list) found.push(item);
      }
    }
    return found;
  }
}

function keyOf(column: number, row: number): number {
  return (row & (WRAP - 1)) * WRAP + (column & (WRAP - 1));
}

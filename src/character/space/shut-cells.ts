import type { Thing } from '../../rules/thing.ts';

export function hasBit(bits: Int32Array, index: number): boolean {
  return (bits[index >> 5] & (1 << index)) !== 0;
}

/** The cells that shut things cover. */
export class ShutCells {
  /** A bit for each, which is far quicker to ask than the things. */
  readonly bits: Int32Array;
  private readonly things = new Map<number, Thing[]>();

  constructor(cellCount: number) {
    this.bits = new Int32Array(Math.ceil(cellCount / 32));
  }

  /** The shut thing on a cell; of several, the one with the lowest id. -1 has none. */
  at(cell: number): Thing | undefined {
    return cell >= 0 && hasBit(this.bits, cell) ? this.things.get(cell)?.[0] : undefined;
  }

  set(cell: number, thing: Thing, shut: boolean): void {
    const { things, bits } = this;
    const here = [...(things.get(cell) ?? []).filter((other) => other !== thing), ...(shut ? [thing] : [])];
    here.sort((a, b) => (a.id < b.id ? -1 : 1));
    if (here.length > 0) things.set(cell, here);
    else things.delete(cell);
    if (hasBit(bits, cell) !== things.has(cell)) bits[cell >> 5] ^= 1 << cell;
  }
}

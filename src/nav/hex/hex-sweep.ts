import type { Point } from '../../core/geometry.ts';
import { HEX_PITCH, HEX_SIDE, type HexLayout } from '../../level/hex-layout.ts';

/** Whatever stops a body or a ray, by a hex's index. All that is off the map is solid, and is never asked about. */
export interface HexWalls {
  isSolid(cell: number): boolean;
}

/** Rounding error that still counts as touching a wall rather than entering it. */
const ROUNDING = 1e-10;

/**
 * Against walls a body is a hexagon half as wide as its size. So one of size 1 just passes between two walls that have
 * one hex between them, where the gap is only a side long. This gives the distance from its centre to its sides.
 */
export function hexRadius(size: number): number {
  return size / 4 - ROUNDING;
}

/** Moves a hexagon in a straight line among a map's hexes. It is used again and again, and makes no garbage. */
export class HexSweep {
  /** After `firstHit`: the share of the move that is free, and the direction from the wall that ends it. */
  share = 0.5;
  way = 0;
  readonly hexes: HexLayout;
  /** The move's start and length along the first three directions. */
  private readonly starts = new Float64Array(3);
  private readonly moves = new Float64Array(3);
  private apothem = 0.5;

  constructor(hexes: HexLayout) {
    this.hexes = hexes;
  }

  /** Whether it enters no wall. Touching one is allowed. */
  isClear(walls: HexWalls, from: Point, to: Point, radius: number): boolean {
    return this.hexes.indexAt(from.x, from.y) >= 0 && !this.scan(walls, from, to, radius, false);
  }

  /** Whether a wall stops it. One that it starts in does so only if it goes deeper. */
  firstHit(walls: HexWalls, from: Point, to: Point, radius: number): boolean {
    return this.scan(walls, from, to, radius, true);
  }

  private scan(walls: HexWalls, from: Point, to: Point, radius: number, wantsFirst: boolean): boolean {
    const { hexes, starts, moves } = this;
    const { isFlat, width, height } = hexes;
    const along = isFlat ? from.y : from.x;
    const across = isFlat ? from.x : from.y;
    const run = (isFlat ? to.y : to.x) - along;
    const rise = (isFlat ? to.x : to.y) - across;
    const apothem = (this.apothem = 0.5 + radius);
    const tip = 2 * apothem * HEX_SIDE;
    starts[0] = along;
    starts[1] = across * HEX_PITCH + along / 2;
    starts[2] = across * HEX_PITCH - along / 2;
    moves[0] = run;
    moves[1] = rise * HEX_PITCH + run / 2;
    moves[2] = rise * HEX_PITCH - run / 2;
    this.share = Infinity;
    // One ring of hexes round the map stands for all that is outside it.
    const firstLine = Math.max(-1, Math.ceil((across + Math.min(0, rise) - tip - HEX_SIDE) / HEX_PITCH));
    const lastLine = Math.min(isFlat ? width : height, (across + Math.max(0, rise) + tip - HEX_SIDE) / HEX_PITCH);
    for (let line = firstLine | 0; line <= lastLine; line++) {
      const middle = HEX_SIDE + line * HEX_PITCH;
      let enter = along;
      let leave = along + run;
      if (rise !== 0) {
        const reach = rise > 0 ? tip : -tip;
        enter += run * Math.max(0, (middle - reach - across) / rise);
        leave -= run * Math.max(0, 1 - (middle + reach - across) / rise);
      }
      const shift = 0.5 + hexes.push(line);
      const last = Math.min(isFlat ? height : width, Math.max(enter, leave) + apothem - shift);
      for (let place = Math.max(-1, Math.ceil(Math.min(enter, leave) - apothem - shift)) | 0; place <= last; place++) {
        const cell = isFlat ? hexes.indexOf(line, place) : hexes.indexOf(place, line);
        if (cell >= 0 && !walls.isSolid(cell)) continue;
        if (this.meets(2 * place + 2 * shift, line, wantsFirst) && !wantsFirst) return true;
      }
    }
    return this.share < Infinity;
  }

  /** Clips the move to one wall, grown by the body. Its place is in half hexes. Keeps the earliest hit. */
  private meets(halves: number, line: number, mayLeave: boolean): boolean {
    const { starts, moves, apothem } = this;
    const across = (HEX_SIDE + line * HEX_PITCH) * HEX_PITCH;
    let enter = -Infinity;
    let leave = 1;
    let entered = 0;
    let depth = Infinity;
    let nearest = 0;
    for (let axis = 0; axis < 3; axis++) {
      const offset = starts[axis] - (axis === 0 ? halves / 2 : axis === 1 ? across + halves / 4 : across - halves / 4);
      const move = moves[axis];
      const inside = apothem - Math.abs(offset);
      if (inside < depth) {
        depth = inside;
        nearest = offset < 0 ? axis + 3 : axis;
      }
      if (inside <= 0 && offset * move >= 0) return false;
      if (move === 0) continue;
      const side = move > 0 ? apothem : -apothem;
      if ((-side - offset) / move > enter) {
        enter = (-side - offset) / move;
        entered = move > 0 ? axis + 3 : axis;
      }
      leave = Math.min(leave, (side - offset) / move);
    }
    if (enter >= leave) return false;
    if (depth > 0) {
      if (mayLeave && moves[nearest % 3] * (nearest < 3 ? 1 : -1) >= -ROUNDING) return false;
      enter = 0;
      entered = nearest;
    }
    if (enter < this.share) {
      this.share = enter;
      this.way = entered;
    }
    return true;
  }
}

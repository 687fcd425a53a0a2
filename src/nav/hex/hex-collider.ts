import { type Box, type MutableBox, norm, type Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { HEX_PITCH, HEX_SIDE } from '../../level/hex-layout.ts';
import type { Collider, WallLines } from '../collider.ts';
import { hexRadius, type HexSweep, type HexWalls } from './hex-sweep.ts';

/** How far short of a wall a blocked body stops, so that rounding cannot carry it in. */
const SKIN = 1e-7;

/** The most walls that one move slides along. */
const MOST_SLIDES = 4;

/** Bodies among hexagonal walls. */
export class HexCollider implements Collider {
  readonly walls: HexWalls;
  private readonly sweep: HexSweep;

  constructor(sweep: HexSweep, walls: HexWalls) {
    this.sweep = sweep;
    this.walls = walls;
  }

  isClear(body: Box, to: Point): boolean {
    return this.sweep.isClear(this.walls, body, to, hexRadius(Math.max(body.w, body.h)));
  }

  isClearBox(body: MutableBox, to: MutableBox): boolean {
    return this.isClear(body, to);
  }

  slide(body: Box, dx: number, dy: number): Point {
    const { sweep, walls } = this;
    const radius = hexRadius(Math.max(body.w, body.h));
    let at = { x: body.x, y: body.y };
    let move = { x: dx, y: dy };
    for (let slides = 0; slides < MOST_SLIDES; slides++) {
      const end = { x: at.x + move.x, y: at.y + move.y };
      if (!sweep.firstHit(walls, at, end, radius)) return end;
      const normal = sweep.hexes.directions[sweep.way];
      const into = -(move.x * normal.x + move.y * normal.y);
      const share = Math.max(0, sweep.share - SKIN / into);
      at = { x: at.x + move.x * share, y: at.y + move.y * share };
      move = { x: (move.x + normal.x * into) * (1 - share), y: (move.y + normal.y * into) * (1 - share) };
      // In a notch, the second wall would send it back the way that it came.
      if (move.x * dx + move.y * dy <= SKIN * SKIN) break;
    }
    return at;
  }

  wallsNear(body: Box, reach: number, lines: WallLines): void {
    const { hexes } = this.sweep;
    const { isFlat } = hexes;
    const apothem = 0.5 + Math.max(body.w, body.h) / 4;
    const [along, across] = isFlat ? [body.y, body.x] : [body.x, body.y];
    const tip = 2 * apothem * HEX_SIDE;
    const lastLine = (across + tip + reach - HEX_SIDE) / HEX_PITCH;
    for (let line = Math.ceil((across - tip - reach - HEX_SIDE) / HEX_PITCH); line <= lastLine; line++) {
      const middle = along - 0.5 - hexes.push(line);
      for (let place = Math.ceil(middle - apothem - reach); place <= middle + apothem + reach; place++) {
        const [x, y] = isFlat ? [line, place] : [place, line];
        const cell = hexes.indexOf(x, y);
        if (cell < 0 || this.walls.isSolid(cell))
          this.addWall(body.x - hexes.centreX(x, y), body.y - hexes.centreY(x, y), apothem, reach, lines);
      }
    }
  }

  /** The body is so far from the centre of a wall that has been grown by the body's size. */
  private addWall(dx: number, dy: number, apothem: number, reach: number, lines: WallLines): void {
    const { directions } = this.sweep.hexes;
    let face = directions[0];
    for (const way of directions) if (dx * way.x + dy * way.y > dx * face.x + dy * face.y) face = way;
    const out = dx * face.x + dy * face.y - apothem;
    const aside = dy * face.x - dx * face.y;
    const past = aside - clamp(aside, -apothem * HEX_SIDE, apothem * HEX_SIDE);
    const room = norm(out, past);
    if (past === 0 || out <= SKIN) {
      if (out <= reach) lines.add(face.x, face.y, Math.max(0, out));
    } else if (room <= reach) {
      lines.add((face.x * out - face.y * past) / room, (face.y * out + face.x * past) / room, room);
    }
  }
}

import type { Box, Point } from '../../core/geometry.ts';
import { direction } from '../../core/maths.ts';
import { canSweep, type Walls } from '../sweep.ts';
import { type Bodies, NOBODY } from './bodies.ts';
import type { Mover } from './mover.ts';
import type { Neighbours } from './neighbours.ts';

/** The turns that a body tries, least first. */
const TURNS = Array.from({ length: 9 }, (_, index) => direction(15 * (index + 1)));

/** Finds a way round bodies that stand still and do not give way, keeping to one side until that side is shut. */
export class Detour {
  private readonly walls: Walls;
  private readonly bodies: Bodies;
  private readonly neighbours: Neighbours;
  /** The body, a short move that it tries, and where that ends. */
  private readonly box: Box = { x: 0.5, y: 0.5, w: 0.5, h: 0.5 };
  private readonly move: Point = { x: 0.5, y: 0.5 };
  private readonly end: Point = { x: 0.5, y: 0.5 };

  constructor(walls: Walls, bodies: Bodies, neighbours: Neighbours) {
    this.walls = walls;
    this.bodies = bodies;
    this.neighbours = neighbours;
  }

  /** Turns a body's wish by the least angle that misses those who stand in its way, and gives the nearest of them. */
  bendWish(body: number, movers: readonly Mover[]): number {
    const { wishX, wishY, radius } = this.bodies;
    const { box, move, end } = this;
    const mover = movers[body];
    const scale = radius[body] / Math.sqrt(wishX[body] * wishX[body] + wishY[body] * wishY[body]);
    if (scale === Infinity) return NOBODY;
    move.x = wishX[body] * scale;
    move.y = wishY[body] * scale;
    const stander = this.standerMet(body, movers);
    if (stander === NOBODY) return NOBODY;
    for (let attempt = 0; attempt < 2; attempt++) {
      const side = attempt === 0 ? mover.side : -mover.side;
      for (let turn = 0; turn < TURNS.length; turn++) {
        const cos = TURNS[turn].x;
        const sin = TURNS[turn].y * side;
        move.x = (wishX[body] * cos - wishY[body] * sin) * scale;
        move.y = (wishX[body] * sin + wishY[body] * cos) * scale;
        if (this.standerMet(body, movers) !== NOBODY) continue;
        box.x = mover.x;
        box.y = mover.y;
        box.w = mover.w;
        box.h = mover.h;
        end.x = box.x + move.x / 4;
        end.y = box.y + move.y / 4;
        if (!canSweep(this.walls, box, end)) break;
        mover.side = side;
        wishX[body] = move.x / scale;
        wishY[body] = move.y / scale;
        return stander;
      }
    }
    return stander;
  }

  private standerMet(body: number, movers: readonly Mover[]): number {
    const { x, y, radius, givesWay, isIdle } = this.bodies;
    const { first, other, gap } = this.neighbours;
    const { move } = this;
    for (let link = first[body]; link < first[body + 1] && gap[link] < radius[body]; link++) {
      const stander = other[link];
      if (givesWay[stander] || !isIdle[stander] || movers[stander].id === movers[body].approaching) continue;
      const across = x[stander] - x[body];
      const down = y[stander] - y[body];
      const nearest = Math.min(1, (across * move.x + down * move.y) / (radius[body] * radius[body]));
      const missX = across - move.x * nearest;
      const missY = down - move.y * nearest;
      if (nearest > 0 && Math.sqrt(missX * missX + missY * missY) < radius[body] + radius[stander]) return stander;
    }
    return NOBODY;
  }
}

import { MutableBox, type Point } from '../../core/geometry.ts';
import { direction } from '../../core/maths.ts';
import { type Bodies, NOBODY } from './bodies.ts';
import type { Neighbours } from './neighbours.ts';
import type { MakeRoom, WallRoom } from './wall-room.ts';

/** The turns that a body tries, least first. A half turn is left out, since it only undoes the last step. */
const TURNS = Array.from({ length: 11 }, (_, index) => direction(15 * (index + 1)));
/** A way is shut when walls leave less than this share of a move along it. */
const LEAST_OPENING = 0.6;

/** Finds a way round bodies that stand still and do not give way, keeping to one side until that side is shut. */
export class Detour {
  private readonly bodies: Bodies;
  private readonly neighbours: Neighbours;
  private readonly room: WallRoom;
  /** The move that the body is trying: as long as its radius, before walls cut it. */
  private readonly move: Point = new MutableBox();

  constructor(makeRoom: MakeRoom, bodies: Bodies, neighbours: Neighbours) {
    this.bodies = bodies;
    this.neighbours = neighbours;
    this.room = makeRoom(bodies);
  }

  /** Turns a body's wish by the least angle that misses the obstacles in its way, and gives the nearest of them. */
  bendWish(body: number): number {
    const { wishX, wishY, radius } = this.bodies;
    const { move } = this;
    const scale = radius[body] / Math.sqrt(wishX[body] * wishX[body] + wishY[body] * wishY[body]);
    if (scale === Infinity) return NOBODY;
    move.x = wishX[body] * scale;
    move.y = wishY[body] * scale;
    const obstacle = this.obstacleMet(body);
    if (obstacle === NOBODY) return NOBODY;
    for (let attempt = 0; attempt < 2; attempt++) {
      const side = attempt === 0 ? this.bodies.side[body] : -this.bodies.side[body];
      for (let turn = 0; turn < TURNS.length; turn++) {
        const cos = TURNS[turn].x;
        const sin = TURNS[turn].y * side;
        move.x = (wishX[body] * cos - wishY[body] * sin) * scale;
        move.y = (wishX[body] * sin + wishY[body] * cos) * scale;
        if (this.obstacleMet(body) !== NOBODY) continue;
        if (!this.slideMove(body) || this.obstacleMet(body) !== NOBODY) break;
        this.bodies.side[body] = side;
        wishX[body] = move.x / scale;
        wishY[body] = move.y / scale;
        return obstacle;
      }
    }
    return obstacle;
  }

  /** Cuts the move down to what the walls allow, and says whether enough is left. */
  private slideMove(body: number): boolean {
    const { move, room } = this;
    room.reach = this.bodies.radius[body];
    room.moveX = move.x;
    room.moveY = move.y;
    room.measure(body);
    room.cut(body, 1);
    move.x = room.moveX;
    move.y = room.moveY;
    return Math.sqrt(move.x * move.x + move.y * move.y) >= LEAST_OPENING * room.reach;
  }

  private obstacleMet(body: number): number {
    const { radius, givesWay, isIdle } = this.bodies;
    const { first } = this.neighbours;
    const { other, gap } = this.neighbours.links;
    const { move } = this;
    for (let link = first[body]; link < this.neighbours.end[body] && gap[link] < radius[body]; link++) {
      const neighbour = other[link];
      if (givesWay[neighbour] || !isIdle[neighbour] || this.bodies.approaches(body, neighbour)) continue;
      const across = this.bodies.across(body, neighbour);
      const down = this.bodies.down(body, neighbour);
      const nearest = Math.min(1, (across * move.x + down * move.y) / (move.x * move.x + move.y * move.y));
      const missX = across - move.x * nearest;
      const missY = down - move.y * nearest;
      if (nearest > 0 && Math.sqrt(missX * missX + missY * missY) < radius[body] + radius[neighbour]) return neighbour;
    }
    return NOBODY;
  }
}

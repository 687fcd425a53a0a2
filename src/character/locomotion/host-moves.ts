import { norm } from '../../core/geometry.ts';
import type { Movers } from './movers.ts';

/** A velocity that differs from the one asked for by less than this, in cells a second, is that one. */
export const AS_SENT = 1e-6;
/** A move of more cells than this in a tick is a jump to another place, and says nothing of the next. */
const TELEPORT = 3;
/** The most ticks that a host is taken to run between two moves of its bodies, and the least that counts. */
const LAG = { most: 16, least: 1.05 };

/** Learns from how the host has moved the bodies since the last step. */
export class HostMoves {
  private readonly movers: Movers;
  /** Sums over the bodies that went the way that they were sent: of the speeds that they went at, and were sent at. */
  private went = 0;
  private sent = 0;

  constructor(movers: Movers) {
    this.movers = movers;
  }

  /** For a body whose velocity was not the one that it was given. */
  note(row: number): void {
    const { table, moves, world } = this.movers;
    const { movedX, movedY, velocityX, velocityY } = table;
    const went = norm(movedX[row], movedY[row]);
    const sent = norm(velocityX[row], velocityY[row]);
    const along = movedX[row] * velocityX[row] + movedY[row] * velocityY[row];
    if (sent > 0 && along > went * sent * (1 - AS_SENT) && went <= LAG.most * sent) {
      this.went += went;
      this.sent += sent;
    } else if (moves.least[row] > 0 && went > 2 * sent) {
      // It was knocked back, and has that much more to go.
      moves.least[row] += went / world.hz;
    }
  }

  /** Expects a body that others move to go on as it has. */
  predict(row: number): void {
    const { table, moves, world, lag } = this.movers;
    const went = norm(table.movedX[row], table.movedY[row]);
    if (went === 0 && world.tick - moves.movedAt[row] < Math.ceil(lag)) {
      table.preferredX[row] = table.velocityX[row];
      table.preferredY[row] = table.velocityY[row];
      return;
    }
    const share = went > TELEPORT * world.hz ? 0 : 1 / lag;
    table.preferredX[row] = table.movedX[row] * share + 0;
    table.preferredY[row] = table.movedY[row] * share + 0;
  }

  /** `isExact`: whether some body moved just as it was sent. */
  settleLag(isExact: boolean): void {
    const { movers } = this;
    const seen = isExact ? 1 : this.sent > 0 ? this.went / this.sent : movers.lag;
    const lag = Math.max(seen, (seen + movers.lag) / 2);
    movers.lag = lag < LAG.least ? 1 : lag;
    this.went = this.sent = 0;
  }
}

import { clamp } from '../../core/maths.ts';
import type { Movers } from './movers.ts';

/** Along each axis, a body that is avoiding others turns back once in so many seconds, after a first few turns. So it cannot vibrate. */
const TURNS = { every: 0.35, spare: 1 };
/** Seconds for which that holds after it was last among others. */
const LINGERS = 0.6;
/** Going back by less than this share of its size does not show, and is no turn. */
const SHOWS = 0.02;

/** Limits how often a body may turn back, from now until a while after its last call. */
export function dampJitter(movers: Movers, row: number): void {
  const { table, moves, world } = movers;
  if (moves.steadyUntil[row] <= world.tick) {
    moves.aloneUntil[row] = 0;
    moves.swingX[row] = Math.sign(table.velocityX[row]);
    moves.swingY[row] = Math.sign(table.velocityY[row]);
  }
  table.cruisesUntil[row] = 0;
  moves.steadyUntil[row] = movers.after(LINGERS) + 1;
}

/** Bars the ways that a body may not yet turn back to. Unless the solver will see to that, it takes them out of its preferred velocity. */
export function holdSteady({ table, moves, world }: Movers, row: number, isSteered: boolean): void {
  const latest = world.tick + TURNS.spare * TURNS.every * world.hz;
  table.keepsX[row] = moves.turnsXAt[row] > latest ? Math.sign(moves.swingX[row]) : 0;
  table.keepsY[row] = moves.turnsYAt[row] > latest ? Math.sign(moves.swingY[row]) : 0;
  if (isSteered) return;
  if (table.keepsX[row] * table.preferredX[row] < 0) table.preferredX[row] = moves.isSafe[row] = 0;
  if (table.keepsY[row] * table.preferredY[row] < 0) table.preferredY[row] = moves.isSafe[row] = 0;
}

/** Notes the turns in the velocity that a body has been given. */
export function noteTurns(movers: Movers, row: number): void {
  const { table, moves } = movers;
  noteTurn(movers, row, table.velocityX, moves.swingX, moves.turnsXAt);
  noteTurn(movers, row, table.velocityY, moves.swingY, moves.turnsYAt);
}

/** A swing is 1 or -1 at the furthest that a body has gone one way, and falls to 0 as it comes back by what shows. */
function noteTurn(
  { table, world }: Movers,
  row: number,
  velocity: Float64Array,
  swing: Float32Array,
  turnsAt: Int32Array,
): void {
  const before = swing[row];
  const after = before + (velocity[row] * world.dt) / (SHOWS * 2 * table.radius[row]);
  const hasTurned = before !== 0 && before * after <= 0;
  swing[row] = hasTurned ? -Math.sign(before) : clamp(after, -1, 1);
  if (hasTurned) turnsAt[row] = Math.max(turnsAt[row], world.tick) + Math.ceil(TURNS.every * world.hz);
}

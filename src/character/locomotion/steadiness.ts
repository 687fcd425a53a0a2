import type { Movers } from './movers.ts';

/** Along each axis, a body that is being jostled turns back at most once in so many seconds. So it cannot vibrate. */
const TURNS_EVERY = 0.3;
/** Seconds for which that holds after it was last among others. */
const LINGERS = 0.6;
/** A slower speed than this, in cells a second, is rounding. */
const CREEP = 1e-6;

/** Puts a body under the rule from now on, for a while. */
export function jostle(movers: Movers, row: number): void {
  const { table, moves, world } = movers;
  if (moves.steadyUntil[row] <= world.tick) {
    moves.aloneUntil[row] = 0;
    moves.headingX[row] = Math.sign(table.velocityX[row]);
    moves.headingY[row] = Math.sign(table.velocityY[row]);
  }
  moves.steadyUntil[row] = movers.after(LINGERS) + 1;
}

/** Bars the ways that a body may not yet turn back to. Unless the solver will see to that, it takes them out of its preferred velocity. */
export function holdSteady({ table, moves, world }: Movers, row: number, isSteered: boolean): void {
  table.keepsX[row] = moves.turnsXAt[row] > world.tick ? moves.headingX[row] : 0;
  table.keepsY[row] = moves.turnsYAt[row] > world.tick ? moves.headingY[row] : 0;
  if (isSteered) return;
  if (table.keepsX[row] * table.preferredX[row] < 0) table.preferredX[row] = moves.isSafe[row] = 0;
  if (table.keepsY[row] * table.preferredY[row] < 0) table.preferredY[row] = moves.isSafe[row] = 0;
}

/** Notes the turns in the velocity that a body has been given. */
export function noteTurns(movers: Movers, row: number): void {
  const { table, moves } = movers;
  const x = table.velocityX[row];
  const y = table.velocityY[row];
  if (x * moves.headingX[row] < -CREEP) moves.turnsXAt[row] = movers.after(TURNS_EVERY);
  if (y * moves.headingY[row] < -CREEP) moves.turnsYAt[row] = movers.after(TURNS_EVERY);
  if (Math.abs(x) > CREEP) moves.headingX[row] = Math.sign(x);
  if (Math.abs(y) > CREEP) moves.headingY[row] = Math.sign(y);
}

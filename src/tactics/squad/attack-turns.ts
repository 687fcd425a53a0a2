/** Who wants to attack one target, in order, as plain data. It starts as `[]`. */
export type AttackTurns = { id: string; askedAt: number; since: number | null }[];

/**
 * Whether someone may attack on this tick. The first `most` to ask may. Whoever misses a tick loses its place, and
 * after `ticks` of attacking goes to the back if another is waiting.
 */
export function askToAttack(
  turns: AttackTurns,
  id: string,
  tick: number,
  { most, ticks = Infinity }: { most: number; ticks?: number },
): boolean {
  turns.splice(0, turns.length, ...turns.filter(({ askedAt }) => askedAt >= tick - 1));
  const own = turns.find((one) => one.id === id) ?? turns[turns.push({ id, askedAt: tick, since: null }) - 1];
  own.askedAt = tick;
  if (own.since !== null && tick - own.since >= ticks && turns.length > most) {
    turns.push(...turns.splice(turns.indexOf(own), 1));
    own.since = null;
  }
  own.since = turns.indexOf(own) < most ? (own.since ?? tick) : null;
  return own.since !== null;
}

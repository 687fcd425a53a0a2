/** Some ticks as seconds or turns, for `why`. What is more than none is never said to be 0. */
export function saySeconds(ticks: number, hz: number, isByTurns = false): string {
  if (isByTurns) return `${ticks} ${ticks === 1 ? 'turn' : 'turns'}`;
  return `${Math.max(Math.sign(ticks), Math.round((10 * ticks) / hz)) / 10} s`;
}

/** Some ticks as seconds, for `why`. What is more than none is never said to be 0. */
export function saySeconds(ticks: number, hz: number): string {
  return `${Math.max(Math.sign(ticks), Math.round((10 * ticks) / hz)) / 10} s`;
}

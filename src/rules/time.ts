export const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|min|turns?)$/;

/** NaN for text that is not a duration. A turn counts as a second. */
export function toSeconds(time: number | string): number {
  if (typeof time === 'number') return time;
  const [, amount, unit] = DURATION.exec(time) ?? [];
  return unit === 'ms' ? Number(amount) / 1000 : Number(amount) * (unit === 'min' ? 60 : 1);
}

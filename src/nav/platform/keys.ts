/** The bits of a set of keys that are down. */
export const Key = { left: 1, right: 2, up: 4, down: 8, jump: 16 } as const;

export type KeyName = keyof typeof Key;

export const SIDEWAYS = Key.left | Key.right;

/** Keys that are held for some ticks. */
export type Press = [keys: number, ticks: number];

const NAMES = (Object.keys(Key) as KeyName[]).sort();

/** In alphabetical order. */
export function keyNames(keys: number): KeyName[] {
  return NAMES.filter((name) => keys & Key[name]);
}

/** Names that are not among `Key` are passed over. */
export function keyBits(names: readonly string[]): number {
  return NAMES.reduce((keys, name) => (names.includes(name) ? keys | Key[name] : keys), 0);
}

/** -1 for left, 1 for right, and 0 for both or neither. */
export function sideOf(keys: number): number {
  return Number((keys & Key.right) !== 0) - Number((keys & Key.left) !== 0);
}

/** The key that goes the way of a number's sign. None for 0. */
export function keyTowards(side: number): number {
  return side < 0 ? Key.left : side > 0 ? Key.right : 0;
}

export function ticksOf(presses: readonly Press[]): number {
  return presses.reduce((sum, [, ticks]) => sum + ticks, 0);
}

import { parse, stringify } from 'yaml';

/** Numbers, switches, lists and maps are read as in a file. All else is text, and nothing is undefined. */
export function parseValue(typed: string): unknown {
  const text = typed.trim();
  return text === '' ? undefined : /^(-?\d*\.?\d+$|true$|false$|null$|[[{])/.test(text) ? parse(text) : text;
}

export function printValue(value: unknown): string {
  return typeof value === 'object' && value !== null
    ? stringify(value, { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false })
        .trim()
        .replaceAll('[ ', '[')
        .replaceAll(' ]', ']')
    : String(value === undefined ? '' : value);
}

export function toggled<Item>(list: readonly Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((one) => one !== item) : [...list, item];
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function keysOf(value: unknown): string[] {
  return isMap(value) ? Object.keys(value) : [];
}

/** Where a file takes one value or a list of them. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** The stem with the lowest number that is not taken. */
export function freeName(stem: string, taken: readonly string[]): string {
  let number = 1;
  while (taken.includes(stem + number)) number++;
  return stem + number;
}

import type { Cursor } from './cursor.ts';
import { checkName } from './lists.ts';

interface Heir {
  is?: string;
  attributes?: object;
  can?: string | string[];
  offers?: string | string[];
  enables?: string | string[];
}

const JOINED = ['can', 'offers', 'enables'] as const;

/** A kind, then the kind that it `is`, and so on up. */
export function lineageOf(name: string, kinds: Record<string, Heir | null>): string[] {
  const lineage = new Set([name]);
  for (const one of lineage) {
    const parent = kinds[one]?.is;
    if (parent !== undefined && Object.hasOwn(kinds, parent)) lineage.add(parent);
  }
  return [...lineage];
}

/** Gives each kind the fields of its ancestors. Attributes and lists of actions add up; other fields replace. */
export function inherit<Written extends Heir>(
  kinds: Record<string, Written | null>,
  at: Cursor,
): Record<string, Written> {
  const entries = Object.entries(kinds).map(([name, own]) => {
    const lineage = lineageOf(name, kinds);
    if (own?.is !== undefined) checkName(own.is, Object.keys(kinds), 'a kind', at.at(name, 'is'));
    if (kinds[lineage[lineage.length - 1]]?.is === name)
      at.at(name, 'is').report(`a kind cannot be its own ancestor: ${[...lineage, name].join(' → ')}.`);
    const layers = lineage.map((one): Heir => kinds[one] ?? {});
    const whole = Object.assign({}, ...[...layers].reverse(), { is: own?.is });
    whole.attributes = Object.assign({}, ...layers.map(({ attributes }) => attributes).reverse());
    for (const field of JOINED) {
      if (layers.slice(1).some((layer) => layer[field]))
        whole[field] = [...new Set(layers.flatMap((layer) => layer[field] ?? []))];
    }
    return [name, whole];
  });
  return Object.fromEntries(entries);
}

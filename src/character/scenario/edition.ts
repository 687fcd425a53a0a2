import { hash } from '../../core/hash.ts';

/** A hash of each definition, by a name such as `kinds.ogre` or `hz`. */
export type Edition = Record<string, string>;

const SECTIONS = ['attributes', 'items', 'world', 'actions', 'kinds', 'trees', 'tasks', 'jobs', 'blackboard'] as const;

/** `settings` are the values, such as rates and units, that change what a whole save means. */
export function editionOf(
  definition: Partial<Record<(typeof SECTIONS)[number], object>>,
  settings: Record<string, unknown>,
): Edition {
  const named = SECTIONS.flatMap((section) =>
    Object.entries(definition[section] ?? {}).map(([name, one]) => [`${section}.${name}`, one]),
  );
  return Object.fromEntries([...Object.entries(settings), ...named].map(([name, one]) => [name, hash(one)]));
}

/** The names of what differs. A setting that the older edition does not give is taken to be the same. */
export function editsBetween(older: Edition, newer: Edition): string[] {
  // A kind that has no fields but a look is still the one that had none.
  const blanks = [hash(null), hash({})];
  const isBlank = (name: string): boolean =>
    name.startsWith('kinds.') && blanks.includes(older[name]) && blanks.includes(newer[name]);
  return Object.keys({ ...older, ...newer }).filter(
    (name) => older[name] !== newer[name] && !isBlank(name) && (name.includes('.') || name in older),
  );
}

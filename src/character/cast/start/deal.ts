import type * as z from 'zod/mini';
import { createRandom, type Random, randomFloat, randomInt, randomItem } from '../../../core/random.ts';
import { type Attribute, bounded, findAttribute } from '../../../rules/attributes.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkNames } from '../../../rules/lists.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Situation, Thing } from '../../../rules/thing.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import type { dealSchema } from '../../scenario/schema.ts';
import type { Runtime } from '../../tasks/character.ts';

export type Deal = (runtime: Runtime) => void;

export function compileDeals(written: z.input<typeof dealSchema>, rules: Rules, at: Cursor): Deal[] {
  return Object.entries(written).flatMap(([name, { to, where = true, between, keys }]): Deal[] => {
    const dealAt = at.at(name);
    const attribute = findAttribute(rules.attributes, name, dealAt);
    for (const [field, kind] of Object.entries({ to, keys }))
      checkNames(kind, rules.declared.kinds, 'a kind', dealAt.at(field));
    const applies = compileExpression<Situation, boolean>(
      where,
      'boolean',
      situationVocabulary(rules.declared, ['self']),
      dealAt.at('where'),
    );
    if (!attribute) return [];
    const { type, values } = attribute;
    if (between ? type !== 'number' : keys ? type !== 'text' || values : !values && type !== 'boolean')
      dealAt.report('a number needs "between", and text needs "keys". A choice or a boolean needs neither.', 'key');
    return [
      (runtime) => {
        const { world } = runtime;
        const random = createRandom(runtime.seed, `deal ${name}`);
        const things = world.ofKind(to).filter((thing) => applies(world.situationOf(thing)));
        if (keys !== undefined) return dealKeys(runtime, name, world.ofKind(keys), things, random);
        for (const thing of things) thing.attributes[name] = draw(attribute, between, random);
      },
    ];
  });
}

function draw(attribute: Attribute, between: [number, number] | undefined, random: Random): number | string | boolean {
  if (!between) return randomItem<string | boolean>(random, attribute.values ?? [false, true]);
  return bounded(attribute, between[0] + randomFloat(random) * (between[1] - between[0])) as number;
}

/**
 * Gives each lock the code of one key that can be had before it, so that the first character can open them all if the
 * level allows. A key serves twice only when no unused one is in reach.
 */
function dealKeys(
  runtime: Runtime,
  name: string,
  keys: readonly Thing[],
  locks: readonly Thing[],
  random: Random,
): void {
  const { world } = runtime;
  const codes = keys.map((_, index) => String(index + 1));
  for (const key of keys) [key.attributes[name]] = codes.splice(randomInt(random, codes.length), 1);
  const walker = world.thing(world.scenario.player ?? '') ?? [...runtime.characters.values()][0]?.self;
  const { cells } = world.space;
  const mask = walker ? world.archetypeOf(walker).travel.mask : 0;
  const cellsOf = (thing: Thing): number[] => cells.under(thing);
  const lockAt = new Map(locks.flatMap((lock) => cellsOf(lock).map((cell) => [cell, lock] as const)));
  const keysAt = new Map<number, Thing[]>();
  for (const key of keys) keysAt.set(cellsOf(key)[0], [...(keysAt.get(cellsOf(key)[0]) ?? []), key]);

  /** The keys and locks that are met from some cells, beyond those that have been `reached`. */
  const spread = (
    from: number[],
    through: Thing | null,
    reached: ReadonlySet<number>,
  ): { cells: Set<number>; keys: Thing[]; locks: Thing[] } => {
    const found = { cells: new Set(from), keys: [] as Thing[], locks: [] as Thing[] };
    for (const cell of found.cells) {
      found.keys.push(...(keysAt.get(cell) ?? []));
      for (const next of cells.neighbours(cell)) {
        if (reached.has(next) || cells.terrainOf(next) & mask) continue;
        const lock = lockAt.get(next);
        if (lock && lock !== through) found.locks.push(lock);
        else found.cells.add(next);
      }
    }
    return found;
  };

  const [reached, left, met] = [new Set<number>(), new Set(locks), new Set<Thing>()];
  const [inHand, used] = [[] as Thing[], new Set<Thing>()];
  const take = (found: ReturnType<typeof spread>): void => {
    for (const cell of found.cells) reached.add(cell);
    for (const lock of found.locks) if (left.has(lock)) met.add(lock);
    inHand.push(...found.keys);
  };
  if (walker) take(spread([cells.at(walker)], null, reached));
  while (left.size > 0) {
    const spare = inHand.filter((key) => !used.has(key));
    const next = [...(met.size > 0 ? met : left)];
    // The last spare key goes to a lock with another key behind it.
    const rewarding =
      spare.length === 1 ? next.filter((lock) => spread(cellsOf(lock), lock, reached).keys.length > 0) : [];
    const lock = randomItem(random, rewarding.length > 0 ? rewarding : next);
    const unused = keys.filter((key) => !used.has(key));
    const pool = (met.size > 0 ? [spare, inHand, unused, keys] : [unused, keys]).find((some) => some.length > 0);
    const key = pool && randomItem(random, pool);
    lock.attributes[name] = key ? key.attributes[name] : '0';
    if (key) used.add(key);
    left.delete(lock);
    if (met.delete(lock)) take(spread(cellsOf(lock), lock, reached));
  }
}

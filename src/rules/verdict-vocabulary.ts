import { BoxIndex } from '../core/box-index.ts';
import type { FunctionWord, Vocabulary } from './terms.ts';
import type { Situation, Thing } from './thing.ts';
import { type Declared, situationVocabulary, touches, TOUCHING } from './vocabulary.ts';

/** One thing, nothing, or all of a kind. */
type Some = Thing | null | readonly Thing[];

const anyTouch: FunctionWord<Situation> = {
  takes: ['thing', 'thing'],
  takesAll: true,
  gives: 'boolean',
  call(situation, a: Some, b: Some) {
    if (a === null || b === null) return false;
    if ('id' in a && 'id' in b) return touches(a, b, situation);
    const lists = [a, b].map((some) => ('id' in some ? [some] : some));
    if (situation.view.grid)
      return lists[0].some((one) => lists[1].some((other) => one !== other && touches(one, other, situation)));
    const [fewer, more] = lists[0].length <= lists[1].length ? lists : lists.reverse();
    const index = new BoxIndex(fewer);
    return more.some((thing) => index.near(thing, TOUCHING).length > 0);
  },
};

/**
 * What `won`, `lost` and `expect` can say. They have no `self`, so a kind's name is the first of that kind; but in
 * `touches` it is any of them, other than the thing on the other side.
 */
export function verdictVocabulary(declared: Declared): Vocabulary<Situation> {
  const shared = situationVocabulary(declared, []);
  return {
    ...shared,
    functions: new Map([...shared.functions, ['touches', anyTouch]]),
    allOf: (name) => (namesKind(declared, name) ? ({ view }) => view.ofKind(name) : undefined),
  };
}

/** A thing's own name wins over its kind's. */
export function namesKind({ kinds, things }: Declared, name: string): boolean {
  return kinds.includes(name) && !things.has(name);
}

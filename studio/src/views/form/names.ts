import { valueAt } from '../../files/edits.ts';
import type { Offer, Offers } from '../../ui/offers.ts';
import { keysOf, listOf } from '../../ui/values.ts';

const OF_ANY_THING = [
  'id',
  'kind',
  'x',
  'y',
  'home',
  'holder',
  'moving',
  'acting',
  'speed',
  'velocity',
  'facing',
  'heading',
];
const BUILT_IN = ['self', 'target', 'tool', 'it', 'time', 'world', 'true', 'false', 'null', 'and', 'or', 'not'];

function named(names: readonly string[], detail: string): Offer[] {
  return names.map((name) => ({ name, detail }));
}

/** The names that an expression could go on with. `more` are those that only the loaded scenario knows. */
export function expressionOffers(before: string, data: unknown, more: readonly Offer[] = []): Offers {
  const from = before.search(/[\p{L}\p{M}\p{N}_]*$/u);
  const lead = before.slice(0, from);
  const section = (path: string, detail: string): Offer[] => named(keysOf(valueAt(data, path.split('/'))), detail);
  const attributes = [...section('attributes', 'attribute'), ...section('items', 'item')];
  if (/^\d/.test(before.slice(from)) || /(?<![\p{L}_])\d+\.$/u.test(lead)) return { from, offers: [] };
  if (lead.split("'").length % 2 === 0) {
    const choices = ['attributes', 'world'].flatMap((top) =>
      keysOf(valueAt(data, [top])).flatMap((name) =>
        named(listOf(valueAt(data, [top, name, 'values'])).map(String), name),
      ),
    );
    return { from, offers: choices };
  }
  if (/\bworld\.$/.test(lead)) return { from, offers: section('world', 'of the world') };
  if (lead.endsWith('.')) return { from, offers: [...attributes, ...named(OF_ANY_THING, 'of any thing')] };
  const offers = [
    ...section('kinds', 'kind'),
    ...section('things', 'thing'),
    ...attributes,
    ...section('blackboard', 'on the blackboard'),
    ...section('words/conditions', 'the game’s condition'),
    ...section('words/values', 'the game’s value'),
    ...more,
    ...section('actions', 'action'),
    ...named([...BUILT_IN, ...OF_ANY_THING], ''),
  ];
  return { from, offers };
}

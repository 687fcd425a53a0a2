import type { Thing, View } from './thing.ts';

/** No real game nests containers this deep, and a ring that a host has made ends here. */
const DEEPEST = 32;

/** Whoever or whatever holds a thing, then what holds that, and so on out. */
export function holdersOf(thing: Thing, view: Pick<View, 'thing'>): Thing[] {
  const holders: Thing[] = [];
  for (let id = thing.attributes.holder; typeof id === 'string' && holders.length < DEEPEST;) {
    const holder = view.thing(id);
    if (!holder) break;
    holders.push(holder);
    id = holder.attributes.holder;
  }
  return holders;
}

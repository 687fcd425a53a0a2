/** Many short lists of whole numbers in two arrays. List `n` is `items[starts[n]]` up to `items[starts[n + 1]]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/** The array's own `flatMap` is many times slower on short lists, of which a task is made. */
export function flatMap<Item, Part>(items: Iterable<Item>, partsOf: (item: Item) => readonly Part[]): Part[] {
  const all: Part[] = [];
  for (const item of items) for (const part of partsOf(item)) all.push(part);
  return all;
}

export function emptyLists<Item>(count: number): Item[][] {
  const lists: Item[][] = [];
  while (lists.length < count) lists.push([]);
  return lists;
}

export function packLists(lists: readonly (readonly number[])[]): Lists {
  const starts = new Int32Array(lists.length + 1);
  for (let index = 0; index < lists.length; index++) starts[index + 1] = starts[index] + lists[index].length;
  const items = new Int32Array(starts[lists.length]);
  let at = 0;
  for (const list of lists) for (let index = 0; index < list.length; index++) items[at++] = list[index];
  return { starts, items };
}

/** For each of `count` items, the lists that hold it, in order. */
export function invertLists(lists: readonly (readonly number[])[], count: number): Lists {
  const starts = new Int32Array(count + 1);
  for (const list of lists) for (let at = 0; at < list.length; at++) starts[list[at]]++;
  // Each item's list is filled from its end, which leaves `starts` at its start.
  for (let item = 0; item < count; item++) starts[item + 1] += starts[item];
  const items = new Int32Array(starts[count]);
  for (let index = lists.length - 1; index >= 0; index--) {
    const list = lists[index];
    for (let at = 0; at < list.length; at++) items[--starts[list[at]]] = index;
  }
  return { starts, items };
}

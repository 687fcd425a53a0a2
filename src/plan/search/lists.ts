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
  lists.forEach((list, index) => (starts[index + 1] = starts[index] + list.length));
  return { starts, items: new Int32Array(flatMap(lists, (list) => list)) };
}

/** For each of `count` items, the lists that hold it. */
export function invertLists(lists: readonly (readonly number[])[], count: number): Lists {
  const holders = emptyLists<number>(count);
  lists.forEach((list, index) => list.forEach((item) => holders[item].push(index)));
  return packLists(holders);
}

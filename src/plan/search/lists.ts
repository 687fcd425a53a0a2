/** Many short lists of whole numbers in two arrays. List `n` is `items[starts[n]]` up to `items[starts[n + 1]]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

export function packLists(lists: readonly (readonly number[])[]): Lists {
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, index) => (starts[index + 1] = starts[index] + list.length));
  const items = new Int32Array(starts[lists.length]);
  lists.forEach((list, index) => items.set(list, starts[index]));
  return { starts, items };
}

/** For each of `count` items, the lists that hold it. */
export function invertLists(lists: readonly (readonly number[])[], count: number): Lists {
  const holders: number[][] = Array.from({ length: count }, () => []);
  lists.forEach((list, index) => list.forEach((item) => holders[item].push(index)));
  return packLists(holders);
}

import { integers } from './slab.ts';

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

export function packed(numbers: readonly number[]): Int32Array {
  const array = integers(numbers.length);
  for (let at = 0; at < numbers.length; at++) array[at] = numbers[at];
  return array;
}

/** Makes `Lists`, an item at a time. */
export class ListWriter {
  private readonly starts = [0];
  private readonly items: number[] = [];

  /** Whether the list that is being written has no items yet. */
  get isEmpty(): boolean {
    return this.items.length === this.starts[this.starts.length - 1];
  }

  add(item: number): void {
    this.items.push(item);
  }

  endList(): void {
    this.starts.push(this.items.length);
  }

  finish(): Lists {
    return { starts: packed(this.starts), items: packed(this.items) };
  }
}

/** For each of `count` items, the lists that hold it, in order. */
export function invertLists(lists: Lists, count: number): Lists {
  const starts = integers(count + 1);
  const items = integers(lists.items.length);
  for (let at = 0; at < items.length; at++) starts[lists.items[at]]++;
  // Each item's list is filled from its end, which leaves `starts` at its start.
  for (let item = 0; item < count; item++) starts[item + 1] += starts[item];
  for (let list = lists.starts.length - 2; list >= 0; list--)
    for (let at = lists.starts[list]; at < lists.starts[list + 1]; at++) items[--starts[lists.items[at]]] = list;
  return { starts, items };
}

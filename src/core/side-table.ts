/** Lets a subclass put its private fields on an object that exists already. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class
class Borrowed {
  constructor(key: object) {
    return key;
  }
}

export interface SideTable<Key extends object, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): void;
}

/**
 * A `WeakMap` for keys that are short-lived. An engine keeps a `WeakMap`'s values through its quick collections, which
 * makes those slow enough to drop a frame. Here a value is a private field of its key, and goes when that does.
 */
export function sideTable<Key extends object, Value>(): SideTable<Key, Value> {
  return class Entry extends Borrowed {
    #value: Value | undefined;

    static get(key: Key): Value | undefined {
      return #value in key ? key.#value : undefined;
    }

    static set(key: Key, value: Value): void {
      (#value in key ? key : new Entry(key)).#value = value;
    }
  };
}

import { floats, integers } from './slab.ts';

const FIRST_ROOM = 32;

function doubled<Items extends Int32Array | Float64Array>(items: Items, make: (length: number) => Items): Items {
  const larger = make(2 * items.length);
  larger.set(items);
  return larger;
}

/** The states that a search has met, numbered in order, with what it knows of each. */
export class States {
  count = 0;
  /** The least cost found to it; a bound on the cost from it; and its cost when it was last expanded. */
  costs = floats(FIRST_ROOM);
  bounds = floats(FIRST_ROOM);
  expandedAt = floats(FIRST_ROOM);
  parents = integers(FIRST_ROOM);
  /** The operator that led to it, plus the number of operators for each time that it was repeated. */
  operators = integers(FIRST_ROOM);
  private words = integers(FIRST_ROOM);
  /** Open addressing. A slot holds a state's number plus one. */
  private slots = integers(2 * FIRST_ROOM);
  private width = 1;

  get bytes(): number {
    return 40 * this.costs.length + this.words.byteLength;
  }

  /** Makes it ready for states of so many words. */
  clear(width: number): void {
    if (this.words.length < this.costs.length * width) this.words = integers(this.costs.length * width);
    this.width = width;
    this.count = 0;
    this.slots.fill(0);
  }

  /** A state's number. A new one has an infinite cost. */
  numberOf(state: Int32Array): number {
    if (this.count === this.costs.length) this.grow();
    const { words, slots, width } = this;
    let slot = this.firstSlot(state, 0);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const start = (slots[slot] - 1) * width;
      let word = 0;
      while (word < width && words[start + word] === state[word]) word++;
      if (word === width) return slots[slot] - 1;
    }
    const number = this.count++;
    slots[slot] = number + 1;
    for (let word = 0; word < width; word++) words[number * width + word] = state[word];
    this.costs[number] = this.expandedAt[number] = Infinity;
    this.bounds[number] = 0;
    return number;
  }

  read(number: number, state: Int32Array): void {
    for (let word = 0; word < this.width; word++) state[word] = this.words[number * this.width + word];
  }

  private firstSlot(words: Int32Array, start: number): number {
    let mixed = 0;
    for (let word = 0; word < this.width; word++) {
      mixed = Math.imul(mixed ^ words[start + word], 0x9e3779b1);
      mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca77);
    }
    return (mixed ^ (mixed >>> 15)) & (this.slots.length - 1);
  }

  private grow(): void {
    this.costs = doubled(this.costs, floats);
    this.bounds = doubled(this.bounds, floats);
    this.expandedAt = doubled(this.expandedAt, floats);
    this.parents = doubled(this.parents, integers);
    this.operators = doubled(this.operators, integers);
    this.words = doubled(this.words.subarray(0, this.count * this.width), integers);
    const slots = (this.slots = integers(2 * this.slots.length));
    for (let number = 0; number < this.count; number++) {
      let slot = this.firstSlot(this.words, number * this.width);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = number + 1;
    }
  }
}

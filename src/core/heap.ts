/**
 * A min-heap of whole numbers, in typed arrays that grow as needed. Items leave by lowest `priority`, then lowest
 * `tie`; an item pushed twice leaves twice.
 */
export class Heap {
  size = 0;
  private items: Int32Array = new Int32Array(64);
  private priorities: Float64Array = new Float64Array(64);
  private ties: Float64Array = new Float64Array(64);

  /** The priority of the item that `pop` would give. The heap must not be empty. */
  get lowest(): number {
    return this.priorities[0];
  }

  /** The item that `pop` would give. */
  get first(): number {
    return this.items[0];
  }

  clear(): void {
    this.size = 0;
  }

  push(item: number, priority: number, tie: number = item): void {
    if (this.size === this.items.length) this.grow();
    const { items, priorities, ties } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (priorities[parent] < priority || (priorities[parent] === priority && ties[parent] <= tie)) break;
      items[at] = items[parent];
      priorities[at] = priorities[parent];
      ties[at] = ties[parent];
      at = parent;
    }
    items[at] = item;
    priorities[at] = priority;
    ties[at] = tie;
  }

  /** The heap must not be empty. */
  pop(): number {
    const { items, priorities, ties } = this;
    const top = items[0];
    const size = --this.size;
    const priority = priorities[size];
    const tie = ties[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      const right = child + 1;
      if (
        right < size &&
        (priorities[right] < priorities[child] ||
          (priorities[right] === priorities[child] && ties[right] < ties[child]))
      ) {
        child = right;
      }
      if (priority < priorities[child] || (priority === priorities[child] && tie <= ties[child])) break;
      items[at] = items[child];
      priorities[at] = priorities[child];
      ties[at] = ties[child];
      at = child;
    }
    items[at] = items[size];
    priorities[at] = priority;
    ties[at] = tie;
    return top;
  }

  private grow(): void {
    const { items, priorities, ties, size } = this;
    (this.items = new Int32Array(size * 2)).set(items);
    (this.priorities = new Float64Array(size * 2)).set(priorities);
    (this.ties = new Float64Array(size * 2)).set(ties);
  }
}

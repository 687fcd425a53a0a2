/** A min-heap of a relaxation's nodes by cost. Estimates spend much of their time here, so it breaks no ties. */
export class NodeQueue {
  size = 0;
  private readonly nodes = [0];
  private readonly costs = [Infinity];

  /** The cost of the node that `pop` would give. */
  get lowest(): number {
    return this.costs[0];
  }

  clear(): void {
    this.size = 0;
  }

  push(node: number, cost: number): void {
    const { nodes, costs } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && costs[parent] > cost; at = parent, parent = (at - 1) >> 1) {
      nodes[at] = nodes[parent];
      costs[at] = costs[parent];
    }
    nodes[at] = node;
    costs[at] = cost;
  }

  pop(): number {
    const { nodes, costs } = this;
    const top = nodes[0];
    const size = --this.size;
    const cost = costs[size];
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      // Past the end stands the node that is being placed: if that is the lesser, it stops here anyway.
      child += +(costs[child + 1] < costs[child]);
      if (cost <= costs[child]) break;
      nodes[at] = nodes[child];
      costs[at] = costs[child];
    }
    nodes[at] = nodes[size];
    costs[at] = cost;
    return top;
  }
}

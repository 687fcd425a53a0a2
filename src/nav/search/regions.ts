/** A way from one region into another, which a query may refuse by its `tag`. */
export interface Crossing<Tag> {
  region: number;
  tag: Tag;
}

/** Parts of a map inside which every node reaches every other, so that "no way" needs no search. */
export class Regions<Tag = undefined> {
  /** Each node's region, from 1; 0 where the body cannot stand. */
  readonly labels: Int32Array;
  count = 0;
  /** False once something has closed: a region may then have split. */
  exact = true;
  private readonly crossings = new Map<number, Crossing<Tag>[]>();

  constructor(nodeCount: number) {
    this.labels = new Int32Array(nodeCount);
  }

  /** Notes a step between two labelled nodes. */
  link(from: number, to: number, tag: Tag): void {
    const { labels, crossings } = this;
    const region = labels[to];
    if (labels[from] === region || region === 0) return;
    const known = crossings.get(labels[from]);
    if (known === undefined) crossings.set(labels[from], [{ region, tag }]);
    else known.push({ region, tag });
  }

  reachFrom(start: number, allows?: (tag: Tag) => boolean): (node: number) => boolean {
    const { labels, crossings } = this;
    const home = labels[start];
    let reached: Set<number> | undefined;
    return (node) => {
      if (labels[node] === home) return true;
      if (reached === undefined) {
        reached = new Set([home]);
        for (const region of reached) {
          for (const next of crossings.get(region) ?? []) if (allows?.(next.tag) !== false) reached.add(next.region);
        }
      }
      return reached.has(labels[node]);
    };
  }
}

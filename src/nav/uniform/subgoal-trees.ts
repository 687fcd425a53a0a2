import { Heap } from '../../core/heap.ts';
import { FAR, type Subgoals } from './subgoals.ts';

/**
 * Grows trees of shortest paths over the links between subgoals, and makes hub labels of them. A tree leaves out each
 * subgoal that the labels so far already join to its root by a shortest path, so trees shrink as hubs are added.
 */
export class SubgoalTrees {
  /** By subgoal, three numbers for each of its hubs: the hub's rank, the distance, and the next subgoal towards it. */
  readonly labels: number[][];
  /** By subgoal of the latest tree. The root is its own parent. */
  readonly distances: Int32Array;
  readonly parents: Int32Array;
  /** Links and label entries read so far. */
  work = 0;
  /** The greatest distance in any tree so far. Those beyond `FAR` are held as `FAR`. */
  longest = 0;
  /** By subgoal, two numbers for each link: where it goes, and its cost. */
  private readonly links: number[][];
  /** By rank: the distance from the root to that hub, while a tree grows. */
  private readonly rootToHub: Int32Array;
  private readonly grownIn: Int32Array;
  private readonly open = new Heap();
  private trees = 0;

  constructor(subgoals: Subgoals) {
    const { xs, ys } = subgoals;
    this.links = Array.from(xs, (x, subgoal) => {
      const y = ys[subgoal];
      const links: number[] = [];
      for (const other of subgoals.linksOf(x, y)) {
        // A slanting link must count for the subgoals at both of its ends.
        const slant = (xs[other] - x) * (ys[other] - y);
        if (slant === 0 || subgoals.counts(subgoal, slant > 0 ? 0 : 1)) links.push(other, subgoals.costTo(other, x, y));
      }
      return links;
    });
    this.labels = Array.from(xs, () => []);
    this.distances = new Int32Array(xs.length);
    this.parents = new Int32Array(xs.length);
    this.grownIn = new Int32Array(xs.length);
    this.rootToHub = new Int32Array(xs.length).fill(FAR);
  }

  /** The subgoals of the tree from a root, nearest first and then by number. */
  grow(root: number): number[] {
    const { labels, distances, parents, rootToHub, grownIn, open } = this;
    const stamp = ++this.trees;
    const tree: number[] = [];
    const rootLabel = labels[root];
    for (let at = 0; at < rootLabel.length; at += 3) rootToHub[rootLabel[at]] = rootLabel[at + 1];
    grownIn[root] = stamp;
    distances[root] = 0;
    parents[root] = root;
    open.push(root, 0);
    while (open.size > 0) {
      const { lowest } = open;
      const subgoal = open.pop();
      const distance = distances[subgoal];
      if (lowest > distance) continue;
      const label = labels[subgoal];
      // The latest hubs are the nearest, and the likeliest to be on the way.
      let at = label.length - 3;
      while (at >= 0 && rootToHub[label[at]] + label[at + 1] > distance) at -= 3;
      this.work += (label.length - at) / 3;
      if (at >= 0) continue;
      tree.push(subgoal);
      this.longest = Math.max(this.longest, distance);
      const links = this.links[subgoal];
      this.work += links.length;
      for (let link = 0; link < links.length; link += 2) {
        const next = links[link];
        const further = distance + links[link + 1];
        if (grownIn[next] === stamp && distances[next] <= further) continue;
        grownIn[next] = stamp;
        distances[next] = Math.min(further, FAR);
        parents[next] = subgoal;
        open.push(next, distances[next]);
      }
    }
    for (let at = 0; at < rootLabel.length; at += 3) rootToHub[rootLabel[at]] = FAR;
    return tree;
  }

  /** Makes a subgoal the hub of the next rank, and gives the number of labels that gained it. */
  addHub(hub: number, rank: number): number {
    const tree = this.grow(hub);
    for (const subgoal of tree) this.labels[subgoal].push(rank, this.distances[subgoal], this.parents[subgoal]);
    return tree.length;
  }
}

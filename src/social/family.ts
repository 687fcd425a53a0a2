export type Descent = 'birth' | 'adoption';

export interface SavedFamily {
  /** In the order in which they were added, which is the order of birth among siblings. */
  parents: [child: string, parent: string, by: Descent][];
  spouses: [string, string][];
}

const NOBODY: readonly string[] = [];

function link(lists: Map<string, string[]>, from: string, to: string): void {
  lists.set(from, [...(lists.get(from) ?? []), to]);
}

/** Parents and spouses. Everything else about kin is worked out from them. */
export class Family {
  private readonly parents = new Map<string, string[]>();
  private readonly children = new Map<string, string[]>();
  private readonly spouses = new Map<string, string[]>();
  private readonly births = new Map<string, string[]>();
  private readonly record: SavedFamily = { parents: [], spouses: [] };

  constructor(saved?: SavedFamily) {
    for (const tie of saved?.parents ?? []) this.addParent(...tie);
    for (const couple of saved?.spouses ?? []) this.marry(...couple);
  }

  /** Throws a `RangeError` with the names involved, if that cannot be. */
  addParent(child: string, parent: string, by: Descent = 'birth'): void {
    const line = this.lineUp(parent, child);
    if (line) throw new RangeError(`${child} would be their own ancestor: ${[child, ...line].join(', child of ')}.`);
    if (this.parentsOf(child).includes(parent)) throw new RangeError(`${parent} is a parent of ${child} already.`);
    const born = this.births.get(child) ?? NOBODY;
    if (by === 'birth' && born.length === 2)
      throw new RangeError(`${child} cannot have three parents by birth: ${born.join(', ')} and ${parent}.`);
    link(this.parents, child, parent);
    link(this.children, parent, child);
    if (by === 'birth') link(this.births, child, parent);
    this.record.parents.push([child, parent, by]);
  }

  marry(a: string, b: string): void {
    if (a === b) throw new RangeError(`${a} cannot be their own spouse.`);
    if (this.spousesOf(a).includes(b)) return;
    link(this.spouses, a, b);
    link(this.spouses, b, a);
    this.record.spouses.push([a, b]);
  }

  parentsOf(id: string): readonly string[] {
    return this.parents.get(id) ?? NOBODY;
  }

  childrenOf(id: string): readonly string[] {
    return this.children.get(id) ?? NOBODY;
  }

  spousesOf(id: string): readonly string[] {
    return this.spouses.get(id) ?? NOBODY;
  }

  /** Each ancestor, with the fewest generations to them. One is one's own at 0. */
  ancestorsOf(id: string): Map<string, number> {
    const depths = new Map([[id, 0]]);
    for (const [one, depth] of depths) {
      for (const parent of this.parentsOf(one)) if (!depths.has(parent)) depths.set(parent, depth + 1);
    }
    return depths;
  }

  /** The line of succession: each child and that child's line, eldest first; then the same from each ancestor up. */
  heirsOf(id: string): string[] {
    const ancestors = this.ancestorsOf(id);
    const heirs = new Set<string>();
    for (const head of ancestors.keys()) {
      for (const waiting = [...this.childrenOf(head)].reverse(); waiting.length > 0;) {
        const next = waiting.pop() as string;
        if (ancestors.has(next) || heirs.has(next)) continue;
        heirs.add(next);
        waiting.push(...[...this.childrenOf(next)].reverse());
      }
    }
    return [...heirs];
  }

  save(): SavedFamily {
    return this.record;
  }

  /** The line from someone up to an ancestor, if that is one. */
  private lineUp(from: string, ancestor: string): string[] | undefined {
    const depths = from === ancestor || this.children.has(ancestor) ? this.ancestorsOf(from) : undefined;
    if (!depths?.has(ancestor)) return undefined;
    const line = [ancestor];
    for (let depth = depths.get(ancestor) as number; depth > 0; depth--)
      line.unshift(this.childrenOf(line[0]).find((child) => depths.get(child) === depth - 1) as string);
    return line;
  }
}

/** Units in a tick, unless the scenario says otherwise. A unit is about the work of searching one cell. */
export const USUAL_BUDGET = 7000;
/** The share of a tick's work that is kept back for each who has waited longer than the one who asks. */
const SHARE = 1 / 8;

/** The work that searches and plans share in a tick. Whoever is refused asks again, and is served in order of asking. */
export class WorkBudget {
  left = 0;
  private readonly perTick: number;
  /** The place in the queue of each who was refused on the last tick. */
  private ranks = new Map<string, number>();
  private refused = new Map<string, number>();
  private served = new Set<string>();

  constructor(perTick: number) {
    this.perTick = perTick;
  }

  /** Who is waiting, first first. */
  get queue(): string[] {
    return [...this.ranks.keys()];
  }

  set queue(ids: readonly string[]) {
    if (ids.length + this.ranks.size > 0) this.ranks = new Map(ids.map((id, rank) => [id, rank]));
  }

  beginTick(): void {
    this.left = this.perTick;
  }

  endTick(): void {
    const { refused } = this;
    if (refused.size + this.ranks.size === 0) return;
    this.queue = [...refused].sort((a, b) => a[1] - b[1]).map(([id]) => id);
    this.refused = new Map();
    this.served = new Set();
  }

  /** Whether a character may begin a job now. The first in the queue always may, so that none waits for ever. */
  allows(id: string): boolean {
    const { ranks, served } = this;
    const rank = ranks.get(id) ?? ranks.size;
    const isFirst = rank === 0 && ranks.size > 0 && !served.has(id);
    const isAllowed = isFirst || this.left > Math.max(0, rank - served.size) * SHARE * this.perTick;
    if (!isAllowed) this.refused.set(id, served.has(id) ? ranks.size : rank);
    else if (rank < ranks.size) served.add(id);
    return isAllowed;
  }

  spend(work: number): void {
    this.left -= work;
  }

  /** The most that one job may do now. */
  get slice(): number {
    return Math.ceil(Math.max(this.left, SHARE * this.perTick));
  }
}

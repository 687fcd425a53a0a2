/** Spreads those who act once in so many ticks over those ticks. Each has a turn: the remainder that its ticks leave. */
export class Schedule {
  /** For each rate, how many have each of its turns. */
  private readonly crowding = new Map<number, number[]>();

  /** Takes a turn, by default the least crowded. */
  join(every: number, turn?: number): number {
    const counts = this.crowding.get(every) ?? new Array<number>(every).fill(0);
    this.crowding.set(every, counts);
    const taken = turn ?? counts.indexOf(Math.min(...counts));
    counts[taken]++;
    return taken;
  }

  leave(every: number, turn: number): void {
    (this.crowding.get(every) as number[])[turn]--;
  }

  clear(): void {
    this.crowding.clear();
  }
}

/** The lengths of the runs of cells, in order, that are unseen, seen, unseen… */
export interface SavedChart {
  runs: number[];
  lookedFrom: number;
}

/** Which of some numbered cells have been seen, and from which one they were last looked at. */
export class SeenCells {
  protected readonly seen: Uint8Array;
  protected lookedFrom: number;

  constructor(count: number, saved?: SavedChart) {
    this.seen = new Uint8Array(count);
    this.lookedFrom = saved?.lookedFrom ?? -1;
    let start = 0;
    saved?.runs.forEach((length, run) => this.seen.fill(run % 2, start, (start += length)));
  }

  /** For when the view may have changed, as by a door that it has opened. */
  lookAgain(): void {
    this.lookedFrom = -1;
  }

  save(): SavedChart {
    const runs = [0];
    for (const value of this.seen) {
      if (value !== (runs.length - 1) % 2) runs.push(0);
      runs[runs.length - 1]++;
    }
    return { runs, lookedFrom: this.lookedFrom };
  }
}

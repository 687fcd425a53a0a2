/** Does some work, and gives its result with the milliseconds that it took. */
export function timed<T>(work: () => T): [T, number] {
  const start = performance.now();
  const result = work();
  return [result, performance.now() - start];
}

/** Gives the milliseconds since it was started: by the clock, or by the processor when other programs had a share. */
export function stopwatch(): () => number {
  const used = process.cpuUsage();
  const start = performance.now();
  return () => {
    const elapsed = performance.now() - start;
    const { user, system } = process.cpuUsage(used);
    return Math.min(elapsed, (user + system) / 1000);
  };
}

/** Like `timed`, but it leaves out the time that went to other programs. */
export function timedAlone<T>(work: () => T): [T, number] {
  const spent = stopwatch();
  const result = work();
  return [result, spent()];
}

/**
 * Microseconds for one pass of each entrant. They take turns, round after round, and each keeps its best round, so
 * that warming up and other load on the machine count against none of them. A quick entrant repeats its pass until
 * its turn has lasted `turnMs`.
 */
export function race<Name extends string>(
  entrants: Record<Name, () => unknown>,
  { rounds = 5, turnMs = 40 } = {},
): Record<Name, number> {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(entrants) as Name[]) {
      const spent = stopwatch();
      let passes = 0;
      let elapsed = 0;
      while (elapsed < turnMs) {
        const until = performance.now() + turnMs - elapsed;
        do {
          entrants[name]();
          passes++;
        } while (performance.now() < until);
        elapsed = spent();
      }
      best[name] = Math.min(best[name] ?? Infinity, (elapsed * 1000) / passes);
    }
  }
  return best;
}

/** A race in which each entrant answers the same queries. Gives the mean microseconds to a query. */
export function raceQueries<Name extends string, Query>(
  queries: Query[],
  entrants: Record<Name, (query: Query) => unknown>,
  options?: Parameters<typeof race>[1],
): Record<Name, number> {
  const names = Object.keys(entrants) as Name[];
  // Answers are kept for a moment, so that the compiler cannot drop the work of making them.
  const kept: unknown[] = [];
  const passes = names.map((name) => {
    const answer = entrants[name];
    return [name, () => queries.forEach((query) => (kept[0] = answer(query)))];
  });
  const times = race<Name>(Object.fromEntries(passes), options);
  for (const name of names) times[name] /= queries.length;
  return times;
}

/** Stops the run on a wrong answer: a time for one means nothing. */
export function checkLength(who: string, query: unknown, length: number, expected: number, within: number): void {
  if (length === expected || Math.abs(length - expected) <= within) return;
  throw new Error(`${who} gave ${length}, not ${expected}, for ${JSON.stringify(query)}`);
}

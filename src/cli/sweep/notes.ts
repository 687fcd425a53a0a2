import type { Run, SweepPlan } from './plan.ts';

export function sayPart({ runs, part }: { runs: unknown[]; part?: { of: number } }): string[] {
  if (!part) return [];
  return [`This is only a part of the sweep: ${runs.length} of its ${part.of} runs. "gumption merge" joins the parts.`];
}

/** A note for each varied path whose values all gave the same runs, to the bit. */
export function notesOnIdlePaths(
  runs: readonly (Pick<Run, 'seed' | 'hash'> & Partial<Pick<Run, 'values'>>)[],
  { grid }: SweepPlan,
): string[] {
  return Object.keys(grid[0]).flatMap((path) => {
    const hashes = new Map<string, string>();
    let compared = 0;
    for (const { seed, values, hash } of runs) {
      const key = JSON.stringify([seed, { ...values, [path]: null }]);
      if (hashes.has(key)) compared++;
      if ((hashes.get(key) ?? hash) !== hash) return [];
      hashes.set(key, hash);
    }
    return compared > 0
      ? `${path} made no difference: each seed ended the same with every value. Nothing used it, or something overrides it.`
      : [];
  });
}

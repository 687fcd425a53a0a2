import type { Moment } from './links.ts';
import type { Run } from './plan.ts';

/** So many of each trouble's runs are kept, the lowest seeds first. */
export const MOST_LISTED = 200;

/** One thing that went wrong with one combination of values. */
export interface Trouble {
  sort: string;
  about: string;
  /** What was said of its first case. */
  detail?: string;
  runs: number;
  /** Its first moment in each of those runs, up to `MOST_LISTED`. */
  moments: Moment[];
}

/** Gathers the troubles of some runs. Their order makes no difference. */
export class Troubles {
  private readonly troubles = new Map<string, Trouble>();

  add({ seed, unmet, troubles, warnings = [] }: Pick<Run, 'seed' | 'unmet' | 'troubles' | 'warnings'>): void {
    const cases = [
      ...unmet.map(({ expected, tick }) => ({
        sort: 'unmet',
        about: expected,
        tick,
        id: undefined,
        detail: undefined,
      })),
      ...troubles.map(({ kind, why, ...rest }) => ({
        ...rest,
        ...(rest.sort === 'stuck' ? { about: kind, detail: why } : { about: `${kind}, ${why}`, detail: undefined }),
      })),
      ...warnings.map(({ sort, kind, message, tick, id }) => ({ sort, about: kind, detail: message, tick, id })),
    ];
    const firsts = new Map(cases.reverse().map((one) => [`${one.sort} ${one.about}`, one]));
    for (const [key, { sort, about, detail, tick, id }] of firsts) {
      const trouble = this.troubles.get(key) ?? { sort, about, detail, runs: 0, moments: [] };
      this.troubles.set(key, trouble);
      const index = trouble.moments.filter((one) => one.seed < seed).length;
      trouble.moments.splice(index, 0, { seed, tick, id });
      trouble.moments.splice(MOST_LISTED);
      trouble.runs++;
      if (index === 0) trouble.detail = detail;
    }
  }

  list(): Trouble[] {
    return [...this.troubles].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, trouble]) => trouble);
  }
}

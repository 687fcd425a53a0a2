import type { MovementWarning } from '../../sim/movement/judge.ts';
import { notesOnIdlePaths } from './notes.ts';
import type { Run, SweepPlan, Values } from './plan.ts';
import { type Trouble, Troubles } from './troubles.ts';

export interface Group {
  values: Values;
  runs: number;
  won: number;
  lost: number;
  unfinished: number;
  /** The findings and warnings of these values alone. */
  troubles: Trouble[];
  winRate: number;
  /** Wilson's, at 95%. */
  interval: [number, number];
  /** For each kind, the ticks in each state. */
  time: Record<string, Record<string, number>>;
}

/** Something that went wrong in some runs, with the first of them. */
export interface Finding extends Pick<Run, 'values' | 'seed'> {
  sort: 'unmet' | 'stuck' | 'dithered';
  about: string;
  runs: number;
  tick: number;
  id?: string;
  why?: string;
}

/** One sort of warning about one kind: how many runs had it, and the first of them. */
export type Warning = MovementWarning & Pick<Run, 'values' | 'seed'> & { runs: number };

export interface Summary {
  scenario: string;
  /** There when some of the sweep's runs are missing, with how many it has in all. */
  part?: { of: number };
  /** False when the scenario has no `won`, so that the win rates mean nothing. */
  canBeWon?: boolean;
  /** On values that had no effect. */
  notes: string[];
  runs: (Pick<Run, 'seed' | 'outcome' | 'hash' | 'ticks'> & {
    values?: Values;
    unmet: number;
    stuck: number;
    dithered: number;
    /** Left out for a run whose movement was not judged. */
    warnings?: number;
  })[];
  groups: Group[];
  findings: Finding[];
  warnings: Warning[];
  neverTaken: Run['neverTaken'];
}

const Z = 1.96;

export function wilson(wins: number, runs: number): [number, number] {
  const centre = (wins + (Z * Z) / 2) / (runs + Z * Z);
  const spread = (Z * Math.sqrt((wins * (runs - wins)) / runs + (Z * Z) / 4)) / (runs + Z * Z);
  return [Math.max(0, centre - spread), Math.min(1, centre + spread)];
}

function sorted<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

function addTo<Key>(tables: Map<string, Map<Key, number>>, name: string, counts: Iterable<[Key, number]>): void {
  const table = tables.get(name) ?? new Map<Key, number>();
  for (const [key, count] of counts) table.set(key, (table.get(key) ?? 0) + count);
  tables.set(name, table);
}

/** For each key, the first case in the earliest run that has one, and how many runs do. */
type Firsts<Case> = Map<string, { first: Case; index: number; runs: number }>;

function noteFirsts<Case>(firsts: Firsts<Case>, index: number, cases: Case[], keyOf: (one: Case) => string): void {
  for (const [key, first] of new Map(cases.reverse().map((one) => [keyOf(one), one]))) {
    const known = firsts.get(key);
    firsts.set(key, { ...(known && known.index < index ? known : { first, index }), runs: (known?.runs ?? 0) + 1 });
  }
}

/** Adds runs up as they come. Their order makes no difference, and one that comes twice counts once. */
export class Tally {
  /** For each kind. */
  readonly heat = new Map<string, Map<number, number>>();
  private readonly runs = new Map<number, Summary['runs'][0]>();
  private readonly times = new Map<string, Map<string, Map<string, number>>>();
  private readonly findings: Firsts<Omit<Finding, 'runs'>> = new Map();
  private readonly warnings: Firsts<Omit<Warning, 'runs'>> = new Map();
  /** By the values, as JSON. */
  private readonly troubles = new Map<string, Troubles>();
  /** For each brain, what no run has taken. */
  private readonly untaken = new Map<string, Run['neverTaken']>();

  get size(): number {
    return this.runs.size;
  }

  has(index: number): boolean {
    return this.runs.has(index);
  }

  add({ index, values, seed, outcome, hash, ticks, unmet, troubles, warnings, time, heat, neverTaken }: Run): void {
    if (this.runs.has(index)) return;
    const count = (sort: string): number => troubles.filter((one) => one.sort === sort).length;
    const isVaried = Object.keys(values).length > 0;
    this.runs.set(index, {
      seed,
      outcome,
      hash,
      ticks,
      ...(isVaried && { values }),
      unmet: unmet.length,
      stuck: count('stuck'),
      dithered: count('dithered'),
      warnings: warnings?.length,
    });
    const own = this.troubles.get(JSON.stringify(values)) ?? new Troubles();
    this.troubles.set(JSON.stringify(values), own);
    own.add({ seed, unmet, troubles, warnings });
    const times = this.times.get(JSON.stringify(values)) ?? new Map();
    this.times.set(JSON.stringify(values), times);
    for (const [kind, squares] of Object.entries(heat)) addTo(this.heat, kind, squares);
    for (const [kind, states] of Object.entries(time)) {
      addTo(times, kind, Object.entries(states));
      this.narrow(
        kind,
        neverTaken.filter(({ brain }) => brain === kind),
      );
    }
    const found = [
      ...unmet.map(({ expected, tick }) => ({ sort: 'unmet' as const, about: expected, tick })),
      ...troubles.map(({ kind, ...rest }) => ({
        ...rest,
        about: rest.sort === 'stuck' ? kind : `${kind}, ${rest.why}`,
      })),
    ];
    const inThisRun = <Case>(one: Case): Case & Pick<Run, 'values' | 'seed'> => ({ ...one, values, seed });
    noteFirsts(this.findings, index, found.map(inThisRun), ({ sort, about }) => `${sort} ${about}`);
    noteFirsts(this.warnings, index, (warnings ?? []).map(inThisRun), ({ sort, kind }) => `${sort} ${kind}`);
  }

  summary(plan: SweepPlan): Summary {
    const { scenario, grid, seeds, canBeWon } = plan;
    const runs = [...this.runs]
      .sort(([a, first], [b, second]) => first.seed - second.seed || a - b)
      .map(([, run]) => run);
    const groups = grid.flatMap((values): Group[] => {
      const key = JSON.stringify(values);
      const own = runs.filter((run) => JSON.stringify(run.values ?? {}) === key);
      const [won, lost] = ['won', 'lost'].map((outcome) => own.filter((run) => run.outcome === outcome).length);
      const time = Object.fromEntries(
        sorted(this.times.get(key) ?? new Map()).map(([kind, states]) => [
          kind,
          Object.fromEntries(sorted<number>(states)),
        ]),
      );
      const [count, troubles] = [own.length, this.troubles.get(key)?.list() ?? []];
      const rate = { winRate: won / count, interval: wilson(won, count) };
      return count > 0
        ? [{ values, runs: count, won, lost, unfinished: count - won - lost, ...rate, time, troubles }]
        : [];
    });
    const findings = sorted(this.findings).map(
      ([
        ,
        {
          first: { sort, about, values, seed, tick, id, why },
          runs: count,
        },
      ]) => ({
        sort,
        about,
        runs: count,
        values,
        seed,
        tick,
        id,
        why,
      }),
    );
    const warnings = sorted(this.warnings).map(([, { first, runs: count }]) => ({ ...first, runs: count }));
    const neverTaken = sorted(this.untaken).flatMap(([, some]) =>
      some.sort((a, b) => a.line - b.line || (a.path < b.path ? -1 : 1)),
    );
    const part = runs.length < grid.length * seeds ? { of: grid.length * seeds } : undefined;
    const explained = plan.notes ?? [];
    const isNews = (note: string): boolean => !explained.some((one) => one.split(' ')[0] === note.split(' ')[0]);
    const notes = [...explained, ...notesOnIdlePaths(runs, plan).filter(isNews)];
    return { scenario, part, canBeWon, notes, runs, groups, findings, warnings, neverTaken };
  }

  /** A run names only the largest branches that it missed, so what both missed lies within one of each side's. */
  private narrow(brain: string, missed: Run['neverTaken']): void {
    const before = this.untaken.get(brain) ?? missed;
    const within = (some: typeof missed, others: typeof missed): typeof missed =>
      some.filter((one) => others.some(({ path }) => `${one.path}/`.startsWith(`${path}/`)));
    this.untaken.set(brain, [
      ...new Map([...within(before, missed), ...within(missed, before)].map((one) => [one.path, one])).values(),
    ]);
  }
}

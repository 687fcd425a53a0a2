import { workerData } from 'piscina';
import { inputError } from '../../core/errors.ts';
import { playtest } from '../../sim/playtest.ts';
import type { GameBundle } from '../game/bundle.ts';
import { blameGame } from '../game/faults.ts';
import { useBundle } from '../game/load.ts';
import { openGame } from '../start.ts';
import { type Job, type Result, sayValues } from './plan.ts';

type Opened = Awaited<ReturnType<typeof openGame>>;

const bundle = workerData as GameBundle | undefined;
if (bundle) await useBundle(bundle);

/** Jobs come grouped by their values, so one scenario at a time is enough. */
let latest: { key: string; opened: Opened; bake?: Record<string, Uint8Array> } | undefined;

/** A game's module may keep state, so each run gets a fresh one, and a scenario made with it. Only the bake and a 3D level are kept. */
async function openFor({ given, options, values }: Job): Promise<Opened> {
  const key = JSON.stringify(values);
  if (latest?.key === key && !bundle) return latest.opened;
  const known = latest?.key === key ? latest.opened.scenario.level : undefined;
  const opened = await openGame(given, { ...options, set: { ...options.set, ...values } }, known?.mesh && known);
  if (latest?.key === key) opened.scenario.useBake((latest.bake ??= latest.opened.scenario.bake()));
  else latest = { key, opened };
  return opened;
}

export default async function (job: Job): Promise<Result> {
  const { given, index, values, seed, ticks } = job;
  try {
    const { scenario, rules } = await openFor(job);
    return { index, values, ...playtest(scenario, { seed, ticks, rules }) };
  } catch (error) {
    const when = `with ${[`seed ${seed}`, sayValues(values)].filter(Boolean).join(' and ')}, `;
    const { problems } = bundle ? blameGame(bundle, error, when) : inputError(given, when + (error as Error).message);
    return { problems };
  }
}

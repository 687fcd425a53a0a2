import type { Scenario } from '../../character/cast/scenario.ts';
import { playtest } from '../../sim/playtest.ts';
import { openScenario } from '../start.ts';
import type { Job, Run } from './plan.ts';

/** Jobs come grouped by their values, so one scenario at a time is enough. */
let latest: { key: string; scenario: Promise<Scenario> } | undefined;

export default async function ({ given, options, index, values, seed, ticks }: Job): Promise<Run> {
  const key = JSON.stringify(values);
  if (latest?.key !== key)
    latest = { key, scenario: openScenario(given, { ...options, set: { ...options.set, ...values } }) };
  try {
    return { index, values, ...playtest(await latest.scenario, { seed, ticks }) };
  } catch (cause) {
    throw new Error(`with seed ${seed}, ${(cause as Error).message}`, { cause });
  }
}

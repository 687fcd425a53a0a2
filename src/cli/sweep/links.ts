import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { findScenario } from '../bundled.ts';
import { meshFlags } from '../mesh-flags.ts';
import { terrainRules } from '../options.ts';
import type { ScenarioOptions } from '../start.ts';
import { usualPort } from '../studio/port.ts';
import type { SweepPlan, Values } from './plan.ts';

/** A moment of one run. */
export interface Moment {
  seed: number;
  tick: number;
  id?: string;
}

/** A path as the studio of the working folder knows it. Undefined when it lies outside. */
function pathHere(path: string): string | undefined {
  const parts = relative('.', resolve(path)).split(sep);
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? undefined : parts.join('/');
}

/** How the studio can play a sweep's runs again. Undefined when it would play other runs. */
export function openingOf(given: string, options: ScenarioOptions): SweepPlan['opening'] {
  const { file, name } = findScenario(given);
  const { set, game, language, level } = options;
  const [isBundled, terrain] = [name !== undefined, terrainRules(options)];
  const levelHere = level === undefined ? undefined : pathHere(level);
  const isOutOfReach = isBundled
    ? game !== undefined || level !== undefined
    : level !== undefined && !(levelHere && pathHere(file));
  if (isOutOfReach || Object.keys(meshFlags(options)).some((flag) => flag !== 'bake')) return undefined;
  const inside = isBundled ? name : pathHere(file);
  return {
    scenario: inside ?? (resolve(file).split(sep).at(-1) as string),
    from: isBundled ? 'bundled' : 'folder',
    ...(inside === undefined && { folder: relative('.', resolve(file, '..')) }),
    game,
    set: { ...set, language, '--level': levelHere, '--terrain': terrain },
  };
}

/** Where `gumption studio` is to be found once it has been started for a sweep's scenario. */
export function usualStudio({ opening }: SweepPlan): string {
  const folder = resolve(opening?.folder ?? '.');
  try {
    return `http://127.0.0.1:${usualPort(realpathSync(folder))}/`;
  } catch {
    // Parts may be merged where the scenario is not.
    return `http://127.0.0.1:${usualPort(folder)}/`;
  }
}

/** The address of a moment in the studio. */
export function linkTo(
  studio: string,
  { opening }: SweepPlan,
  values: Values,
  { seed, tick, id }: Moment,
): string | undefined {
  if (!opening) return undefined;
  const { scenario, from, set } = opening;
  const address = new URLSearchParams({
    scenario,
    from,
    seed: String(seed),
    tick: String(tick),
    ...(id && { who: id }),
  });
  for (const [path, value] of Object.entries({ ...set, ...values }))
    if (value !== undefined) address.append('set', `${path}=${JSON.stringify(value)}`);
  return `${studio}#${address}`;
}

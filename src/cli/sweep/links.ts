import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { BUNDLED_FOLDER, findScenario } from '../bundled.ts';
import { meshFlags } from '../mesh-flags.ts';
import { terrainRules } from '../options.ts';
import type { ScenarioOptions } from '../start.ts';
import { usualPort } from '../studio/port.ts';
import type { SweepPlan, Values } from './plan.ts';

/** A moment of one run. */
export interface Moment {
  seed: number;
  tick: number;
  /** The character to select. With `*`, the studio picks whoever decided the outcome. */
  id?: string;
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The working folder if it holds all these files, or else the nearest that does. Undefined when they are on two drives. */
function folderHolding(files: readonly string[]): string | undefined {
  const holdsAll = (folder: string): boolean => files.every((file) => isInside(folder, file));
  if (holdsAll('.')) return '.';
  let folder = resolve(files[0], '..');
  while (!holdsAll(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return holdsAll(folder) ? relative('.', folder) : undefined;
}

/** How the studio can play a sweep's runs again. `filesRead` are all that loading the scenario took. */
export function openingOf(given: string, options: ScenarioOptions, filesRead: string[]): SweepPlan['opening'] {
  const { file, name } = findScenario(given);
  const { set, game, language, level } = options;
  // A bake changes no run.
  const { bake, navmesh, ...mesh } = meshFlags(options);
  const folder = folderHolding(filesRead.filter((path) => path !== bake && !(name && isInside(BUNDLED_FOLDER, path))));
  if (folder === undefined) return undefined;
  const served = (path: string): string => relative(folder, path).split(sep).join('/');
  const flags = {
    '--game': game ?? false,
    '--level': level && served(level),
    '--terrain': terrainRules(options),
    '--mesh': (navmesh ?? Object.keys(mesh)[0]) && {
      ...mesh,
      navmesh: typeof navmesh === 'string' ? served(navmesh) : navmesh,
    },
  };
  return {
    scenario: name ?? served(file),
    from: name ? 'bundled' : 'folder',
    ...(folder !== '.' && { folder }),
    game,
    set: { ...set, language, ...flags },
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

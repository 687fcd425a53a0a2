import { inputError } from '../../core/errors.ts';
import { hash } from '../../core/hash.ts';
import { storeLevel } from '../../level/stored-level.ts';
import { examine, NO_LEVEL, type ScenarioOptions } from './examine-scenario.ts';
import { type Precompiled, PRECOMPILED_VERSION, type PrecompiledContent } from './load-precompiled.ts';

/**
 * Reads and checks a scenario file, what it includes and its level, for `loadPrecompiled`. Throws an `InputError` that
 * lists every fault.
 */
export async function precompileScenario(file: string, options: Omit<ScenarioOptions, 'brains'>): Promise<Precompiled> {
  const { scenario, definition, level, links, at } = await examine(file, options);
  if (!scenario || !level) throw inputError(at.position(), NO_LEVEL);
  if (Object.keys(scenario.gameWords.trees ?? {}).length > 0)
    throw inputError(file, 'a brain that is written in code cannot be precompiled. Use loadScenario for it.');
  const whole: PrecompiledContent = {
    name: scenario.name,
    definition,
    level: storeLevel(level),
    ownLevel: options.level === undefined,
    plugins: scenario.gamePlugins.map(({ name }) => name),
    links: links && [...links],
  };
  const finite = (key: string, value: unknown): unknown => {
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    throw inputError(file, `"${key}" is ${value}, which JSON cannot hold. Give it a large number instead.`);
  };
  const content: unknown = JSON.parse(JSON.stringify(whole, finite));
  return { gumptionPrecompiled: PRECOMPILED_VERSION, hash: hash(content), content };
}

import { compileScenario } from '../../character/cast/compile/compile-scenario.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import type { ShapeChecks } from '../../character/cast/compile/shape-checks.ts';
import type { TypedScenario } from '../../character/cast/typed/cast.ts';
import type { IfKnown, ScenarioNames } from '../../character/cast/typed/names.ts';
import type { TypedWords } from '../../character/cast/typed/words.ts';
import type { Plugin, PluginSchema } from '../../character/plugins/plugin.ts';
import type { GameWords } from '../../character/tasks/game-words.ts';
import { inputError } from '../../core/errors.ts';
import { checkFormat } from '../../core/format.ts';
import { hash } from '../../core/hash.ts';
import { copyData } from '../../decide/save.ts';
import { restoreLevel, type StoredLevel } from '../../level/stored-level.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { PARTS } from './parts/index.ts';

export const PRECOMPILED_VERSION = 1;

/** A checked scenario with its level, as data that JSON can hold. */
export interface Precompiled {
  gumptionPrecompiled: number;
  /** Shows whether the content is whole. */
  hash: string;
  content: unknown;
}

export interface PrecompiledContent {
  name: string;
  definition: ScenarioDefinition;
  level: StoredLevel;
  ownLevel: boolean;
  /** The names of the game's own. */
  plugins: string[];
  /** The bytes of the bake that it names, for bodies with physics. */
  links?: number[];
}

export interface PrecompiledOptions<Words = GameWords> {
  words?: Words;
  /** Those that it was precompiled with, and `threeD` for a 3D level. */
  plugins?: readonly Plugin<PluginSchema>[];
  /** Also fetches what `cast.shapes` and `cast.tryGoal` need. Without it they throw. */
  tools?: boolean;
  /** Names the data in errors. */
  file?: string;
}

const trust = (written: unknown): never => written as never;
const CHECKED_ALREADY: ShapeChecks = { machine: trust, utility: trust, declaration: (_, data) => data };

/**
 * Gives the scenario that `precompileScenario` was given, with no file parser. Throws an `InputError` for data that has
 * been changed, or if a word or plugin of the game's is missing.
 */
export function loadPrecompiled<Names extends ScenarioNames = ScenarioNames>(
  data: Precompiled,
  options?: PrecompiledOptions<IfKnown<Names, TypedWords<Names>, GameWords>>,
): Promise<IfKnown<Names, TypedScenario<Names>, Scenario>>;
export async function loadPrecompiled(
  data: Precompiled,
  { words = {}, plugins = [], tools: hasTools, file = '<precompiled>' }: PrecompiledOptions = {},
): Promise<Scenario> {
  checkFormat(data?.gumptionPrecompiled, PRECOMPILED_VERSION, 'precompiled scenario', file);
  if (hash(data.content ?? null) !== data.hash)
    throw inputError(file, 'this precompiled scenario has been changed. Edit its source, and precompile that again.');
  const { name, definition, level, ownLevel, plugins: needed, links } = copyData(data.content) as PrecompiledContent;
  const missing = needed.find((one) => !plugins.some((plugin) => plugin.name === one));
  if (missing !== undefined)
    throw inputError(file, `this scenario needs the plugin "${missing}". Give it in "plugins".`);
  // `replaceTree` may be given a tree that nothing has checked.
  const hasTrees = Object.keys(definition.trees ?? {}).length > 0;
  const checks = hasTrees ? (await import('./parts/shape-checks.ts')).SHAPE_CHECKS : CHECKED_ALREADY;
  const tools = hasTools ? await import('./parts/tools.ts') : null;
  const setting = {
    name,
    level: restoreLevel(level),
    ownLevel,
    words,
    plugins: plugins as Plugin[],
    checks,
    parts: PARTS,
    tools,
  };
  const scenario = (await compileScenario(definition, setting, new Cursor(sourceFromData(definition)))) as Scenario;
  if (links) scenario.useBake(Uint8Array.from(links), file);
  return scenario;
}

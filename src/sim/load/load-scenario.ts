import type { CodeDefinition, CodeTree } from '../../character/cast/compile/code-definition.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import { createCast } from '../../character/cast/create-cast.ts';
import { withCarriedCode } from '../../character/cast/typed/carried-code.ts';
import type { TypedScenario } from '../../character/cast/typed/cast.ts';
import type { IfKnown, KindOf, MaybeNamed, ScenarioNames } from '../../character/cast/typed/names.ts';
import type { TypedWords } from '../../character/cast/typed/words.ts';
import type { WordUse } from '../../character/tasks/word-use.ts';
import { inputError, InputError, type Problem, type SourcePosition } from '../../core/errors.ts';
import type { ReadFile } from '../../core/files.ts';
import { Cursor } from '../../rules/cursor.ts';
import { examine, NO_LEVEL, readSources, type ScenarioOptions } from './examine-scenario.ts';
import { mergeSources } from './includes.ts';
import { scenarioWarnings } from './scenario-warnings.ts';

export type { ScenarioOptions };

/** `ScenarioOptions`, with a scenario's names. */
interface TypedOptions<Names extends ScenarioNames> extends Omit<ScenarioOptions, 'words' | 'brains'> {
  words?: TypedWords<Names>;
  brains?: { [Kind in KindOf<Names>]?: CodeTree };
}

/** As methods, so that a function that takes only a `ScenarioDefinition` can still stand for one of them. */
interface Loaders {
  load<Names extends ScenarioNames = ScenarioNames>(
    source: string | MaybeNamed<CodeDefinition, Names>,
    options?: IfKnown<Names, TypedOptions<Names>, ScenarioOptions>,
  ): Promise<IfKnown<Names, TypedScenario<Names>, Scenario>>;
  check(source: string | CodeDefinition, options?: ScenarioOptions): Promise<readonly Problem[]>;
}

/**
 * Reads a scenario from a YAML or JSON file, or takes it as data. Throws an InputError that lists every fault.
 * A typed definition, or the `Names` that `gumption types` printed for the file, gives a typed scenario.
 */
export const loadScenario: Loaders['load'] = async (
  source: string | ScenarioDefinition,
  options: ScenarioOptions = {},
) => {
  const { scenario, at } = await examine(source, withCarriedCode(source, options));
  if (scenario) return scenario;
  throw inputError(at.position(), NO_LEVEL);
};

/**
 * Every fault of a scenario, or of a file of definitions that has no level. If it has none that would stop it from
 * loading, then the states that cannot be reached or left, the branches that can never run, and what the level makes
 * impossible. Nothing is run.
 */
export const checkScenario: Loaders['check'] = async (source: string | ScenarioDefinition, options?: ScenarioOptions) =>
  (await reviewScenario(source, options)).problems;

export interface Review {
  problems: readonly Problem[];
  /** What runs, but is unlikely to be what was meant. */
  warnings: readonly Problem[];
}

/** What `checkScenario` finds, and warnings too. */
export async function reviewScenario(
  source: string | ScenarioDefinition,
  options: ScenarioOptions = {},
  moreWarnings: (scenario: Scenario) => readonly Problem[] = () => [],
): Promise<Review> {
  try {
    const uses: WordUse[] = [];
    const { scenario, definition, at } = await examine(source, withCarriedCode(source, options), {
      strict: true,
      onWord: (use) => uses.push(use),
    });
    const cast = scenario && createCast({ scenario });
    const warnings = [...scenarioWarnings({ definition, uses, cast, at }), ...(scenario ? moreWarnings(scenario) : [])];
    return { problems: cast?.check() ?? [], warnings };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems, warnings: [] };
    throw error;
  }
}

/** A scenario as it is written, for an editor. */
export interface Definitions {
  /** With its includes merged in. It has not been checked. */
  data: ScenarioDefinition;
  /** Each comes after those that it includes. */
  files: string[];
  /** Where as much of a path as exists was written: its value, or its key. */
  locate(path: readonly (string | number)[], part?: 'key'): SourcePosition;
}

/** Throws an InputError only for a file that cannot be read or parsed. */
export async function readDefinitions(file: string, { read }: { read: ReadFile }): Promise<Definitions> {
  const sources = await readSources(file, read);
  const source = mergeSources(sources);
  return {
    data: source.data as ScenarioDefinition,
    files: sources.map((one) => new Cursor(one).position().file),
    locate: (path, part) => new Cursor(source, path).position(part),
  };
}

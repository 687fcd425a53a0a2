import { createCast } from '../character/cast/cast.ts';
import { compileScenario, type Scenario } from '../character/cast/scenario.ts';
import { type ScenarioDefinition, scenarioSchema } from '../character/cast/schema.ts';
import { levelOf, SCENARIO_VERSION } from '../character/scenario/schema.ts';
import type { GameWords } from '../character/tasks/game-words.ts';
import type { OnWord, WordUse } from '../character/tasks/word-use.ts';
import { inputError, InputError, type Problem, type SourcePosition } from '../core/errors.ts';
import { type ReadFile, resolvePath } from '../core/files.ts';
import { checkFormat } from '../core/format.ts';
import { type Level, requireNavigable } from '../level/level.ts';
import { loadLevel } from '../level/load.ts';
import { Cursor, isMap, type Source, sourceFromData } from '../rules/cursor.ts';
import { soundPart } from '../rules/shape.ts';
import { mergeSources, readSource, withIncludes } from './includes.ts';
import { scenarioWarnings } from './scenario-warnings.ts';

export interface ScenarioOptions {
  /** Gives a file's bytes. Not needed when the definition and the level are both given as data. */
  read?: ReadFile;
  /** A level, or its path, in place of the scenario's own. Terrain rules that do not apply to it are left out. */
  level?: string | Level;
  /** Rules that take the place of the scenario's, terrain by terrain. */
  terrain?: Record<string, string | string[]>;
  /** For a scenario that gives itself none. By default, its file's name. */
  name?: string;
  words?: GameWords;
  /** One of the scenario's languages, in place of its usual one. */
  language?: string;
  /** Values in place of the written ones, by paths such as `kinds.ogre.speed`. */
  set?: Record<string, unknown>;
}

const NO_FILES: ReadFile = () => {
  throw new Error('no "read" function was given');
};

/** Reads a scenario from a YAML or JSON file, or takes it as data. Throws an InputError that lists every fault. */
export async function loadScenario(
  source: string | ScenarioDefinition,
  options: ScenarioOptions = {},
): Promise<Scenario> {
  const { scenario, at } = await examine(source, options);
  if (scenario) return scenario;
  throw inputError(at.position(), 'the scenario names no level. Add "level: FILE", or give it one when you run it.');
}

/**
 * Every fault of a scenario, or of a file of definitions that has no level. If it has none that would stop it from
 * loading, then the states that cannot be reached or left, the branches that can never run, and what the level makes
 * impossible. Nothing is run.
 */
export async function checkScenario(
  source: string | ScenarioDefinition,
  options: ScenarioOptions = {},
): Promise<readonly Problem[]> {
  return (await reviewScenario(source, options)).problems;
}

export interface Review {
  problems: readonly Problem[];
  /** What runs, but is unlikely to be what was meant. */
  warnings: readonly Problem[];
}

/** What `checkScenario` finds, and warnings too. */
export async function reviewScenario(
  source: string | ScenarioDefinition,
  options: ScenarioOptions = {},
): Promise<Review> {
  try {
    const uses: WordUse[] = [];
    const { scenario, definition, at } = await examine(source, options, {
      strict: true,
      onWord: (use) => uses.push(use),
    });
    const cast = scenario && createCast({ scenario });
    return { problems: cast?.check() ?? [], warnings: scenarioWarnings({ definition, uses, cast, at }) };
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

async function readSources(written: string | ScenarioDefinition, read: ReadFile): Promise<Source[]> {
  const main = typeof written === 'string' ? await readSource(read, written) : sourceFromData(written);
  if (!isMap(main.data))
    throw inputError(new Cursor(main).position(), 'a scenario is a map of fields, such as "level" and "kinds".');
  const sources = await withIncludes(main, typeof written === 'string' ? written : '', read);
  sources.forEach(checkVersion);
  return sources;
}

async function examine(
  written: string | ScenarioDefinition,
  options: ScenarioOptions,
  checking: { strict?: boolean; onWord?: OnWord } = {},
): Promise<{ scenario: Scenario | null; definition: ScenarioDefinition; at: Cursor }> {
  const { read = NO_FILES, words = {} } = options;
  const file = typeof written === 'string' ? written : '';
  const source = mergeSources(await readSources(written, read));
  const at = new Cursor(source);
  const data = Object.entries(options.set ?? {}).reduce(
    (old, [path, value]) => withValue(old, path.split('.'), value),
    source.data,
  );
  const definition = soundPart(scenarioSchema, data, at) ?? {};
  definition.language = options.language ?? definition.language;

  let level: Level | null = null;
  try {
    level = await readLevel(definition, source, { ...options, read }, at.at('level'));
    if (level) requireNavigable(level);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    at.add(error.problems);
  }
  const name = options.name ?? (file.replace(/^.*[\\/]|\.[^.\\/]*$/g, '') || 'scenario');
  const scenario = at.checked(() =>
    compileScenario(definition, { name, level, ownLevel: options.level === undefined, words, ...checking }, at),
  );
  return { scenario, definition, at };
}

function withValue(data: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(data) && Number(key) in data)
    return data.map((item, index) => (index === Number(key) ? withValue(item, rest, value) : item));
  const fields = isMap(data) ? data : {};
  return { ...fields, [key]: withValue(Object.hasOwn(fields, key) ? fields[key] : undefined, rest, value) };
}

function checkVersion(source: Source): void {
  const { version } = source.data as ScenarioDefinition;
  if (typeof version === 'number')
    checkFormat(version, SCENARIO_VERSION, 'file', new Cursor(source).at('version').position());
}

async function readLevel(
  definition: ScenarioDefinition,
  source: Source,
  options: ScenarioOptions & { read: ReadFile },
  at: Cursor,
): Promise<Level | null> {
  if (typeof options.level === 'object') return options.level;
  const { file, terrain = {}, costs = {}, rooms } = levelOf(definition);
  const namedAt = options.level === undefined ? at.at('file').position() : undefined;
  const path =
    options.level ??
    (file === undefined ? undefined : resolvePath(source.locate(['level', 'file'], 0)?.file ?? '', file));
  if (path === undefined) return null;

  const ruleAt = (rule: string): SourcePosition | undefined => {
    if (rule === rooms) return at.at('rooms').position();
    if (Object.hasOwn(costs, rule)) return at.at('costs', rule).position('key');
    if (Object.hasOwn(terrain, rule)) return at.at('terrain', rule).position('key');
    const [name, rules] = Object.entries(terrain).find(([, some]) => [some].flat().includes(rule)) ?? [];
    return name === undefined
      ? undefined
      : at.at('terrain', name, ...(Array.isArray(rules) ? [rules.indexOf(rule)] : [])).position();
  };
  const { read } = options;
  // The caller's own rules are for this very level, so they are never left out.
  if (options.level !== undefined && options.terrain) await loadLevel(path, { read, terrain: options.terrain });
  const skipUnmatched = options.level !== undefined;
  return loadLevel(path, {
    read,
    namedAt,
    terrain: { ...terrain, ...options.terrain },
    costs,
    rooms,
    ruleAt,
    skipUnmatched,
  });
}

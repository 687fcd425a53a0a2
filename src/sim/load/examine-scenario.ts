import { compileScenario } from '../../character/cast/compile/compile-scenario.ts';
import { schemaWith, soundPlugins } from '../../character/cast/compile/plugin-schemas.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import { SHAPE_CHECKS } from '../../character/cast/compile/shape-checks.ts';
import * as tools from '../../character/cast/inspect/tools.ts';
import { liftCode } from '../../character/game/lift.ts';
import type { Plugin, PluginSchema } from '../../character/plugins/plugin.ts';
import { levelOf } from '../../character/scenario/level-of.ts';
import { SCENARIO_VERSION } from '../../character/scenario/limits.ts';
import type { LevelDefinition } from '../../character/scenario/schema.ts';
import { isCalled } from '../../character/scenario/spawn.ts';
import type { Actor, GameWords } from '../../character/tasks/game-words.ts';
import type { OnWord } from '../../character/tasks/word-use.ts';
import { inputError, InputError, type SourcePosition } from '../../core/errors.ts';
import { readBytes, type ReadFile, resolvePath } from '../../core/files.ts';
import { checkFormat } from '../../core/format.ts';
import { listNames, suggest } from '../../core/suggest.ts';
import type { Brain } from '../../decide/brain.ts';
import type { TreeNode } from '../../decide/tree.ts';
import type { Level } from '../../level/level.ts';
import { loadLevel } from '../../level/load.ts';
import { NEEDS_3D, PLUGIN_3D, splitMeshPath } from '../../level/mesh-files.ts';
import { Cursor, isMap, type Source, sourceFromData } from '../../rules/cursor.ts';
import { soundPart } from '../../rules/shape.ts';
import { mergeSources, readSource, withIncludes } from './includes.ts';
import { origins } from './origin.ts';
import { PARTS } from './parts/index.ts';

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
  /** The game's own plugins, from `gumption/plugin`. They act after the built-in ones. */
  plugins?: readonly Plugin<PluginSchema>[];
  /** Gives `gumption/3d` if the level turns out to be 3D, so that a game with levels of both sorts loads it only then. */
  load3d?: () => Promise<{ threeD: Plugin }>;
  /** For a 3D level: values in place of the scenario's. A `navmesh` or a `bake` is a path for `read`, or false for none. */
  mesh?: Pick<LevelDefinition, 'agent' | 'up' | 'navmesh'> & { tile?: number; bake?: string | false };
  /** Trees made with `gumption/decide`, by kind, in place of the written brains. */
  brains?: Record<string, TreeNode<Actor> | Brain<Actor>>;
  /** One of the scenario's languages, in place of its usual one. */
  language?: string;
  /** Values in place of the written ones, by paths such as `kinds.ogre.speed`. */
  set?: Record<string, unknown>;
}

export const NO_LEVEL = 'the scenario names no level. Add "level: FILE", or give it one when you run it.';

const NO_FILES: ReadFile = () => {
  throw new Error('no "read" function was given');
};

export async function readSources(written: string | ScenarioDefinition, read: ReadFile): Promise<Source[]> {
  const main = typeof written === 'string' ? await readSource(read, written) : sourceFromData(written);
  if (!isMap(main.data))
    throw inputError(new Cursor(main).position(), 'a scenario is a map of fields, such as "level" and "kinds".');
  const sources = await withIncludes(main, typeof written === 'string' ? written : '', read);
  sources.forEach(checkVersion);
  return sources;
}

interface Examined {
  /** Null when there is no level. */
  scenario: Scenario | null;
  definition: ScenarioDefinition;
  /** As it was read, before the scenario amended it. */
  level: Level | null;
  /** The links that were baked for its bodies with physics. */
  links?: Uint8Array;
  at: Cursor;
}

/** Reads, checks and compiles. */
export async function examine(
  written: string | ScenarioDefinition,
  options: ScenarioOptions,
  checking: { strict?: boolean; onWord?: OnWord } = {},
): Promise<Examined> {
  const { read = NO_FILES, set = {}, brains = {} } = options;
  const file = typeof written === 'string' ? written : '';
  const files = new Map<string, Uint8Array>();
  const keeping: ReadFile = async (path) => files.set(path, await read(path)).get(path) as Uint8Array;
  const source = mergeSources(await readSources(written, keeping));
  const at = new Cursor(source);
  const kinds = Object.keys((source.data as ScenarioDefinition).kinds ?? {});
  for (const kind of Object.keys(brains).filter((name) => !kinds.includes(name)))
    at.at('kinds').report(`the game has a brain for "${kind}", which is not a kind. ${suggest(kind, kinds)}`, 'key');
  const changes = [
    ...Object.entries(brains).map(([kind, tree]) => [`kinds.${kind}.brain`, tree] as const),
    ...Object.entries(set),
  ];
  const changed = changes.reduce((old, [path, value]) => withValue(old, path.split('.'), value), source.data);
  const [data, words] = liftCode(changed, options.words ?? {}, at);
  const plugins = soundPlugins((options.plugins ?? []) as Plugin[], at);
  const definition = soundPart(schemaWith(plugins), data, at) ?? {};
  definition.language = options.language ?? definition.language;
  // What was drawn on one level means nothing on another file's.
  if (typeof options.level === 'string' && typeof definition.level === 'object')
    definition.level = { ...definition.level, areas: undefined, links: undefined, changes: undefined };

  let level: Level | null = null;
  try {
    level = await readLevel(definition, source, { ...options, read }, plugins, at.at('level'));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    at.add(error.problems);
  }
  const name = options.name ?? (file.replace(/^.*[\\/]|\.[^.\\/]*$/g, '') || 'scenario');
  const scenario = await compileScenario(
    definition,
    {
      name,
      level,
      ownLevel: options.level === undefined,
      words,
      plugins,
      checks: SHAPE_CHECKS,
      parts: PARTS,
      tools,
      ...checking,
    },
    at,
  );
  if (scenario) origins.set(scenario.definition, { written, files, replaced: changes.map(([path]) => path) });
  const { bake } = levelOf(definition);
  let links: Uint8Array | undefined;
  if (scenario?.sideView && bake !== undefined && options.level === undefined && options.mesh?.bake !== false) {
    const path = resolvePath(source.locate(['level', 'bake'], 0)?.file ?? '', bake);
    links = await readBytes(read, path, at.at('level', 'bake').position());
    scenario.useBake(links, path);
  }
  return { scenario, definition, level, links, at };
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

/** Adds the 3D plugin to `plugins` if it is needed and can be had. */
async function readLevel(
  definition: ScenarioDefinition,
  source: Source,
  options: ScenarioOptions & { read: ReadFile },
  plugins: Plugin[],
  at: Cursor,
): Promise<Level | null> {
  const { read, mesh: { tile = definition.tile, ...given } = {} } = options;
  const written = levelOf(definition);
  const { terrain = {}, costs = {}, rooms, slopes, spawn = {} } = written;
  const namedAt = options.level === undefined ? at.at('file').position() : undefined;
  const pathOf = (field: string): string | undefined => {
    const [own, replaced] = [written, given].map((fields) => (fields as Record<string, unknown>)[field]);
    if (replaced !== undefined) return typeof replaced === 'string' ? replaced : undefined;
    // The files that go with a scenario's own level are of no use with another.
    if (typeof own !== 'string' || options.level !== undefined) return undefined;
    return resolvePath(source.locate(['level', field], 0)?.file ?? '', own);
  };
  const path = options.level ?? pathOf('file');
  if (path === undefined) return null;

  const is3d = typeof path === 'string' ? splitMeshPath(path) : path.mesh;
  if (is3d && !plugins.some(({ name }) => name === PLUGIN_3D)) {
    const name = typeof path === 'string' ? path : path.file;
    if (!options.load3d) throw inputError(namedAt ?? name, `"${name}" ${NEEDS_3D}`);
    plugins.push((await options.load3d()).threeD);
  }
  if (typeof path === 'object') return path.undivided ?? path;
  const idle = Object.entries(is3d ? {} : (options.mesh ?? {})).flatMap(([name, value]) => (value ? name : []));
  if (idle.length > 0) throw inputError(path, `${listNames(idle)} can be given only for a 3D level.`);
  const navmesh = options.level === undefined ? written.navmesh : undefined;
  const changed = { ...definition, tile, level: { ...written, navmesh, ...given, bake: undefined } };
  for (const plugin of plugins) {
    const level = plugin.readLevel?.(path, changed, { read, namedAt, pathOf });
    if (level) return level;
  }

  const ruleAt = (rule: string): SourcePosition | undefined => {
    if (rule === 'subdivide') return at.at('subdivide').position();
    if (rule === rooms) return at.at('rooms').position();
    if (Object.hasOwn(costs, rule)) return at.at('costs', rule).position('key');
    if (Object.hasOwn(terrain, rule)) return at.at('terrain', rule).position('key');
    const [name, rules] = Object.entries(terrain).find(([, some]) => [some].flat().includes(rule)) ?? [];
    return name === undefined
      ? undefined
      : at.at('terrain', name, ...(Array.isArray(rules) ? [rules.indexOf(rule)] : [])).position();
  };
  // The caller's own rules are for this very level, so they are never left out.
  if (options.level !== undefined && options.terrain) await loadLevel(path, { read, terrain: options.terrain });
  const skipUnmatched = options.level !== undefined;
  const named = Object.values(definition.things ?? {}).flatMap((one) =>
    isMap(one) && typeof one.at === 'string' ? [one.at] : [],
  );
  const spawned = [...Object.keys(spawn).filter((key) => spawn[key] !== null), ...named];
  const level = await loadLevel(path, {
    read,
    namedAt,
    terrain: { ...terrain, ...options.terrain },
    costs,
    rooms,
    ruleAt,
    skipUnmatched,
    slopes,
    subdivide: written.subdivide,
    isThing: (object) => spawned.some((name) => isCalled(object, name)),
  });
  return level.undivided ?? level;
}

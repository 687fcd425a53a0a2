import { compileTrees } from '../../../decide/file/compile.ts';
import type { Level } from '../../../level/level.ts';
import type { Rooms } from '../../../level/rooms.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { inherit } from '../../../rules/inherit.ts';
import { checkName, checkNames } from '../../../rules/lists.ts';
import { compileRules, type Kind, type Rules } from '../../../rules/rules.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import { verdictVocabulary } from '../../../rules/verdict-vocabulary.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { NO_WORDS, OWN_WORDS } from '../../game/lookup.ts';
import type { GameCode } from '../../game/own-words.ts';
import { builtInConditions } from '../../plugins/built-in.ts';
import { namesOf, type Plugin, type StartSystem } from '../../plugins/plugin.ts';
import { checkCells, movesEdition } from '../../plugins/turns/moves.ts';
import { amendLevel, amendSpawns, LINK_LAYER } from '../../scenario/amendments.ts';
import { editionOf } from '../../scenario/edition.ts';
import { compileExpectations } from '../../scenario/expectations.ts';
import { Frame } from '../../scenario/frame.ts';
import { levelOf } from '../../scenario/level-of.ts';
import { looksIn, withoutLooks } from '../../scenario/look.ts';
import { spawnNamed } from '../../scenario/named-things.ts';
import { compileSpawnRules, reportSlips, spawnFromLevel } from '../../scenario/spawn.ts';
import { cellLayout, type Layout } from '../../space/layout.ts';
import { SquareSpace } from '../../space/square.ts';
import { USUAL_BUDGET } from '../../space/work-budget.ts';
import { compileBlackboard } from '../../tasks/blackboard.ts';
import { BASIC_WORDS } from '../../tasks/words/built-in.ts';
import { PLANNING_WORDS } from '../../tasks/character-kind.ts';
import type { Character } from '../../tasks/character.ts';
import { collectWords, type Language, listeningScope } from '../../tasks/kind-brains.ts';
import type { OnWord } from '../../tasks/word-use.ts';
import type { Word } from '../../tasks/word.ts';
import type * as Tools from '../inspect/tools.ts';
import { compileDeals } from '../start/deal.ts';
import { BuiltIns, PluginsWanted } from './built-ins.ts';
import { builtInPart, pluginEditions, seeingAll } from './game-plugins.ts';
import { compileKinds } from './kinds.ts';
import { fetchCode, hasOwnWords, type OptionalCode } from './optional-code.ts';
import type { Parts } from './parts.ts';
import { type Scenario, summaryOf } from './scenario.ts';
import type { ScenarioDefinition } from './schema.ts';
import type { ShapeChecks } from './shape-checks.ts';

export interface Setting {
  name: string;
  /** Null when it could not be read: the rest is checked all the same. */
  level: Level | null;
  /** Whether the level is the one that the definition names. */
  ownLevel: boolean;
  words: GameCode;
  checks: ShapeChecks;
  parts: Parts;
  tools: typeof Tools | null;
  /** The game's own. */
  plugins?: readonly Plugin[];
  /** Whether to report, too, the states that cannot be reached or left and the branches that can never run. */
  strict?: boolean;
  /** Told of each use of a built-in word, for `check` to look over. */
  onWord?: OnWord;
}

const USUAL_HZ = 30;
const USUAL_SECONDS = 120;
/** By turns: the moves and actions played in a second, and in a whole run; and the work of a thought, which nobody waits on. */
const BY_TURNS = { hz: 6, ticks: 3600, budget: 1_000_000 };

function wordsOf(plugins: readonly Plugin[]): Record<string, Word> {
  return Object.assign({}, ...plugins.map(({ words }) => words));
}

function layOut(
  level: Level,
  definition: ScenarioDefinition,
  rules: Rules,
  plugins: readonly Plugin[],
  { layouts }: OptionalCode,
): Layout {
  for (const plugin of plugins) {
    const layout = plugin.layout?.(level, definition, rules);
    if (layout) return layout;
  }
  if (!layouts) return cellLayout(level, new Frame(level, definition.tile), SquareSpace);
  // Bodies seen from the side meet the level's exact shapes, and have no use for smaller cells.
  const isFromSide = level.fine && Object.values(definition.kinds ?? {}).some((kind) => kind?.physics !== undefined);
  return layouts.layoutOf(isFromSide ? { ...level, fine: undefined } : level, definition.tile);
}

/**
 * Throws an `InputError` with each fault, and those that `at` has already. Gives null when there is no level. It begins
 * again whenever a brain turns out to need another plugin.
 */
export async function compileScenario(
  written: ScenarioDefinition,
  setting: Setting,
  at: Cursor,
): Promise<Scenario | null> {
  const builtIns = new BuiltIns();
  const { words, plugins = [] } = setting;
  const isOpen = hasOwnWords(written, words) || plugins.length > 0 || Object.keys(written.trees ?? {}).length > 0;
  if (setting.strict || setting.onWord || at.hasProblems) builtIns.wantAll();
  else builtIns.wantFor(written, isOpen);
  for (;;) {
    const code = await fetchCode(written, setting, builtIns);
    const attempt = at.fork();
    try {
      const scenario = compileWith(builtIns, code, written, setting, attempt);
      attempt.throwProblems();
      return scenario;
    } catch (error) {
      if (error instanceof PluginsWanted) continue;
      // Faults are told as the plugins themselves find them.
      if (!builtIns.hasAll) {
        builtIns.wantAll();
        continue;
      }
      // What is left of misshapen data need not hold together, so the reports come before any error that it causes.
      attempt.throwProblems();
      throw error;
    }
  }
}

function compileWith(
  builtIns: BuiltIns,
  code: OptionalCode,
  written: ScenarioDefinition,
  setting: Setting,
  at: Cursor,
): Scenario | null {
  const { words: gameWords, plugins: gamePlugins = [], checks } = setting;
  const [builtIn, { sideViews, ownWords, layouts }] = [builtIns.plugins, code];
  const whole = { ...written, kinds: inherit(written.kinds ?? {}, at.at('kinds')) };
  const definition = builtInPart(whole, gamePlugins) as typeof whole;
  const added = definition === whole ? gamePlugins : gamePlugins.map((one) => seeingAll(one, whole, definition));
  const plugins = [...builtIn, ...added];
  const { terrain = {}, spawn } = levelOf(definition);
  const game =
    ownWords &&
    new ownWords.OwnWords(gameWords, definition.words ?? {}, Object.keys(definition.kinds), checks.declaration, at);
  const physics = sideViews?.compilePhysics(definition, gameWords, at);
  const attributes = Object.assign({}, ...plugins.map((one) => one.attributes?.(definition)), definition.attributes);
  const ofPlugins = Object.assign({}, ...plugins.map((one) => one.functions?.(definition)));
  const functions = game?.ruleFunctions(ofPlugins) ?? ofPlugins;
  const things = new Map(Object.entries(definition.things ?? {}).map(([id, { kind }]) => [id, kind]));
  const places = setting.level ? layouts?.placesOn(setting.level) : undefined;
  const rules = compileRules(
    { ...definition, attributes },
    { terrains: Object.keys(terrain), things, functions, places, brainFunctions: builtInConditions() },
    at,
  );
  const { kinds } = rules.declared;
  const [player = null] = checkNames(definition.player, kinds, 'a kind', at.at('player'));

  const taken = [...situationVocabulary(rules.declared, ['self', 'target']).names, 'it'];
  const blackboard = compileBlackboard(definition.blackboard ?? {}, taken, at.at('blackboard'), rules.world);
  const words = collectWords(
    { ...BASIC_WORDS, ...wordsOf(builtIn), set: blackboard.set, ...wordsOf(gamePlugins) },
    rules,
    game ?? NO_WORDS,
    at,
  );
  const { trees = {} } = definition;
  const idleWords: string[] = [];
  const language: Language = {
    tasks: Object.keys(definition.tasks ?? {}),
    lines: Object.values(definition.lines ?? {}).flatMap(Object.keys),
    rules,
    words,
    wrappers: Object.assign({}, ...plugins.map(({ wrappers }) => wrappers)),
    source: { definition, at },
    checks,
    game: game ?? NO_WORDS,
    blackboard,
    needsPreparing: (word) => idleWords.includes(word) || PLANNING_WORDS.includes(word),
    trees: compileTrees<Character>(trees, at.at('trees')),
    conditions: (onKind, kind) =>
      Object.assign({}, ...plugins.map((one) => one.conditions?.(rules, onKind, definition.kinds[kind]))),
  };
  game?.prepare(language);
  const { characterKinds, brains } = compileKinds(
    definition,
    { language, plugins, player, tracked: game?.kindsForRules ?? [], onWord: setting.onWord },
    at,
  );
  builtIns.require(characterKinds.values());

  const rulesAskGame = game?.areInRules ?? false;

  const placements = new Map(Object.entries(definition.place ?? {}).map(([kind, place]) => [kind, place ?? {}]));
  for (const [kind, { from }] of placements) {
    checkName(kind, kinds, 'a kind', at.at('place', kind), 'key');
    checkNames(from, kinds, 'a kind', at.at('place', kind, 'from'));
  }
  const ending = (key: 'won' | 'lost'): Evaluate<Situation, boolean> =>
    compileExpression(definition[key] ?? false, 'boolean', verdictVocabulary(rules.declared), at.at(key));
  const [won, lost] = [ending('won'), ending('lost')];
  const expectations = compileExpectations(definition.expect ?? [], rules, at.at('expect'));
  const deals = compileDeals(definition.deal ?? {}, rules, at.at('deal'));
  const hiddenBy = (test: (hidden: unknown) => boolean): Set<string> =>
    new Set([...rules.attributes.values()].filter(({ hidden }) => test(hidden)).map(({ name }) => name));
  const spawnRules = compileSpawnRules(spawn, rules, at.at('level', 'spawn'));
  const isByTurns = Boolean(definition.turns);
  const hz = definition.hz ?? (isByTurns ? BY_TURNS.hz : USUAL_HZ);
  const systems = new Map<string, StartSystem>();
  for (const plugin of plugins) {
    const names = namesOf(plugin, rules);
    const isNamed = [...characterKinds.values()].some(({ uses }) => names.some((name) => uses.has(name)));
    const start = plugin.compile(definition, { rules, characterKinds, isNamed }, at);
    if (start) systems.set(plugin.name, start);
    else idleWords.push(...names.filter((name) => !plugin.words?.[name] || words.get(name) === plugin.words[name]));
  }
  builtIns.require([]);
  if (game?.start) systems.set(OWN_WORDS, game.start);
  if (setting.strict && !at.hasProblems)
    at.add(
      [...brains.values()]
        .flatMap((brain) => brain.check())
        .map(({ file, line, column, message }) => ({ file, line, column, message })),
    );
  const amendments = [levelOf(definition), { rules, edgeTypes: definition.navigation?.edgeTypes }] as const;
  const amended = setting.level && amendLevel(setting.level, ...amendments, at.at('level'));
  const layout = amended && layOut(amended, definition, rules, added, code);
  const named = spawnNamed(definition.things ?? {}, rules, layout?.level ?? null, at.at('things'));
  if (layout === null) return null;
  const { level, frame } = layout;
  checkCells(definition, level, at);

  if (setting.ownLevel) reportSlips(spawnRules, level);
  const unnamed = {
    ...level,
    objects: level.objects.filter(
      ({ source, layer }) => layer !== LINK_LAYER && !named.some((thing) => thing.source === source),
    ),
  };
  const own = spawnFromLevel(spawnRules, unnamed, things.has(player ?? '') ? null : player, at);
  const spawns = [...named, ...amendSpawns(own, levelOf(definition), rules, at.at('level'))];
  const doors = spawns.filter(({ kind, x }) => rules.kinds.get(kind)?.blocks && !Number.isNaN(x));
  const sideView =
    sideViews && physics?.size
      ? new sideViews.SideView(physics, sideViews.liftsAmong(spawns, definition), level, hz)
      : null;

  const { navigation, tactics } = definition;
  let rooms: Rooms | undefined;
  const name = definition.name ?? setting.name;
  const looks = looksIn(written.kinds, definition.kinds, at);
  return {
    name,
    definition: { ...written, name, include: undefined },
    words: [...words].filter(([, { isHidden }]) => !isHidden).map(([word, own]) => summaryOf(word, own)),
    functions: [...listeningScope({ name: '', can: [] }, language)[0].vocabulary.functions.keys()],
    ownWords: game?.declarations ?? { conditions: {}, values: {}, actions: {} },
    edition: editionOf(
      { ...withoutLooks(written, looks), items: definition.items, jobs: definition.jobs },
      {
        hz,
        tile: [frame.cellWidth, frame.cellHeight],
        navigation,
        tactics,
        player,
        ...movesEdition(definition),
        ...pluginEditions(gamePlugins, written),
      },
    ),
    budget: definition.budget ?? (isByTurns ? BY_TURNS.budget : USUAL_BUDGET),
    gameWords,
    gamePlugins,
    hasGamePlugins: gamePlugins.length > 0,
    summary: definition.summary ?? '',
    hz,
    isByTurns,
    ticks: definition.ticks ?? (isByTurns ? BY_TURNS.ticks : Math.round(USUAL_SECONDS * hz)),
    level,
    frame,
    layout,
    looks,
    rules,
    player,
    partner: definition.society?.partner ?? null,
    talks: language.lines.length > 0,
    keys: characterKinds.get(player ?? '')?.keys ?? [],
    trees: Object.keys(trees),
    brains,
    characterKinds,
    systems,
    idleWords,
    rulesAskGame,
    hidden: hiddenBy(Boolean),
    secret: hiddenBy((hidden) => hidden === true),
    deals,
    spawns,
    navigation: { ...definition.navigation, doors: doors.map((door) => ({ id: door.id, box: door })) },
    placements,
    sideView,
    turnCalls: code.turns?.TurnCalls ?? null,
    tools: setting.tools,
    planTrial: code.planner?.planTrial,
    expectations,
    won,
    lost,
    rooms: () => (rooms ??= layout.findRooms(doors)),
    platformsOf: (kind) => (physics?.has(kind) ? sideView?.platformsOf(rules.kinds.get(kind) as Kind) : undefined),
    bake: () => sideView?.bake(rules.kinds) ?? {},
    useBake: (bake, file) => sideView?.useBake(rules.kinds, bake, file),
    isCharacter: (kind) => characterKinds.has(kind),
    speedOf: (kind) => characterKinds.get(kind)?.speed ?? 0,
  };
}

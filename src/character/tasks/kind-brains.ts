import type { Brain } from '../../decide/brain.ts';
import { compileBody, compileBrain } from '../../decide/file/compile.ts';
import { BRAIN_KEYS } from '../../decide/file/node.ts';
import type { BrainScope, NodeChecks } from '../../decide/file/scope.ts';
import type { BrainOptions } from '../../decide/options.ts';
import type { StoredTree } from '../../decide/tree.ts';
import type { Goal } from '../../plan/goals/scene.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Kind, Rules } from '../../rules/rules.ts';
import { type FunctionWord, withNames } from '../../rules/terms.ts';
import type { Situation, Thing } from '../../rules/thing.ts';
import { situationVocabulary } from '../../rules/vocabulary.ts';
import type { Wish } from '../scenario/character-kind.ts';
import type { CoreKindDefinition } from '../scenario/schema.ts';
import type { Blackboard } from './blackboard.ts';
import type { Character } from './character.ts';
import { brainFunctions } from './words/conditions.ts';
import { MESSAGE_CONDITIONS } from './words/messages.ts';
import { ruleActionWord } from './actions/rule-action.ts';
import { compileWordNode, compileWrapperNode } from './word-node.ts';
import { type OnWord, wordUse } from './word-use.ts';
import { type Condition, kindName, type Word, type Wrapper } from './word.ts';

export type Trees = Record<string, StoredTree<Character>>;

/** What a brain must have ready for one of a game's words. */
export interface Needs {
  /** The kinds to keep track of. */
  kinds: readonly string[];
  /** The words of plugins to prepare. */
  words: readonly string[];
}

/** A game's own words, as brains are compiled with them. */
export interface GameLanguage {
  readonly actions: ReadonlyMap<string, Word>;
  needsOf(action: string): Needs;
  /** Its conditions and values. `inRules` is for a goal, which is tried out on imagined worlds. */
  functions(
    onUse: (name: string, needs: Needs) => void,
    onKind: (kind: string) => void,
    inRules: boolean,
  ): [string, FunctionWord<Situation>][];
}

/** What all the brains of a scenario are written with. */
export interface Language {
  rules: Rules;
  words: ReadonlyMap<string, Word>;
  wrappers: Readonly<Record<string, Wrapper>>;
  /** The scenario as it is written, and where. */
  source: { definition: object; at: Cursor };
  checks: NodeChecks;
  game: GameLanguage;
  blackboard: Blackboard;
  trees: Trees;
  tasks: readonly string[];
  /** The keys of lines, in any language. */
  lines: readonly string[];
  /** The plugins' functions. `onKind` makes the asker keep track of a kind. */
  conditions(onKind: (kind: string) => void, asker: string): Record<string, Condition>;
  /** Whether a word works only if some brain of the kind named it at load. */
  needsPreparing(word: string): boolean;
  onWord?: OnWord;
}

/** What a kind's brains name. */
export interface Mentions {
  kinds: ReadonlySet<string>;
  keys: ReadonlySet<string>;
  /** Words, and the functions of plugins. */
  words: ReadonlySet<string>;
  /** The game's own actions and conditions. */
  gameWords: ReadonlySet<string>;
}

export interface KindBrains {
  brain: Brain<Character> | null;
  controls: Brain<Character>;
  mentions: Mentions;
  goals: readonly Wish[];
  /** The same, with these stored trees in place of those of their names. */
  withTrees(trees: Trees): Omit<KindBrains, 'withTrees'>;
}

/** Every word that a brain may use under these rules. A game's own action takes the place of one with its name. */
export function collectWords(
  builtIn: Record<string, Word>,
  rules: Rules,
  game: GameLanguage,
  at: Cursor,
): Map<string, Word> {
  const ruleWords = [...rules.actions].map(([name, action]) => [name, ruleActionWord(action)] as const);
  for (const name of BRAIN_KEYS.filter((key) => rules.actions.has(key))) {
    at.at('actions', name).report(`"${name}" has a meaning in brains already. Choose another name.`, 'key');
  }
  return new Map<string, Word>([...Object.entries(builtIn), ...ruleWords, ...game.actions]);
}

const HOOKS: BrainOptions<Character> = {
  idOf: ({ self }) => self.id,
  random: (character) => character.random(),
  onTransition(character, from, to) {
    character.stayAwake();
    character.runtime.events.push({ type: 'transition', by: character.self.id, from, to });
  },
  onPose: ({ self, intents }, pose) => intents.push({ type: 'pose', id: self.id, ...pose }),
  onTarget: ({ state }, target) => void (state.target = (target as Thing | undefined)?.id ?? null),
};

function nothingHeard(): Record<keyof Mentions, Set<string>> {
  return { kinds: new Set(), keys: new Set(), words: new Set(), gameWords: new Set() };
}

export function compileKindBrains(
  kind: Pick<Kind, 'name' | 'can'>,
  definition: CoreKindDefinition,
  language: Language,
  at: Cursor,
): KindBrains {
  const heard = nothingHeard();
  const wishes: Wish[] = [];
  const scope = scopeFor(kind, language, heard, wishes);
  const options = { ...HOOKS, trees: language.trees, body: compileBody(definition.body ?? {}, scope, at.at('body')) };
  const brain = definition.brain === undefined ? null : compileBrain(definition.brain, scope, options, at.at('brain'));

  const controls = compileBrain(definition.controls ?? 'steer', scope, options, at.at('controls'));
  // Stored trees are compiled in the scope of their use, so later ones also report to `heard`.
  const take = (earlier?: Mentions): Mentions => {
    const [kinds, keys, words, gameWords] = (['kinds', 'keys', 'words', 'gameWords'] as const).map(
      (what) => new Set([...(earlier?.[what] ?? []), ...heard[what]]),
    );
    return { kinds, keys, words, gameWords };
  };
  const mentions = take();
  const goals = wishes.splice(0);
  return {
    brain,
    controls,
    goals,
    mentions,
    withTrees(trees) {
      for (const names of Object.values(heard)) names.clear();
      return {
        goals,
        brain: brain?.withTrees(trees) ?? null,
        controls: controls.withTrees(trees),
        mentions: take(mentions),
      };
    },
  };
}

/** A kind's scope, and what is named in it from now on. */
export function listeningScope(
  kind: Pick<Kind, 'name' | 'can'>,
  language: Language,
): [BrainScope<Character>, Mentions] {
  const heard = nothingHeard();
  return [scopeFor(kind, language, heard, []), heard];
}

function scopeFor(
  kind: Pick<Kind, 'name' | 'can'>,
  { rules, words, wrappers, source, checks, game, blackboard, tasks, lines, conditions, onWord }: Language,
  heard: Record<keyof Mentions, Set<string>>,
  wishes: Wish[],
): BrainScope<Character> {
  const { kinds } = rules.declared;
  const onKind = (name: string): void => void heard.kinds.add(name);
  const shared = situationVocabulary(rules.declared, ['self', 'target'], onKind);
  const onGameWord = (name: string, needs: Needs): void => {
    heard.gameWords.add(name);
    needs.kinds.forEach(onKind);
    for (const word of needs.words) heard.words.add(word);
  };
  const inGoals = game
    .functions(onGameWord, onKind, true)
    .filter(([name]) => Object.hasOwn(rules.declared.functions, name));
  // What the rules' own functions read keeps a brain awake by itself.
  const tracked = ([name, own]: [string, Condition], uses?: Set<string>): [string, Condition] => {
    const { call, sleeps } = own;
    const awake: typeof call = (character, ...values) => (character.stayAwake(), call(character, ...values));
    return [name, { ...own, call: sleeps ? call : awake, onUse: () => (own.onUse?.(), uses?.add(name)) }];
  };
  const functions = new Map<string, Condition>([
    ...shared.functions,
    ...Object.entries(brainFunctions(rules.actions, (key) => heard.keys.add(key))).map((entry) => tracked(entry)),
    ...Object.entries({ ...MESSAGE_CONDITIONS, ...conditions(onKind, kind.name) }).map((entry) =>
      tracked(entry, heard.words),
    ),
    ...game.functions(onGameWord, onKind, false),
  ]);
  const names = [...shared.names, ...functions.keys()];
  const vocabulary = withNames<Character>({ ...shared, functions, names }, blackboard.terms);
  const own = {
    kinds,
    tasks,
    lines,
    actions: kind.can,
    origin: {
      ...source,
      kind: kind.name,
      isA: rules.declared.isA,
      needs: (word: string) => void heard.words.add(word),
    },
    situations: { ...shared, functions: new Map([...shared.functions, ...inGoals]) },
    onGoal: (goal: Goal, at: Cursor) => void wishes.push({ goal, at }),
  };
  return {
    vocabulary,
    checks,
    words: [...words.keys()],
    wrappers: Object.keys(wrappers),
    wrap: (name, node, child, scope, at) =>
      compileWrapperNode(wrappers[name], name, node, child, { ...scope, ...own }, at),
    leaf(name, node, scope, nodeAt, at) {
      const isGames = game.actions.has(name);
      if (isGames) onGameWord(name, game.needsOf(name));
      else if (!rules.actions.has(name)) heard.words.add(name);
      else if (!kind.can.includes(name))
        at.report(`a ${kind.name} cannot "${name}". Add it to the kind's "can".`, 'key');
      if (!isGames && !rules.actions.has(name))
        onWord?.(wordUse(kind.name, name, words.get(name) as Word, node[name], at));
      return compileWordNode(words.get(name) as Word, name, node, { ...scope, ...own }, nodeAt, at);
    },
    targets(written, at) {
      const name = kindName.compile(written, { vocabulary, ...own }, at);
      return ({ memory, self }) => memory.ofKind(name, self);
    },
  };
}

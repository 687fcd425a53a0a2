import { type Brain, createBrain } from '../decide/brain.ts';
import type { EdgeTypes } from '../nav/graph/types.ts';
import type { Cursor } from '../rules/cursor.ts';
import { checkNames } from '../rules/lists.ts';
import type { Kind, Rules } from '../rules/rules.ts';
import { toSeconds } from '../rules/schema.ts';
import { situationVocabulary } from '../rules/vocabulary.ts';
import { createSight, type Sight } from '../sense/sight.ts';
import { BRAIN_KEYS, type BrainScope, compileBrain } from './brain-file.ts';
import type { Character } from './character.ts';
import { FACULTIES } from './faculties.ts';
import type { KindDefinition } from './schema.ts';
import { compileTravel, type Travel } from './travel.ts';
import { builtInWords } from './words/built-in.ts';
import { gameActions, gameFunctions, type GameWords } from './words/game-words.ts';
import { brainFunctions } from './words/questions.ts';
import { ruleActionWord } from './words/rule-action.ts';
import type { Word } from './words/word.ts';

/** What a kind that senses, decides and moves has, beyond its rules. */
export interface CharacterKind {
  /** In cells a second. */
  speed: number;
  travel: Travel;
  sight: Sight;
  /** Seconds for which it remembers what it no longer sees. */
  forget: number;
  wholeRoom: boolean;
  knows: readonly string[];
  hasMap: boolean;
  /** The kinds that it keeps track of: those that its brain or its actions can name. */
  interests: readonly string[];
  brain: Brain<Character> | null;
  controls: Brain<Character>;
  /** The keys that it asks about. */
  keys: readonly string[];
  /** The words and functions that its brains name, apart from those of the rules and the game. */
  uses: ReadonlySet<string>;
}

const USUAL = { speed: 3, range: 10, forget: 10 };

/** Every word that a brain may use under these rules. A game's own action takes the place of one with its name. */
export function collectWords(rules: Rules, gameWords: GameWords, at: Cursor): Map<string, Word> {
  const ruleWords = [...rules.actions].map(([name, action]) => [name, ruleActionWord(action)] as const);
  for (const name of BRAIN_KEYS.filter((key) => rules.actions.has(key))) {
    at.at('actions', name).report(`"${name}" has a meaning in brains already. Choose another name.`, 'key');
  }
  return new Map<string, Word>([...Object.entries(builtInWords()), ...ruleWords, ...gameActions(gameWords)]);
}

export function compileCharacterKind(
  kind: Kind,
  definition: KindDefinition,
  {
    rules,
    words,
    gameWords,
    edgeTypes,
  }: { rules: Rules; words: ReadonlyMap<string, Word>; gameWords: GameWords; edgeTypes?: EdgeTypes },
  at: Cursor,
): CharacterKind {
  const { kinds } = rules.declared;
  const { range = USUAL.range, angle, forget = USUAL.forget, wholeRoom = false } = definition.sight ?? {};
  const knows = checkNames(definition.knows, kinds, 'a kind', at.at('knows'));
  const interests = new Set([...knows, ...kind.can.flatMap((name) => [...(rules.actions.get(name)?.mentions ?? [])])]);
  const shared = situationVocabulary(rules.declared, ['self', 'target'], (name) => interests.add(name));
  const keys = new Set<string>();
  const uses = new Set<string>();
  const functions = new Map([
    ...shared.functions,
    ...Object.entries(brainFunctions(rules, (key) => keys.add(key))),
    ...FACULTIES.flatMap((faculty) => Object.entries(faculty.questions?.(rules) ?? {})).map(
      ([name, question]) => [name, { ...question, onUse: () => uses.add(name) }] as const,
    ),
    ...gameFunctions(gameWords),
  ]);
  const scope: BrainScope = {
    vocabulary: { ...shared, functions, names: [...shared.names, ...functions.keys()] },
    kinds,
    words,
    onWord(name, wordAt) {
      if (gameWords.actions?.[name]) return;
      if (!rules.actions.has(name)) uses.add(name);
      else if (!kind.can.includes(name))
        wordAt.report(`a ${kind.name} cannot "${name}". Add it to the kind's "can".`, 'key');
    },
  };
  const compile = (written: unknown, key: string): Brain<Character> =>
    createBrain(compileBrain(written, scope, at.at(key)), {
      onTransition: ({ self, stage }, from, to) => stage.events.push({ type: 'transition', by: self.id, from, to }),
    });
  const brain = definition.brain === undefined ? null : compile(definition.brain, 'brain');
  const controls = compile(definition.controls ?? 'steer', 'controls');
  // A reference, or a game's own code, may lead to a thing of any kind.
  const opaque =
    Object.keys(gameWords).length > 0 || [...rules.attributes.values()].some(({ type }) => type === 'thing');
  return {
    speed: definition.speed ?? USUAL.speed,
    travel: compileTravel(kind, definition, rules, edgeTypes, at),
    sight: createSight({ range, angle }),
    forget: forget === 'never' ? Infinity : toSeconds(forget),
    wholeRoom,
    knows,
    hasMap: definition.map !== 'unknown',
    interests: opaque ? kinds : [...interests],
    brain,
    controls,
    keys: [...keys],
    uses,
  };
}

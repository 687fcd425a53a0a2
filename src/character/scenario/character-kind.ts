import type { Brain } from '../../decide/brain.ts';
import type { EdgeTypes } from '../../nav/graph/types.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { checkNames } from '../../rules/lists.ts';
import type { Kind } from '../../rules/rules.ts';
import { toSeconds } from '../../rules/schema.ts';
import { createSight, type Sight } from '../../sense/sight.ts';
import type { Character } from '../tasks/character.ts';
import { compileKindBrains, type KindBrains, type Language, type Trees, type Wish } from '../tasks/kind-brains.ts';
import type { KindDefinition } from './schema.ts';
import { compileTravel, type Travel } from './travel.ts';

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
  /** Those of one group share a blackboard and hear each other's broadcasts. */
  group: string;
  /** Ticks from one thought to the next. */
  thinkEvery: number;
  /** Ticks from one use of its senses to the next. */
  lookEvery: number;
  /** It starts out knowing the things within so many cells. */
  familiar: number;
  /** Whether its brain plans. */
  plans: boolean;
  goals: readonly Wish[];
  /** The kinds that it keeps track of: those that its brain or its actions can name. */
  interests: readonly string[];
  brain: Brain<Character> | null;
  controls: Brain<Character>;
  /** The keys that it asks about. */
  keys: readonly string[];
  /** The words and functions that its brains name, apart from those of the rules and the game. */
  uses: ReadonlySet<string>;
  /** The kind as it was written, with these stored trees in place of those of their names. */
  withTrees(trees: Trees): CharacterKind;
}

export const PLANNING_WORDS = ['achieve', 'satisfy', 'task', 'obey'];

export const USUAL = { speed: 3, range: 10, forget: 10 };

export function compileCharacterKind(
  kind: Kind,
  definition: KindDefinition,
  { edgeTypes, isPlayer, ...language }: Language & { edgeTypes?: EdgeTypes; isPlayer: boolean },
  at: Cursor,
): CharacterKind {
  const { rules, gameWords } = language;
  const { kinds } = rules.declared;
  const { range = USUAL.range, angle, forget = USUAL.forget, wholeRoom = false } = definition.sight ?? {};
  const named = checkNames(definition.knows, kinds, 'a kind', at.at('knows'));
  const knows = kinds.filter((one) => named.some((sort) => rules.declared.isA(one, sort)));
  const suspects = [definition.suspicion?.of ?? []].flat();
  const dealsWith = [...suspects, ...kind.can.flatMap((name) => [...(rules.actions.get(name)?.mentions ?? [])])];
  // A planner minds all that it could act on or with, and all that may be in the way.
  const means = [
    ...kind.can.flatMap((name) => [
      ...(rules.actions.get(name)?.targets ?? []),
      ...(rules.actions.get(name)?.tools ?? []),
    ]),
    ...[...rules.kinds.values()].filter(({ blocks, conceals }) => blocks ?? conceals).map(({ name }) => name),
  ];
  // A player's menu, talk, a reference or a game's own code may lead to a thing of any kind.
  const opaque =
    (isPlayer && (kind.can.length > 0 || definition.sight !== undefined)) ||
    language.lines.length > 0 ||
    Object.keys({ ...gameWords.conditions, ...gameWords.actions }).length > 0 ||
    [
      ...[...rules.attributes.values()].filter(({ name }) => name !== 'holder'),
      ...Object.values(language.blackboard.terms),
    ].some(({ type }) => type === 'thing');
  const brains = compileKindBrains(kind, definition, language, at);
  const traits = {
    speed: definition.speed ?? USUAL.speed,
    travel: compileTravel(kind, definition, rules, edgeTypes, at),
    sight: createSight({ range, angle }),
    forget: forget === 'never' ? Infinity : toSeconds(forget),
    wholeRoom,
    knows,
    hasMap: definition.map !== 'unknown',
    group: definition.group ?? kind.name,
    thinkEvery: definition.thinkEvery ?? 1,
    lookEvery: definition.sight?.every ?? 1,
    familiar: definition.familiar ?? 0,
    plans: PLANNING_WORDS.some((name) => brains.mentions.words.has(name)),
  };
  const withBrains = ({ brain, controls, mentions, goals }: Omit<KindBrains, 'withTrees'>): CharacterKind => ({
    ...traits,
    interests:
      opaque || mentions.words.has('sender') || mentions.words.has('task')
        ? kinds
        : [...new Set([...knows, ...dealsWith, ...mentions.kinds, ...(traits.plans ? means : [])])],
    goals,
    brain,
    controls,
    keys: [...mentions.keys],
    uses: mentions.words,
    withTrees: (trees) => withBrains(brains.withTrees(trees)),
  });
  return withBrains(brains);
}

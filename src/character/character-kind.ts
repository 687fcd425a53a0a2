import type { Brain } from '../decide/brain.ts';
import type { EdgeTypes } from '../nav/graph/types.ts';
import type { Cursor } from '../rules/cursor.ts';
import { checkNames } from '../rules/lists.ts';
import type { Kind } from '../rules/rules.ts';
import { toSeconds } from '../rules/schema.ts';
import { createSight, type Sight } from '../sense/sight.ts';
import type { Character } from './character.ts';
import { compileKindBrains, type KindBrains, type Language, type Trees } from './kind-brains.ts';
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

const USUAL = { speed: 3, range: 10, forget: 10 };

export function compileCharacterKind(
  kind: Kind,
  definition: KindDefinition,
  { edgeTypes, ...language }: Language & { edgeTypes?: EdgeTypes },
  at: Cursor,
): CharacterKind {
  const { rules, gameWords } = language;
  const { kinds } = rules.declared;
  const { range = USUAL.range, angle, forget = USUAL.forget, wholeRoom = false } = definition.sight ?? {};
  const knows = checkNames(definition.knows, kinds, 'a kind', at.at('knows'));
  const suspects = [definition.suspicion?.of ?? []].flat();
  const dealsWith = [...suspects, ...kind.can.flatMap((name) => [...(rules.actions.get(name)?.mentions ?? [])])];
  // A reference, or a game's own code, may lead to a thing of any kind.
  const opaque =
    Object.keys({ ...gameWords.conditions, ...gameWords.actions }).length > 0 ||
    [...rules.attributes.values(), ...Object.values(language.blackboard.terms)].some(({ type }) => type === 'thing');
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
  };
  const withBrains = ({ brain, controls, mentions }: Omit<KindBrains, 'withTrees'>): CharacterKind => ({
    ...traits,
    interests:
      opaque || mentions.words.has('sender') ? kinds : [...new Set([...knows, ...dealsWith, ...mentions.kinds])],
    brain,
    controls,
    keys: [...mentions.keys],
    uses: mentions.words,
    withTrees: (trees) => withBrains(brains.withTrees(trees)),
  });
  return withBrains(brains);
}

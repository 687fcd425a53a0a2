import type { Brain } from '../../decide/brain.ts';
import type { StoredTree } from '../../decide/tree.ts';
import type { Goal } from '../../plan/goals/scene.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { checkNames } from '../../rules/lists.ts';
import type { Kind } from '../../rules/rules.ts';
import { compileStat, type Stat } from '../../rules/stat.ts';
import { toSeconds } from '../../rules/time.ts';
import { type Declared, situationVocabulary } from '../../rules/vocabulary.ts';
import { createSight, type Sight } from '../../sense/sight.ts';
import { LARGEST_STAT } from './limits.ts';
import type { CoreKindDefinition } from './schema.ts';
import type { Travel } from './travel.ts';

/** How a kind senses and moves, and how often it thinks. */
export interface CharacterTraits {
  /** In cells a second. */
  speed: number;
  /** Whether that was written. If not, a body seen from the side runs as fast as its physics let it. */
  hasSpeed: boolean;
  /** Its speed and its range of sight, where those are expressions. The numbers are then what they start as. */
  stats: { speed?: Stat; range?: Stat };
  travel: Travel;
  /** Whether it steps aside, when it stands in another's way. */
  givesWay: boolean;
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
  /** The kinds that it keeps track of: those that its brain or its actions can name. */
  interests: readonly string[];
}

/** A goal that a brain names, and where. */
export interface Wish {
  goal: Goal;
  at: Cursor;
}

/** A kind with its brains, which are given an `Agent`. */
export interface CompiledKind<Agent> extends CharacterTraits {
  /** Whether its brain plans. */
  plans: boolean;
  goals: readonly Wish[];
  brain: Brain<Agent> | null;
  controls: Brain<Agent>;
  /** The keys that it asks about. */
  keys: readonly string[];
  /** The words and functions that its brains name, apart from those of the rules and the game. */
  uses: ReadonlySet<string>;
  /** Whether its brains run any of the game's own code. */
  runsGameCode: boolean;
  /** The kind as it was written, with these stored trees in place of those of their names. */
  withTrees(trees: Record<string, StoredTree<Agent>>): CompiledKind<Agent>;
}

export const USUAL = { speed: 3, range: 10, forget: 10 };

/** All that does not depend on its brains. */
export function compileTraits(
  kind: Kind,
  definition: CoreKindDefinition,
  declared: Declared,
  travel: Travel,
  at: Cursor,
): Omit<CharacterTraits, 'interests'> {
  const { kinds, isA } = declared;
  const { angle, forget = USUAL.forget, wholeRoom = false } = definition.sight ?? {};
  const vocabulary = situationVocabulary(declared, ['self']);
  const stat = (written: number | undefined, usual: number, statAt: Cursor): ReturnType<typeof compileStat> =>
    compileStat(written, { declared, vocabulary, attributes: kind.attributes, usual, most: LARGEST_STAT }, statAt);
  const [speed, speedStat] = stat(definition.speed, USUAL.speed, at.at('speed'));
  const [range, rangeStat] = stat(definition.sight?.range, USUAL.range, at.at('sight', 'range'));
  const named = checkNames(definition.knows, kinds, 'a kind', at.at('knows'));
  return {
    speed,
    hasSpeed: definition.speed !== undefined,
    stats: { speed: speedStat, range: rangeStat },
    travel,
    givesWay: definition.givesWay ?? true,
    sight: createSight({ range, angle }),
    forget: forget === 'never' ? Infinity : toSeconds(forget),
    wholeRoom,
    knows: kinds.filter((one) => named.some((sort) => isA(one, sort))),
    hasMap: definition.map !== 'unknown',
    group: definition.group ?? kind.name,
    thinkEvery: definition.thinkEvery ?? 1,
    lookEvery: definition.sight?.every ?? 1,
    familiar: definition.familiar ?? 0,
  };
}

/** The speed that a word gets when it asks for one. Asking for none gives the top speed. */
export function capSpeed(top: number, asked = top): number {
  return Math.max(0, Math.min(asked, top) || 0);
}

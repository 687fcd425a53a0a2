import type { Level } from '../../level/level.ts';
import type { Rooms } from '../../level/rooms.ts';
import type { LevelGraphOptions } from '../../nav/graph/level-graph.ts';
import type { Rules } from '../../rules/rules.ts';
import type { CharacterTraits } from './character-kind.ts';
import type { Edition } from './edition.ts';
import type { Frame } from './frame.ts';
import type { Spawn } from './spawn.ts';

/** What a running game needs of a scenario, whatever its brains and plugins are. It never changes. */
export interface CompiledScenario {
  readonly name: string;
  /** Ticks in a second. By turns, the moves and actions that a host plays in a second. */
  readonly hz: number;
  /** Whether characters take turns. */
  readonly isByTurns?: boolean;
  /** @internal */
  readonly hasGamePlugins: boolean;
  readonly level: Level;
  readonly frame: Frame;
  readonly rules: Rules;
  /** The kind that the player steers. The first of that kind has the kind's name as its id. */
  readonly player: string | null;
  /** The names of the stored trees. */
  readonly trees: readonly string[];
  /** The work that searches and plans share in each tick. */
  readonly budget: number;
  /** @internal */
  readonly edition: Edition;
  /** How each kind that is a character senses and moves. */
  readonly characterKinds: ReadonlyMap<string, CharacterTraits>;
  /** The attributes that others cannot see from afar. */
  readonly hidden: ReadonlySet<string>;
  /** @internal The attributes that not even inspection shows. */
  readonly secret: ReadonlySet<string>;
  /** The things that the level and the scenario start with. */
  readonly spawns: readonly Spawn[];
  /** @internal */
  readonly navigation: LevelGraphOptions & { prepare?: boolean };
  /** The rooms of the level as it was loaded. */
  rooms(): Rooms;
  /** Whether a kind has a brain, or is the player's. */
  isCharacter(kind: string): boolean;
  /** A kind's top speed, in cells a second. For an expression, what it starts as: a cast's `speedOf` has what it is now. */
  speedOf(kind: string): number;
}

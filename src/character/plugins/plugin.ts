import type { Problem } from '../../core/errors.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Status } from '../../decide/tree.ts';
import type { Level } from '../../level/level.ts';
import type { Goal } from '../../plan/goals/scene.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Rules } from '../../rules/rules.ts';
import type { AttributeDefinition } from '../../rules/schema.ts';
import type { FunctionWord } from '../../rules/terms.ts';
import type { Situation, Thing } from '../../rules/thing.ts';
import type { CharacterKind } from '../scenario/character-kind.ts';
import type { Character } from '../tasks/character.ts';
import type { ActionEvent } from '../world/intents.ts';
import type { Overlay } from '../world/overlays.ts';
import type { Quest } from './planning/quest.ts';
import type { ScenarioDefinition } from '../scenario/schema.ts';
import type { Stage } from '../cast/runtime.ts';
import type { Word } from '../tasks/word.ts';

/** A capability beyond seeing and walking. It adds words to brains, and costs nothing in a scenario that has no use for it. */
export interface Faculty<Running extends Activity = Activity> {
  /** Its key in a save. */
  name: string;
  words?: Record<string, Word>;
  /** The attributes that it needs. A scenario's own definitions of them come first. */
  attributes?(definition: ScenarioDefinition): Record<string, AttributeDefinition>;
  /** Functions for every expression. */
  functions?(definition: ScenarioDefinition): Record<string, FunctionWord<Situation>>;
  /** Functions for the expressions of brains. `onKind` makes the asker keep track of a kind. */
  questions?(rules: Rules, onKind?: (kind: string) => void): Record<string, FunctionWord<Character>>;
  /** Checks its part of a scenario, and reports faults at `at`. Null when the scenario has no use for it. */
  compile(definition: ScenarioDefinition, setting: FacultySetting, at: Cursor): StartActivity<Running> | null;
}

export interface FacultySetting {
  rules: Rules;
  /** Null when it could not be read. */
  level: Level | null;
  hz: number;
  characterKinds: ReadonlyMap<string, CharacterKind>;
  /** Whether some brain uses one of the faculty's words or questions. */
  isNamed: boolean;
}

/** It is called once the stage has its first things, or its saved ones. `saved` is what `Activity.save` gave. */
export type StartActivity<Running extends Activity> = (stage: Stage, saved: unknown) => Running;

/** What a faculty keeps and does in one cast. */
export interface Activity {
  added?(thing: Thing): void;
  removed?(thing: Thing): void;
  /** Whether something in a clear line of sight is unseen all the same. */
  hides?(viewer: Thing, thing: Thing): boolean;
  /** After every character has sensed, and before any thinks. */
  beforeThinking?(): void;
  /** Before the characters' intents are gathered. */
  afterThinking?(): void;
  /** Told of each attempt at an action, once its effects have been applied. */
  acted?(event: ActionEvent): void;
  /** One tick of some other way forward, for a planner that knows none. */
  help?(character: Character, quest: Quest, goal: Goal, speed?: number): Status;
  endTick?(): void;
  /** Phrases that add to the reason for what a character is doing. */
  why?(character: Character): string[];
  /** In cells. */
  shapes?(wanted: ReadonlySet<Overlay>): Shape[];
  /** It was loaded from a save that was made before these definitions, such as `actions.eat`, were edited. */
  patched?(edited: readonly string[]): void;
  /** What the level and the rules make impossible from the start. */
  check?(): Problem[];
  /** Plain data. It may share objects with the activity. */
  save(): unknown;
}

/** All that a faculty adds to the language of brains. */
export function namesOf({ words, questions }: Faculty, rules: Rules): string[] {
  return Object.keys({ ...words, ...questions?.(rules) });
}

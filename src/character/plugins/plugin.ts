import type * as z from 'zod/mini';
import type { SourcePosition } from '../../core/errors.ts';
import type { ReadFile } from '../../core/files.ts';
import type { Level } from '../../level/level.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Rules } from '../../rules/rules.ts';
import type { ActionDefinition, AttributeDefinition } from '../../rules/schema.ts';
import type { FunctionWord } from '../../rules/terms.ts';
import type { Situation } from '../../rules/thing.ts';
import type { CoreDefinition, CoreKindDefinition } from '../scenario/schema.ts';
import type { Layout } from '../space/layout.ts';
import type { CharacterKind, Runtime, System } from '../tasks/character.ts';
import type { Condition, Word, Wrapper } from '../tasks/word.ts';

/** The fields that a plugin adds to a scenario file, as Zod schemas: at the top, to each kind and to each action. */
export interface PluginSchema {
  scenario?: z.core.$ZodShape;
  kind?: z.core.$ZodShape;
  action?: z.core.$ZodShape;
}

type NoFields = Record<keyof PluginSchema, Record<never, never>>;

/** A scenario as it is written, with the fields of one plugin. */
export type DefinitionWith<Schema extends PluginSchema> = Omit<CoreDefinition, 'kinds' | 'actions'> &
  Written<Schema['scenario']> & {
    kinds?: Record<string, KindWith<Schema> | null>;
    actions?: Record<string, ActionDefinition & Written<Schema['action']>>;
  };

export type KindWith<Schema extends PluginSchema> = CoreKindDefinition & Written<Schema['kind']>;

type Written<Fields> = { [Name in keyof Fields]?: z.input<Fields[Name]> };

/** A capability beyond seeing and walking. It adds words to brains, and costs nothing in a scenario that has no use for it. */
export interface Plugin<Schema extends PluginSchema = NoFields> {
  /** Its key in a save. */
  name: string;
  schema?: Schema;
  words?: Record<string, Word>;
  /** Keys that stand beside `do`, as `claim` does. */
  wrappers?: Record<string, Wrapper>;
  /** The attributes that it needs. A scenario's own definitions of them come first. */
  attributes?(definition: DefinitionWith<Schema>): Record<string, AttributeDefinition>;
  /** Functions for every expression. */
  functions?(definition: DefinitionWith<Schema>): Record<string, FunctionWord<Situation>>;
  /** Functions for the expressions of brains. `onKind` makes the asker, which is a `kind`, keep track of another. */
  conditions?(rules: Rules, onKind?: (kind: string) => void, kind?: KindWith<Schema>): Record<string, Condition>;
  /** What a kind of character needs on its account. */
  needs?(kind: KindWith<Schema>, definition: DefinitionWith<Schema>): KindNeeds;
  /** For a plugin that reads a format of level: the level at a path, or undefined if that is not of its format. */
  readLevel?(path: string, definition: DefinitionWith<Schema>, files: LevelFiles): Promise<Level> | undefined;
  /** For a plugin that supplies a space: how casts play on a level, if that is one of its own. */
  layout?(level: Level, definition: DefinitionWith<Schema>, rules: Rules): Layout | undefined;
  /** Checks its part of a scenario, and reports faults at `at`. Null when the scenario has no use for it. */
  compile(definition: DefinitionWith<Schema>, setting: PluginSetting, at: Cursor): StartSystem | null;
}

export interface LevelFiles {
  read: ReadFile;
  /** Where the level's path was written, for errors. */
  namedAt?: SourcePosition;
  /** The path of the file that a field of the scenario's `level` names. */
  pathOf: (field: string) => string | undefined;
}

export interface KindNeeds {
  /** Makes it a character even if it has no brain, for the game to play. */
  isCharacter?: boolean;
  /** More kinds to keep track of. */
  tracks?: readonly string[];
  /** Its group, unless it names one. */
  group?: string;
  /** The word that keys drive it by, unless it has `controls`. */
  controls?: string;
  /** The terrains that stop it, in place of those that its abilities give. */
  collisionMask?: number;
}

export interface PluginSetting {
  rules: Rules;
  characterKinds: ReadonlyMap<string, CharacterKind>;
  /** Whether some brain uses one of the plugin's words or conditions. */
  isNamed: boolean;
}

/** Makes what a plugin keeps and does in one cast. That is then given `load`. */
export type StartSystem = (runtime: Runtime) => System;

/** All that a plugin adds to the language of brains. */
export function namesOf({ words, conditions }: Plugin, rules: Rules): string[] {
  return Object.keys({ ...words, ...conditions?.(rules) });
}

import type * as z from 'zod/mini';
import type { ScoreDefinition, TransitionDefinition } from '../../../decide/file/brain-node.ts';
import type { AttributeDefinition, Expression } from '../../../rules/schema.ts';
import type { Plugin, PluginSchema } from '../../plugins/plugin.ts';
import type { GameWords } from '../../tasks/game-words.ts';
import { brain as plainBrain, define as plainDefine } from '../builders.ts';
import type { Closure, CodeAction, CodeDefinition, CodeKind, CodeTree } from '../compile/code-definition.ts';
import type { ScenarioDefinition } from '../compile/schema.ts';
import type { ConditionKey, Field, Items, StatePath, TimeKey } from './brain-parts.ts';
import type { BuiltInWords } from './built-in-names.ts';
import { withCode } from './carried-code.ts';
import type { DefinitionFaults, Strays } from './definition-faults.ts';
import type { Checked } from './faults.ts';
import type { InferredNames } from './inferred-names.ts';
import type { Flat, IfKnown, Named, ScenarioNames } from './names.ts';
import type { defineWords } from './words.ts';

/** A definition whose names the compiler knows. */
export interface TypedDefinition<Names extends ScenarioNames> extends ScenarioDefinition, Named<Names> {}

type DefinitionOf<Names extends ScenarioNames> = IfKnown<Names, TypedDefinition<Names>, ScenarioDefinition>;

type Condition = Expression | Closure;

/** Any node. It is checked in `define.scenario`, where all the names are known. The last two give closures their `actor`. */
type Node = string | object | CodeTree | { readonly [key: string]: Data };
type Data = Node | Condition | null | undefined | readonly Data[];

/** It also takes data that was written `as const`. */
type Frozen<Shape> = { readonly [Key in keyof Shape]: Frozen<Shape[Key]> };

type KindShape = Frozen<Omit<CodeKind, 'brain' | 'controls' | 'body'>> & {
  brain?: Node | undefined;
  controls?: Node | undefined;
  body?: Record<string, Omit<NonNullable<CodeKind['body']>[string], 'do'> & { do?: Node | undefined }> | undefined;
};

type DefinitionShape = Frozen<Omit<CodeDefinition, 'kinds' | 'trees' | 'words'>> & {
  kinds?: Record<string, KindShape | null> | undefined;
  trees?: Record<string, Node> | undefined;
  words?: { [Part in 'conditions' | 'values' | 'actions']?: Record<string, Declaration<Part> | null> } | undefined;
};

type Declaration<Part extends 'conditions' | 'values' | 'actions'> = Frozen<
  Omit<NonNullable<NonNullable<NonNullable<CodeDefinition['words']>[Part]>[string]>, 'standIn'>
> & { standIn?: Data };

/** The game's code that a definition is checked against. `loadScenario` then takes it from the definition. */
interface GameOptions {
  words?: GameWords | undefined;
  plugins?: readonly Plugin<PluginSchema>[];
  /** Every message. By default, those that some brain listens for. */
  messages?: readonly string[];
}

type SchemasOf<Options, Part extends string> = Field<Field<Items<Field<Options, 'plugins'>>, 'schema'>, Part>;

/** The fields that the game's plugins add at the top, to each kind or to each action. */
type PluginFields<Options, Part extends string, Schemas = SchemasOf<Options, Part>> = {
  [Name in Schemas extends unknown ? keyof Schemas : never]?: Frozen<z.input<Field<Schemas, Name>>>;
};

type WithPlugins<Options> = PluginFields<Options, 'scenario'> & {
  kinds?: Record<string, (KindShape & PluginFields<Options, 'kind'>) | null> | undefined;
  actions?: Record<string, CodeAction & PluginFields<Options, 'action'>>;
} & Omit<DefinitionShape, 'kinds' | 'actions'>;

/** As the plain `define`, but names are kept as literals, and checked. */
export interface TypedDefine {
  scenario<const Definition extends DefinitionShape, const Rest extends [options?: GameOptions]>(
    definition: Checked<
      Definition,
      DefinitionFaults<Definition, WithPlugins<Rest[number]>, InferredNames<Definition, Rest[number]>>
    >,
    ...rest: Rest
  ): DefinitionOf<InferredNames<Definition, Rest[number]>>;
  attribute<const Attribute extends Frozen<AttributeDefinition>>(
    definition: Checked<Attribute, Strays<Attribute, AttributeDefinition>>,
  ): Attribute;
  /** A plugin may add fields to an action or a kind, so those are checked in `scenario`. */
  action<const Action extends Frozen<CodeAction>>(definition: Action): Action;
  kind<const Kind extends KindShape>(definition: Kind): Kind;
  words: typeof defineWords;
}

/** Builders for a scenario and its parts, for writing one in TypeScript. */
export const define = { ...plainDefine, scenario: withCode } as Record<keyof TypedDefine, unknown> as TypedDefine;

/** A node's type, held back until `Part` is known. Guessing parts from where the node goes would double the time to check. */
type Made<Part, Whole> = [Part, Whole] extends [unknown, infer Same extends object] ? Same : never;
type Holding<Key extends string, Value> = Made<Value, { [Only in Key]: Value }>;
type Doing<Own, Child> = Made<Child, Flat<Own & { do: Child }>>;

type List<Key extends string> = <const Children extends readonly Node[]>(
  ...children: Children
) => Holding<Key, Children>;

type Modified<Key extends string, Type> = <const Value extends Type, const Child extends Node>(
  value: Value,
  node: Child,
) => Doing<Record<Key, Value>, Child>;

type Modifiers = { [Key in Exclude<ConditionKey, 'con' | 'if'>]?: Condition } & {
  [Key in TimeKey | 'repeat' | 'retry']?: Expression;
};

type Transition<State> = Omit<TransitionDefinition<Closure>, 'from' | 'to'> & {
  from: State | readonly State[] | 'any' | '*';
  to?: State;
};

/** Marks the default for transitions. `[]` would not do, as the compiler first tries it on those that hold closures. */
interface Unwritten {
  '~unwritten'?: never;
}

interface Utility {
  inertia?: number;
  options: Record<
    string,
    { do?: Node; weight?: number; targets?: string; score?: Frozen<ScoreDefinition | ScoreDefinition[]> }
  >;
}

/** Editors offer a built-in word's parameters, but a game's own word of that name may have others. */
type Offered<Name> = Name extends keyof BuiltInWords ? { [Key in keyof BuiltInWords[Name]]?: Data } : never;

/** The same functions as the plain `brain`. Each gives the exact type of its data. */
export interface TypedBrain {
  priority: List<'priority'>;
  seq: List<'seq'>;
  steps: List<'steps'>;
  tries: List<'tries'>;
  parallel: List<'parallel'>;
  race: List<'race'>;
  random<const Choices extends readonly (readonly [weight: Expression, node: Node])[]>(
    ...choices: Choices
  ): { random: { [Index in keyof Choices]: { weight: Choices[Index][0]; do: Choices[Index][1] } } };
  with<const Own extends Modifiers, const Child extends Node>(modifiers: Own, node: Child): Doing<Own, Child>;
  subtree<const Name extends string>(name: Name): { subtree: Name };
  subtree<const Name extends string, const Given extends Record<string, Expression>>(
    name: Name,
    given: Given,
  ): { subtree: Name; with: Given };
  ask<const Name extends string>(action: Name): { ask: Name };
  utility<const Own extends Utility>(definition: Own): { utility: Own };
  con<const Test extends Condition>(condition: Test): { con: Test };
  when: Modified<'when', Condition>;
  until: Modified<'until', Condition>;
  for: Modified<'for', Expression>;
  timeout: Modified<'timeout', Expression>;
  if<const Test extends Condition, const Yes extends Node>(condition: Test, yes: Yes): { if: Test; then: Yes };
  if<const Test extends Condition, const Yes extends Node, const No extends Node>(
    condition: Test,
    yes: Yes,
    no: No,
  ): { if: Test; then: Yes; else: No };
  machine<
    const States extends Record<string, Node | null>,
    const Transitions extends readonly Transition<StatePath<States>>[] = readonly (Transition<StatePath<States>> &
      Unwritten)[],
  >(definition: {
    initial?: NoInfer<StatePath<States>>;
    history?: boolean;
    states: States;
    transitions?: Transitions;
  }): {
    machine: { states: States; transitions: keyof Unwritten extends keyof Transitions[number] ? [] : Transitions };
  };
  do<const Name extends keyof BuiltInWords | (string & {})>(word: Name): Name;
  do<const Name extends keyof BuiltInWords | (string & {}), const Given extends Offered<Name> | Data>(
    word: Name,
    given: Given,
  ): Name extends unknown ? Holding<Name, Given> : never;
}

/** Builders for brain nodes, for writing a scenario in TypeScript. */
export const brain = plainBrain as Record<keyof TypedBrain, unknown> as TypedBrain;

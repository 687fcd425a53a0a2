import type {
  AllNodes,
  AsNode,
  ChildKey,
  ConditionKey,
  Entries,
  Field,
  FormKey,
  Items,
  KeysOf,
  ListKey,
  MessagesAsked,
  OwnTexts,
  StatePath,
  TimeKey,
} from './brain-parts.ts';
import type { BuiltInWords } from './built-in-names.ts';
import type { ExpressionFaults, NameFaults, TimeUnit, TypeHolding, ValueFaults } from './faults.ts';
import type { ScenarioNames } from './names.ts';
import type { TypeOf } from './words.ts';

type MayBeLeftOut = { default: unknown } | { optional: true };

type OwnParameters<Word> = Word extends { params: infer Params }
  ? { [Name in keyof Params as Params[Name] extends MayBeLeftOut ? never : Name]: TypeOf<Params[Name]> } & {
      [Name in keyof Params as Params[Name] extends MayBeLeftOut ? Name : never]?: TypeOf<Params[Name]>;
    }
  : 'params' extends keyof Word
    ? Record<string, 'data'>
    : { value?: 'any' };

type SetParameters<Names extends ScenarioNames> = {
  [Name in keyof Names['blackboard']]?: TypeHolding<Names['blackboard'][Name]>;
} & { [Name in keyof Names['world'] & string as `world.${Name}`]?: TypeHolding<Names['world'][Name]> };

type Word<Names extends ScenarioNames> =
  keyof Names['words']['actions'] | Names['actions'] | keyof Names['pluginWords'] | keyof BuiltInWords | 'set';

/** A name is surely in a list only if that is a list of literals. */
type Surely<Known> = string extends Known ? never : Known;

/** A word's parameters. The game's own word comes before the rules', and that before a built-in one. */
type ParametersOf<Name, Names extends ScenarioNames> =
  Name extends Surely<keyof Names['words']['actions']>
    ? OwnParameters<Names['words']['actions'][Name & string]>
    : Name extends Surely<Names['actions']>
      ? { target?: 'thing'; tool?: 'thing' }
      : Name extends Surely<keyof Names['pluginWords']>
        ? { [Parameter in Names['pluginWords'][Name & string]]?: 'data' }
        : Name extends keyof BuiltInWords
          ? BuiltInWords[Name]
          : Name extends 'set'
            ? SetParameters<Names>
            : Record<string, 'data'>;

type Needed<Parameters> = string extends keyof Parameters
  ? never
  : { [Name in keyof Parameters]-?: undefined extends Parameters[Name] ? never : Name }[keyof Parameters] & string;

/** The faults of a value for each of several parameters, unless one of them takes it. */
type UnlessOneTakes<Given, Parameters, Name extends keyof Parameters, Names extends ScenarioNames> = {
  [One in Name]: [ValueFaults<Given, Exclude<Parameters[One], undefined>, Names>];
}[Name] extends infer Each extends [unknown]
  ? [Extract<Each, [never]>] extends [never]
    ? Each[0]
    : never
  : never;

/** What is given without a name is for the first parameter. Types keep no order, so any that could be first will do. */
type ArgumentFaults<Name extends string, Given, Parameters, Names extends ScenarioNames> = Given extends
  null | undefined
  ? `${Name} needs '${Needed<Parameters>}'`
  : Given extends string | number | boolean | ((...values: never[]) => unknown)
    ? [keyof Parameters] extends [never]
      ? `${Name} takes no argument`
      : [Needed<Parameters>] extends [never]
        ? UnlessOneTakes<Given, Parameters, keyof Parameters, Names>
        : UnlessOneTakes<Given, Parameters, Needed<Parameters> & keyof Parameters, Names>
    : string extends keyof Given
      ? never
      : KeysOf<Given> extends keyof Parameters
        ? | `${Name} needs '${Exclude<Needed<Parameters>, keyof Given>}'`
          | {
              [Key in keyof Given]: ValueFaults<Given[Key], Field<Parameters, Key>, Names>;
            }[keyof Given]
        : NameFaults<KeysOf<Given>, keyof Parameters, `a parameter of ${Name}`>;

type WordFaults<Node, Name, Names extends ScenarioNames> = Name extends keyof Node & string
  ? Name extends Word<Names>
    ? ArgumentFaults<Name, Node[Name], ParametersOf<Name, Names>, Names>
    : NameFaults<Name, never, 'an action or a word'>
  : never;

type MachineFaults<Machine, Names extends ScenarioNames, Transition = Items<Field<Machine, 'transitions'>>> =
  | NameFaults<Field<Machine, 'initial'> | Field<Transition, 'to'>, StatePath<Field<Machine, 'states'>>, 'a state'>
  | NameFaults<Items<Field<Transition, 'from'>>, StatePath<Field<Machine, 'states'>> | 'any' | '*', 'a state'>
  | ValueFaults<Field<Transition, 'when'>, 'boolean', Names>
  | ValueFaults<Field<Transition, 'after'>, 'time', Names>
  | ValueFaults<Field<Transition, 'on'>, 'message', Names>
  | NameFaults<KeysOf<Machine>, 'initial' | 'history' | 'states' | 'transitions', 'a field of a machine'>
  | NameFaults<KeysOf<Transition>, TransitionKey, 'a field of a transition'>;

type TransitionKey = 'from' | 'to' | 'push' | 'pop' | 'when' | 'on' | 'after' | 'done';

type OptionFaults<Option, Names extends ScenarioNames, Score = Items<Field<Option, 'score'>>> =
  | ValueFaults<Field<Option, 'targets'>, 'kind', Names>
  | ExpressionFaults<Score | Field<Score, 'of'>, Names>
  | NameFaults<KeysOf<Option>, 'do' | 'weight' | 'targets' | 'score', 'a field of an option'>;

type SubtreeFaults<Tree, Given, Names extends ScenarioNames> = Tree extends keyof Names['trees'] & string
  ? string extends keyof Given | Names['trees'][Tree]
    ? never
    : KeysOf<Given> extends Names['trees'][Tree]
      ? `the tree ${Tree} needs '${Exclude<Names['trees'][Tree], keyof Given>}'`
      : NameFaults<KeysOf<Given>, Names['trees'][Tree], `a parameter of the tree ${Tree}`>
  : NameFaults<Tree, never, 'a stored tree'>;

/** What is given to a stored tree may be an expression, a time, or the name of a word, a message or a task. */
type GivenFaults<Given, Names extends ScenarioNames> = ExpressionFaults<
  Entries<Given>,
  Names,
  Word<Names> | Names['messages' | 'tasks' | 'branches'] | FormKey | TimeUnit | 'forever'
>;

type ClaimFaults<Given, Names extends ScenarioNames> = Given extends string
  ? ExpressionFaults<Given, Names>
  : | ExpressionFaults<Field<Given, 'what' | 'where' | 'all'> | Entries<Field<Given, 'take' | 'put'>>, Names>
    | NameFaults<KeysOf<Given>, 'what' | 'where' | 'take' | 'put' | 'all' | 'wait', 'a parameter of claim'>;

type FieldFaults<Node, Key, Names extends ScenarioNames, Body> = Key extends keyof Node
  ? Key extends ConditionKey
    ? ValueFaults<Node[Key], 'boolean', Names>
    : Key extends TimeKey
      ? ValueFaults<Node[Key], 'time', Names>
      : Key extends 'repeat' | 'retry' | 'weight'
        ? ExpressionFaults<Node[Key], Names, 'forever'>
        : Key extends 'machine'
          ? MachineFaults<Node[Key], Names>
          : Key extends 'utility'
            ? OptionFaults<Entries<Field<Node[Key], 'options'>>, Names>
            : Key extends 'ask'
              ? NameFaults<Node[Key], Body, "one of the body's actions">
              : Key extends 'subtree'
                ? SubtreeFaults<Node[Key], Node extends { with: infer Given } ? Given : unknown, Names>
                : Key extends 'with'
                  ? GivenFaults<Node[Key], Names>
                  : Key extends '~misfit'
                    ? Node[Key]
                    : Key extends FormKey
                      ? never
                      : [Key, 'do'] extends ['claim', keyof Node]
                        ? ClaimFaults<Node[Key], Names>
                        : WordFaults<Node, Key, Names>
  : never;

/** The faults of each node, without those of the nodes under it. `Body` is what `ask` can ask for. */
export type NodeFaults<Nodes, Names extends ScenarioNames, Body = string> =
  | (Nodes extends unknown ? FieldFaults<Nodes, Exclude<KeysOf<Nodes>, ListKey | ChildKey>, Names, Body> : never)
  | ValueFaults<MessagesAsked<OwnTexts<Nodes>>, 'message', Names>;

export type BrainFaults<Written, Names extends ScenarioNames, Body = string> = NodeFaults<
  AllNodes<AsNode<Written>>,
  Names,
  Body
>;

// What a brain holds, read from the literal type of its data.
import type { Brain } from '../../../decide/brain.ts';
import type { CodeTree } from '../compile/code-definition.ts';
import type { IsWide } from './faults.ts';

export type ListKey = 'priority' | 'sel' | 'seq' | 'steps' | 'tries' | 'parallel' | 'race' | 'random' | 'schedule';
export type ChildKey = 'do' | 'act' | 'invert' | 'succeed' | 'fail' | 'then' | 'else' | 'onEnter' | 'onExit';
export type ConditionKey = 'con' | 'if' | 'when' | 'while' | 'until';
export type TimeKey = 'for' | 'timeout' | 'cooldown';
type OtherKey = 'repeat' | 'retry' | 'weight' | 'machine' | 'utility' | 'subtree' | 'with' | 'ask' | 'as' | 'label';

/** The keys of a node that name no word. */
export type FormKey =
  ListKey | ChildKey | ConditionKey | TimeKey | OtherKey | 'final' | 'hours' | 'success' | 'failure';

/** Stands for a part that the compiler cannot see into. It may hold any state, message or label. */
export interface Opaque {
  readonly '~opaque': true;
}

/** Stands for what cannot be a node. */
export interface Misfit<Fault> {
  readonly '~misfit': Fault;
}

export type Field<Data, Key extends PropertyKey> = Data extends unknown
  ? Key extends keyof Data
    ? Exclude<Data[Key], undefined>
    : never
  : never;

export type Items<Written> = Written extends readonly (infer Item)[] ? Item : Written;

export type Entries<Data> = Data extends object ? Data[keyof Data] : never;

/** A word alone becomes `{ word: null }`, so that a `string` beside it cannot swallow it in a union. */
export type AsNode<Written> = string extends Written
  ? Opaque
  : Written extends string
    ? IsWide<Written> extends true
      ? Opaque
      : { [Word in Written]: null }
    : Written extends { type: string } | Pick<Brain<never>, 'check'>
      ? Written extends CodeTree
        ? Opaque
        : Misfit<"this tree's functions must take an Actor">
      : Written extends readonly unknown[] | ((...values: never[]) => unknown)
        ? Misfit<'a list or a function is not a node'>
        : Written extends object
          ? string extends keyof Written
            ? Opaque
            : Written
          : never;

type InList<List> = List extends readonly unknown[] ? { [Index in keyof List]: AsNode<List[Index]> }[number] : never;

export type InMap<Map> = Map extends object ? { [Name in keyof Map]: AsNode<Map[Name]> }[keyof Map] : never;

/** An option or a body's action with no `do` runs the word of its name. */
export type InOptions<Options> = Options extends object
  ? { [Name in keyof Options]: AsNode<'do' extends keyof Options[Name] ? Options[Name]['do'] : Name> }[keyof Options]
  : never;

type Children<Node> = Node extends unknown
  ? {
      [Key in keyof Node & (ListKey | ChildKey | 'machine' | 'utility')]: Key extends ListKey
        ? InList<Node[Key]>
        : Key extends ChildKey
          ? AsNode<Node[Key]>
          : Key extends 'machine'
            ? InMap<Field<Node[Key], 'states'>>
            : InOptions<Field<Node[Key], 'options'>>;
    }[keyof Node & (ListKey | ChildKey | 'machine' | 'utility')]
  : never;

/** These nodes and all under them. It goes a level at a time, which the compiler does without nesting. */
export type AllNodes<Level, Found = never> = [Level] extends [never] ? Found : AllNodes<Children<Level>, Found | Level>;

/** The keys that a node really has. The compiler adds its neighbours' to it, as undefined, in a list that is not `const`. */
export type KeysOf<Node> = Node extends Opaque
  ? never
  : { [Key in keyof Node]-?: [Node[Key]] extends [undefined] ? never : Key }[keyof Node] & string;

type KeysIn<Map> = Map extends object ? `${Exclude<keyof Map, symbol>}` : never;

type IfOpaque<Nodes> = Nodes extends Opaque ? string : never;

export type StatesIn<Nodes> = KeysIn<Field<Field<Nodes, 'machine'>, 'states'>> | IfOpaque<Nodes>;

export type BranchesIn<Nodes> =
  | StatesIn<Nodes>
  | Exclude<KeysOf<Nodes>, FormKey>
  | KeysIn<Field<Field<Nodes, 'utility'>, 'options'>>
  | (Field<Nodes, 'label' | 'as' | 'ask' | 'subtree'> & string);

/** Every literal text in some data. */
export type Texts<Data> = Data extends string
  ? IsWide<Data> extends true
    ? never
    : Data
  : Data extends readonly unknown[]
    ? { [Index in keyof Data]: Texts<Data[Index]> }[number]
    : AsNode<Data> extends Opaque
      ? never
      : { [Key in keyof Data]: Texts<Data[Key]> }[keyof Data];

type Trimmed<Text> = Text extends ` ${infer Rest}` | `${infer Rest} `
  ? Trimmed<Rest>
  : Text extends `'${infer Inner}'` | `"${infer Inner}"`
    ? Inner
    : Text;

type Asked<Text, Call extends string> = Text extends `${string}${Call}(${infer Message})${infer Rest}`
  ? Trimmed<Message> | Asked<Rest, Call>
  : never;

/** The messages that some expressions ask about. */
export type MessagesAsked<Text> = Asked<Text, 'received'> | Asked<Text, 'sender'>;

export type TransitionsIn<Nodes> = Items<Field<Field<Nodes, 'machine'>, 'transitions'>>;

/** The messages that are listened for. One that is a stored tree's parameter may be any. */
export type MessagesIn<Nodes> =
  | (MessagesAsked<OwnTexts<Nodes>> | Field<TransitionsIn<Nodes>, 'on'> extends infer Message
      ? Message extends `$${string}`
        ? string
        : Message & string
      : never)
  | IfOpaque<Nodes>;

/** The texts of nodes, without those of the nodes under them. */
export type OwnTexts<Node> = Node extends unknown
  ? {
      [Key in keyof Node]: Key extends ListKey | ChildKey
        ? never
        : Key extends 'machine'
          ? Texts<Field<Node[Key], 'transitions'>>
          : Key extends 'utility'
            ? Texts<Field<Entries<Field<Node[Key], 'options'>>, 'score' | 'targets'>>
            : Texts<Node[Key]> | Key;
    }[keyof Node]
  : never;

/** What a transition can call a machine's states: `A.b` is the state `b` of the machine that `A` runs. */
export type StatePath<States> = {
  [Name in keyof States & (string | number)]: `${Name}` | Inner<Name, States[Name]>;
}[keyof States & (string | number)];

type Inner<Name extends string | number, State> = string extends State
  ? `${Name}.${string}`
  : State extends { machine: { states: infer States } }
    ? `${Name}.${StatePath<States>}`
    : State extends { do: infer Node }
      ? Inner<Name, Node>
      : State extends { subtree: unknown } | { type: string }
        ? `${Name}.${string}`
        : never;

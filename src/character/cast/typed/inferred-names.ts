// A scenario's names, read from the literal type of its definition.
import type { Point } from '../../../core/geometry.ts';
import type { AttributeValue } from '../../../rules/thing.ts';
import type { ValueType } from '../../tasks/game-words.ts';
import type {
  AllNodes,
  AsNode,
  BranchesIn,
  Entries,
  Field,
  InMap,
  InOptions,
  Items,
  MessagesAsked,
  MessagesIn,
  OwnTexts,
  StatesIn,
  Texts,
} from './brain-parts.ts';
import type { BuiltInAttributes, PluginAttributes } from './built-in-names.ts';
import type { NamesIn } from './faults.ts';
import type { Flat, ScenarioNames } from './names.ts';

/** A map that may have been left out. */
export type Section<Data, Key extends string> = [Field<Data, Key>] extends [never]
  ? Record<never, never>
  : NonNullable<Field<Data, Key>>;

type Keys<Map> = Map extends unknown ? keyof Map & string : never;

/** A union with its members written out, so that editors show them, and not the name of the type that found them. */
type Spelt<Union> = `${Union & string}`;

interface Held {
  number: number;
  boolean: boolean;
  text: string;
  choice: string;
  thing: string | null;
  route: readonly Point[];
  place: Point | null;
}

/** What an attribute or an entry holds. One that was not written as a literal may hold anything. */
export type HeldBy<Definition> = Definition extends { values: readonly (infer Choice)[] }
  ? Choice
  : Definition extends { type: infer Type extends keyof Held }
    ? Held[Type]
    : 'type' extends keyof Definition
      ? AttributeValue
      : Definition extends { default: infer First }
        ? HeldLike<First>
        : number;

type HeldLike<First> = First extends string
  ? string
  : First extends boolean
    ? boolean
    : First extends Point | readonly [number, number]
      ? Point | null
      : First extends readonly unknown[]
        ? readonly Point[]
        : number;

type HeldByEach<Definitions> = { -readonly [Name in keyof Definitions]: HeldBy<Definitions[Name]> };

/** `Under`, with the fields of `Over` in place of its own. */
type Over<Under, Own> = Flat<Omit<Under, string extends keyof Own ? never : keyof Own> & Own>;

type IfUsed<Used, Plugin extends keyof PluginAttributes> = [Used] extends [never] ? unknown : PluginAttributes[Plugin];

type TeamAttribute<Team> = [Team] extends [never] ? unknown : { team: Spelt<Team | ''> };

/** What a plugin's method gives, or its field holds. */
type Offered<Plugin, Key extends string> =
  Field<Plugin, Key> extends infer Part ? (Part extends (...values: never[]) => infer Result ? Result : Part) : never;

type AttributesIn<Definition, Plugin, Kind = Entries<Section<Definition, 'kinds'>>> = Over<
  BuiltInAttributes &
    IfUsed<Field<Kind, 'missile'>, 'missile'> &
    IfUsed<Field<Kind, 'physics'>, 'physics'> &
    TeamAttribute<Items<Field<Kind, 'team'>>> &
    IfUsed<Field<Definition, 'items'>, 'items'> & { [Name in Keys<Section<Definition, 'items'>>]: number } & IfUsed<
      Field<Definition, 'society'>,
      'society'
    > & {
      [Name in Keys<Offered<Plugin, 'attributes'>>]: HeldBy<Field<Offered<Plugin, 'attributes'>, Name>>;
    },
  HeldByEach<Section<Definition, 'attributes'>>
>;

/** The definitions of a kind and of those that it is a sort of. */
type Lineage<Kinds, Name, Seen = never> = Name extends Seen
  ? never
  : Name extends keyof Kinds
    ? Kinds[Name] | Lineage<Kinds, Field<Kinds[Name], 'is'>, Seen | Name>
    : never;

type Roots<Kind> = Kind extends object
  ? AsNode<Field<Kind, 'brain'>> | AsNode<Field<Kind, 'controls'>> | InOptions<Field<Kind, 'body'>>
  : never;

type TreeNodes<Definition> = AllNodes<InMap<Section<Definition, 'trees'>>>;

type EveryNode<Definition> = AllNodes<Roots<Entries<Section<Definition, 'kinds'>>>> | TreeNodes<Definition>;

/** A kind that uses any stored tree is taken to use them all. */
type KindNodes<Kind, Definition, Own = AllNodes<Roots<Kind>>> =
  Own | ([Field<Own, 'subtree'>] extends [never] ? never : TreeNodes<Definition>);

type Always<Attributes> = Attributes extends unknown
  ? string extends keyof Attributes
    ? never
    : keyof Attributes & string
  : never;

type ParametersIn<Tree> = string extends Tree
  ? string
  : NamesIn<OwnTexts<AllNodes<AsNode<Tree>>>> | MessagesAsked<OwnTexts<AllNodes<AsNode<Tree>>>> extends infer Name
    ? Name extends `$${infer Parameter}`
      ? Parameter
      : never
    : never;

type Signature<Word, Params = Field<Word, 'params'>> = [Params] extends [never] ? unknown : { params: Params };

/** What the code says of a word is added to what the definition declares. */
type Signatures<Declared, Code, Part extends string, Both = Section<Declared, Part> | Section<Code, Part>> = {
  [Name in Keys<Both>]: string extends Name
    ? ScenarioNames['words']['values'][string]
    : Flat<
        Signature<Field<Both, Name>> &
          (Part extends 'values' ? { type: Field<Field<Both, Name>, 'type'> & ValueType } : unknown)
      >;
};

/** `Options` is the second argument of `define.scenario`. With an `include`, the names cannot be known. */
export type InferredNames<
  Definition,
  Options,
  Kinds = Section<Definition, 'kinds'>,
  Things = Section<Definition, 'things'>,
  Plugin = Items<Field<Options, 'plugins'>>,
  Player = Field<Definition, 'player'>,
> = 'include' extends keyof Definition
  ? ScenarioNames
  : {
        kinds: {
          -readonly [Name in keyof Kinds]: {
            attributes: Always<Field<Lineage<Kinds, Name>, 'attributes'>>;
            states: Spelt<StatesIn<KindNodes<Lineage<Kinds, Name>, Definition>>>;
          };
        };
        things: Over<
          { [Id in Player & keyof Kinds as string extends Player ? never : Id]: Id },
          { -readonly [Id in keyof Things]: Field<Things[Id], 'kind'> }
        >;
        attributes: AttributesIn<Definition, Plugin>;
        world: Flat<HeldByEach<Section<Definition, 'world'>>>;
        blackboard: Flat<HeldByEach<Section<Definition, 'blackboard'>>>;
        actions: Keys<Section<Definition, 'actions'>>;
        messages: Spelt<
          'messages' extends Keys<Options>
            ? Items<Field<Options, 'messages'>>
            : | MessagesIn<EveryNode<Definition>>
              | MessagesAsked<Texts<Field<Entries<Field<Entries<Kinds>, 'body'>>, 'available'>>>
        >;
        branches: Spelt<BranchesIn<EveryNode<Definition>> | Keys<Field<Entries<Kinds>, 'body'>>>;
        tasks: Keys<Section<Definition, 'tasks'>>;
        trees: {
          -readonly [Name in keyof Section<Definition, 'trees'>]: ParametersIn<Section<Definition, 'trees'>[Name]>;
        };
        words: {
          [Part in 'conditions' | 'values' | 'actions']: Signatures<
            Section<Definition, 'words'>,
            Section<Options, 'words'>,
            Part
          >;
        };
        pluginWords: {
          [Name in Keys<Offered<Plugin, 'words'>>]: Keys<Field<Field<Offered<Plugin, 'words'>, Name>, 'parameters'>>;
        };
        pluginFunctions: Keys<Offered<Plugin, 'functions'> | Offered<Plugin, 'conditions'>>;
      } extends infer Names extends ScenarioNames
    ? Names
    : ScenarioNames;

import type { Point } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Thing } from '../../../rules/thing.ts';
import type {
  Actor,
  GameWords,
  ParameterDeclaration,
  ParameterType,
  ValueType,
  WordDeclaration,
} from '../../tasks/game-words.ts';
import type { AttributesOf, Flat, IfKnown, KindAttributes, KindOf, ScenarioNames, WordSignature } from './names.ts';

/** A thing of a kind, as a word's code sees it. Another's hidden attributes may be unknown. */
export type TypedThing<Names extends ScenarioNames> = IfKnown<
  Names,
  Flat<Omit<Thing, 'kind' | 'attributes'> & { kind: KindOf<Names>; attributes: AttributesOf<Names> }>,
  Thing
>;

interface KindThing<in out Names extends ScenarioNames, in out Kind extends string> extends Thing {
  kind: Kind;
  attributes: KindAttributes<Names, Kind>;
}

type OwnThing<Names extends ScenarioNames> = { [Kind in KindOf<Names>]: KindThing<Names, Kind> }[KindOf<Names>];

/** An actor whose things have the scenario's kinds and attributes. */
export interface TypedActor<Names extends ScenarioNames> extends Omit<Actor, 'self' | 'target' | 'known'> {
  readonly self: OwnThing<Names>;
  readonly target: TypedThing<Names> | null;
  known(kind: `${KindOf<Names>}`): TypedThing<Names>[];
}

type ActorOf<Names extends ScenarioNames> = IfKnown<Names, TypedActor<Names>, Actor>;

/** The same type, from which the compiler infers nothing. Unlike `NoInfer`, it leaves no trace in the result. */
type Uninferred<Type> = [Type] extends [infer Same] ? Same : never;

/** A declared parameter's type, or its choices. */
export type TypeOf<Declared> = Declared extends ParameterType
  ? Declared
  : Declared extends { values: infer Choices extends readonly string[] }
    ? Choices
    : Declared extends { type: infer Type }
      ? Type
      : Declared extends { default: string }
        ? 'text'
        : Declared extends { default: boolean }
          ? 'boolean'
          : 'number';

interface Received<Names extends ScenarioNames> {
  number: number;
  time: number;
  boolean: boolean;
  text: string;
  kind: KindOf<Names>;
  place: Point;
  thing: TypedThing<Names>;
  any: unknown;
}

/** A word is not called without a place or a thing that it must have. */
type ValueOf<Declared, Names extends ScenarioNames, Type = TypeOf<Declared>> =
  | (Type extends readonly (infer Choice)[] ? Choice : Received<Names>[Type & ParameterType])
  | (Type extends 'place' | 'thing'
      ? Declared extends { optional: true } | { default: unknown }
        ? null
        : never
      : never)
  | (Declared extends { optional: true } ? undefined : never);

/** What the code gets for a parameter. Without `Flat`, older compilers refuse a declaration's other fields as excess. */
type Argument<Declared, Names extends ScenarioNames> = Uninferred<ValueOf<Flat<Declared>, Names>>;

/** With no `params`, an action gets the one value that is written after it. */
type Given<Params, Names extends ScenarioNames> = unknown extends Params
  ? unknown
  : Flat<{ -readonly [Name in keyof Params]: Argument<Params[Name], Names> }>;

type IsSeveral<Name, All = Name> = Name extends unknown ? ([All] extends [Name] ? never : true) : never;

/** A type does not keep the order of its keys. So without `Order`, each of several arguments may be any of them. */
type Arguments<Params, Order, Names extends ScenarioNames> = unknown extends Params
  ? unknown[]
  : Order extends readonly (keyof Params)[]
    ? { -readonly [Index in keyof Order]: Argument<Params[Order[Index] & keyof Params], Names> }
    : [keyof Params] extends [never]
      ? []
      : [IsSeveral<keyof Params>] extends [never]
        ? [value: Argument<Params[keyof Params], Names>]
        : { [Name in keyof Params]: Argument<Params[Name], Names> }[keyof Params][];

interface Results {
  number: number;
  boolean: boolean;
  text: string;
  place: Point;
  thing: string | number | { id: string | number };
}

interface Common<Params, Values, Names extends ScenarioNames> extends Omit<WordDeclaration, 'params' | 'dependsOn'> {
  params?: Params;
  dependsOn?: readonly (KindOf<Names> | (keyof Names['attributes'] & string))[];
  why?(actor: ActorOf<Names>, ...values: Extract<Values, unknown[]>): string | null | undefined;
  version?(): unknown;
}

type ConditionCode<Params, Values, Names extends ScenarioNames> =
  | ((actor: ActorOf<Names>, ...values: Extract<Values, unknown[]>) => boolean)
  | (Common<Params, Values, Names> & { test(actor: ActorOf<Names>, ...values: Extract<Values, unknown[]>): boolean });

type ValueCode<Type extends ValueType, Params, Values, Names extends ScenarioNames> = Type extends unknown
  ? Common<Params, Values, Names> & {
      type: Type;
      get(actor: ActorOf<Names>, ...values: Extract<Values, unknown[]>): Results[Type] | null;
    }
  : never;

type ActionCode<Params, Values, Names extends ScenarioNames> =
  | ((actor: ActorOf<Names>, given: Values) => Status)
  | (Common<Params, [given: Values], Names> & {
      start?(actor: ActorOf<Names>, given: Values): void;
      tick: (actor: ActorOf<Names>, given: Values) => Status;
      halt?(actor: ActorOf<Names>): void;
    });

type ParamsOf<Word> = Word extends { params: infer Params } ? Params : unknown;
type OrderOf<Word> = Word extends { order: infer Order } ? Order : unknown;
type ArgumentsOf<Word, Names extends ScenarioNames> = Arguments<ParamsOf<Word>, OrderOf<Word>, Names>;

/** The ways in which code can repeat a declaration's parameters. */
type Repeated<Word, Params = ParamsOf<Word>> = unknown extends Params
  ? NonNullable<WordSignature['params']>
  : { readonly [Name in keyof Params]: Repetition<TypeOf<Params[Name]>> };

type Repetition<Type> = Type extends readonly (infer Choice)[]
  ? 'text' | { type?: 'text'; values?: readonly Choice[]; default?: string; optional?: boolean }
  : Type | { type?: Type; default?: string | number | boolean; optional?: boolean };

/** A section must be there if the scenario declares any word in it. */
type Section<Name extends string, Words> = [keyof Words] extends [never]
  ? { [Key in Name]?: Record<string, never> }
  : { [Key in Name]: Words };

/** The code for all of a scenario's own words. */
export type TypedWords<Names extends ScenarioNames, Words extends Names['words'] = Names['words']> = Flat<
  Pick<GameWords, 'physics'> &
    Section<
      'conditions',
      {
        [Name in keyof Words['conditions']]: ConditionCode<
          Repeated<Words['conditions'][Name]>,
          ArgumentsOf<Words['conditions'][Name], Names>,
          Names
        >;
      }
    > &
    Section<
      'values',
      {
        [Name in keyof Words['values']]: ValueCode<
          Words['values'][Name]['type'],
          Repeated<Words['values'][Name]>,
          unknown extends ParamsOf<Words['values'][Name]> ? [] : ArgumentsOf<Words['values'][Name], Names>,
          Names
        >;
      }
    > &
    Section<
      'actions',
      {
        [Name in keyof Words['actions']]: ActionCode<
          Repeated<Words['actions'][Name]>,
          Given<ParamsOf<Words['actions'][Name]>, Names>,
          Names
        >;
      }
    >
>;

/** Without `object`, any text would pass for a declaration, whose fields are all optional. */
type Declared<Params> = Params & Record<string, ParameterType | (ParameterDeclaration & object)>;

/** Words whose code is typed by their own `params`, which the three type parameters hold by the words' names. */
export interface SelfTypedWords<Conditions, Values, Actions> extends Pick<GameWords, 'physics'> {
  conditions?: {
    [Name in keyof Conditions]: ConditionCode<
      Declared<Conditions[Name]>,
      Uninferred<Arguments<Conditions[Name], unknown, ScenarioNames>>,
      ScenarioNames
    >;
  };
  values?: {
    [Name in keyof Values]: ValueCode<
      ValueType,
      Declared<Values[Name]>,
      Uninferred<unknown extends Values[Name] ? [] : Arguments<Values[Name], unknown, ScenarioNames>>,
      ScenarioNames
    >;
  };
  actions?: {
    [Name in keyof Actions]: ActionCode<
      Declared<Actions[Name]>,
      Uninferred<Given<Actions[Name], ScenarioNames>>,
      ScenarioNames
    >;
  };
}

/** Gives the words back. Each one's code is typed by its own `params` and `type`. */
export function defineWords<const Words, const Conditions, const Values, const Actions>(
  words: Words & SelfTypedWords<Conditions, Values, Actions> & Record<Exclude<keyof Words, keyof GameWords>, never>,
): Uninferred<Words> {
  return words as never;
}

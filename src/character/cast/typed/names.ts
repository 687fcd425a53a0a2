import type { Point } from '../../../core/geometry.ts';
import type { AttributeValue, Value } from '../../../rules/thing.ts';
import type { ParameterDeclaration, ParameterType, ValueType } from '../../tasks/game-words.ts';

/** What the compiler knows of one of a game's words. */
export interface WordSignature {
  params?: Readonly<Record<string, ParameterType | ParameterDeclaration>>;
  /** The names of its parameters, where their order is known. */
  order?: readonly string[];
}

/**
 * A scenario's names, as a type. `gumption types` prints one, and the typed `define.scenario` infers one.
 * Printed files are kept by users, so any new field must be optional.
 */
export interface ScenarioNames {
  /** The attributes that each kind always has, and the states of its machines. */
  kinds: Record<string, { attributes: string; states: string }>;
  /** The kind of each thing whose id is known beforehand. */
  things: Record<string, string>;
  /** These three give each name's type of value. */
  attributes: Record<string, AttributeValue>;
  world: Record<string, AttributeValue>;
  blackboard: Record<string, AttributeValue>;
  actions: string;
  messages: string;
  /** What `whyNot` can be asked about: words, states, options and labels. */
  branches: string;
  tasks: string;
  /** The parameters of each stored tree. */
  trees: Record<string, string>;
  words: {
    conditions: Record<string, WordSignature>;
    values: Record<string, WordSignature & { type: ValueType }>;
    actions: Record<string, WordSignature>;
  };
  /** The parameters of each word that the game's plugins add. */
  pluginWords: Record<string, string>;
  pluginFunctions: string;
}

/** The key under which a type carries its scenario's names. No object has it at run time. */
export interface Named<Names extends ScenarioNames> {
  readonly '~names': Names;
}

/** The names of a typed definition, scenario or cast. */
export type NamesOf<Carrier extends Named<ScenarioNames>> = Carrier['~names'];

/** Takes what has no names too, and lets the compiler infer them from what has. */
export type MaybeNamed<Plain, Names extends ScenarioNames> = Plain & Partial<Named<Names>>;

/**
 * `Typed` when the names are known, and otherwise `Plain`. Unlike a conditional type or an overload, this lookup is also
 * `Plain` while `Names` is a type parameter, so that an untyped function can stand for `createCast` and the like.
 */
export type IfKnown<Names extends ScenarioNames, Typed, Plain> = { typed: Typed; plain: Plain }[Names extends unknown
  ? ScenarioNames extends Names
    ? 'plain'
    : 'typed'
  : never];

export type KindOf<Names extends ScenarioNames> = keyof Names['kinds'] & string;

export type StateOf<Names extends ScenarioNames> = Names['kinds'][KindOf<Names>]['states'];

/**
 * `Value` has no member for a place, and cannot gain one without breaking programs that go through its members.
 * The second half is only there so that a typed entity is still an `Entity`.
 */
export type Place = Point & readonly never[];

type AsRead<Held> = AttributeValue extends Held ? Value : Held extends Point ? Place : Held;

type EachAsRead<Attributes> = { [Name in keyof Attributes]: AsRead<Attributes[Name]> };

/** The attributes of a thing of any kind, as they are read. A thing can be given any. */
export type AttributesOf<Names extends ScenarioNames> = Extract<
  Flat<Partial<EachAsRead<Names['attributes']>>>,
  Record<string, Value>
>;

/** The same, with those that a kind always has. All kinds share the first half, which keeps many kinds quick to check. */
export type KindAttributes<Names extends ScenarioNames, Kind extends string> = AttributesOf<Names> & {
  [Name in Names['kinds'][Kind]['attributes']]: AsRead<Names['attributes'][Name]>;
};

/** An intersection as one object, which editors and errors then show whole. */
export type Flat<Parts> = { [Key in keyof Parts]: Parts[Key] } & {};

/** Some of these fields. With none to choose from, no field is taken, whereas `{}` would take any. */
export type SomeOf<Fields> = Extract<
  [keyof Fields] extends [never] ? Record<string, never> : Flat<Partial<Fields>>,
  Record<string, AttributeValue>
>;

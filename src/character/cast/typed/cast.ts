import type { Point } from '../../../core/geometry.ts';
import type { BrainNode } from '../../../decide/file/brain-node.ts';
import type { SendOptions } from '../../../decide/mail.ts';
import type { WhyNot } from '../../../decide/why/why-not.ts';
import type { Value } from '../../../rules/thing.ts';
import type { ActionEvent, CastEvent, Intent, PhaseIntent, ThrowIntent, UseIntent } from '../../world/intents.ts';
import type { Cast } from '../cast.ts';
import type { Scenario } from '../compile/scenario.ts';
import type { Belief } from '../host/knowledge.ts';
import type { MenuEntry, Order } from '../host/menu.ts';
import type { Entity, Percept } from '../host/percepts.ts';
import type { TurnOptions } from '../host/turn-calls.ts';
import type { BrainFaults } from './brain-faults.ts';
import type { Checked, ExpressionFaults } from './faults.ts';
import type { AttributesOf, IfKnown, KindAttributes, KindOf, Named, ScenarioNames, SomeOf, StateOf } from './names.ts';

/** A scenario whose names the compiler knows. */
export interface TypedScenario<Names extends ScenarioNames> extends Scenario, Named<Names> {}

/** `Base` with some of its fields narrowed. */
type Narrowed<Base, Fields> = Extract<
  { [Key in keyof Base]: Key extends keyof Fields ? Fields[Key] : Base[Key] },
  Base
>;

/** An entity of one kind. */
export interface KindEntity<in out Names extends ScenarioNames, in out Kind extends string> extends Entity {
  kind: Kind;
  state: Names['kinds'][Kind]['states'] | null;
  attributes: KindAttributes<Names, Kind>;
}

/** An entity, whose `kind` says which attributes it always has and which states it can be in. */
export type TypedEntity<Names extends ScenarioNames, Kind extends string = KindOf<Names>> = {
  [One in Kind]: KindEntity<Names, One>;
}[Kind];

export type TypedPercept<Names extends ScenarioNames> = Omit<Percept, 'attributes'> & {
  attributes?: SomeOf<Names['attributes']>;
};

export type TypedIntent<Names extends ScenarioNames> =
  | Exclude<Intent, UseIntent | PhaseIntent | ThrowIntent>
  | Narrowed<PhaseIntent, { action: Names['actions'] }>
  | Narrowed<UseIntent, { action: Names['actions'] }>
  | Narrowed<ThrowIntent, { missile: KindOf<Names> }>;

type TransitionEvent = Extract<CastEvent, { type: 'transition' }>;

export type TypedEvent<Names extends ScenarioNames> =
  | Exclude<CastEvent, ActionEvent | TransitionEvent>
  | Narrowed<ActionEvent, { name: Names['actions'] }>
  | Narrowed<TransitionEvent, { from: StateOf<Names>; to: StateOf<Names> }>;

type TypedOrder<Names extends ScenarioNames> = Narrowed<Order, { action: Names['actions'] | null }>;

/** A branch goes by its name, by a word with its subject such as `chase player`, or by its path. */
type Branch<Names extends ScenarioNames> = Names['branches'] | `${Names['branches']} ${string}` | `${string}/${string}`;

type KindWithId<Names extends ScenarioNames, Id> = Id extends keyof Names['things']
  ? Names['things'][Id] & KindOf<Names>
  : KindOf<Names>;

/** A cast that takes and gives only its scenario's names. It can be passed wherever a `Cast` is wanted. */
export interface TypedCast<in out Names extends ScenarioNames> extends Cast, Named<Names> {
  readonly scenario: TypedScenario<Names>;
  get events(): readonly TypedEvent<Names>[];
  get world(): Names['world'];
  entities(): TypedEntity<Names>[];
  entity<Id extends string>(id: Id): TypedEntity<Names, KindWithId<Names, Id>> | undefined;
  kindOf(id: string): KindOf<Names> | undefined;
  step(): TypedIntent<Names>[];
  takeTurn(id?: string, options?: TurnOptions): IterableIterator<TypedIntent<Names>>;
  perform(intent: Narrowed<UseIntent, { action: Names['actions'] }>): Narrowed<ActionEvent, { name: Names['actions'] }>;
  observe(id: string, percept: TypedPercept<Names>): void;
  add(kind: `${KindOf<Names>}`, percept: TypedPercept<Names> & Point & { id?: string }): string;
  tell(id: string, about: string, percept?: TypedPercept<Names>, source?: string): void;
  setWorld(attributes: SomeOf<Names['world']>): void;
  blackboard(id: string): Names['blackboard'];
  setBlackboard(
    id: string,
    entries: SomeOf<{ [Name in keyof Names['blackboard']]: Names['blackboard'][Name] | null }>,
  ): void;
  send(id: string, message: Names['messages'], options?: Pick<SendOptions, 'delay' | 'from'>): void;
  menu(id: string): Narrowed<MenuEntry, { action: Names['actions'] | null }>[];
  order(id: string, order: TypedOrder<Names> | null): void;
  phrase(order: TypedOrder<Names>, hearer?: string): string;
  beliefs(id: string): Narrowed<Belief, { kind: KindOf<Names>; attributes: AttributesOf<Names> }>[];
  whyNot(id: string, name: Branch<Names>): WhyNot;
  evaluate<Text extends string>(expression: Checked<Text, ExpressionFaults<Text, Names>>, self?: string): Value;
  replaceTree<const Tree extends string | object>(
    name: keyof Names['trees'] & string,
    tree: IfKnown<Names, Checked<Tree, BrainFaults<Tree, Names>>, BrainNode>,
  ): void;
}

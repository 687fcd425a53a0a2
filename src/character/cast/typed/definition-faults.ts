// These checks give an object in the shape of the definition, with a sentence in the place of each faulty field.
// The compiler then points at that field.
import type { Point } from '../../../core/geometry.ts';
import type { BrainFaults, NodeFaults } from './brain-faults.ts';
import type { AllNodes, AsNode, Entries, Field, InOptions, Items, KeysOf } from './brain-parts.ts';
import type { IsWide, NameFaults, TypeHolding, ValueFaults } from './faults.ts';
import type { HeldBy } from './inferred-names.ts';
import type { ScenarioNames } from './names.ts';

/** Leaves out the sound fields. With none left it is `never`. */
type Report<Faults> = [Faults[keyof Faults]] extends [never]
  ? never
  : {
      [Key in keyof Faults as [Faults[Key]] extends [never] ? never : Key]: Faults[Key];
      // Only an index of `any` lets every other field be.
      // eslint-disable-next-line @typescript-eslint/no-explicit-any
    } & Record<string, any>;

type Maps<Shape> = Shape extends readonly unknown[] ? never : Shape extends object ? Shape : never;
type KeysOfAny<Shape> = Shape extends unknown ? keyof Shape : never;
/** Brains have checks of their own. */
type Unchecked = 'brain' | 'controls' | 'trees' | 'do' | 'standIn';

/** The fields that the shape has not got. The compiler overlooks those in an argument whose type it infers. */
export type Strays<Written, Shape> = [Maps<Items<Shape>>] extends [never]
  ? never
  : Written extends readonly (infer Item)[]
    ? NameFaults<KeysOfAny<Maps<Item>>, KeysOfAny<Maps<Items<Shape>>>, 'a field here'>
    : Written extends object
      ? StrayFields<Written, Maps<Shape>>
      : never;

type StrayFields<Written, Shape> = Report<{
  [Key in keyof Written]-?: Key extends KeysOfAny<Shape>
    ? Key extends Unchecked
      ? never
      : Strays<Written[Key], Field<Shape, Key>>
    : NameFaults<Key, never, 'a field here'>;
}>;

/** Each entry of a map, with what its keys must name. */
interface Each<Entry, Keys = 'data'> {
  each: Entry;
  keys: Keys;
}

/** A kind's name alone, or a map with the first values of attributes. */
type Thing = 'thing entry';

/** What the fields that hold names or expressions mean, in the terms of `ValueFaults`. */
interface Meanings {
  player: 'kind';
  won: 'boolean';
  lost: 'boolean';
  expect: { always: 'boolean'; never: 'boolean'; that: 'boolean' };
  attributes: Each<'attribute entry'>;
  world: Each<'attribute entry'>;
  blackboard: Each<'attribute entry'>;
  actions: Each<{
    target: 'kind';
    tool: 'kind';
    reach: 'reach';
    requires: 'check';
    verify: 'check';
    effects: 'effects';
    makes: 'made';
    duration: 'time';
    cooldown: 'time';
    cost: 'number';
    windup: 'time';
    recover: 'time';
    hit: { damage: 'number' };
    aim: { error: 'number'; projectile: 'kind' };
  }>;
  kinds: Each<'kind entry'>;
  trees: Each<'brain'>;
  things: Each<Thing>;
  level: { spawn: Each<Thing> };
  place: Each<{ from: 'kind' }, 'kind'>;
  deal: Each<{ to: 'kind'; where: 'boolean'; keys: 'kind' }, 'attribute'>;
  teams: Each<{ enemies: 'team' }, 'team'>;
  society: { landmarks: 'kind' };
}

interface KindMeanings {
  is: 'kind';
  attributes: 'first values';
  can: 'can';
  offers: 'action';
  enables: 'action';
  openWith: 'action';
  conceals: 'boolean';
  blocks: 'boolean';
  gone: 'boolean';
  speed: 'number';
  sight: { range: 'number' };
  knows: 'kind';
  suspicion: { of: 'kind' };
  missile: { does: 'action' };
  projectile: { does: 'action' };
  motives: Each<'motive'>;
}

/** What `ask` can ask for. A kind may have its body from the kind that it `is`. */
type BodyOf<Kind> = Kind extends { body: infer Body } ? keyof Body : Kind extends { is: string } ? string : never;

/** The rules' actions that some nodes use, but that the kind cannot do. */
type Unable<Nodes, Kind, Names extends ScenarioNames, Can = Items<Field<Kind, 'can'>>> = 'is' extends keyof Kind
  ? never
  : 'all' extends Can
    ? never
    : string extends Names['actions']
      ? never
      : NameFaults<KeysOf<Nodes> & Names['actions'], Can | keyof Names['words']['actions'], "in this kind's 'can'">;

type KindNodeFaults<Nodes, Kind, Names extends ScenarioNames> =
  NodeFaults<Nodes, Names, BodyOf<Kind>> | Unable<Nodes, Kind, Names>;

type KindFaults<Kind, Names extends ScenarioNames> = Kind extends object
  ? Report<{
      [Key in keyof Kind]-?: Key extends 'brain' | 'controls'
        ? KindNodeFaults<AllNodes<AsNode<Kind[Key]>>, Kind, Names>
        : Key extends 'body'
          ? | KindNodeFaults<AllNodes<InOptions<Kind[Key]>>, Kind, Names>
            | ValueFaults<Field<Entries<Kind[Key]>, 'available'>, 'boolean', Names>
          : Faults<Kind[Key], Field<KindMeanings, Key>, Names>;
    }>
  : never;

type Cell = readonly [number, number, (number | undefined)?];

/** Null asks for the default, a place may be written as a cell, and a level's object may give a `$field`. */
type FirstValueFaults<Written, Name extends string, Held> = Written extends
  | Held
  | null
  | undefined
  | `$${string}`
  | (Point extends Held ? Cell : never)
  | (readonly Point[] extends Held ? readonly (Point | Cell)[] : never)
  ? never
  : Written extends string
    ? IsWide<Written> extends true
      ? [Extract<Held, string>] extends [never]
        ? `${Name} cannot be text`
        : never
      : `${Name} cannot be '${Written}'`
    : Written extends number | boolean
      ? `${Name} cannot be ${Written}`
      : `${Name} cannot be this`;

type FirstValues<Values, Names extends ScenarioNames, Own = never> = string extends keyof Values
  ? never
  : Report<{
      [Name in keyof Values]-?: Name extends Own
        ? ValueFaults<Values[Name], Name extends 'kind' ? Name : 'data', Names>
        : Name extends keyof Names['attributes'] & string
          ? FirstValueFaults<Values[Name], Name, Names['attributes'][Name]>
          : NameFaults<Name, never, 'an attribute'>;
    }>;

type EffectFaults<Written, Name, Values, Names extends ScenarioNames> = Name extends keyof Values
  ? ValueFaults<Exclude<Written, null>, TypeHolding<Values[Name]>, Names>
  : NameFaults<Name, never, 'an attribute'>;

type Effects<Written, Names extends ScenarioNames> = Report<{
  [Key in keyof Written]-?: Key extends `world.${infer Name}`
    ? EffectFaults<Written[Key], Name, Names['world'], Names>
    : Key extends `${'self' | 'target' | 'tool'}.${infer Name}`
      ? EffectFaults<Written[Key], Name, Names['attributes'], Names>
      : EffectFaults<Written[Key], Key, Names['attributes'], Names>;
}>;

/** A value alone, or the one under `Key` where it is a map. */
type Main<Written, Key extends string> = Written extends object ? Field<Written, Key> : Written;

interface Special<Written, Names extends ScenarioNames> {
  'kind entry': KindFaults<Written, Names>;
  'thing entry': Written extends object
    ? FirstValues<Written, Names, 'kind' | 'at' | Exclude<'facing', keyof Names['attributes']>>
    : ValueFaults<Written, 'kind', Names>;
  'attribute entry': Report<{
    default: FirstValueFaults<Field<Written, 'default'>, 'this default', HeldBy<Written>>;
    drift: Faults<Field<Written, 'drift'>, { by: 'number'; while: 'boolean' }, Names>;
  }>;
  'first values': FirstValues<Written, Names>;
  effects: Effects<Written, Names>;
  brain: BrainFaults<Written, Names>;
  attribute: NameFaults<Written, keyof Names['attributes'], 'an attribute'>;
  team: NameFaults<Items<Written>, Field<Names['attributes'], 'team'>, 'the team of any kind'>;
  can: ValueFaults<Exclude<Items<Written>, 'all'>, 'action', Names>;
  reach: ValueFaults<Exclude<Written, 'touch'>, 'number', Names>;
  check: ValueFaults<Main<Items<Written>, 'that'>, 'boolean', Names>;
  made: ValueFaults<Main<Written, 'kind'>, 'kind', Names>;
  motive: ValueFaults<Main<Written, 'keep'>, 'boolean', Names>;
}

type Faults<Written, Meaning, Names extends ScenarioNames> = Meaning extends keyof Special<never, never>
  ? Special<Written, Names>[Meaning]
  : Meaning extends string
    ? ValueFaults<Items<Written>, Meaning, Names>
    : Written extends readonly (infer Item)[]
      ? { [Key in keyof Meaning]: Faults<Field<Item, Key>, Meaning[Key], Names> }[keyof Meaning]
      : Written extends object
        ? Report<{
            [Key in keyof Written]-?: Meaning extends Each<infer Entry, infer Keys>
              ? Faults<Key, Keys, Names> | Faults<Written[Key], Entry, Names>
              : Faults<Written[Key], Field<Meaning, Key>, Names>;
          }>
        : never;

/** Stray fields first, since they may be why names are missing. With an `include`, only the loader can know the names. */
export type DefinitionFaults<Definition, Shape, Names extends ScenarioNames, Stray = Strays<Definition, Shape>> = [
  Stray,
] extends [never]
  ? ScenarioNames extends Names
    ? never
    : Faults<Definition, Meanings, Names>
  : Stray;

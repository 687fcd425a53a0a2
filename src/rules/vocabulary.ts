import { distance, gap, type Point } from '../core/geometry.ts';
import type { Attribute } from './attributes.ts';
import { type CellPlaces, SQUARE_PLACES } from './cell-places.ts';
import { angleFunctions, MOTION_MEMBERS } from './motion.ts';
import { type FunctionWord, type Member, missing, type Term, type Vocabulary } from './terms.ts';
import { compareNearness, isMoving, type Situation, type Thing } from './thing.ts';

export type Role = 'self' | 'target' | 'tool';

/** The names that a set of rules declares. */
export interface Declared {
  attributes: ReadonlyMap<string, Attribute>;
  /** The attributes of the whole world. */
  world?: ReadonlyMap<string, Attribute>;
  /** The attributes that count items. */
  items?: readonly string[];
  kinds: readonly string[];
  /** Whether a kind is another, or a sort of it. */
  isA(kind: string, sort: string): boolean;
  terrains: readonly string[];
  /** Squares unless given. @internal */
  places?: CellPlaces;
  /** The kind of each thing that has a name of its own. */
  things: ReadonlyMap<string, string>;
  /** More functions, for every expression. */
  functions: Record<string, FunctionWord<Situation>>;
  /** @internal */
  brainFunctions?: readonly string[];
}

/** Boxes this near, in cells, touch: a blocked body stops a hair short of what blocks it. */
export const TOUCHING = 1e-6;

/** Whether two things touch: by their boxes or, with grid movement, by their cells. */
export function touches(a: Thing, b: Thing, situation?: Pick<Situation, 'view'>): boolean {
  const grid = situation?.view.grid;
  return grid ? grid.touches(a, b) : gap(a, b) <= TOUCHING;
}

/** Where there are items, the member that gives how many a thing has in all. */
export const STOCK = 'stock';

const BUILT_IN_MEMBERS: [string, Member<Situation>][] = [
  ['id', { type: 'text', read: (thing: Thing) => thing.id }],
  ['x', { type: 'number', ofPlaces: true, read: (place: Point) => place.x }],
  ['y', { type: 'number', ofPlaces: true, read: (place: Point) => place.y }],
  ['home', { type: 'place', read: (thing: Thing) => thing.home }],
  ['moving', { type: 'boolean', read: isMoving }],
  ['acting', { type: 'boolean', read: (thing: Thing) => thing.acting }],
];

/** Names that mean something already, so that no attribute or kind may take them. */
export const RESERVED_NAMES = [
  ...BUILT_IN_MEMBERS.map(([name]) => name),
  ...'kind self target tool it time and or not true false null this'.split(' '),
];

function attributeMember({ name, type, values, drifts, default: fallback }: Attribute): Member<Situation> {
  // A place that has been cleared is nowhere, whatever its default.
  if (type === 'place')
    return { type, read: ({ attributes }: Thing) => (attributes[name] === undefined ? fallback : attributes[name]) };
  const parts = type === 'number' ? [name] : undefined;
  if (drifts)
    return {
      type,
      parts,
      read: (thing: Thing, { view }) => (view.readsDrift?.(thing), thing.attributes[name] ?? fallback),
    };
  if (type !== 'thing') return { type, values, parts, read: (thing: Thing) => thing.attributes[name] ?? fallback };
  return {
    type,
    read(thing: Thing, { view }) {
      const id = thing.attributes[name];
      return typeof id === 'string' ? view.thing(id) : null;
    },
  };
}

function stockMember({ items = [], attributes }: Declared): [string, Member<Situation>][] {
  const counts = items.map((name) => attributeMember(attributes.get(name) as Attribute).read);
  const read = (thing: never, situation: Situation): number =>
    counts.reduce((sum, count) => sum + (count(thing, situation) as number), 0);
  return items.length > 0 ? [[STOCK, { type: 'number', parts: items, read }]] : [];
}

function worldTerm({ name, type, values, default: fallback }: Attribute): Term<Situation> {
  const read = ({ view }: Situation): unknown => (view.worldValue ? view.worldValue(name) : fallback);
  if (type !== 'thing') return { type, values, evaluate: read };
  return { type, evaluate: (situation) => situation.view.thing(String(read(situation) ?? '')) };
}

function ofSelf({ type, values, parts, read }: Member<Situation>): Term<Situation> {
  return {
    type,
    values,
    parts,
    evaluate: (situation) => (situation.self ? read(situation.self as never, situation) : missing(type)),
  };
}

/** Every action has a vocabulary, and they share these. */
const knownMembers = new WeakMap<Declared, Vocabulary<Situation>['members']>();

function membersOf(declared: Declared): Vocabulary<Situation>['members'] {
  const members =
    knownMembers.get(declared) ??
    new Map<string, Member<Situation>>([
      ...BUILT_IN_MEMBERS,
      ...[...MOTION_MEMBERS].filter(([name]) => !declared.attributes.has(name)),
      ...stockMember(declared),
      ['kind', { type: 'text', values: declared.kinds, read: (thing: Thing) => thing.kind }],
      ...[...declared.attributes.values()].map((attribute) => [attribute.name, attributeMember(attribute)] as const),
    ]);
  knownMembers.set(declared, members);
  return members;
}

/**
 * What rules and brains can say. An attribute's name alone is `self`'s, and a kind's name is the nearest of that
 * kind. `onKind` is told of each kind that an expression names.
 */
export function situationVocabulary(
  declared: Declared,
  roles: readonly Role[],
  onKind?: (kind: string) => void,
): Vocabulary<Situation> {
  const members = membersOf(declared);
  const hasSelf = roles.includes('self');
  const isSpare = (name: string): boolean =>
    (MOTION_MEMBERS.has(name) || (name === STOCK && members.has(name))) && !declared.attributes.has(name);
  return {
    members,
    world: new Map([...(declared.world ?? [])].map(([name, attribute]) => [name, worldTerm(attribute)])),
    spareName: (name) => (hasSelf && isSpare(name) ? ofSelf(members.get(name) as Member<Situation>) : undefined),
    functions: new Map([...situationFunctions(declared, hasSelf, onKind), ...Object.entries(declared.functions)]),
    brainFunctions: declared.brainFunctions,
    get names() {
      const own = hasSelf ? [...members.keys()].filter((name) => !isSpare(name)) : [];
      return [...roles, 'time', ...declared.things.keys(), ...declared.kinds, ...own];
    },
    name(name): Term<Situation> | undefined {
      const role = roles.find((one) => one === name);
      if (role) return { type: 'thing', evaluate: (situation) => situation[role] };
      if (name === 'time') return { type: 'number', evaluate: ({ view }) => view.tick / view.hz };
      if (declared.things.has(name)) {
        onKind?.(declared.things.get(name) as string);
        return { type: 'thing', evaluate: ({ view }) => view.thing(name) };
      }
      if (declared.kinds.includes(name)) {
        onKind?.(name);
        return { type: 'thing', evaluate: ({ view, self }) => view.nearest(name, self) };
      }
      const member = hasSelf && !isSpare(name) ? members.get(name) : undefined;
      return member && ofSelf(member);
    },
  };
}

type Place = Point | null;
type Test = (thing: Thing) => boolean;

function situationFunctions(
  { kinds, terrains, isA, places = SQUARE_PLACES }: Declared,
  hasSelf: boolean,
  onKind?: (kind: string) => void,
): Map<string, FunctionWord<Situation>> {
  /** A question about two things or places, of which the second is `self` unless it is given. */
  const between = <Argument extends Point>(
    takes: 'place' | 'thing',
    gives: 'number' | 'boolean',
    answer: (a: Argument, b: Argument, situation: Situation) => unknown,
  ): FunctionWord<Situation> => ({
    takes: [takes, takes],
    optional: hasSelf ? 1 : 0,
    gives,
    call: (situation, a: Argument | null, b = situation.self as Point as Argument | null) =>
      a === null || b === null ? missing(gives) : answer(a, b, situation),
  });
  const aKind = { what: 'a kind', names: kinds, onUse: onKind };
  const aTest = { what: 'a condition on "it"', each: 'boolean' } as const;
  const numeric = (count: number, call: (...values: number[]) => number): FunctionWord<Situation> => ({
    takes: new Array<'number'>(count).fill('number'),
    gives: 'number',
    call: (_, ...values: number[]) => call(...values),
  });
  return new Map<string, FunctionWord<Situation>>([
    ['distance', between('place', 'number', distance)],
    ['touches', between('thing', 'boolean', touches)],
    ['holds', between<Thing>('thing', 'boolean', (held, holder) => held.attributes.holder === holder.id)],
    ['clearLine', between('place', 'boolean', (a, b, { view }) => view.clearLine(b, a))],
    ['inRoom', between('place', 'boolean', (a, b, { view }) => view.inRoom(a, b))],
    [
      'roomCentre',
      { takes: ['place'], gives: 'place', call: ({ view }, place: Place) => place && view.roomCentre(place) },
    ],
    [
      'cell',
      {
        takes: ['number', 'number'],
        gives: 'place',
        call: (_, x: number, y: number) =>
          Number.isFinite(x + y) ? places.centreOf({ x: Math.floor(x), y: Math.floor(y) }) : null,
      },
    ],
    [
      'is',
      {
        takes: ['thing', aKind],
        gives: 'boolean',
        call: (_, thing: Thing | null, kind: string) => thing !== null && isA(thing.kind, kind),
      },
    ],
    ['exists', { takes: ['place'], gives: 'boolean', call: (_, place: Place) => place !== null }],
    [
      'count',
      {
        takes: [aKind, aTest],
        optional: 1,
        linear: 'count',
        gives: 'number',
        call: ({ view }, kind: string, test?: Test) =>
          (test ? view.ofKind(kind).filter(test) : view.ofKind(kind)).length,
      },
    ],
    [
      'some',
      {
        takes: [aKind, aTest],
        gives: 'boolean',
        call: ({ view }, kind: string, test: Test) => view.ofKind(kind).some(test),
      },
    ],
    [
      'every',
      {
        takes: [aKind, aTest],
        gives: 'boolean',
        call: ({ view }, kind: string, test: Test) => view.ofKind(kind).every(test),
      },
    ],
    [
      'nearest',
      {
        takes: [aKind, 'thing'],
        gives: 'thing',
        call: ({ view }, kind: string, to: Thing | null) =>
          to &&
          view
            .ofKind(kind)
            .reduce<Thing | null>(
              (best, one) => (one.id === to.id || (best && compareNearness(to, best, one) < 0) ? best : one),
              null,
            ),
      },
    ],
    [
      'on',
      {
        takes: [{ what: 'a terrain', names: terrains }, 'place'],
        optional: hasSelf ? 1 : 0,
        gives: 'boolean',
        call: (situation, terrain: string, place: Place = situation.self) =>
          place !== null && situation.view.hasTerrain(place, terrain),
      },
    ],
    [
      'overlaps',
      {
        takes: [{ what: 'a terrain', names: terrains }, 'thing'],
        optional: hasSelf ? 1 : 0,
        gives: 'boolean',
        call: (situation, terrain: string, thing: Thing | null = situation.self) =>
          thing !== null &&
          places
            .under({ ...thing, w: thing.w - 2 * TOUCHING, h: thing.h - 2 * TOUCHING })
            .some((cell) => situation.view.hasTerrain(cell, terrain)),
      },
    ],
    ...angleFunctions(hasSelf),
    ['min', { ...numeric(2, Math.min), linear: 'min' }],
    ['max', { ...numeric(2, Math.max), linear: 'max' }],
    ['abs', numeric(1, Math.abs)],
    ['floor', numeric(1, Math.floor)],
  ]);
}

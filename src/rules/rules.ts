import { Terrain } from '../level/level.ts';
import { compileAction, type RuleAction } from './actions.ts';
import { type Attribute, checkedValue, compileAttribute, findAttribute } from './attributes.ts';
import type { CellPlaces } from './cell-places.ts';
import type { Cursor } from './cursor.ts';
import { compileExpression } from './expression.ts';
import { inherit, lineageOf } from './inherit.ts';
import { checkNames } from './lists.ts';
import type { AttributeDefinition, Expression, RulesDefinition } from './schema.ts';
import { itemAttributes, STORAGE } from './stock.ts';
import type { Evaluate, Vocabulary } from './terms.ts';
import type { Situation, Value } from './thing.ts';
import { type Declared, RESERVED_NAMES, situationVocabulary, STOCK } from './vocabulary.ts';

export interface Kind {
  name: string;
  /** In cells. Null when it takes the size of the level's object. */
  size: { w: number; h: number } | null;
  attributes: Readonly<Record<string, Value>>;
  can: readonly string[];
  solid: boolean;
  blocks: Evaluate<Situation, boolean> | null;
  conceals: Evaluate<Situation, boolean> | null;
  openWith: string | null;
  gone: Evaluate<Situation, boolean> | null;
}

export interface Drift {
  attribute: Attribute;
  perSecond: Evaluate<Situation, number>;
  /** The same, where it is a plain number. */
  steady?: number;
  /** Whether it has no `while`. */
  isCeaseless?: boolean;
  while: Evaluate<Situation, boolean>;
}

/** Checked and compiled rules. They never change, so any number of games can share them. */
export interface Rules {
  attributes: ReadonlyMap<string, Attribute>;
  kinds: ReadonlyMap<string, Kind>;
  actions: ReadonlyMap<string, RuleAction>;
  drifts: readonly Drift[];
  /** The attributes of the whole world, and how they drift. */
  world: ReadonlyMap<string, Attribute>;
  worldDrifts: readonly Drift[];
  /** The attributes that count items. */
  items?: readonly string[];
  declared: Declared;
}

const BUILT_IN_ATTRIBUTES: Record<string, AttributeDefinition> = {
  route: { type: 'route' },
  holder: { type: 'thing' },
};

/** Small enough for a one-cell gap, with room to spare. */
export const USUAL_SIZE = 0.8;

/** `more` is what the game declares besides, such as its own terrains. */
export function compileRules(
  definition: RulesDefinition,
  more: Partial<Pick<Declared, 'terrains' | 'things' | 'functions'>> & {
    places?: CellPlaces;
    brainFunctions?: readonly string[];
  },
  at: Cursor,
): Rules {
  const { terrains = [], things = new Map(), functions = {}, places, brainFunctions } = more;
  const items = Object.keys(definition.items ?? {});
  const attributeDefinitions = Object.entries({
    ...BUILT_IN_ATTRIBUTES,
    ...itemAttributes(definition),
    ...definition.attributes,
  });
  const attributes = new Map(
    attributeDefinitions.map(([name, one]) => [name, compileAttribute(name, one, at.at('attributes', name), places)]),
  );
  const world = new Map(
    Object.entries(definition.world ?? {}).map(([name, one]) => [
      name,
      compileAttribute(name, one, at.at('world', name), places),
    ]),
  );
  const written = inherit(definition.kinds ?? {}, at.at('kinds'));
  const kindNames = Object.keys(written);
  const lineages = new Map(kindNames.map((name) => [name, lineageOf(name, written)]));
  const isA = (kind: string, sort: string): boolean => kind === sort || lineages.get(kind)?.includes(sort) === true;
  const declared: Declared = {
    attributes,
    world,
    items,
    kinds: kindNames,
    isA,
    things,
    functions,
    brainFunctions,
    places,
    terrains: [...Object.keys(Terrain), ...terrains],
  };
  reportClashes(declared, at);

  const vocabulary = situationVocabulary(declared, ['self']);
  const condition = (text: Expression | undefined, conditionAt: Cursor): Evaluate<Situation, boolean> | null =>
    text === undefined ? null : compileExpression(text, 'boolean', vocabulary, conditionAt);

  const drifts = compileDrifts(attributes, definition.attributes, vocabulary, at.at('attributes'));
  const worldDrifts = compileDrifts(world, definition.world, situationVocabulary(declared, []), at.at('world'));

  const actionNames = Object.keys(definition.actions ?? {});
  const kindsThat = (field: 'offers' | 'enables', action: string): string[] =>
    kindNames.filter((name) => [written[name][field]].flat().includes(action));
  const storing = kindNames.filter((name) => written[name].attributes?.[STORAGE] !== undefined);
  const actions = new Map(
    Object.entries(definition.actions ?? {}).map(([name, one]) => [
      name,
      compileAction(
        name,
        one,
        { target: kindsThat('offers', name), tool: kindsThat('enables', name), storing },
        declared,
        at.at('actions', name),
      ),
    ]),
  );

  const kinds = kindNames.map((name): Kind => {
    const { size, attributes: values = {}, can, solid = false, blocks, openWith, gone, conceals } = written[name];
    const kindAt = at.at('kinds', name);
    for (const field of ['offers', 'enables'] as const)
      checkNames(written[name][field], actionNames, 'an action', kindAt.at(field));
    const [w = USUAL_SIZE, h = w] = size === 'drawn' ? [] : [size].flat();
    return {
      name,
      size: size === 'drawn' || (size === undefined && blocks !== undefined) ? null : { w, h },
      attributes: checkedValues(values, attributes, kindAt.at('attributes')),
      can: [can].flat().includes('all') ? actionNames : checkNames(can, actionNames, 'an action', kindAt.at('can')),
      solid,
      blocks: condition(blocks, kindAt.at('blocks')),
      conceals: condition(conceals, kindAt.at('conceals')),
      openWith: checkNames(openWith, actionNames, 'an action', kindAt.at('openWith'))[0] ?? null,
      gone: condition(gone, kindAt.at('gone')),
    };
  });
  return {
    attributes,
    kinds: new Map(kinds.map((kind) => [kind.name, kind])),
    actions,
    drifts,
    world,
    worldDrifts,
    items,
    declared,
  };
}

function compileDrifts(
  attributes: Rules['attributes'],
  written: Record<string, Pick<AttributeDefinition, 'drift'>> | undefined,
  vocabulary: Vocabulary<Situation>,
  at: Cursor,
): Drift[] {
  return [...attributes.values()].flatMap((attribute): Drift | [] => {
    const given = written?.[attribute.name]?.drift;
    if (given === undefined) return [];
    const { by, while: test } = typeof given === 'number' ? { by: given, while: undefined } : given;
    const driftAt = at.at(attribute.name, 'drift');
    return {
      attribute,
      perSecond: compileExpression(by, 'number', vocabulary, driftAt.at('by')),
      steady: typeof by === 'number' ? by : undefined,
      isCeaseless: test === undefined,
      while: test === undefined ? () => true : compileExpression(test, 'boolean', vocabulary, driftAt.at('while')),
    };
  });
}

export function checkedValues(
  written: Record<string, unknown>,
  attributes: Rules['attributes'],
  at: Cursor,
): Record<string, Value> {
  const values: Record<string, Value> = {};
  for (const [name, value] of Object.entries(written)) {
    const attribute = findAttribute(attributes, name, at.at(name));
    if (attribute) values[name] = checkedValue(attribute, value, at.at(name));
  }
  return values;
}

function reportClashes({ attributes, kinds, things, world, items = [] }: Declared, at: Cursor): void {
  for (const name of items.filter((one) => attributes.get(one)?.type !== 'number' || one === STORAGE || one === STOCK))
    at.at('items', name).report(`"${name}" means something else already. Choose another name.`, 'key');
  const isWorldAThing = kinds.includes('world') || things.has('world') || attributes.has('world');
  for (const name of isWorldAThing ? (world?.keys() ?? []) : []) {
    if (attributes.has(name) || RESERVED_NAMES.includes(name))
      at.at('world', name).report(`world.${name} would mean two things, as something else is called "world".`, 'key');
  }
  for (const [section, names] of [
    ['attributes', [...attributes.keys()]],
    ['kinds', kinds],
    ['things', [...things.keys()]],
  ] as const) {
    for (const name of names.filter((one) => RESERVED_NAMES.includes(one))) {
      at.at(section === 'attributes' && items.includes(name) ? 'items' : section, name).report(
        `"${name}" is reserved. Choose another name.`,
        'key',
      );
    }
  }
  for (const [name, kind] of things) {
    if (attributes.has(name) || (kinds.includes(name) && name !== kind))
      at.at('things', name).report(`"${name}" is the name of an attribute or of another kind.`, 'key');
  }
  for (const name of kinds.filter((kind) => attributes.has(kind))) {
    at.at('kinds', name).report(
      `"${name}" is both a kind and an ${items.includes(name) ? 'item' : 'attribute'}. Rename one of them.`,
      'key',
    );
  }
}

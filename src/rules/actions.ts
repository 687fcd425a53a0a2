import { suggest } from '../core/suggest.ts';
import { type Attribute, findAttribute, notOfWorld } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { compileExpression } from './expression.ts';
import { checkName, checkNames, mapItems } from './lists.ts';
import type { ActionDefinition, Expression } from './schema.ts';
import { compileStat, compileTimeStat, type Stat } from './stat.ts';
import { compileRecipe, type Transfer } from './stock.ts';
import { namesIn } from './syntax.ts';
import type { Evaluate, Vocabulary } from './terms.ts';
import type { Situation } from './thing.ts';
import { type Declared, type Role, situationVocabulary } from './vocabulary.ts';

export interface Check {
  holds: Evaluate<Situation, boolean>;
  /** The expression. */
  written?: string;
  /** What to say when it does not. */
  message: string;
  /** How a plan says it. `{target}` and `{tool}` stand for their names. */
  need: string;
  /** Whether it names a hidden attribute, so that the actor may not know whether it holds. */
  isGuess: boolean;
  /** Those attributes. */
  guesses: string[];
}

export interface Effect {
  on: Role;
  attribute: Attribute;
  value: Evaluate<Situation>;
}

export interface RuleAction {
  name: string;
  /** The kinds that it may be done to, and with; empty when it takes none. */
  targets: readonly string[];
  tools: readonly string[];
  reach: number | 'touch';
  requires: readonly Check[];
  verify: readonly Check[];
  effects: readonly Effect[];
  /** Those on the attributes of the whole world. */
  worldEffects: readonly Omit<Effect, 'on'>[];
  /** Its checks and effects include what these come to. */
  takes?: readonly Transfer[];
  gives?: readonly Transfer[];
  removes: readonly Role[];
  makes: { kind: string; held: boolean; count?: number } | null;
  throws: boolean;
  cost: Evaluate<Situation, number>;
  /** In seconds. */
  duration: number;
  cooldown: number;
  /** Those of the three that are expressions. Each number above is then its value with every attribute's default. */
  stats?: { reach?: Stat; duration?: Stat; cooldown?: Stat };
  noise: number;
  felt: ActionDefinition['felt'];
  /** The kinds that its expressions name, which whoever does it must keep track of. */
  mentions: ReadonlySet<string>;
}

/** In cells or seconds. */
const LARGEST_STAT = 1e9;

/** `offering` has the kinds that say for themselves that they are its targets and tools. `storing` has those with a `storage`. */
export function compileAction(
  name: string,
  definition: ActionDefinition,
  { storing, ...offering }: Record<'target' | 'tool' | 'storing', string[]>,
  declared: Declared,
  at: Cursor,
): RuleAction {
  const roles: Role[] = [
    'self',
    ...(['target', 'tool'] as const).filter((role) => role in definition || offering[role].length > 0),
  ];
  const [targets, tools] = (['target', 'tool'] as const).map((role) => {
    const named = [...checkNames(definition[role], declared.kinds, 'a kind', at.at(role)), ...offering[role]];
    return [...new Set([...named, ...declared.kinds.filter((kind) => named.some((one) => declared.isA(kind, one)))])];
  });
  const mentions = new Set<string>();
  const vocabulary = situationVocabulary(declared, roles, (kind) => mentions.add(kind));
  const hiddenIn = (written: Expression): string[] =>
    namesIn(String(written)).filter((word) => declared.attributes.get(word)?.hidden);
  const check = (written: Expression, message: string, need: string | undefined, checkAt: Cursor): Check => ({
    holds: compileExpression(written, 'boolean', vocabulary, checkAt),
    written: String(written),
    message,
    need: need ?? `${String(written).replace(/\b(target|tool)\b/g, '{$1}')} must hold`,
    isGuess: hiddenIn(written).length > 0,
    guesses: hiddenIn(written),
  });
  const effects = Object.entries(definition.effects ?? {});
  const isOnWorld = (key: string): boolean => key.startsWith('world.');
  const makes = typeof definition.makes === 'string' ? { kind: definition.makes } : definition.makes;
  const setting = { declared, vocabulary, usual: 0, most: LARGEST_STAT };
  const [duration, durationStat] = compileTimeStat(definition.duration, setting, at.at('duration'));
  const [cooldown, cooldownStat] = compileTimeStat(definition.cooldown, setting, at.at('cooldown'));
  const hinting =
    typeof definition.reach === 'string' ? { ...vocabulary, names: ['touch', ...vocabulary.names] } : vocabulary;
  const [reach, reachStat] =
    definition.reach === 'touch'
      ? (['touch'] as const)
      : compileStat(definition.reach ?? Infinity, { ...setting, vocabulary: hinting }, at.at('reach'));
  if (definition.throws && roles.length < 3) at.at('throws').report('"throws" needs a "tool" and a "target".', 'key');
  if (definition.reach !== undefined && !roles.includes('target'))
    at.at('reach').report('"reach" needs a "target".', 'key');
  const players = { self: declared.kinds, target: targets, tool: tools };
  const limited = roles.filter((role) => players[role].some((kind) => storing.includes(kind)));
  const recipe = compileRecipe(definition, { declared, vocabulary, roles, limited }, at);
  return {
    name,
    targets,
    tools,
    reach,
    requires: mapItems(definition.requires, at.at('requires'), (item, itemAt) =>
      typeof item === 'object'
        ? check(item.that, `It requires ${item.that}.`, item.need, itemAt.at('that'))
        : check(item, `It requires ${item}.`, undefined, itemAt),
    ).concat(recipe.checks),
    verify: mapItems(definition.verify, at.at('verify'), (item, itemAt) =>
      check(item.that, item.else, item.need, itemAt.at('that')),
    ),
    effects: effects
      .flatMap(([key, written]): Effect[] => {
        if (isOnWorld(key)) return [];
        const effectAt = at.at('effects', key);
        const [owner, attributeName] = key.includes('.') ? key.split(/\.(.*)/) : ['self', key];
        const on = roles.find((role) => role === owner);
        if (!on) effectAt.report(`"${owner}" has no part in this action. ${suggest(owner, roles)}`, 'key');
        const attribute = findAttribute(declared.attributes, attributeName, effectAt);
        return on && attribute
          ? [{ on, attribute, value: compileValue(attribute, written, vocabulary, effectAt) }]
          : [];
      })
      .concat(recipe.effects),
    worldEffects: effects
      .flatMap(([key, written]): Omit<Effect, 'on'>[] => {
        if (!isOnWorld(key)) return [];
        const [effectAt, attributeName, { world = new Map() }] = [
          at.at('effects', key),
          key.slice('world.'.length),
          declared,
        ];
        const attribute = world.get(attributeName);
        if (!attribute) effectAt.report(notOfWorld(attributeName, world), 'key');
        return attribute ? [{ attribute, value: compileValue(attribute, written, vocabulary, effectAt) }] : [];
      })
      .concat(recipe.worldEffects),
    takes: recipe.takes,
    gives: recipe.gives,
    removes: checkNames(definition.removes, roles, 'a part of this action', at.at('removes')) as Role[],
    makes: makes && checkName(makes.kind, declared.kinds, 'a kind', at.at('makes')) ? { held: false, ...makes } : null,
    throws: definition.throws ?? false,
    cost:
      durationStat && definition.cost === undefined
        ? (situation) => durationStat.value(situation) || 1
        : compileExpression(definition.cost ?? (duration || 1), 'number', vocabulary, at.at('cost')),
    duration,
    cooldown,
    stats: { reach: reachStat, duration: durationStat, cooldown: cooldownStat },
    noise: definition.noise ?? 0,
    felt: definition.felt,
    mentions,
  };
}

/** An attribute's new value: one of its choices, written bare, or an expression. */
export function compileValue<Context>(
  attribute: Attribute,
  written: unknown,
  vocabulary: Vocabulary<Context>,
  at: Cursor,
): Evaluate<Context> {
  const { name, values } = attribute;
  if (values && typeof written === 'string' && /^[\p{L}\p{N}_ ]+$/u.test(written)) {
    if (values.includes(written)) return () => written;
    if (!vocabulary.name(written)) {
      at.report(`"${written}" is not a value of "${name}". ${suggest(written, values)}`);
      return () => null;
    }
  }
  return compileExpression(written, attribute, vocabulary, at);
}

import { suggest } from '../core/suggest.ts';
import { type Attribute, findAttribute } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { compileExpression } from './expression.ts';
import { checkNames, mapItems } from './lists.ts';
import { type ActionDefinition, type Expression, toSeconds } from './schema.ts';
import type { Evaluate, Vocabulary } from './terms.ts';
import type { Situation } from './thing.ts';
import { type Declared, type Role, situationVocabulary } from './vocabulary.ts';

export interface Check {
  holds: Evaluate<Situation, boolean>;
  /** What to say when it does not. */
  message: string;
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
  removes: readonly Role[];
  /** In seconds. */
  cooldown: number;
  noise: number;
  /** The kinds that its expressions name, which whoever does it must keep track of. */
  mentions: ReadonlySet<string>;
}

export function compileAction(name: string, definition: ActionDefinition, declared: Declared, at: Cursor): RuleAction {
  const roles: Role[] = ['self', ...(['target', 'tool'] as const).filter((role) => role in definition)];
  const mentions = new Set<string>();
  const vocabulary = situationVocabulary(declared, roles, (kind) => mentions.add(kind));
  const check = (written: Expression, message: string, checkAt: Cursor): Check => ({
    holds: compileExpression(written, 'boolean', vocabulary, checkAt),
    message,
  });
  if (definition.reach !== undefined && !roles.includes('target'))
    at.at('reach').report('"reach" needs a "target".', 'key');
  return {
    name,
    targets: checkNames(definition.target, declared.kinds, 'a kind', at.at('target')),
    tools: checkNames(definition.tool, declared.kinds, 'a kind', at.at('tool')),
    reach: definition.reach ?? Infinity,
    requires: mapItems(definition.requires, at.at('requires'), (item, itemAt) =>
      check(item, `It requires ${item}.`, itemAt),
    ),
    verify: mapItems(definition.verify, at.at('verify'), (item, itemAt) =>
      check(item.that, item.else, itemAt.at('that')),
    ),
    effects: Object.entries(definition.effects ?? {}).flatMap(([key, written]) => {
      const effectAt = at.at('effects', key);
      const [owner, attributeName] = key.includes('.') ? key.split(/\.(.*)/) : ['self', key];
      const on = roles.find((role) => role === owner);
      if (!on) effectAt.report(`"${owner}" has no part in this action. ${suggest(owner, roles)}`, 'key');
      const attribute = findAttribute(declared.attributes, attributeName, effectAt);
      return on && attribute ? [{ on, attribute, value: compileValue(attribute, written, vocabulary, effectAt) }] : [];
    }),
    removes: checkNames(definition.removes, roles, 'a part of this action', at.at('removes')) as Role[],
    cooldown: toSeconds(definition.cooldown ?? 0),
    noise: definition.noise ?? 0,
    mentions,
  };
}

/** An attribute's new value: one of its choices, written bare, or an expression. */
function compileValue(
  attribute: Attribute,
  written: Expression | null,
  vocabulary: Vocabulary<Situation>,
  at: Cursor,
): Evaluate<Situation> {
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

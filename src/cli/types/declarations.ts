import type { ParameterDeclaration, ParameterType, WordDeclaration } from '../../character/tasks/game-words.ts';
import type { NameList, ValueSummary } from './names.ts';

const POINT = '{ x: number; y: number }';

const TYPES: Record<string, string> = {
  number: 'number',
  boolean: 'boolean',
  text: 'string',
  thing: 'string | null',
  place: `${POINT} | null`,
  route: `readonly ${POINT}[]`,
};

/** Beyond this many characters, a union has a line for each member. */
const LONGEST_UNION = 100;

/** What JSON leaves as it is, but a terminal, an editor or a compiler would act on. */
const UNSEEN = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

function literal(value: unknown): string {
  return JSON.stringify(value).replace(UNSEEN, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function comment(text: string): string {
  const line = text.replace(UNSEEN, ' ').trim();
  return `/** ${line.replaceAll('*/', '*\\/').replaceAll('@', '\\@')} */`;
}

/** Which other letters a bare key may have depends on the compiler's target. */
function key(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? name : literal(name);
}

function union(names: readonly string[]): string {
  const members = names.map(literal);
  const line = members.join(' | ') || 'never';
  return line.length <= LONGEST_UNION ? line : members.map((member) => `\n  | ${member}`).join('');
}

function inline(fields: Record<string, string | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, type]) => (type === undefined ? [] : `${key(name)}: ${type}`));
  return given.length === 0 ? '{}' : `{ ${given.join('; ')} }`;
}

/** An object type with a line for each entry. */
function block<Item>(
  entries: Record<string, Item>,
  typeOf: (item: Item) => string,
  summaryOf?: (item: Item) => string | undefined,
): string {
  const lines = Object.entries(entries).flatMap(([name, item]) => {
    const summary = summaryOf?.(item);
    return [...(summary ? [comment(summary)] : []), `${key(name)}: ${typeOf(item)};`];
  });
  return lines.length === 0 ? '{}' : `{\n  ${lines.join('\n').replaceAll('\n', '\n  ')}\n}`;
}

function valueType({ type, values }: ValueSummary): string {
  return values ? union(values) : TYPES[type];
}

function parameterType(parameter: ParameterType | ParameterDeclaration): string {
  if (typeof parameter === 'string') return literal(parameter);
  const { type, values, default: fallback, optional } = parameter;
  return inline({
    type: type && literal(type),
    values: values && `[${values.map(literal).join(', ')}]`,
    default: fallback === undefined ? undefined : typeof fallback,
    optional: optional && fallback === undefined ? 'true' : undefined,
  });
}

function wordsType(words: Record<string, WordDeclaration & { type?: string }>, takesInOrder: boolean): string {
  const signatureOf = ({ type, params }: (typeof words)[string]): string => {
    const entries = Object.entries(params ?? {});
    return inline({
      type: type && literal(type),
      params: params && inline(Object.fromEntries(entries.map(([name, one]) => [name, parameterType(one)]))),
      order: takesInOrder && entries.length > 1 ? `[${entries.map(([name]) => literal(name)).join(', ')}]` : undefined,
    });
  };
  return block(words, signatureOf, ({ summary }) => summary);
}

/** The lines of a module that holds only types and imports nothing. Its `Names` is a `ScenarioNames`. */
export function declarationsOf(names: NameList): string[] {
  const { conditions, values, actions } = names.words;
  const whole = {
    kinds: block(names.kinds, (kind) => inline({ attributes: union(kind.attributes), states: union(kind.states) })),
    things: block(names.things, literal),
    attributes: 'Attributes',
    world: block(names.world, valueType),
    blackboard: block(names.blackboard, valueType),
    actions: 'Action',
    messages: 'Message',
    branches: union(names.branches),
    tasks: union(names.tasks),
    trees: block(names.trees, union),
    words: block(
      { conditions: wordsType(conditions, true), values: wordsType(values, true), actions: wordsType(actions, false) },
      String,
    ),
    pluginWords: block(names.pluginWords, union),
    pluginFunctions: union(names.pluginFunctions),
  };
  const text = [
    `${comment(`The names of the scenario ${names.name}. "gumption types" printed them: run it again after an edit.`)}\n/* eslint-disable */`,
    `export type Kind = ${union(Object.keys(names.kinds))};`,
    `export type Action = ${union(names.actions)};`,
    `export type State = ${union(names.states)};`,
    `export type Message = ${union(names.messages)};`,
    `export type Attributes = ${block(names.attributes, valueType)};`,
    `/** For loadScenario<Names>(file), and the types of gumption/typed. */\nexport type Names = ${block(whole, String)};`,
  ].join('\n\n');
  return text.split('\n').map((line) => line.trimEnd());
}

import { InputError } from '../../core/errors.ts';
import { BRAIN_KEYS } from '../../decide/file/node.ts';
import { Cursor, isMap, sourceFromData } from '../../rules/cursor.ts';
import { describe } from '../../rules/wording.ts';
import type {
  Actor,
  GameWords,
  ParameterDeclaration,
  ParameterType,
  ValueType,
  WordDeclaration,
  WordDeclarations,
} from '../tasks/game-words.ts';
import type { Section, WordsDefinition } from './schema.ts';

export type Hook = (actor: Actor, ...values: unknown[]) => unknown;

/** The functions of one word. `answer` is its `test`, `get` or `tick`. */
export interface Code {
  answer: Hook;
  /** Whether an action was given as one function, which is never started or halted. */
  isPlain: boolean;
  start?: Hook;
  halt?: Hook;
  why?: Hook;
  version?: () => unknown;
}

export interface OwnParameter extends ParameterDeclaration {
  name: string;
  type: ParameterType;
  required: boolean;
}

/** One of a game's words, from its code, the scenario's declaration, or both. */
export interface OwnWord {
  name: string;
  section: Section;
  declaration: WordDeclaration & { type?: ValueType; standIn?: unknown };
  /** Null when it declares none, and so takes whatever is written. */
  parameters: OwnParameter[] | null;
  /** Null when its stand-in answers. */
  code: Code | null;
  /** Whether all that it reads can be tracked, so that a brain may sleep on its answer. */
  sleeps: boolean;
  /** Where it is declared, or else the scenario's top. */
  at: Cursor;
}

/** Reports what is misshapen in the data beside a word's functions, and gives the rest. */
export type CheckDeclaration = (section: Section, data: object, at: Cursor) => object | undefined;

const DECLARED = ['summary', 'params', 'dependsOn', 'runs'];

export const ANSWERS = { conditions: 'test', values: 'get', actions: 'tick' } as const;
export const SECTIONS = Object.keys(ANSWERS) as Section[];
const ONE_OF = { conditions: 'a condition', values: 'a value', actions: 'an action' };

export const IS_ASYNC =
  'is async. A word must answer at once: start the work, keep it in a variable, and answer from that.';

export function reportWord({ name, at }: Pick<OwnWord, 'name' | 'at'>, fault: string): void {
  at.report(`the game's word "${name}" ${fault}`, 'key');
}

/** Joins the words that a game supplies with those that its scenario declares, and reports where they disagree. */
export function gatherWords(
  supplied: GameWords,
  declared: WordsDefinition,
  check: CheckDeclaration,
  top: Cursor,
): OwnWord[] {
  const words = SECTIONS.flatMap((section) => {
    const [given, written] = [supplied[section] ?? {}, declared[section] ?? {}];
    return Object.keys({ ...written, ...given }).map((name): OwnWord => {
      const isDeclared = Object.hasOwn(written, name);
      const word = { name, section, at: isDeclared ? top.at('words', section, name) : top };
      const code = Object.hasOwn(given, name) ? codeOf(given[name], word) : null;
      const [own, theirs] = [listed(code && declarationIn(given[name], word, check)), listed(written[name])];
      reportDifference(word, own, theirs);
      const declaration = { ...theirs, ...own };
      const parameters = parametersOf(declaration, word);
      const sleeps = declaration.dependsOn !== undefined || code?.version !== undefined;
      if (section === 'actions' && BRAIN_KEYS.includes(name) && (isDeclared || parameters))
        reportWord(word, 'has a meaning in brains already. Choose another name.');
      return { ...word, declaration, parameters, code, sleeps };
    });
  });
  for (const word of words) {
    const twin = words.find(({ name, section }) => name === word.name && section !== word.section);
    const areQuestions = word.section === 'values' && twin?.section === 'conditions';
    if (twin && (word.code && twin.code ? areQuestions : !word.code && (twin.code || areQuestions)))
      reportWord(word, `is both ${ONE_OF[word.section]} and ${ONE_OF[twin.section]}. Make it one or the other.`);
  }
  return words;
}

export function declarationsOf(words: readonly OwnWord[]): WordDeclarations {
  const ofSection = (wanted: Section): [string, unknown][] =>
    words.filter(({ section }) => section === wanted).map(({ name, declaration }) => [name, declaration]);
  return Object.fromEntries(SECTIONS.map((section) => [section, Object.fromEntries(ofSection(section))]));
}

type Named = Pick<OwnWord, 'name' | 'section' | 'at'>;

function codeOf(given: unknown, word: Named): Code {
  const isPlain = typeof given === 'function' && word.section !== 'values';
  const fields = (isPlain ? { [ANSWERS[word.section]]: given } : (given ?? {})) as Record<string, unknown>;
  const hook = (name: string): Hook | undefined =>
    typeof fields[name] === 'function' ? (...values) => (fields[name] as Hook)(...values) : undefined;
  const answer = fields[ANSWERS[word.section]];
  if (answer?.constructor.name === 'AsyncFunction') reportWord(word, IS_ASYNC);
  if (typeof answer !== 'function' && given !== undefined) {
    const shape = word.section === 'values' ? '{ type, get }' : `a function, or { ${ANSWERS[word.section]} }`;
    reportWord(word, `has no "${ANSWERS[word.section]}" function. Give it as ${shape}.`);
  }
  const [start, halt, why, version] = ['start', 'halt', 'why', 'version'].map(hook);
  return {
    answer: isPlain ? (given as Hook) : (hook(ANSWERS[word.section]) as Hook),
    ...{ isPlain, start, halt, why, version: version as Code['version'] },
  };
}

/** The plain data beside a word's functions. Its other fields are the game's own affair. */
export function dataIn(given: unknown, section: Section): Record<string, unknown> {
  const names = section === 'values' ? ['type', ...DECLARED] : DECLARED;
  const fields = isMap(given) ? given : {};
  return Object.fromEntries(names.filter((name) => fields[name] !== undefined).map((name) => [name, fields[name]]));
}

function declarationIn(given: unknown, word: Named, check: CheckDeclaration): object | undefined {
  const data = dataIn(given, word.section);
  const at = new Cursor(sourceFromData(data));
  try {
    return at.checked(() => check(word.section, data, at));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (isMap(given)) for (const { message } of error.problems) reportWord(word, `has a fault: ${message}`);
    return data.params === undefined ? undefined : { params: anyOf(data.params) };
  }
}

/** So that one faulty type does not make every use of the word a fault too. */
function anyOf(params: unknown): WordDeclaration['params'] {
  return Object.fromEntries(Object.keys(Object(params)).map((name) => [name, { type: 'any', optional: true }]));
}

/** One name stands for a list of one. */
function listed(written: object | null | undefined): OwnWord['declaration'] {
  const entries = Object.entries(written ?? {});
  return Object.fromEntries(
    entries.map(([key, value]) => [key, key === 'dependsOn' || key === 'runs' ? [value].flat() : value]),
  );
}

function typeOf(written: ParameterType | ParameterDeclaration): ParameterType {
  if (typeof written === 'string') return written;
  const implied = typeof written.default;
  return written.type ?? (written.values || implied === 'string' ? 'text' : implied === 'boolean' ? implied : 'number');
}

function signatureOf({ params = {} }: WordDeclaration): string[] {
  return Object.entries(params).map(([name, one]) => `${name}: ${typeOf(one)}`);
}

function reportDifference(word: Named, own: OwnWord['declaration'], theirs: OwnWord['declaration']): void {
  if (own.type && theirs.type && own.type !== theirs.type)
    reportWord(word, `is declared as ${theirs.type}, but its code gives ${own.type}.`);
  const [ours, declared] = [own, theirs].map((one) => `(${signatureOf(one).join(', ')})`);
  if (own.params && theirs.params && ours !== declared)
    reportWord(word, `is declared to take ${declared}, but its code takes ${ours}.`);
}

function parametersOf({ params }: WordDeclaration, word: Named): OwnParameter[] | null {
  if (!params) return word.section === 'values' ? [] : null;
  const parameters = Object.entries(params).map(([name, written]): OwnParameter => {
    const own = typeof written === 'string' ? {} : written;
    return { ...own, name, type: typeOf(written), required: own.default === undefined && !own.optional };
  });
  parameters.forEach(({ name, type, values, required, default: fallback }, index) => {
    if (values && type !== 'text') reportWord(word, `gives "values" to "${name}", which is not text.`);
    if (word.section === 'actions') return;
    if (required && index > 0 && !parameters[index - 1].required)
      reportWord(word, `must list "${name}" before the parameters that may be left out.`);
    const wanted = { text: 'string', kind: 'string', time: 'number', any: typeof fallback }[type as string] ?? type;
    if (fallback !== undefined && (typeof fallback !== wanted || values?.includes(String(fallback)) === false))
      reportWord(word, `cannot have ${describe(fallback)} as the default of "${name}".`);
  });
  return parameters;
}

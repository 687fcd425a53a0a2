import { listNames } from '../../../core/suggest.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkName, mapItems } from '../../../rules/lists.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { type Grammar, NOUN_FORMS, SLOT } from '../../../social/grammar.ts';
import type { NounDefinition, SocietyDefinition } from './schema.ts';
import { LINE_KEYS, PIECE_KEYS } from './sentence.ts';

export interface Line {
  text: string;
  /** The more there are, the more specific it is. */
  conditions: Evaluate<Situation, boolean>[];
}

/** The wording of one language. */
export interface Lexicon {
  grammar: Grammar;
  /** The most specific first. */
  lines: ReadonlyMap<string, Line[]>;
  nouns: ReadonlyMap<string, Exclude<NounDefinition, string>>;
  verbs: ReadonlyMap<string, { name?: string; do?: string; did?: string; didWith?: string }>;
  states: ReadonlyMap<string, string>;
}

function compileLexicon(definition: SocietyDefinition, language: string, rules: Rules, at: Cursor): Lexicon {
  const grammar = definition.grammar?.[language] ?? { forms: {} };
  const vocabulary = situationVocabulary(rules.declared, ['self', 'target']);
  const checked = (text: string, textAt: Cursor): string => {
    for (const [, , form] of text.matchAll(SLOT))
      if (form !== undefined)
        checkName(form, [...NOUN_FORMS, ...Object.keys(grammar.forms)], 'a form of this language', textAt);
    return text;
  };
  const entriesOf = <Field extends 'lines' | 'nouns' | 'verbs' | 'states'>(
    field: Field,
  ): [string, NonNullable<SocietyDefinition[Field]>[string][string], Cursor][] =>
    Object.entries(definition[field]?.[language] ?? {}).map(([key, value]) => [
      key,
      value,
      at.at(field, language, key),
    ]);

  const lines = entriesOf('lines').map(([key, written, keyAt]): [string, Line[]] => {
    const all = mapItems(written, keyAt, (entry, lineAt) => {
      const { say, when } = typeof entry === 'string' ? { say: entry, when: undefined } : entry;
      const conditions = mapItems(when, lineAt.at('when'), (one, oneAt) =>
        compileExpression<Situation, boolean>(one, 'boolean', vocabulary, oneAt),
      );
      return [say].flat().map((text) => ({ text: checked(text, lineAt), conditions }));
    }).flat();
    return [key, all.sort((a, b) => b.conditions.length - a.conditions.length)];
  });
  for (const [, verb, verbAt] of entriesOf('verbs')) for (const text of Object.values(verb)) checked(text, verbAt);
  return {
    grammar,
    lines: new Map(lines),
    nouns: new Map(entriesOf('nouns').map(([key, noun]) => [key, typeof noun === 'string' ? { one: noun } : noun])),
    verbs: new Map(entriesOf('verbs').map(([key, verb]) => [key, verb])),
    states: new Map(entriesOf('states').map(([key, text, stateAt]) => [key, checked(text, stateAt)])),
  };
}

/** Checks every language, and gives the one that is spoken; null when there is none. `ownKeys` are more lines that each needs. */
export function chooseLexicon(
  definition: SocietyDefinition,
  ownKeys: readonly string[],
  rules: Rules,
  at: Cursor,
): Lexicon | null {
  const languages = Object.keys(definition.grammar ?? {});
  for (const field of ['lines', 'nouns', 'verbs', 'states'] as const) {
    for (const name of Object.keys(definition[field] ?? {}))
      checkName(name, languages, 'a language that has a grammar', at.at(field, name), 'key');
  }
  const { language = languages[0] } = definition;
  if (language === undefined || !checkName(language, languages, 'a language that has a grammar', at.at('language')))
    return null;
  const lexicons = languages.map((name) => compileLexicon(definition, name, rules, at));
  const spoken = lexicons[languages.indexOf(language)];
  const needed = [...LINE_KEYS, ...PIECE_KEYS.map((key) => `piece.${key}`), ...ownKeys];
  const missing = needed.filter((key) => !spoken.lines.get(key)?.some(({ conditions }) => conditions.length === 0));
  if (missing.length > 0)
    at.at('lines', language).report(`"${language}" needs a line with no "when" for ${listNames(missing)}.`, 'key');
  return spoken;
}

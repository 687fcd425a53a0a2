import type { Gender } from './kinship.ts';

/** Someone or something as a sentence needs it. */
export interface Noun {
  text: string;
  /** Which entry of a form it takes: `I`, `you`, or its gender. */
  person: 'I' | 'you' | Gender;
  plural?: boolean;
  /** It takes no article. */
  proper?: boolean;
}

/** What differs between languages, as data. */
export interface Grammar {
  /** Words that agree with a noun. Each has an entry for `I`, `you`, `f`, `m`, `n`, `plural`, `fPlural`, `mPlural` or `other`. */
  forms: Record<string, Record<string, string>>;
  /** Words that run together, such as `de el: del`. A trailing `*` matches the start of a word: `a e*: an e`. */
  joins?: Record<string, string>;
}

export type Slots = Record<string, Noun | string | undefined>;

export const SLOT = /\{(\w+)(?:\.(\w+))?\}/g;

/** The forms that are not words of their own: with `a`, with no article, and as an object. */
export const NOUN_FORMS = ['a', 'bare', 'object'];

function formOf({ forms }: Grammar, name: string, { person, plural }: Noun): string | undefined {
  const form = Object.hasOwn(forms, name) ? forms[name] : {};
  return (plural ? (form[`${person}Plural`] ?? form.plural) : form[person]) ?? form.other;
}

/** `{x}` is "the key", "Mara" or "I". `{x.object}` is "me" in its place, and `{x.is}` any form that agrees with it. */
export function fill(grammar: Grammar, template: string, slots: Slots): string {
  return template.replace(SLOT, (_, name: string, form?: string) => {
    const noun = Object.hasOwn(slots, name) ? slots[name] : undefined;
    if (typeof noun !== 'object') return noun ?? '';
    if (form !== undefined && !NOUN_FORMS.includes(form)) return formOf(grammar, form, noun) ?? '';
    if (form === 'bare') return noun.text;
    if (noun.person === 'I' || noun.person === 'you')
      return formOf(grammar, form === 'object' ? 'them' : 'they', noun) ?? '';
    const article = noun.proper ? '' : formOf(grammar, form === 'a' ? 'indefinite' : 'definite', noun);
    return article ? `${article} ${noun.text}` : noun.text;
  });
}

/** Joins words, tidies spaces and, for a whole utterance, capitalises each sentence. */
export function polish({ joins = {} }: Grammar, filled: string, capitalises = true): string {
  let text = ` ${filled
    .replace(/\s+/g, ' ')
    .replace(/ (?=[.,?!])/g, '')
    .trim()} `;
  for (const [from, to] of Object.entries(joins)) {
    const end = from.endsWith('*') ? '' : ' ';
    text = text.split(` ${from.replace(/\*$/, '')}${end}`).join(` ${to}${end}`);
  }
  text = text.trim();
  return capitalises ? text.replace(/(^|[.?!] )[¿¡]?\p{Ll}/gu, (start) => start.toUpperCase()) : text;
}

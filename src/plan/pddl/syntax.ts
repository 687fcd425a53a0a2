import { type InputError, inputError, type SourcePosition } from '../../core/errors.ts';
import { checkNesting } from '../../level/limits.ts';
import { createLocator } from '../../level/parse/locator.ts';

/** A word in lower case, or a list in brackets, whose `word` is empty. */
export interface Form {
  word: string;
  items: Form[];
  at: SourcePosition;
}

const TOKEN = /;.*|[()]|-(?=[\p{L}(])|\??[^\s();?]+|\?/gu;

/** The one `(define …)` of a file. */
export function parseForms(text: string, file: string): Form {
  const locate = createLocator(text, file);
  const open: Form[] = [{ word: '', items: [], at: locate(0) }];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith(';')) continue;
    const form: Form = { word: token === '(' ? '' : token.toLowerCase().normalize(), items: [], at: locate(index) };
    if (token === ')' && open.length === 1) throw fault(form, 'this ")" closes nothing.');
    if (token === ')') open.pop();
    else open[open.length - 1].items.push(form);
    if (token === '(') checkNesting(open.push(form), form.at);
  }
  if (open.length > 1) throw fault(open[open.length - 1], 'this "(" is never closed.');
  const forms = open[0].items.filter((form) => headOf(form) !== 'in-package');
  const stray = forms.find((form, index) => index > 0 || headOf(form) !== 'define');
  if (stray || forms.length === 0)
    throw fault(stray ?? open[0], `a PDDL file holds one (define …)${stray ? `, and not ${show(stray)}` : ''}.`);
  return forms[0];
}

export function headOf({ items }: Form): string {
  return items[0]?.word ?? '';
}

export function show(form: Form): string {
  return form.word === '' ? `(${headOf(form)}${form.items.length > 1 ? ' …' : ''})` : `"${form.word}"`;
}

export function fault({ at }: Form, message: string): InputError {
  return inputError(at, message);
}

export function wordOf(form: Form | undefined, within: Form): string {
  if (!form?.word) throw fault(form ?? within, `expected a name${form ? `, not ${show(form)}` : ' here'}.`);
  return form.word;
}

export function listOf(form: Form | undefined, within: Form): Form[] {
  if (form?.word !== '')
    throw fault(form ?? within, `expected a list in brackets${form ? `, not ${show(form)}` : ' here'}.`);
  return form.items;
}

/** The items after its head, of which there must be so many. */
export function partsOf(form: Form, count: number): Form[] {
  const parts = form.items.slice(1);
  if (parts.length !== count) throw fault(form, `"${headOf(form)}" takes ${count}, but was given ${parts.length}.`);
  return parts;
}

export interface Typed {
  form: Form;
  /** More than one after `either`. */
  types: Form[];
}

/** Reads `a b - type c`. One with no type has no `types`. */
export function typedList(items: readonly Form[]): Typed[] {
  const typed: Typed[] = [];
  for (let index = 0, untyped = 0; index < items.length; index++) {
    const form = items[index];
    if (form.word !== '-') {
      typed.push({ form, types: [] });
      continue;
    }
    const type = items[++index];
    const types = type && headOf(type) === 'either' ? type.items.slice(1) : [type];
    for (const one of types) wordOf(one, form);
    for (; untyped < typed.length; untyped++) typed[untyped].types = types;
  }
  return typed;
}

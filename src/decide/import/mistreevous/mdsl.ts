import { type InputError, inputError, type SourcePosition } from '../../../core/errors.ts';
import { suggest } from '../../../core/suggest.ts';
import { checkNesting } from '../../../level/limits.ts';
import { describe, Entry } from '../../../level/parse/entry.ts';
import { createLocator } from '../../../level/parse/locator.ts';
import { AMOUNTS, CALLBACKS, COMPOSITES, DECORATORS, GUARDS, TYPES } from './words.ts';

/** Blanks and comments; then a quoted text, a word or any one character. */
const TOKEN = /(\s+|\/\/.*|\/\*[^]*?\*\/)|"(?:\\.|[^"\\])*"|(?:(?!\/[/*])[^\s"()[\]{},])+|\/\*|[^]/y;
const NAME = /^(?![$"()[\]{},“”‘’']|(null|true|false)$)./;
const LITERALS = new Map<string, unknown>(Object.entries({ null: null, true: true, false: false }));

interface Token {
  /** Empty at the end of the file. */
  text: string;
  at: SourcePosition;
}

/** Reads MDSL as the roots that mistreevous's JSON form would hold. */
export function parseMdsl(text: string, file: string): Entry[] {
  const parser = new MdslParser(text, file);
  const roots: Entry[] = [];
  while (parser.next.text !== '') roots.push(parser.node(1));
  return roots;
}

function entryOf(at: SourcePosition, values: Record<string, unknown>): Entry {
  const entry = new Entry(at);
  for (const [key, value] of Object.entries(values)) entry.values.set(key, value);
  return entry;
}

function unexpected({ text, at }: Token, wanted: string): InputError {
  return inputError(at, `expected ${wanted}, not ${text === '' ? 'the end of the file' : describe(text)}.`);
}

function nameIn(token: Token): string {
  if (!NAME.test(token.text) || !Number.isNaN(Number(token.text))) throw unexpected(token, 'a name without quotes');
  return token.text;
}

function valueOf(token: Token): unknown {
  const { text, at } = token;
  if (LITERALS.has(text)) return LITERALS.get(text);
  if (Number.isFinite(Number(text))) return Number(text);
  if (text.startsWith('"')) return text.slice(1, -1).replaceAll('\\"', '"');
  if (/^\$./.test(text)) return entryOf(at, { $: text.slice(1) });
  throw unexpected(token, 'a number, a "text" in straight double quotes, true, false, null or a $property');
}

function callOf([name, ...rest]: Token[], { text, at }: Token): Record<string, unknown> {
  if (!name) throw inputError(at, `"${text}" must be followed by a function's name in brackets.`);
  return { call: nameIn(name), args: rest.map(valueOf) };
}

class MdslParser {
  next: Token;
  private readonly text: string;
  private readonly pattern = new RegExp(TOKEN);
  private readonly locate: (offset: number) => SourcePosition;
  private offset = 0;

  constructor(text: string, file: string) {
    this.text = text;
    this.locate = createLocator(text, file);
    this.next = this.scan();
  }

  node(depth: number): Entry {
    const word = this.take();
    const type = word.text.toLowerCase();
    checkNesting(depth, word.at);
    if (!/^\p{L}/u.test(type)) throw unexpected(word, 'a node');
    if (!TYPES.includes(type))
      throw inputError(word.at, `${describe(word.text)} is not a node. ${suggest(type, TYPES)}`);
    const node = entryOf(word.at, { type, ...this.fields(type, word) });
    this.attributes(node);
    const isComposite = COMPOSITES.includes(type);
    if (!isComposite && !DECORATORS.includes(type)) return node;
    if (!this.accept('{')) throw unexpected(this.next, `"{" after "${word.text}"`);
    const children: Entry[] = [];
    while (!this.accept('}')) {
      if (this.next.text === '') throw node.error(`this "${word.text}" has no closing "}".`);
      children.push(this.node(depth + 1));
    }
    if (!isComposite && children.length > 1)
      throw children[1].error(`"${type}" takes one child, and this is a second. Put them in a sequence.`);
    node.values.set(isComposite ? 'children' : 'child', isComposite ? children : children[0]);
    return node;
  }

  /** What the brackets after a node's word stand for. */
  private fields(type: string, word: Token): Record<string, unknown> {
    const given = this.bracketed();
    if (type === 'action' || type === 'condition') return callOf(given, word);
    if (type === 'branch' && given.length === 0) throw inputError(word.at, '"branch" needs a name: branch [Name].');
    if (given.length === 0) return {};
    if (type === 'lotto') return { weights: given.map(valueOf) };
    if (Object.hasOwn(AMOUNTS, type))
      return { [AMOUNTS[type]]: given.length > 1 ? given.map(valueOf) : valueOf(given[0]) };
    if (type !== 'root' && type !== 'branch') throw inputError(given[0].at, `"${type}" takes nothing in brackets.`);
    if (given.length > 1) throw inputError(given[1].at, `"${type}" takes one name.`);
    return { [type === 'root' ? 'id' : 'ref']: nameIn(given[0]) };
  }

  private attributes(node: Entry): void {
    while ([...GUARDS, ...CALLBACKS].includes(this.next.text.toLowerCase())) {
      const word = this.take();
      const key = word.text.toLowerCase();
      if (node.has(key)) throw inputError(word.at, `this node already has a "${key}".`);
      const attribute = entryOf(word.at, callOf(this.bracketed(), word));
      node.values.set(key, attribute);
      if (!GUARDS.includes(key) || !this.accept('then')) continue;
      if (this.accept('succeed')) attribute.values.set('succeedOnAbort', true);
      else if (!this.accept('fail')) throw unexpected(this.next, '"succeed" or "fail" after "then"');
    }
  }

  private bracketed(): Token[] {
    const closing = this.accept('[') ? ']' : this.accept('(') ? ')' : undefined;
    const items: Token[] = [];
    while (closing && !this.accept(closing)) {
      if (/^[()[\]{},]?$/.test(this.next.text)) throw unexpected(this.next, `a value or "${closing}"`);
      items.push(this.take());
      if (this.next.text !== closing && !this.accept(',')) throw unexpected(this.next, `"," or "${closing}"`);
    }
    return items;
  }

  private accept(text: string): boolean {
    const matches = this.next.text.toLowerCase() === text;
    if (matches) this.take();
    return matches;
  }

  private take(): Token {
    const { next } = this;
    this.next = this.scan();
    return next;
  }

  private scan(): Token {
    while (this.offset < this.text.length) {
      const at = this.locate(this.offset);
      const [text, blank] = this.pattern.exec(this.text) as RegExpExecArray;
      this.offset += text.length;
      if (text === '"' || text === '/*') throw inputError(at, `this ${text} is never closed.`);
      if (!blank) return { text, at };
    }
    return { text: '', at: this.locate(this.offset) };
  }
}

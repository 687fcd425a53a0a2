import { CST, type Document, isAlias, isMap, isScalar, isSeq, Lexer, type ParsedNode, parseDocument } from 'yaml';
import type { Path } from '../edits.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text?: string;
}

/** `flow` is whatever can stand on one line: a scalar, an alias, `[…]` or `{…}`. `literal` starts with `|` or `>`. */
export type Shape = 'flow' | 'block' | 'literal';

/** A map's entry, a list's item or the whole document. It spans from its key or dash to the end of its value. */
export interface Slot extends Span {
  parent?: Slot;
  path: Path;
  node: ParsedNode | null;
  key?: Span;
  /** Just after the colon or the dash. */
  opener: number;
  /** Its anchor and its tag. */
  props: CST.SourceToken[];
  /** Where its value starts, after those. */
  body: number;
  shape: Shape;
  children: Slot[];
}

export function commentsIn(text: string): Span[] {
  const comments: Span[] = [];
  let [start, isScalarNext] = [0, false];
  for (const source of new Lexer().lex(text)) {
    const type: string | null = isScalarNext ? 'text' : CST.tokenType(source);
    isScalarNext = type === 'scalar';
    if (type === 'comment') comments.push({ start, end: start + source.length });
    if (!isScalarNext && type !== 'doc-mode' && type !== 'flow-error-end') start += source.length;
  }
  return comments;
}

function isProp({ type }: CST.SourceToken): boolean {
  return type === 'anchor' || type === 'tag';
}

function childrenOf(parent: Slot, text: string): Slot[] {
  const { node, path } = parent;
  if (isMap(node))
    return node.items.map(({ key, value, srcToken }) => {
      const { start = [], sep = [] } = srcToken ?? {};
      const [name, [keyStart, keyEnd]] = [isScalar(key) ? (key.source ?? '') : String(key), key.range];
      const colon = sep.find(({ type }) => type === 'map-value-ind');
      return slotOf(text, {
        ...{ parent, path: [...path, name], node: value, key: { start: keyStart, end: keyEnd } },
        start: start.find(isProp)?.offset ?? keyStart,
        opener: colon ? colon.offset + 1 : keyEnd,
        props: sep.filter(isProp),
      });
    });
  if (!isSeq(node)) return [];
  const { items } = node.srcToken as CST.BlockSequence | CST.FlowCollection;
  return node.items.map((item, index) => {
    const dash = items[index].start.find(({ type }) => type === 'seq-item-ind');
    const props = items[index].start.filter(isProp);
    const start = (dash ?? props[0])?.offset ?? item.range[0];
    return slotOf(text, { parent, path: [...path, index], node: item, start, opener: dash ? start + 1 : start, props });
  });
}

function slotOf(text: string, known: Omit<Slot, 'body' | 'end' | 'shape' | 'children'>): Slot {
  const { node, opener, props } = known;
  const last = props.at(-1);
  const blank = last ? last.offset + last.source.length : opener;
  const [body, end] = node && node.range[1] > node.range[0] ? node.range : [blank, blank];
  const type = node?.srcToken?.type;
  const shape = type === 'block-scalar' ? 'literal' : type === 'block-map' || type === 'block-seq' ? 'block' : 'flow';
  const slot: Slot = { ...known, body, end, shape, children: [] };
  const children = (slot.children = childrenOf(slot, text));
  if (shape === 'block') Object.assign(slot, { body: children[0].start, end: children[children.length - 1].end });
  if (shape === 'literal') slot.end = body + text.slice(body, end).trimEnd().length;
  return slot;
}

export function slotsIn(slot: Slot): Slot[] {
  return [slot, ...slot.children.flatMap(slotsIn)];
}

export function isInFlow({ parent }: Slot): boolean {
  return parent?.shape === 'flow';
}

/** In `[a: 1]`, the item is a map with no braces. */
export function isBarePair({ shape, body, children }: Slot): boolean {
  return shape === 'flow' && body === children[0]?.start;
}

/** A file's text, with where each value, key and comment is written. It is only ever changed by splices. */
export class Sheet {
  text = '';
  data: unknown;
  root!: Slot;
  comments: Span[] = [];
  private document!: Document.Parsed;

  /** Throws for a text that is not YAML. */
  constructor(text: string) {
    this.take(text);
  }

  find(path: Path): Slot | undefined {
    return path.reduce<Slot | undefined>(
      (slot, key) => slot?.children.find((child) => String(child.path.at(-1)) === String(key)),
      this.root,
    );
  }

  at(path: Path): Slot {
    const slot = this.find(path);
    if (!slot) throw new Error(`${path.join('.')} is not written here.`);
    return slot;
  }

  valueOf({ node }: Slot): unknown {
    return node?.toJS(this.document, { maxAliasCount: -1 }) ?? null;
  }

  /** In the order in which they are written. */
  aliasesOf({ node }: Slot): Slot[] {
    if (!node?.anchor) return [];
    return slotsIn(this.root).filter((one) => isAlias(one.node) && one.node.resolve(this.document) === node);
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  lineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end;
  }

  /** What stands before an offset, on its line. */
  lead(offset: number): string {
    return this.text.slice(this.lineStart(offset), offset);
  }

  startsLine(offset: number): boolean {
    return this.lead(offset).trim() === '';
  }

  /** The indentation that a slot's further lines are measured from. */
  marginOf(slot: Slot): string {
    const lead = this.lead(slot.start);
    if (!isInFlow(slot)) return ' '.repeat(lead.length);
    const margin = lead.slice(0, lead.length - lead.trimStart().length);
    let owner = slot;
    while (owner.parent && isInFlow(owner)) owner = owner.parent;
    // Inside brackets, a line must be indented further than the block that holds them.
    const outer = owner.parent && this.marginOf(owner);
    return outer !== undefined && margin.length <= outer.length ? `${outer}  ` : margin;
  }

  /** The splices must not overlap. */
  preview(splices: readonly Splice[]): string {
    return splices
      .toSorted((a, b) => a.start - b.start)
      .reduceRight((rest, { start, end, text = '' }) => rest.slice(0, start) + text + rest.slice(end), this.text);
  }

  splice(...splices: Splice[]): void {
    this.take(this.preview(splices));
  }

  private take(text: string): void {
    const document = parseDocument(text, { merge: true, keepSourceTokens: true, logLevel: 'error' });
    if (document.errors.length > 0) throw document.errors[0];
    const start = document.contents?.range[0] ?? text.length;
    this.data = document.toJS({ maxAliasCount: 2000 });
    this.root = slotOf(text, { path: [], node: document.contents, start, opener: start, props: [] });
    this.comments = commentsIn(text);
    this.text = text;
    this.document = document;
  }
}

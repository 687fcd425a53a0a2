import { isScalar, Scalar, stringify } from 'yaml';
import { isMap } from '../../ui/values.ts';
import type { Path } from '../edits.ts';
import { isCollection, isSame } from '../meaning.ts';
import { afterOpener, hasComments, indented, type Piece, pieceOf } from './piece.ts';
import { isInFlow, type Sheet, type Slot, slotsIn } from './sheet.ts';
import { printScalar, type Style, styleOf } from './style.ts';

/** Definitions are written as blocks, and so are these fields, which grow. The rest goes on one line while it fits. */
const DEFINITION_DEPTH = 2;
const GROWING = new Set<unknown>(['brain', 'controls', 'states', 'transitions', 'options']);
const LONGEST_FLOW = 90;

export type Entry = [key: string | number, piece: Piece];

/** `spread` is flow style with an entry to a line, as JSON is usually written. */
export type Layout = 'flow' | 'block' | 'spread';

/** Text that is about to go, and can be used again for an equal value. */
export interface Spare {
  slot: Slot;
  piece: Piece;
  isUsed?: boolean;
}

export function sparesOf(sheet: Sheet, slots: readonly Slot[]): Spare[] {
  return slots.flatMap(slotsIn).map((slot) => ({ slot, piece: pieceOf(sheet, slot) }));
}

function takeSpare(spares: readonly Spare[], value: unknown, key: unknown): Piece | undefined {
  const equal = spares.filter(({ isUsed, piece }) => !isUsed && isSame(piece.value, value));
  const isTelling = typeof value === 'string' || isCollection(value);
  const spare = equal.find(({ slot }) => slot.path.at(-1) === key) ?? (isTelling ? equal[0] : undefined);
  if (!spare) return undefined;
  const { start, end } = spare.slot;
  for (const other of spares) other.isUsed ||= other.slot.start >= start && other.slot.end <= end;
  return spare.piece;
}

export function layoutOf(sheet: Sheet, slot: Slot | undefined): Layout | undefined {
  if (!slot || slot.children.length === 0) return undefined;
  return slot.shape === 'block' ? 'block' : sheet.startsLine(slot.children[0].start) ? 'spread' : 'flow';
}

/** Whether it can stand inside brackets with nothing lost. */
export function fitsFlow(piece: Piece): boolean {
  return !hasComments(piece) && (piece.shape === 'flow' || (piece.shape === 'block' && !/[\n#&*]/.test(piece.text)));
}

/** Writes new values in a file's own style. */
export class Composer {
  readonly style: Style;
  private readonly sheet: Sheet;
  private readonly spares: readonly Spare[];

  constructor(sheet: Sheet, spares: readonly Spare[] = []) {
    this.sheet = sheet;
    this.style = styleOf(sheet);
    this.spares = spares;
  }

  /** `like` is a slot whose quotes or layout it should have. */
  value(value: unknown, path: Path, inFlow: boolean, like?: Slot): Piece {
    const spare = takeSpare(this.spares, value, path.at(-1));
    if (spare) return spare;
    if (!isCollection(value)) return this.scalar(value, inFlow, like);
    const entries = (Array.isArray(value) ? [...value.entries()] : Object.entries(value)).map(([key, one]): Entry => [
      key,
      this.value(one, [...path, key], inFlow),
    ]);
    return this.collection(value, entries, this.layoutFor(value, entries, path, inFlow, like));
  }

  layoutFor(value: unknown, entries: Entry[], path: Path, inFlow: boolean, like?: Slot): Layout {
    const [pieces, liked] = [entries.map(([, piece]) => piece), layoutOf(this.sheet, like)];
    const isLong = (): boolean => this.collection(value, entries, 'flow').text.length > LONGEST_FLOW;
    if (pieces.length === 0) return 'flow';
    if (!pieces.every(fitsFlow)) return 'block';
    if (this.style.isJson)
      return this.style.gap && (liked === 'spread' || pieces.some(({ text }) => text.includes('\n')) || isLong())
        ? 'spread'
        : 'flow';
    if (inFlow) return 'flow';
    const isGrowing = Array.isArray(value)
      ? ['brain', 'controls'].includes(String(path.at(-2))) ||
        (value.some(isMap) && (path.length <= DEFINITION_DEPTH || GROWING.has(path.at(-1))))
      : path.length <= DEFINITION_DEPTH || GROWING.has(path.at(-1));
    const isBlock = liked ? liked === 'block' : isGrowing;
    return isBlock || pieces.some(({ shape }) => shape === 'block') || isLong() ? 'block' : 'flow';
  }

  collection(value: unknown, entries: readonly Entry[], layout: Layout): Piece {
    const { step, gap, listPad, mapPad } = this.style;
    if (layout === 'block') return { value, shape: 'block', text: entries.map((one) => this.lines(one)).join('\n') };
    const [open, close, pad] = Array.isArray(value) ? ['[', ']', listPad] : ['{', '}', mapPad];
    const parts = entries.map((one) => this.inline(one));
    const inside =
      layout === 'spread'
        ? `${indented(`\n${parts.join(',\n')}`, step)}\n`
        : pad + indented(parts.join(`,${gap}`), step) + pad;
    return { value, shape: 'flow', text: open + (parts.length > 0 ? inside : '') + close };
  }

  /** An entry of a block, with its comments. */
  lines([key, piece]: Entry): string {
    const isItem = typeof key === 'number';
    const opener = isItem ? '-' : `${this.key(key, piece, false)}:`;
    return [...(piece.above ?? []), opener + afterOpener(piece, isItem ? 'dash' : 'key', this.style)].join('\n');
  }

  /** An entry inside brackets. */
  inline([key, piece]: Entry): string {
    return (typeof key === 'number' ? '' : `${this.key(key, piece, true)}:${this.style.gap}`) + this.flowing(piece);
  }

  flowing({ value, shape, text, props }: Piece): string {
    const needsQuotes = typeof value === 'string' && /^[^'"*][^]*[,[\]{}]/.test(text);
    const isForeign = this.style.isJson && !isCollection(value);
    const isAsWritten = shape === 'flow' && text !== '' && !needsQuotes && !isForeign;
    return (props ? `${props} ` : '') + (isAsWritten ? text : new Composer(this.sheet).value(value, [], true).text);
  }

  private key(name: string, { key }: Piece, inFlow: boolean): string {
    if (key?.name === name && !(inFlow && /[,[\]{}]/.test(name))) return key.text;
    return printScalar(name, this.style, inFlow);
  }

  private scalar(value: unknown, inFlow: boolean, like?: Slot): Piece {
    const type = isScalar(like?.node) ? like.node.type : undefined;
    if (like?.shape === 'literal' && typeof value === 'string' && /^\S/.test(value) && !isInFlow(like)) {
      const scalar = Object.assign(new Scalar(value), { type });
      const text = stringify({ a: scalar }, { indent: this.style.step.length, lineWidth: 100 }).slice(3, -1);
      if (/^[|>]-?\n/.test(text)) return { value, shape: 'literal', text };
    }
    return { value, shape: 'flow', text: printScalar(value, this.style, inFlow, type) };
  }
}

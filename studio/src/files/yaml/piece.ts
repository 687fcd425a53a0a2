import { isBarePair, isInFlow, type Shape, type Sheet, type Slot, type Span } from './sheet.ts';
import type { Style } from './style.ts';

/** A value's text and comments, lifted off the page so that they can be put down at any indentation. */
export interface Piece {
  value: unknown;
  shape: Shape;
  text: string;
  /** Its anchor and tag. */
  props?: string;
  /** The comment on its first line, with the spaces before it. */
  note?: string;
  /** Whole lines of comment. */
  above?: string[];
  below?: string[];
  /** Its key, and how that was written. */
  key?: { name: string; text: string };
}

/** Every line but the first. */
export function indented(text: string, margin: string): string {
  return text.replace(/\n(?=.)/g, `\n${margin}`);
}

function dedented(text: string, margin: number): string {
  return text.replace(new RegExp(`\\n[ \\t]{0,${margin}}`, 'g'), '\n');
}

function commentLineAt(sheet: Sheet, offset: number): Span | undefined {
  const end = sheet.lineEnd(offset);
  return sheet.comments.find((one) => one.end === end && sheet.startsLine(one.start));
}

/** Whether an entry inside brackets shares its lines with nothing but its comma and a comment. */
export function isAlone(sheet: Sheet, { start, end }: Slot): boolean {
  return sheet.startsLine(start) && /^[ \t]*,?[ \t]*(#.*)?$/.test(sheet.text.slice(end, sheet.lineEnd(end)));
}

/** The lines of comment that stand right above a slot. Those that open a file are the file's. */
export function commentsAbove(sheet: Sheet, slot: Slot): Span[] {
  const found: Span[] = [];
  if (!(isInFlow(slot) ? isAlone(sheet, slot) : sheet.startsLine(slot.start)) || slot === sheet.root.children[0])
    return found;
  const column = sheet.lead(slot.start).length;
  for (let start = sheet.lineStart(slot.start); start > 0; start = sheet.lineStart(start - 1)) {
    const comment = commentLineAt(sheet, start - 1);
    if (!comment || sheet.lead(comment.start).length > column) break;
    found.unshift(comment);
  }
  return found;
}

/** Where the lines that are a slot's start, and end: with the comments above it, and those indented under it. */
export function linesOf(sheet: Sheet, slot: Slot): Span {
  const column = sheet.lead(slot.start).length;
  let end = sheet.lineEnd(slot.end);
  while (end < sheet.text.length) {
    const comment = commentLineAt(sheet, end + 1);
    if (!comment || sheet.lead(comment.start).length <= column) break;
    end = comment.end;
  }
  return { start: sheet.lineStart((commentsAbove(sheet, slot)[0] ?? slot).start), end };
}

export function withSpaces(sheet: Sheet, comment: Span): string {
  return (
    (sheet.startsLine(comment.start) ? ' ' : /[ \t]*$/.exec(sheet.lead(comment.start))?.[0]) + sheet.slice(comment)
  );
}

export function pieceOf(sheet: Sheet, slot: Slot): Piece {
  const { shape, body, end, opener, key } = slot;
  const between = (from: number, to: number): Span[] =>
    sheet.comments.filter(({ start }) => start >= from && start < to);
  const [firstEnd, lastEnd, margin] = [sheet.lineEnd(opener), sheet.lineEnd(end), sheet.marginOf(slot).length];
  const above = commentsAbove(sheet, slot);
  let text: string;
  let note: Span | undefined;
  if (shape === 'block') {
    const isCompact = body < firstEnd;
    const start = isCompact ? body : (between(firstEnd, body)[0]?.start ?? body);
    text = dedented(sheet.slice({ start, end: lastEnd }), sheet.lead(body).length);
    if (!isCompact) [note] = between(opener, firstEnd);
  } else {
    above.push(...between(opener, body));
    if (shape === 'literal') [note] = between(body, sheet.lineEnd(body));
    else if (!isInFlow(slot) || isAlone(sheet, slot)) [note] = between(end, lastEnd);
    text = dedented(sheet.slice({ start: body, end }), margin);
    if (shape === 'literal') text = text.replace(/^(\S+).*/, '$1');
    if (isBarePair(slot)) text = `{ ${text} }`;
  }
  const below = isInFlow(slot) ? [] : between(lastEnd, linesOf(sheet, slot).end);
  return {
    ...{ value: sheet.valueOf(slot), shape, text, note: note && withSpaces(sheet, note) },
    props: slot.props.map(({ source }) => source).join(' '),
    above: above.map((one) => sheet.slice(one)),
    below: below.map((one) => sheet.lead(one.start).slice(margin) + sheet.slice(one)),
    key: key && { name: String(slot.path.at(-1)), text: sheet.slice({ start: slot.start, end: key.end }) },
  };
}

export function hasComments({ note, above = [], below = [] }: Piece): boolean {
  return note !== undefined || above.length + below.length > 0;
}

/** What follows a key's colon, or a dash, in a block. Its lines are measured from that key or dash. */
export function afterOpener(piece: Piece, opener: 'key' | 'dash', style: Style): string {
  const { shape, text, props, note = '', below = [], value } = piece;
  const head = props ? ` ${props}` : '';
  const step = opener === 'dash' ? '  ' : Array.isArray(value) ? style.listStep : style.step;
  const lines = (): string => {
    if (shape === 'literal') return `${head} ${text.replace(/^.*/, (header) => header + note)}`;
    if (shape === 'flow') return `${head}${text && ' '}${text.replace(/\n(?=[^\s\]}])/g, '\n  ')}${note}`;
    return indented(opener === 'dash' && !head && !note ? ` ${text}` : `${head}${note}\n${text}`, step);
  };
  return [lines(), ...below].join('\n');
}

import { isSeq } from 'yaml';
import type { Path } from '../edits.ts';
import { Composer, type Entry, fitsFlow, layoutOf } from './compose.ts';
import {
  afterOpener,
  commentsAbove,
  hasComments,
  indented,
  isAlone,
  linesOf,
  type Piece,
  pieceOf,
  withSpaces,
} from './piece.ts';
import { commentsIn, isInFlow, type Sheet, type Slot, type Span, type Splice } from './sheet.ts';

function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

function linesAbove(sheet: Sheet, offset: number, comments: readonly string[]): Splice {
  const margin = /^[ \t]*/.exec(sheet.lead(offset))?.[0];
  return insertion(sheet.lineStart(offset), comments.map((one) => `${margin}${one}\n`).join(''));
}

/** Those of some comments that a new text would lack. */
function lostIn(sheet: Sheet, text: string, comments: readonly Span[]): Span[] {
  const left = commentsIn(text).map(({ start, end }) => text.slice(start, end));
  const isLeft = (one: Span): boolean =>
    left.includes(sheet.slice(one)) && !!left.splice(left.indexOf(sheet.slice(one)), 1);
  return comments.filter((one) => !isLeft(one));
}

/** Rewrites `[…]` or `{…}` as a block, so that it can hold one. */
function openUp(sheet: Sheet, path: Path): void {
  if (isInFlow(sheet.at(path))) openUp(sheet, path.slice(0, -1));
  const slot = sheet.at(path);
  const entries = slot.children.map((child): Entry => [child.path[path.length], pieceOf(sheet, child)]);
  const block = new Composer(sheet).collection(sheet.valueOf(slot), entries, 'block');
  replace(sheet, path, { ...block, props: pieceOf(sheet, slot).props }, () => true);
}

/** Puts a piece in place of a value. The comment on the first line stays, and any other that `keeps` asks for. */
export function replace(sheet: Sheet, path: Path, piece: Piece, keeps?: (comment: Span) => boolean): void {
  if (isInFlow(sheet.at(path)) && !fitsFlow(piece)) openUp(sheet, path.slice(0, -1));
  const [slot, composer] = [sheet.at(path), new Composer(sheet)];
  const [margin, start] = [sheet.marginOf(slot), slot.props[0]?.offset ?? slot.body];
  const isInPlace = slot.shape === 'flow' && piece.shape === 'flow' && !hasComments(piece);
  const spliceFor = (note: string | undefined): Splice => {
    if (!slot.parent) return { start, end: slot.end, text: piece.text };
    if (!isInFlow(slot) && !isInPlace) {
      const text = afterOpener({ ...piece, note }, slot.key ? 'key' : 'dash', composer.style);
      return { start: slot.opener, end: sheet.lineEnd(slot.end), text: indented(text, margin) };
    }
    const lead = start < slot.end ? '' : slot.opener === slot.key?.end ? ': ' : ' ';
    const text = isInFlow(slot) ? composer.flowing(piece) : afterOpener(piece, 'key', composer.style).trimStart();
    return { start, end: slot.end, text: lead + indented(text, margin) };
  };
  const first = spliceFor(piece.note);
  const isOnFirstLine = (one: Span): boolean => one.start < sheet.lineEnd(slot.opener);
  const inside = sheet.comments.filter((one) => one.start >= first.start && one.start < first.end);
  const placed = [...(piece.above ?? []), `x:${first.text?.startsWith('\n') ? '' : ' '}${first.text}`].join('\n');
  const lost = lostIn(sheet, placed, inside).filter((one) => isOnFirstLine(one) || keeps?.(one));
  const hasRoom = slot.parent && !isInFlow(slot) && !isInPlace && piece.note === undefined;
  const note = hasRoom && lost.length > 0 && isOnFirstLine(lost[0]) ? lost.shift() : undefined;
  sheet.splice(
    linesAbove(sheet, slot.start, [...lost.map((one) => sheet.slice(one)), ...(piece.above ?? [])]),
    note ? spliceFor(withSpaces(sheet, note)) : first,
  );
}

function isAfterBlank(sheet: Sheet, lineStart: number): boolean {
  return lineStart > 0 && sheet.startsLine(lineStart - 1);
}

function insertInBlock(sheet: Sheet, { children, parent }: Slot, index: number, entry: Entry): void {
  const [next, last] = [children.at(index), children[children.length - 1]];
  const margin = sheet.marginOf(last);
  const lines = indented(new Composer(sheet).lines(entry), margin);
  const isSpaced =
    parent && children.length > 1 && children.slice(1).every((one) => isAfterBlank(sheet, linesOf(sheet, one).start));
  const blank = isSpaced ? '\n' : '';
  if (!next) sheet.splice(insertion(linesOf(sheet, last).end, `\n${blank}${margin}${lines}`));
  else if (!sheet.startsLine(next.start)) sheet.splice(insertion(next.start, `${lines}\n${margin}`));
  else sheet.splice(insertion(linesOf(sheet, next).start, `${margin}${lines}\n${blank}`));
}

function commaAfter(sheet: Sheet, { end }: Slot): Span | undefined {
  const way = /(?:\s|#.*$)*,/my.exec(sheet.text.slice(end));
  return way ? { start: end + way[0].length - 1, end: end + way[0].length } : undefined;
}

function insertInFlow(sheet: Sheet, { children }: Slot, index: number, entry: Entry): void {
  const composer = new Composer(sheet);
  const [next, last, { above = [], note = '' }] = [children.at(index), children[children.length - 1], entry[1]];
  const beside = next ?? last;
  const margin = sheet.marginOf(beside);
  const text = indented(composer.inline(entry), margin);
  if (!isAlone(sheet, beside)) {
    const between = children.length > 1 ? sheet.text.slice(children[0].end, children[1].start) : '';
    const comma = /^ *, *$/.test(between) ? between : `,${composer.style.gap}`;
    return sheet.splice(next ? insertion(next.start, text + comma) : insertion(last.end, comma + text));
  }
  const hasComma = commaAfter(sheet, beside) !== undefined;
  const lines = [...above, `${text}${next || hasComma ? ',' : ''}${note}`].map((line) => margin + line).join('\n');
  if (next) sheet.splice(insertion(linesOf(sheet, next).start, `${lines}\n`));
  else sheet.splice(insertion(last.end, hasComma ? '' : ','), insertion(sheet.lineEnd(last.end), `\n${lines}`));
}

/** Adds an entry to the map or list at a path, before the one that is now at `index`. */
export function insert(sheet: Sheet, path: Path, index: number, entry: Entry): void {
  const [slot, [key, piece], composer] = [sheet.at(path), entry, new Composer(sheet)];
  if (slot.children.length === 0) {
    const value = isSeq(slot.node) ? [piece.value] : { [key]: piece.value };
    const isSpread = composer.style.isJson && (!slot.parent || layoutOf(sheet, slot.parent) === 'spread');
    const layout = isSpread ? 'spread' : composer.layoutFor(value, [entry], path, isInFlow(slot));
    const filled = composer.collection(value, [entry], layout);
    return replace(sheet, path, { ...filled, props: pieceOf(sheet, slot).props }, () => true);
  }
  const hasOwnLine = isAlone(sheet, slot.children.at(index) ?? slot.children[slot.children.length - 1]);
  if (slot.shape === 'flow' && fitsFlow(hasOwnLine ? { ...piece, note: undefined, above: [] } : piece))
    return insertInFlow(sheet, slot, index, entry);
  if (slot.shape === 'flow') openUp(sheet, path);
  insertInBlock(sheet, sheet.at(path), index, entry);
}

/** The comments above an entry may be a heading for those after it too, unless the next one is set apart. */
function ownLines(sheet: Sheet, slot: Slot, next: Slot | undefined, takesComments: boolean): Span {
  const lines = linesOf(sheet, slot);
  const isHeading = next && commentsAbove(sheet, next).length === 0 && sheet.lineStart(next.start) === lines.end + 1;
  return isHeading && !takesComments ? { start: sheet.lineStart(slot.start), end: lines.end } : lines;
}

/** With one line end, and with a blank line that would otherwise be left over. */
function wholeLines(sheet: Sheet, { start, end }: Span, isFirst: boolean, isLast: boolean): Span {
  const hasBlankBelow = sheet.text[end + 1] === '\n';
  if (isAfterBlank(sheet, start) && (hasBlankBelow || isLast))
    return { start: Math.max(0, sheet.lineStart(start - 1) - 1), end };
  if (isFirst && hasBlankBelow) return { start, end: end + 2 };
  return start > 0 ? { start: start - 1, end } : { start, end: end + 1 };
}

/** `takesComments` is for an entry that lives on elsewhere, with all of its comments. */
export function remove(sheet: Sheet, path: Path, takesComments = false): void {
  const [slot, parent] = [sheet.at(path), sheet.at(path.slice(0, -1))];
  const index = parent.children.indexOf(slot);
  const [previous, next]: (Slot | undefined)[] = [parent.children[index - 1], parent.children[index + 1]];
  const lines = ownLines(sheet, slot, next, takesComments);
  const cut = wholeLines(sheet, lines, !previous, !next);
  if (!isInFlow(slot)) {
    const empty = isSeq(parent.node) ? '[]' : '{}';
    const last = parent.props.at(-1);
    const opener = last ? last.offset + last.source.length : parent.opener;
    const rest = lines.end + sheet.text.slice(lines.end).search(/\S/);
    const isCompact = !sheet.startsLine(slot.start);
    if (previous || next) sheet.splice(isCompact ? { start: slot.start, end: rest } : cut);
    else if (isCompact || !parent.parent) sheet.splice({ start: slot.start, end: lines.end, text: empty });
    else sheet.splice(insertion(opener, ` ${empty}`), cut);
    return;
  }
  const [comma, before] = [commaAfter(sheet, slot), previous && commaAfter(sheet, previous)];
  const inside = { start: parent.body + 1, end: parent.end - 1 };
  const isBare = ({ start, end }: Span): boolean =>
    !sheet.comments.some((one) => one.start >= start && one.start < end);
  if (!previous && !next && isBare(inside)) return sheet.splice(inside);
  if (isAlone(sheet, slot)) {
    const stray = comma ? comma.start > lines.end && comma : before;
    return sheet.splice({ start: lines.start - 1, end: sheet.lineEnd(slot.end) }, ...(stray ? [stray] : []));
  }
  const gap = next ? { start: slot.start, end: next.start } : previous && { start: previous.end, end: slot.end };
  const stray = comma ?? before;
  if (gap && isBare(next ? { start: slot.end, end: gap.end } : { start: gap.start, end: slot.start }))
    sheet.splice(gap);
  else sheet.splice({ start: slot.start, end: slot.end }, ...(stray ? [stray] : []));
}

/** Makes a change, and puts the comments that it loses on lines above the entry at a path. */
export function keepingComments(sheet: Sheet, path: Path, change: () => void): void {
  const texts = (): string[] => sheet.comments.map((one) => sheet.slice(one));
  const lost = texts();
  change();
  for (const text of texts()) if (lost.includes(text)) lost.splice(lost.indexOf(text), 1);
  if (lost.length > 0) sheet.splice(linesAbove(sheet, sheet.at(path).start, lost));
}

import { norm, type Point, type Rect } from '../core/geometry.ts';
import { clamp, degreesOf } from '../core/maths.ts';
import { around, type Ink, type Mark } from './marks.ts';
import { DARK, WHITE } from './palette.ts';

/** `gaps` is how many of the `GAPS` it may try. */
const STYLES = {
  character: { size: 11, isBold: true, padding: 4, gaps: 6 },
  crowd: { size: 10, isBold: false, padding: 2, gaps: 1 },
  thing: { size: 10.5, isBold: false, padding: 2, gaps: 3 },
  speech: { size: 12, isBold: false, padding: 6, gaps: 10 },
  effect: { size: 11, isBold: true, padding: 4, gaps: 4 },
  change: { size: 14, isBold: true, padding: 1, gaps: 4 },
};

export interface Label {
  /** The same from one drawing to the next, so that it keeps its place. */
  key: string;
  text: string;
  /** What to write if there is no room for all of it. */
  short?: string;
  style: keyof typeof STYLES;
  colour: string;
  /** What it tells of. */
  beside: Rect;
}

export interface PlacedLabel extends Label {
  box: Rect;
  lines: string[];
}

/** The width of a line of text, in pixels. */
export type Measure = (text: string, size: number, isBold: boolean) => number;

/** Up, down, right, left, and then the corners. */
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]]; // prettier-ignore
/** How far from its thing a label may be, in pixels. */
const GAPS = [1, 10, 20, 34, 52, 76, 105, 140, 180, 230];
const [WIDEST_LINE, MOST_LINES] = [190, 6];

function wrap(text: string, widthOf: (line: string) => number): string[] {
  const lines = [''];
  for (const word of text.match(/\S{1,28}/gu) ?? []) {
    const longer = `${lines[lines.length - 1]} ${word}`.trimStart();
    if (longer === word || widthOf(longer) <= WIDEST_LINE) lines[lines.length - 1] = longer;
    else if (lines.push(word) > MOST_LINES) return [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`];
  }
  return lines;
}

function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * Gives each label, in order, a place on the drawing that is clear of the `bodies` and of the labels before it. One
 * that has none is left out. `slots` holds the places of the drawing before, and is brought up to date.
 */
export function placeLabels(
  labels: readonly Label[],
  bodies: readonly Rect[],
  page: { width: number; height: number },
  measure: Measure,
  slots = new Map<string, number>(),
): PlacedLabel[] {
  const [taken, placed, before] = [[...bodies], [] as PlacedLabel[], new Map(slots)];
  slots.clear();
  const place = (label: Label, text: string, gaps: number): boolean => {
    const { size, isBold, padding } = STYLES[label.style];
    const widthOf = (line: string): number => measure(line, size, isBold);
    const lines = wrap(text, widthOf);
    const width = Math.max(...lines.map(widthOf)) + 2 * padding;
    const height = lines.length * (size + 3) + padding / 2;
    const { beside } = label;
    const boxAt = (slot: number): Rect => {
      const [[across, down], gap] = [SIDES[slot % 8], GAPS[slot >> 3]];
      const x = beside.x + (beside.width - width) / 2 + across * ((beside.width + width) / 2 + gap);
      const y = beside.y + (beside.height - height) / 2 + down * ((beside.height + height) / 2 + gap);
      return { x: clamp(x, 1, page.width - width - 1), y: clamp(y, 1, page.height - height - 1), width, height };
    };
    // One that is close by stays put. One that was driven off comes back as soon as it can.
    const old = before.get(label.key) ?? 0;
    const order = Array.from({ length: 8 * gaps }, (_, slot) => slot);
    if (old < order.length) order.splice(old & ~7, 0, old);
    for (const slot of order) {
      const box = boxAt(slot);
      if (taken.some((other) => overlaps(box, other))) continue;
      taken.push({ x: box.x - 1, y: box.y - 1, width: width + 2, height: height + 2 });
      placed.push({ ...label, box, lines });
      slots.set(label.key, slot);
      return true;
    }
    return false;
  };
  for (const label of labels) {
    const { gaps } = STYLES[label.style];
    if (label.short === undefined) place(label, label.text, gaps);
    else if (!place(label, label.text, Math.min(3, gaps))) place(label, label.short, gaps);
  }
  return placed;
}

/** A line from a label that is not plainly beside its thing. */
export function leaderMarks({ box, beside, colour, style }: PlacedLabel): Mark[] {
  const centre = { x: beside.x + beside.width / 2, y: beside.y + beside.height / 2 };
  const from: Point = { x: clamp(centre.x, box.x, box.x + box.width), y: clamp(centre.y, box.y, box.y + box.height) };
  const [away, radius] = [norm(from.x - centre.x, from.y - centre.y), Math.min(beside.width, beside.height) / 2];
  if (away <= Math.max(beside.width, beside.height) / 2 + 3) return [];
  const points = [from, around(centre, Math.max(0, radius - 4), degreesOf(from.x - centre.x, from.y - centre.y))];
  const lineWidth = style === 'speech' ? 2 : 1.2;
  return [
    { type: 'line', points, stroke: WHITE, lineWidth: lineWidth + 1.6, opacity: 0.8 },
    { type: 'line', points, stroke: colour, lineWidth },
  ];
}

export function labelMarks({ box, lines, style, colour }: PlacedLabel, isDark: boolean): Mark[] {
  const { size, isBold, padding } = STYLES[style];
  const [paper, fill] = isDark ? [DARK, WHITE] : [WHITE, DARK];
  const inks: Record<Label['style'], [back: Ink | null, ink: Ink]> = {
    character: [{ fill: paper, stroke: colour, lineWidth: isDark ? 1.5 : 1, opacity: 0.92 }, { fill }],
    crowd: [{ fill: paper, stroke: colour, lineWidth: 0.75, opacity: 0.85 }, { fill }],
    thing: [{ fill: paper, opacity: 0.8 }, { fill }],
    speech: [{ fill: '#fffbe8', stroke: colour, lineWidth: 1.5 }, { fill: DARK }],
    effect: [{ fill: colour, stroke: WHITE, lineWidth: 0.75 }, { fill: WHITE }],
    change: [null, { fill: colour, stroke: WHITE, lineWidth: 3 }],
  };
  const [back, ink] = inks[style];
  const [x, top] = [box.x + box.width / 2, box.y + padding / 4];
  return [
    ...(back ? [{ type: 'box' as const, ...box, corner: style === 'speech' ? 7 : 4, ...back }] : []),
    ...lines.map((text, row): Mark => ({
      type: 'text',
      text,
      size,
      isBold,
      x,
      y: top + (row + 0.5) * (size + 3),
      ...ink,
    })),
  ];
}

import type { Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import { escapeXml } from '../core/xml-text.ts';
import type { Level } from '../level/level.ts';
import { boundsOf } from '../level/outline.ts';
import { viewOf } from './level-view.ts';
import { GROUND, INK, type Look, lookOf, OWNER_COLOURS } from './looks.ts';

export interface PictureOptions {
  title?: string;
  /** Drawn over the terrain, in the plan's cells. Each owner of a `character` or a `trail` gets a colour. */
  shapes?: readonly Shape[];
  /** @internal */
  dressing?: Dressing;
}

/** `draw` is given the middle of its sample. @internal */
export interface KeyEntry {
  text: string;
  draw(at: Point): string;
}

/** What `gumption/stage` adds to a picture, as SVG. @internal */
export interface Dressing {
  terrain: Shape[];
  credit?: string;
  /** For the kinds that have no labels. */
  key: KeyEntry[];
  isOccupied(place: Point): boolean;
  colourOf(owner: string): string | undefined;
  art(width: number, height: number): string;
  /** They take the place of the bodies' shapes. */
  bodies?(panel: Panel): string[];
  /** Asked for last. */
  definitions(): string[];
}

/** A part of a picture, in pixels. It shows every place unless `includes` says otherwise. @internal */
export interface Panel {
  width: number;
  height: number;
  project(place: Point): Point;
  scaleAt(): number;
  includes?(place: Point): boolean;
}

/** Without the shapes that a dressing draws in its own way, or memories of things that are still there. @internal */
export function undressed(shapes: readonly Shape[], dressing?: Dressing): readonly Shape[] {
  if (!dressing?.bodies) return shapes;
  const isTrue = (shape: Shape): boolean =>
    shape.type === 'rect' && dressing.isOccupied({ x: shape.x + shape.width / 2, y: shape.y + shape.height / 2 });
  return shapes.filter((shape) =>
    shape.role === 'remembered' ? !isTrue(shape) : !['character', 'thing', 'shut', 'open'].includes(shape.role),
  );
}

/** The credit at the bottom right of a picture, and the definitions. @internal */
export function dressingEnd(dressing: Dressing | undefined, width: number, height: number): string[] {
  if (!dressing) return [];
  const style = ' text-anchor="end" font-size="9" opacity="0.7"';
  const credit = dressing.credit ? [label(dressing.credit, { x: width - 6, y: height - 5 }, style)] : [];
  return [...credit, '<defs>', ...dressing.definitions(), '</defs>'];
}

/** In pixels. */
const MAP = { width: 1200, height: 900, largestCell: 40, leastWidth: 640 };
const MARGIN = 16;
const LINE = 22;
const MOST_NAMED = 24;
/** Opacities. Over a level's art, thin lines and faint washes would be lost. */
const ON_ART = { sight: 0.33, casing: 0.6 };

const isSight = ({ role }: Shape): boolean => role === 'sight';

function short(value: number): number {
  return Math.round(value * 100) / 100;
}

function paint({ fill = 'none', stroke, width, dashes, opacity }: Look, own: string): string {
  const attributes = { fill, stroke, 'stroke-width': width, 'stroke-dasharray': dashes, opacity };
  return Object.entries(attributes)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}="${value === 'own' ? own : value}"`))
    .join(' ');
}

export function label(text: string, { x, y }: Point, attributes = ''): string {
  return `<text x="${short(x)}" y="${short(y)}"${attributes}>${escapeXml(text)}</text>`;
}

export function mapLabel(text: string, at: Point, colour: string): string {
  return label(
    text,
    at,
    ` text-anchor="middle" font-size="12" fill="${colour}" stroke="#ffffff" stroke-width="3" paint-order="stroke"`,
  );
}

export function draw(shape: Shape, scale: number, own: string, look = lookOf(shape.role)): string {
  const at = (value: number): number => short(value * scale);
  switch (shape.type) {
    case 'rect': {
      const crisp = look.stroke ? '' : ' shape-rendering="crispEdges"';
      return `<rect x="${at(shape.x)}" y="${at(shape.y)}" width="${at(shape.width)}" height="${at(shape.height)}" ${paint(look, own)}${crisp}/>`;
    }
    case 'circle':
      return `<circle cx="${at(shape.x)}" cy="${at(shape.y)}" r="${Math.max(2, at(shape.radius))}" ${paint(look, own)}/>`;
    case 'text':
      return mapLabel(shape.text, { x: at(shape.x), y: at(shape.y) }, INK);
    default: {
      const points = shape.points.map(({ x, y }) => `${at(x)},${at(y)}`).join(' ');
      return shape.type === 'line'
        ? `<polyline points="${points}" ${paint({ ...look, fill: 'none' }, own)}/>`
        : `<polygon points="${points}" ${paint(look, own)}${look.stroke ? '' : ' shape-rendering="crispEdges"'}/>`;
    }
  }
}

/** A wider white line to go under a line. */
function casing(shape: Shape, scale: number): string | [] {
  const { width = 1 } = lookOf(shape.role);
  return shape.type === 'line'
    ? draw(shape, scale, INK, { stroke: '#ffffff', width: width + 2, opacity: ON_ART.casing })
    : [];
}

function sampleOf({ type, role }: Shape, { x, y }: Point): Shape {
  if (type === 'line') return { type, role, points: [-9, 9].map((across) => ({ x: x + across, y })) };
  return type === 'circle'
    ? { type, role, x, y, radius: 5 }
    : { type: 'rect', role, x: x - 6, y: y - 6, width: 12, height: 12 };
}

/** One entry for each role, and then the `others`, in rows that fit the width. @internal */
export function drawKey(
  shapes: readonly Shape[],
  width: number,
  others: KeyEntry[] = [],
): { drawn: string[]; height: number } {
  const byRole = new Map(shapes.filter(({ type }) => type !== 'text').map((shape) => [shape.role, shape]));
  const entries = [...byRole.values()].map((shape): KeyEntry => ({
    text: lookOf(shape.role).label ?? shape.role,
    draw: (at) => draw(sampleOf(shape, at), 1, INK),
  }));
  const drawn: string[] = [];
  let [x, y] = [0, 0];
  for (const entry of [...entries, ...others]) {
    const length = 40 + 7 * entry.text.length;
    if (x + length > width) [x, y] = [0, y + LINE];
    drawn.push(entry.draw({ x: x + 9, y: y + 6 }), label(entry.text, { x: x + 23, y: y + 11 }));
    x += length;
  }
  return { drawn, height: y + LINE };
}

/** Those who have a `character` or a `trail`, and each shape's own colour. @internal */
export function ownersIn(
  shapes: readonly Shape[],
  dressing?: Dressing,
): { owners: unknown[]; colourOf: (shape: Shape) => string } {
  const owners = [
    ...new Set(shapes.filter(({ role }) => role === 'character' || role === 'trail').map(({ owner }) => owner)),
  ];
  const colours = new Map(owners.map((owner, index) => [owner, OWNER_COLOURS[index % OWNER_COLOURS.length]]));
  return { owners, colourOf: ({ owner }) => dressing?.colourOf(owner ?? '') ?? colours.get(owner) ?? OWNER_COLOURS[0] };
}

/** The opening tag, the paper and the title. @internal */
export function pictureStart(title: string, width: number, height: number): string[] {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="${INK}" stroke-linejoin="round">`,
    `<title>${escapeXml(title)}</title>`,
    `<rect width="100%" height="100%" fill="#ffffff"/>`,
    label(title, { x: MARGIN, y: MARGIN + 12 }, ' font-size="16" font-weight="bold"'),
  ];
}

/** An SVG picture of a level with shapes over it, and a key. Names from files stay text. */
export function drawPicture(level: Level, options: PictureOptions = {}): string {
  const { title = level.name, dressing } = options;
  const shapes = undressed(options.shapes ?? [], dressing);
  const view = viewOf(level);
  const scale = Math.min(MAP.largestCell, MAP.width / view.width, MAP.height / view.height);
  const [width, height] = [short(view.width * scale), short(view.height * scale)];
  const [terrain, overlays] = [dressing?.terrain ?? view.terrain(), view.shapes(shapes)];
  const all = [...terrain, ...overlays];
  const art = dressing?.art(width, height);
  const { owners, colourOf } = ownersIn(shapes, dressing);
  const project = (place: Point): Point => ({ x: view.place(place).x * scale, y: view.place(place).y * scale });
  const names = all.flatMap((shape) => {
    if (shape.role !== 'character' || owners.length > MOST_NAMED) return [];
    const box = shape.type === 'polygon' ? boundsOf(shape.points) : shape.type === 'rect' && shape;
    return box
      ? mapLabel(shape.owner ?? '', { x: (box.x + box.width / 2) * scale, y: box.y * scale - 5 }, colourOf(shape))
      : [];
  });
  const inner = Math.max(width, MAP.leastWidth);
  const key = drawKey(
    (art ? overlays : all).filter(({ role }) => !/^(ground|floor|grid|texture:.*)$/.test(role)),
    inner,
    dressing?.key,
  );
  const top = MARGIN + LINE + 6;
  const [fullWidth, fullHeight] = [Math.ceil(inner + 2 * MARGIN), Math.ceil(top + height + MARGIN + key.height + 4)];
  return [
    ...pictureStart(title, fullWidth, fullHeight),
    `<g transform="translate(${MARGIN} ${top})">`,
    ...(view.isSlanted ? [] : [`<rect width="${width}" height="${height}" fill="${GROUND}" stroke="${INK}"/>`]),
    ...terrain.map((shape) => draw(shape, scale, INK)),
    ...(art ? [art] : []),
    // As one wash, so that a crowd's sight does not blot the ground out.
    `<g opacity="${art ? ON_ART.sight : lookOf('sight').opacity}">`,
    ...overlays.filter(isSight).map((shape) => draw(shape, scale, colourOf(shape), { fill: 'own' })),
    '</g>',
    ...(art ? overlays.flatMap((shape) => casing(shape, scale)) : []),
    ...overlays.filter((shape) => !isSight(shape)).map((shape) => draw(shape, scale, colourOf(shape))),
    ...(dressing?.bodies?.({ width, height, project, scaleAt: () => scale }) ?? []),
    ...names,
    `</g><g transform="translate(${MARGIN} ${short(top + height + MARGIN)})">`,
    ...key.drawn,
    '</g>',
    ...dressingEnd(dressing, fullWidth, fullHeight),
    '</svg>\n',
  ].join('\n');
}

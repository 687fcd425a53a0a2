import type { Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import { escapeXml } from '../core/xml-text.ts';
import type { Level } from '../level/level.ts';
import { levelShapes } from '../level/shapes.ts';

export interface PictureOptions {
  title?: string;
  /** Drawn over the terrain, in cells. Each owner of a `character` or a `trail` gets a colour. */
  shapes?: readonly Shape[];
}

/** How a role is drawn. `own` stands for the owner's colour, and widths are in pixels. */
interface Look {
  fill?: string;
  stroke?: string;
  width?: number;
  dashes?: string;
  opacity?: number;
  /** Its words in the key, if not the role itself. */
  label?: string;
}

const LOOKS: Record<string, Look> = {
  solid: { fill: '#39404e', label: 'wall' },
  lowWall: { fill: '#9aa3b2', label: 'low wall' },
  pit: { fill: '#11131a' },
  hazard: { fill: '#f2a08b' },
  water: { fill: '#a9d3f0' },
  ladder: { fill: '#d9b77c' },
  oneWay: { fill: '#b9c9a0', label: 'one-way platform' },
  cost: { fill: '#8a6d3b', opacity: 0.2, label: 'costly ground' },
  unseen: { fill: '#11131a', opacity: 0.35 },
  unreachable: { stroke: '#d00000', width: 2.5, label: 'out of reach' },
  track: { stroke: '#39404e', width: 1.5, dashes: '6 4', label: "lift's track" },
  exposed: { fill: '#d55e00', opacity: 0.2, label: 'in sight of a threat' },
  'exposed:standing': { fill: '#f0c23b', opacity: 0.3, label: 'in sight unless crouched' },
  'cover:low': { stroke: '#009e73', width: 3, label: 'cover to shoot over' },
  'cover:high': { stroke: '#0072b2', width: 3, label: 'cover to shoot round' },
  arc: { stroke: 'own', width: 2.5, dashes: '6 3', label: 'throw' },
  blast: { stroke: '#d00000', width: 1.5, dashes: '4 3' },
  kin: { stroke: '#cc79a7', width: 1, opacity: 0.6 },
  command: { stroke: '#39404e', width: 1, dashes: '5 3', opacity: 0.6, label: 'chain of command' },
  plan: { stroke: 'own', width: 1, dashes: '10 3 2 3' },
  noise: { stroke: 'own', width: 1.5, dashes: '1 3' },
  sight: { fill: 'own', opacity: 0.1 },
  route: { stroke: 'own', width: 1.5, dashes: '8 5', opacity: 0.7 },
  trail: { stroke: 'own', width: 1.5, opacity: 0.6 },
  path: { stroke: 'own', width: 2, dashes: '2 3' },
  action: { stroke: 'own', width: 0.8, dashes: '1 2' },
  start: { fill: '#ffffff', stroke: 'own', width: 1.5 },
  goal: { fill: 'own', stroke: '#11131a', width: 1 },
  spot: { stroke: 'own', width: 1, dashes: '2 2' },
  remembered: { stroke: 'own', width: 1.2, dashes: '3 2', label: 'last seen' },
  shut: { fill: '#a5672c', label: 'shut door' },
  open: { stroke: '#a5672c', width: 1.2, dashes: '3 2', label: 'open door' },
  thing: { fill: '#f0c23b', stroke: '#7a5c00', width: 1 },
  object: { stroke: '#0072b2', width: 1.5 },
  character: { fill: 'own', stroke: '#11131a', width: 1 },
};
const EDGE_COLOURS = new Map(
  Object.entries({
    walk: '#c9c4b5',
    door: '#a5672c',
    ladder: '#b8860b',
    jump: '#009e73',
    runningJump: '#00684c',
    drop: '#6a3d9a',
    dropThrough: '#cc79a7',
    ride: '#56b4e9',
    vault: '#cc79a7',
    swim: '#0072b2',
    fly: '#56b4e9',
    closed: '#d00000',
  }),
);
const OTHER_LOOK: Look = { fill: '#7fb38a', stroke: '#4b7d56', width: 0.5, opacity: 0.5 };

/** Told apart also by people who are colour-blind. */
const OWNER_COLOURS = ['#d55e00', '#0072b2', '#009e73', '#cc79a7', '#b8860b', '#56b4e9', '#6a3d9a'];
const INK = '#39404e';
const GROUND = '#f6f3ea';

/** In pixels. */
const MAP = { width: 1200, height: 900, largestCell: 40, leastWidth: 640 };
const MARGIN = 16;
const LINE = 22;
const MOST_NAMED = 24;

/** A graph's edges have roles such as `edge:ladder`, and a platform graph's links such as `link:jump`. */
function lookOf(role: string): Look {
  if (role.startsWith('link:')) {
    const type = role.slice('link:'.length);
    return {
      stroke: EDGE_COLOURS.get(type),
      width: 1,
      opacity: 0.45,
      label: `${type.replace(/[A-Z]/, ' $&').toLowerCase()} link`,
    };
  }
  if (!role.startsWith('edge:')) return Object.hasOwn(LOOKS, role) ? LOOKS[role] : OTHER_LOOK;
  const label = role.slice('edge:'.length);
  return { stroke: EDGE_COLOURS.get(label) ?? '#d55e00', width: label === 'walk' || label === 'fly' ? 1 : 3, label };
}

function short(value: number): number {
  return Math.round(value * 100) / 100;
}

function paint({ fill = 'none', stroke, width, dashes, opacity }: Look, own: string): string {
  const attributes = { fill, stroke, 'stroke-width': width, 'stroke-dasharray': dashes, opacity };
  return Object.entries(attributes)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}="${value === 'own' ? own : value}"`))
    .join(' ');
}

function label(text: string, { x, y }: Point, attributes = ''): string {
  return `<text x="${short(x)}" y="${short(y)}"${attributes}>${escapeXml(text)}</text>`;
}

function mapLabel(text: string, at: Point, colour: string): string {
  return label(
    text,
    at,
    ` text-anchor="middle" font-size="12" fill="${colour}" stroke="#ffffff" stroke-width="3" paint-order="stroke"`,
  );
}

function draw(shape: Shape, scale: number, own: string): string {
  const look = lookOf(shape.role);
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
        : `<polygon points="${points}" ${paint(look, own)}/>`;
    }
  }
}

/** One entry for each role, in rows that fit the width. */
function drawKey(shapes: readonly Shape[], width: number): { drawn: string[]; height: number } {
  const drawn: string[] = [];
  let [x, y] = [0, 0];
  for (const [role, type] of new Map(
    shapes
      .filter((shape) => shape.type !== 'text')
      .reverse()
      .map((shape) => [shape.role, shape.type] as const)
      .reverse(),
  )) {
    const text = lookOf(role).label ?? role;
    const length = 40 + 7 * text.length;
    if (x + length > width) [x, y] = [0, y + LINE];
    const sample: Shape =
      type === 'line'
        ? {
            type,
            role,
            points: [
              { x, y: y + 6 },
              { x: x + 18, y: y + 6 },
            ],
          }
        : type === 'circle'
          ? { type, role, x: x + 9, y: y + 6, radius: 5 }
          : { type: 'rect', role, x: x + 3, y, width: 12, height: 12 };
    drawn.push(draw(sample, 1, INK), label(text, { x: x + 23, y: y + 11 }));
    x += length;
  }
  return { drawn, height: y + LINE };
}

/** An SVG picture of a level with shapes over it, and a key. Names from files stay text. */
export function drawPicture(level: Level, { title = level.name, shapes = [] }: PictureOptions = {}): string {
  const scale = Math.min(MAP.largestCell, MAP.width / level.width, MAP.height / level.height);
  const [width, height] = [short(level.width * scale), short(level.height * scale)];
  const all = [...levelShapes(level), ...shapes];
  const owners = [
    ...new Set(shapes.filter(({ role }) => role === 'character' || role === 'trail').map(({ owner }) => owner)),
  ];
  const colours = new Map(owners.map((owner, index) => [owner, OWNER_COLOURS[index % OWNER_COLOURS.length]]));
  const colourOf = ({ owner }: Shape): string => colours.get(owner) ?? OWNER_COLOURS[0];
  const names = shapes.flatMap((shape) =>
    shape.role === 'character' && shape.type === 'rect' && owners.length <= MOST_NAMED
      ? mapLabel(shape.owner ?? '', { x: (shape.x + shape.width / 2) * scale, y: shape.y * scale - 5 }, colourOf(shape))
      : [],
  );
  const inner = Math.max(width, MAP.leastWidth);
  const key = drawKey(all, inner);
  const top = MARGIN + LINE + 6;
  const [fullWidth, fullHeight] = [Math.ceil(inner + 2 * MARGIN), Math.ceil(top + height + MARGIN + key.height + 4)];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${fullWidth}" height="${fullHeight}" viewBox="0 0 ${fullWidth} ${fullHeight}" font-family="sans-serif" font-size="13" fill="${INK}" stroke-linejoin="round">`,
    `<title>${escapeXml(title)}</title>`,
    `<rect width="100%" height="100%" fill="#ffffff"/>`,
    label(title, { x: MARGIN, y: MARGIN + 12 }, ' font-size="16" font-weight="bold"'),
    `<g transform="translate(${MARGIN} ${top})">`,
    `<rect width="${width}" height="${height}" fill="${GROUND}" stroke="${INK}"/>`,
    ...all.map((shape) => draw(shape, scale, colourOf(shape))),
    ...names,
    `</g><g transform="translate(${MARGIN} ${short(top + height + MARGIN)})">`,
    ...key.drawn,
    '</g></svg>\n',
  ].join('\n');
}

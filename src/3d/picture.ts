import { norm, type Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import type { Level } from '../level/level.ts';
import type { MeshLevelData, Point3 } from '../level/mesh.ts';
import { INK } from '../sim/looks.ts';
import {
  draw,
  drawKey,
  dressingEnd,
  label,
  mapLabel,
  ownersIn,
  type PictureOptions,
  pictureStart,
  undressed,
} from '../sim/picture.ts';
import { requireMesh } from './query.ts';
import { cornersOf, findStoreys, type Storey } from './storeys.ts';

/** In pixels. */
const PAGE = { width: 1400, height: 1000, largestCell: 40, leastWidth: 640, leastPanel: 220 };
const [MARGIN, LINE] = [16, 22];
const MOST_NAMED = 24;
/** From the lowest floor of a storey to its highest. */
const SHADES = ['#d9d0b4', '#e0d8c0', '#e7e1cc', '#eee9d8', '#f4f1e4', '#fbf9f0'];
const [NO_FLOOR, FLOOR_BELOW] = ['#8f97a6', '#a9afba'];
/** In metres: walls are cut this far above the floor, and a place this far under a storey's floor is on it. */
const [WAIST, ALLOWANCE] = [0.9, 0.25];

const short = (value: number): number => Math.round(value * 10) / 10;

function outline(polygons: readonly (readonly Point[])[], scale: number): string {
  return polygons
    .map((corners) => `M${corners.map(({ x, y }) => `${short(x * scale)} ${short(y * scale)}`).join(' ')}z`)
    .join('');
}

/** The part of a flat polygon that is at a height or above it. */
function partAbove(corners: readonly Point3[], z: number): Point3[] {
  return corners.flatMap((a, at) => {
    const b = corners[(at + 1) % corners.length];
    const share = (z - a.z) / (b.z - a.z);
    const cut = a.z >= z === b.z >= z ? [] : [{ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share, z }];
    return a.z >= z ? [a, ...cut] : cut;
  });
}

function drawFloors({ low, high, floors }: Storey, scale: number): string[] {
  const band = Math.max(high - low, 3) / (SHADES.length - 1);
  return SHADES.flatMap((colour, shade) => {
    const least = shade === 0 ? -Infinity : high - band * (SHADES.length - 0.5 - shade);
    const parts = floors.map((floor) => partAbove(floor, least)).filter(({ length }) => length > 0);
    return parts.length > 0
      ? `<path d="${outline(parts, scale)}" fill="${colour}" stroke="${colour}" stroke-width="0.7"/>`
      : [];
  });
}

/** Each upright triangle that would be in the way of someone on the storey, as a line. */
function drawWalls(
  walls: readonly Point3[][],
  { low, high }: Storey,
  above: Storey | undefined,
  scale: number,
): string {
  const top = Math.min(high + WAIST, (above?.low ?? Infinity) - 2 * ALLOWANCE);
  const standing = walls.filter(
    (corners) => corners.some(({ z }) => z > low + WAIST) && corners.some(({ z }) => z < top),
  );
  const lines = new Set(standing.map((corners) => outline([corners], scale)));
  return `<path d="${[...lines].join('')}" fill="none" stroke="${INK}" stroke-width="1"/>`;
}

function isUpright([a, b, c]: Point3[]): boolean {
  const [u, v] = [b, c].map(({ x, y, z }) => ({ x: x - a.x, y: y - a.y, z: z - a.z }));
  return norm(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z) > 10 * Math.abs(u.x * v.y - u.y * v.x);
}

/** The height from which a place is on each storey. */
function floorsOf(storeys: readonly Storey[]): number[] {
  return storeys.map(({ low }, at) =>
    at === 0 ? -Infinity : Math.max(low - ALLOWANCE, (low + storeys[at - 1].high) / 2 - ALLOWANCE),
  );
}

/** A line is cut where it passes from one storey to the next. */
function byStorey(shapes: readonly Shape[], storeys: readonly Storey[]): Shape[][] {
  const floors = floorsOf(storeys);
  const storeyAt = (z = -Infinity): number => floors.filter((floor) => floor <= z).length - 1;
  const lists = storeys.map((): Shape[] => []);
  for (const shape of shapes) {
    if (shape.type !== 'line') {
      const { z } = shape.type === 'polygon' ? (shape.points[0] ?? {}) : (shape as Point);
      for (const list of z === undefined ? lists : [lists[storeyAt(z)]]) list.push(shape);
    } else if (shape.points.length > 0) {
      let [storey, points] = [storeyAt(shape.points[0].z), [shape.points[0]]];
      for (const next of shape.points.slice(1)) {
        for (const goal = storeyAt(next.z ?? floors[storey]); storey !== goal; storey += Math.sign(goal - storey)) {
          const [last, z] = [points[points.length - 1], floors[goal > storey ? storey + 1 : storey]];
          const share = (z - (last.z ?? z)) / ((next.z ?? z) - (last.z ?? z)) || 0;
          const cut = { x: last.x + (next.x - last.x) * share, y: last.y + (next.y - last.y) * share, z };
          lists[storey].push({ ...shape, points: [...points, cut] });
          points = [cut];
        }
        points.push(next);
      }
      lists[storey].push({ ...shape, points });
    }
  }
  return lists;
}

/** The off-mesh links of a 3D level, with roles such as `link:drop`. */
function linkShapes({ links, navMeshes }: MeshLevelData): Shape[] {
  return [
    ...navMeshes[0].links.map(({ type, from, via, to }) => ({ role: `link:${type}`, points: [from, ...via, to] })),
    ...links.map(({ type, from, via, to }) => ({ role: `edge:${type}`, points: [from, ...via, to] })),
  ].map((line) => ({ type: 'line', ...line }));
}

/** An SVG picture of a 3D level from above, with a panel for each storey. Shapes are in the cast's coordinates. */
export function drawStoreys(level: Level, options: PictureOptions = {}): string {
  const { title = level.name, shapes = [], dressing } = options;
  const mesh = requireMesh(level);
  const storeys = findStoreys(mesh);
  const scaleWith = (across: number): number =>
    Math.min(
      PAGE.largestCell,
      (PAGE.width / across - MARGIN) / level.width,
      Math.max(PAGE.leastPanel, PAGE.height / Math.ceil(storeys.length / across) - LINE) / level.height,
    );
  const columns = storeys.reduce((best, _, at) => (scaleWith(at + 1) >= scaleWith(best) ? at + 1 : best), 1);
  const scale = scaleWith(columns);
  const [width, height] = [short(level.width * scale), short(level.height * scale)];
  const [across, down] = [Math.max(width, PAGE.leastPanel - 60) + MARGIN, height + LINE + 6];
  const all = [...linkShapes(mesh), ...undressed(shapes, dressing)];
  const { owners, colourOf } = ownersIn(all, dressing);
  const walls = cornersOf(mesh.triangles).filter(isUpright);
  // With z up, y grows towards the top of the page.
  const turned = (y: number): number => (mesh.up === 'z' ? height - y : y);
  const panels = byStorey(all, storeys).flatMap((own, index) => {
    const storey = storeys[index];
    const [low, high] = [storey.low, storey.high].map((z) => Number((z * mesh.tile).toPrecision(3)));
    const [bottom, top = Infinity] = floorsOf(storeys).slice(index);
    const bodies = dressing?.bodies?.({
      ...{ width, height, scaleAt: () => scale },
      project: ({ x, y }) => ({ x: x * scale, y: turned(y * scale) }),
      includes: ({ z = bottom }) => z >= bottom && z < top,
    });
    const names = own.flatMap((shape) => {
      if (shape.type === 'text') return mapLabel(shape.text, { x: shape.x * scale, y: turned(shape.y * scale) }, INK);
      if (shape.role !== 'character' || shape.type !== 'rect' || owners.length > MOST_NAMED) return [];
      const at = {
        x: (shape.x + shape.width / 2) * scale,
        y: turned((shape.y + shape.height / 2) * scale) - 5 - scale / 2,
      };
      return mapLabel(shape.owner ?? '', at, colourOf(shape));
    });
    return [
      `<g transform="translate(${short(MARGIN + (index % columns) * across)} ${short(MARGIN + 2 * LINE + Math.floor(index / columns) * down)})">`,
      label(`storey ${index + 1}: ${mesh.up} ${low === high ? low : `${low} to ${high}`}`, { x: 0, y: -6 }),
      `<rect width="${width}" height="${height}" fill="${NO_FLOOR}"/>`,
      mesh.up === 'z' ? `<g transform="matrix(1 0 0 -1 0 ${height})">` : '<g>',
      `<path d="${outline(storeys[index - 1]?.floors ?? [], scale)}" fill="${FLOOR_BELOW}"/>`,
      ...drawFloors(storey, scale),
      drawWalls(walls, storey, storeys[index + 1], scale),
      ...own.filter(({ type }) => type !== 'text').map((shape) => draw(shape, scale, colourOf(shape))),
      '</g>',
      ...(bodies ?? []),
      ...names,
      '</g>',
    ];
  });
  const inner = Math.max(columns * across - MARGIN, PAGE.leastWidth);
  const key = drawKey(all, inner, dressing?.key);
  const bottom = MARGIN + LINE + Math.ceil(storeys.length / columns) * down + 6;
  const [fullWidth, fullHeight] = [Math.ceil(inner + 2 * MARGIN), Math.ceil(bottom + key.height + LINE + 12)];
  return [
    ...pictureStart(title, fullWidth, fullHeight),
    ...panels,
    `<g transform="translate(${MARGIN} ${short(bottom)})">`,
    ...key.drawn,
    label('Bodies can stand on the pale ground. The paler, the higher. Light grey is the storey below.', {
      x: 0,
      y: key.height + 11,
    }),
    '</g>',
    ...dressingEnd(dressing, fullWidth, fullHeight),
    '</svg>\n',
  ].join('\n');
}

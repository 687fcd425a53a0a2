import { layoutOf, loadLevel } from '../../src/level/index.ts';
import { tiledTiling } from '../../src/level/layout.ts';

/** Each of Tiled's layouts but the orthogonal, with each parity. */
export const LAYOUTS = [
  { orientation: 'isometric', axis: 'y', index: 'odd', w: 64, h: 32, side: 0 },
  ...['x', 'y'].flatMap((axis) =>
    ['odd', 'even'].flatMap((index) => [
      { orientation: 'staggered', axis, index, w: 64, h: 32, side: 0 },
      { orientation: 'hexagonal', axis, index, w: 60, h: 52, side: axis === 'x' ? 30 : 26 },
    ]),
  ),
].map((layout) => ({ ...layout, name: `${layout.orientation} ${layout.axis} ${layout.index}` }));

export type TiledLayout = (typeof LAYOUTS)[number];

/** The pixels of the middle of one of the file's cells, worked out apart from the library. */
export function drawnCentre({ orientation, axis, index, w, h, side }: TiledLayout, rows: number, x: number, y: number) {
  if (orientation === 'isometric') return { x: ((x - y + rows) * w) / 2, y: ((x + y + 1) * h) / 2 };
  const push = Math.abs((axis === 'x' ? x : y) % 2) === Number(index === 'odd') ? 0.5 : 0;
  return axis === 'x'
    ? { x: (x * (w + side)) / 2 + w / 2, y: (y + push + 0.5) * h }
    : { x: (x + push + 0.5) * w, y: (y * (h + side)) / 2 + h / 2 };
}

/** Whether one of the file's cells holds a pixel. */
export function drawnHolds(layout: TiledLayout, rows: number, x: number, y: number, pixel: { x: number; y: number }) {
  const { axis, w, h, side } = layout;
  const centre = drawnCentre(layout, rows, x, y);
  const [across, down] = [Math.abs(pixel.x - centre.x) / (w / 2), Math.abs(pixel.y - centre.y) / (h / 2)];
  return axis === 'x'
    ? down <= 1 && across <= 1 - down * (1 - side / w)
    : across <= 1 && down <= 1 - across * (1 - side / h);
}

const GIDS = { '#': 1, '=': 2, '~': 3, _: 4 };
const CLASSES = ['wall', 'lowWall', 'water', 'pit'];

/** A map of rows as in a text level. Other letters are points of that class. With `origin`, it is infinite. */
export function layoutTmx(layout: TiledLayout, rows: readonly string[], { origin = null, objects = '' } = {}) {
  const { orientation, axis, index, w, h, side } = layout;
  const [width, height, [left, top]] = [rows[0].length, rows.length, origin ?? [0, 0]];
  const csv = rows.flatMap((row) => [...row].map((letter) => GIDS[letter] ?? 0)).join();
  const points = rows.flatMap((row, y) =>
    [...row].flatMap((letter, x) => {
      if (letter === '.' || letter in GIDS) return [];
      const at =
        orientation === 'isometric'
          ? { x: (x + left + 0.5) * h, y: (y + top + 0.5) * h }
          : drawnCentre(layout, height, x + left, y + top);
      return `<object type="${letter}" x="${at.x}" y="${at.y}"><point/></object>`;
    }),
  );
  const tiles = CLASSES.map(
    (name, id) =>
      `<tile id="${id}" type="${name}"><properties><property name="${name}" type="bool" value="true"/></properties></tile>`,
  );
  return `<map orientation="${orientation}" staggeraxis="${axis}" staggerindex="${index}" hexsidelength="${side}"
    width="${width}" height="${height}" tilewidth="${w}" tileheight="${h}" infinite="${origin ? 1 : 0}">
    <tileset firstgid="1" name="land" tilewidth="${w}" tileheight="${h}">${tiles.join('')}</tileset>
    <layer name="Tiles" width="${width}" height="${height}"><data encoding="csv">${
      origin ? `<chunk x="${left}" y="${top}" width="${width}" height="${height}">${csv}</chunk>` : csv
    }</data></layer>
    <objectgroup name="Things">${points.join('')}${objects}</objectgroup></map>`;
}

export function layoutLevel(layout: TiledLayout, rows: readonly string[], parts = {}, options = {}) {
  const read = () => new TextEncoder().encode(layoutTmx(layout, rows, parts));
  return loadLevel('map.tmx', { read, terrain: { solid: 'class:wall', pit: 'class:pit' }, ...options });
}

/** The solid rules for a map of the corpus's answers. */
export const wallRules = ({ wall }) =>
  wall.layer ? [`layer:${wall.layer}`] : ['empty', ...(wall.gids.length > 0 ? [`tiles:${wall.gids}`] : [])];

/** A level of squares, redrawn: as hexes in the same rows and columns, or as the same squares seen from a corner. */
export function redrawn(level, { orientation, axis, index, w, h, side }: TiledLayout) {
  const grid = { ...level, orientation, cellWidth: w, cellHeight: h, origin: { x: 0, y: 0 } };
  grid.tiling = tiledTiling(grid, { staggerAxis: axis, staggerIndex: index }, side);
  if (orientation === 'isometric') return grid;
  const layout = layoutOf(grid);
  const moved = ({ x, y }) => layout.objectCentreOf({ x: Math.floor(x), y: Math.floor(y) });
  const objects = level.objects.map((one) => ({ ...one, ...moved(one), points: one.points?.map(moved) }));
  return { ...grid, objects };
}

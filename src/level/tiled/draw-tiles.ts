import type { Point, Rect } from '../../core/geometry.ts';
import type { Pen } from '../terrain/pen.ts';
import { fitShapes, Flip } from './shapes.ts';
import { type Tile, TILE_ID, type Tileset, tilesetOf } from './tilesets.ts';

/** A whole layer of a finite map, or a chunk of an infinite one, in the file's cells. */
export interface FilledPatch extends Rect {
  /** Global ids, with their flips. */
  tiles: Uint32Array;
  /** Of its layer and that layer's groups, in pixels. */
  offset: Point;
}

/** How one global id is drawn: in what box, from its cell's top-left corner. */
interface Stamp {
  tile?: Tile;
  box: Rect;
  /** Whether that is just its cell. */
  isPlain: boolean;
}

/** Draws an orthogonal map's tiles where Tiled does. */
export class TileDrawer {
  private readonly tilesets: readonly Tileset[];
  private readonly cell: Point;
  private readonly stamps = new Map<number, Stamp>();

  /** `cell` is the size of the map's cells, in pixels. */
  constructor(tilesets: readonly Tileset[], cell: Point) {
    [this.tilesets, this.cell] = [tilesets, cell];
  }

  /** With `shapesOnly`, a tile is its collision shapes for any terrain, and not only for walls. */
  draw(patches: readonly FilledPatch[], pen: Pen, isWanted?: (id: number) => boolean, shapesOnly = false): void {
    const { cell } = this;
    let [last, stamp]: [number, Stamp | undefined] = [0, undefined];
    for (const patch of patches) {
      const { width, height, tiles, offset } = patch;
      for (let row = 0; row < height; row++) {
        const y = (patch.y + row) * cell.y + offset.y;
        for (let column = 0, run = 0; column <= width; column++) {
          const gid = column < width ? tiles[row * width + column] : 0;
          if (gid !== last)
            [last, stamp] = [
              gid,
              (gid & TILE_ID) !== 0 && (isWanted?.(gid & TILE_ID) ?? true) ? this.stampOf(gid) : undefined,
            ];
          const shaped = (pen.isWall || shapesOnly) && stamp?.tile?.shapes.length ? stamp.tile : undefined;
          if (stamp?.isPlain && !shaped) {
            run++;
            continue;
          }
          const x = (patch.x + column) * cell.x + offset.x;
          if (run > 0) pen.block({ x: x - run * cell.x, y, width: run * cell.x, height: cell.y });
          run = 0;
          if (!stamp) continue;
          const box = { ...stamp.box, x: x + stamp.box.x, y: y + stamp.box.y };
          if (!shaped) pen.block(box);
          else if (pen.claim(patch, row * width + column))
            for (const shape of fitShapes(shaped, gid, box))
              if (!(shapesOnly && pen.skips(shape.sensor))) pen.figure(shape, box);
        }
      }
    }
  }

  /** A tile that is larger than its cell reaches up and to the right. */
  private stampOf(gid: number): Stamp {
    const known = this.stamps.get(gid);
    if (known) return known;
    const { cell } = this;
    const tileset = tilesetOf(this.tilesets, gid & TILE_ID);
    const tile = tileset && (tileset.tiles.get((gid & TILE_ID) - tileset.firstId) ?? tileset.plainTile);
    const own = { x: tile?.width || cell.x, y: tile?.height || cell.y };
    const size = tileset?.fitsGrid ? cell : own;
    const [width, height] = gid & Flip.diagonal ? [size.y, size.x] : [size.x, size.y];
    const x = ((tileset?.offset.x ?? 0) * size.x) / own.x;
    const y = ((tileset?.offset.y ?? 0) * size.y) / own.y + cell.y - height;
    const stamp = {
      tile,
      box: { x, y, width, height },
      isPlain: x === 0 && y === 0 && width === cell.x && height === cell.y,
    };
    this.stamps.set(gid, stamp);
    return stamp;
  }
}

import type Phaser from 'phaser';
import { Tile } from './art/tiles.ts';
import type { Point } from './fighter.ts';
import { TILE } from './rules.ts';

const WALLS: number[] = [Tile.top, Tile.face, Tile.cap];
const PITS: number[] = [Tile.pit, Tile.brink];
const TORCH_COLUMNS = [3, 9, 15, 21];

function tileAt(plan: string[], column: number, row: number): number {
  const [above, here, below] = [-1, 0, 1].map((step) => plan[row + step]?.[column] ?? '#');
  if (here === '#' && above !== '#' && row < plan.length - 1) return Tile.cap;
  if (here === '#') return below !== '#' || (row === 1 && plan[3][column] !== '#') ? Tile.face : Tile.top;
  if (here === '_') return above === '_' ? Tile.pit : Tile.brink;
  if (above === '#') return Tile.shade;
  const scatter = (column * column * 7 + row * row * 13 + column * row * 5 + column) % 23;
  return [Tile.cracked, Tile.mossy][scatter] ?? Tile.floor;
}

function addLayer(scene: Phaser.Scene, data: number[][]): Phaser.Tilemaps.TilemapLayer {
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
  return map.createLayer(0, map.addTilesetImage('tiles') ?? []) as Phaser.Tilemaps.TilemapLayer;
}

/** A room's walls, pits and door. */
export class Dungeon {
  readonly entrance: Point;
  readonly exit: Point;
  isOpen = false;
  private readonly ground: Phaser.Tilemaps.TilemapLayer;
  private readonly door: Phaser.GameObjects.Sprite;

  constructor(scene: Phaser.Scene, plan: string[]) {
    const data = plan.map((line, row) => [...line].map((_, column) => tileAt(plan, column, row)));
    this.ground = addLayer(scene, data);
    // The walls again, over what is drawn on the floor.
    const walls = data.map((row) => row.map((tile) => (WALLS.includes(tile) ? tile : -1)));
    addLayer(scene, walls).setDepth(1);
    this.ground.setCollision([...WALLS, ...PITS]);
    const middle = this.ground.width / 2;
    this.entrance = { x: middle - 1.5 * TILE, y: this.ground.height - 2 * TILE };
    this.exit = { x: middle, y: 3 * TILE };
    this.door = scene.add.sprite(middle, 2 * TILE, 'door').setDepth(2);
    for (const column of TORCH_COLUMNS)
      scene.add
        .sprite((column + 0.5) * TILE, 2.2 * TILE, 'torch')
        .setDepth(2)
        .play('torch');
  }

  open(): void {
    this.isOpen = true;
    this.door.play('door');
  }

  /** Keeps a body out of the walls, and out of the pits unless it flies. */
  confine(body: Phaser.GameObjects.GameObject, flies: boolean, onBump?: () => void): Phaser.Physics.Arcade.Collider {
    const stops = (_: unknown, tile: unknown): boolean =>
      !flies || WALLS.includes((tile as Phaser.Tilemaps.Tile).index);
    return this.ground.scene.physics.add.collider(body, this.ground, onBump, stops);
  }
}

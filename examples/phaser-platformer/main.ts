import { attach } from 'gumption/attach';
import { addCast, addOverlay, levelFromTilemap } from 'gumption/phaser';
import Phaser from 'phaser';
import { jumpers, ROWS, scenario, TILE } from './rules.ts';

const status = document.getElementById('status') as HTMLElement;

class Rooftops extends Phaser.Scene {
  async create(): Promise<void> {
    const art = this.make
      .graphics()
      .fillStyle(0x39404e)
      .fillRect(0, 0, TILE, TILE)
      .fillStyle(0x7d9460)
      .fillRect(TILE, 0, TILE, 8);
    art.generateTexture('tiles', 2 * TILE, TILE);
    const map = this.make.tilemap({
      data: ROWS.map((row) => [...row].map((letter) => '#-'.indexOf(letter))),
      tileWidth: TILE,
      tileHeight: TILE,
    });
    const ground = map.createLayer(0, map.addTilesetImage('tiles') ?? []) as Phaser.Tilemaps.TilemapLayer;
    ground.setCollision(0).forEachTile((tile) => tile.index === 1 && tile.setCollision(false, false, true, false));

    const level = await levelFromTilemap(map);
    const worker = new Worker(new URL('./bake.ts', import.meta.url), { type: 'module' });
    worker.postMessage(level);
    const bake = await new Promise<Record<string, Uint8Array>>(
      (baked) => (worker.onmessage = ({ data }) => baked(data)),
    );
    const host = await addCast(this, { scenario, map: level, jumpers, bake });
    const overlay = addOverlay(this, host.cast, { overlays: ['jumps', 'paths'] });
    attach(host.cast, new URLSearchParams(location.search).get('studio'), {
      onPause: () => this.physics.pause(),
      onResume: () => this.physics.resume(),
    });

    const enter = (kind: string, x: number, colour: number): Phaser.GameObjects.Rectangle => {
      const sprite = this.physics.add.existing(this.add.rectangle(x * TILE, 12.5 * TILE, 20, 28, colour));
      (sprite.body as Phaser.Physics.Arcade.Body).setCollideWorldBounds();
      this.physics.add.collider(sprite, ground);
      host.add(kind, { id: kind, x: sprite.x, y: sprite.y }, sprite);
      return sprite;
    };
    const [player, hunter] = [enter('player', 2, 0x0072b2), enter('hunter', 28, 0xd55e00)];

    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    const keys = keyboard.createCursorKeys();
    let [caught, wasTouching] = [0, false];
    this.events.on('update', () => {
      host.cast.press(
        Object.entries({ left: keys.left, right: keys.right, jump: keys.up }).flatMap(([name, key]) =>
          key.isDown ? name : [],
        ),
      );
      const isTouching = this.physics.overlap(player, hunter);
      [caught, wasTouching] = [caught + Number(isTouching && !wasTouching), isTouching];
      status.textContent = `Caught ${caught} times. ${host.cast.why('hunter')}`;
    });
    keyboard.on('keydown-O', () => overlay.setVisible(!overlay.visible));
    // For the browser's console.
    Object.assign(window, { host, game: this.game });
  }
}

const physics = { default: 'arcade', arcade: { gravity: { x: 0, y: jumpers.arcade.gravity } } };
new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 480,
  backgroundColor: '#e9f1f7',
  physics,
  scene: Rooftops,
  banner: false,
});

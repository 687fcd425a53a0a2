import { attach } from 'gumption/attach';
import { addCast, addOverlay, levelFromTilemap } from 'gumption/phaser';
import Phaser from 'phaser';
import { openShell } from '../shell/index.ts';
import { paint } from './looks.ts';
import { jumpers, RINGS, ROWS, scenario, TILE } from './rules.ts';

const shell = openShell({ keys: { '← →': 'run', '↑': 'jump', O: 'show the wolf’s jumps' } });

class Rooftops extends Phaser.Scene {
  async create(): Promise<void> {
    paint(this);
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
    const overlay = addOverlay(this, host.cast, { overlays: ['jumps', 'paths'] }).setVisible(false);
    attach(host.cast, new URLSearchParams(location.search).get('studio'), {
      onPause: () => this.physics.pause(),
      onResume: () => this.physics.resume(),
    });

    const enter = (kind: string, x: number): Phaser.Physics.Arcade.Image => {
      const sprite = this.physics.add.image(x * TILE, 13 * TILE - 14, kind);
      this.physics.add.collider(sprite.setBodySize(20, 28).setCollideWorldBounds(), ground);
      host.add(kind, { id: kind, x: sprite.x, y: sprite.y }, sprite);
      return sprite;
    };
    const [player, hunter] = [enter('player', 2), enter('hunter', 28)];
    const rings = this.physics.add.staticGroup();
    for (const [x, y] of RINGS) rings.create(x * TILE, y * TILE, 'ring');

    const end = (title: string, words: string): void => {
      this.physics.pause();
      shell.end(title, words);
    };
    this.physics.add.overlap(player, hunter, () => end('Caught', 'The wolf has you. Try jumping over it.'));
    this.physics.add.overlap(player, rings, (_, ring) => {
      ring.destroy();
      if (rings.getLength() === 0) end('You won', 'All three rings, and not a bite.');
    });

    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    const keys = keyboard.createCursorKeys();
    this.events.on('preupdate', () => {
      host.cast.press(
        Object.entries({ left: keys.left, right: keys.right, jump: keys.up }).flatMap(([name, key]) =>
          key.isDown ? name : [],
        ),
      );
      if (host.cast.tick > 0) shell.status(`Rings left: ${rings.getLength()} · The wolf: ${host.cast.why('hunter')}`);
    });
    keyboard.on('keydown-O', () => overlay.setVisible(!overlay.visible));
    this.physics.pause();
    shell.status('Press a key to start.');
    keyboard.once('keydown', () => this.physics.resume());
    // For the browser's console.
    Object.assign(window, { host, game: this.game });
  }
}

const physics = { default: 'arcade', arcade: { gravity: { x: 0, y: jumpers.arcade.gravity } } };
new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 480,
  backgroundColor: '#2b3760',
  physics,
  audio: { noAudio: true },
  scene: Rooftops,
  banner: false,
});

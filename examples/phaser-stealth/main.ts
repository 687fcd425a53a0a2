import { type Entity, record } from 'gumption';
import { attach } from 'gumption/attach';
import { showWhy } from 'gumption/overlay';
import { addCast, addOverlay, type Sprite } from 'gumption/phaser';
import Phaser from 'phaser';
import { sling, words } from './game.ts';

const COLOURS: Record<string, number> = { player: 0x0072b2, guard: 0xd55e00, door: 0xa5672c, gold: 0xe6b800 };
const SPEED = { run: 160, creep: 45 };
const status = document.getElementById('status') as HTMLElement;

class Keep extends Phaser.Scene {
  preload(): void {
    this.load.tilemapTiledJSON('keep', 'keep.tmj').svg('stone', 'stone.svg');
  }

  async create(): Promise<void> {
    const map = this.make.tilemap({ key: 'keep' });
    const ground = map.createLayer('Ground', map.addTilesetImage('stone') ?? []) as Phaser.Tilemaps.TilemapLayer;
    ground.setCollisionByProperty({ collides: true });
    const doors = this.physics.add.staticGroup();
    const spawn = ({ kind, x, y, w, h }: Entity): Sprite => {
      const sprite = this.add.rectangle(x, y, w, h, COLOURS[kind]);
      if (kind === 'door') doors.add(sprite);
      else if (kind !== 'gold') this.physics.add.collider(this.physics.add.existing(sprite), [ground, doors]);
      return sprite;
    };
    const show = (sprite: Sprite, { kind, attributes }: Entity): void => {
      if (kind === 'door' && sprite.body) Object.assign(sprite.body, { enable: attributes.locked });
      if (kind === 'door') Object.assign(sprite, { alpha: attributes.locked ? 1 : 0.2 });
    };

    const host = await addCast(this, { scenario: 'keep.yaml', map, words, spawn, show });
    const overlay = addOverlay(this, host.cast);
    const recording = record(host.cast);

    const { cast } = host;
    attach(cast, new URLSearchParams(location.search).get('studio'));
    const at = ({ x, y, h }: Entity): { x: number; y: number } => {
      const { left, top } = this.game.canvas.getBoundingClientRect();
      return { x: left + x, y: top + y - h };
    };
    const why = showWhy(cast, null, { at });
    let asked = -1;
    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    const { left, right, up, down, shift } = keyboard.createCursorKeys();
    const player = host.spriteOf('player')?.body as Phaser.Physics.Arcade.Body;
    const guards = (): Entity[] => cast.entities().filter(({ kind }) => kind === 'guard');
    this.events.on('update', () => {
      player.velocity
        .set(+right.isDown - +left.isDown, +down.isDown - +up.isDown)
        .setLength(shift.isDown ? SPEED.creep : SPEED.run);
      status.textContent =
        cast.outcome === 'running'
          ? guards()
              .map(({ id, action }) => `${id}: ${action}`)
              .join(' · ')
          : `You have ${cast.outcome}. Reload to play again.`;
      if (cast.outcome !== 'running') this.physics.pause();
    });
    keyboard.on('keydown-SPACE', () => sling(cast));
    keyboard.on('keydown-O', () => overlay.setVisible(!overlay.visible));
    keyboard.on('keydown-W', () => {
      asked = asked + 1 < guards().length ? asked + 1 : -1;
      why.show(guards()[asked]?.id ?? null);
    });
    keyboard.on('keydown-R', () =>
      Object.assign(document.createElement('a'), {
        download: 'recording.json',
        href: URL.createObjectURL(new Blob([JSON.stringify(recording())])),
      }).click(),
    );
    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) =>
      cast.noise({ x: worldX, y: worldY }, 12),
    );
    // For the browser's console.
    Object.assign(window, { host, game: this.game });
  }
}

new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 480,
  physics: { default: 'arcade' },
  scene: Keep,
  banner: false,
});

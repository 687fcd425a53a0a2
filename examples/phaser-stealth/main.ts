import { type Entity, record } from 'gumption';
import { attach } from 'gumption/attach';
import { showWhy } from 'gumption/overlay';
import { addCast, addOverlay, type Sprite } from 'gumption/phaser';
import Phaser from 'phaser';
import { openShell } from '../shell/index.ts';
import { sling, words } from './game.ts';
import { addTextures, showMood, showRipple, showStone } from './looks.ts';

type Image = Phaser.GameObjects.Image;

const SPEED = { run: 160, creep: 45 };
const shell = openShell({
  keys: {
    Arrows: 'run',
    Shift: 'creep',
    Space: 'sling a stone',
    Click: 'make a noise',
    O: 'show sight',
    W: 'ask a guard why',
    R: 'save a recording',
  },
});

class Keep extends Phaser.Scene {
  preload(): void {
    this.load.tilemapTiledJSON('keep', 'keep.tmj').svg('stone', 'stone.svg');
  }

  async create(): Promise<void> {
    addTextures(this);
    const map = this.make.tilemap({ key: 'keep' });
    const ground = map.createLayer('Ground', map.addTilesetImage('stone') ?? []) as Phaser.Tilemaps.TilemapLayer;
    ground.setCollisionByProperty({ collides: true });
    const doors = this.physics.add.staticGroup();
    const spawn = ({ kind, x, y, w, h }: Entity): Sprite => {
      const sprite = kind === 'door' ? doors.create(x, y, kind) : this.physics.add.image(x, y, kind).setBodySize(w, h);
      if (kind !== 'door') this.physics.add.collider(sprite, [ground, doors]);
      return sprite;
    };
    const show = (sprite: Sprite, { kind, action, attributes }: Entity): void => {
      if (kind === 'door' && sprite.body) Object.assign(sprite.body, { enable: attributes.locked });
      if (kind === 'door') Object.assign(sprite, { alpha: attributes.locked ? 1 : 0.2 });
      if (kind === 'guard') showMood(sprite as Image, action);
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
      shell.status(
        guards()
          .map(({ id, action }) => `${id}: ${action}`)
          .join(' · '),
      );
      if (cast.outcome === 'won') shell.end('You won', 'The gold is yours.');
      if (cast.outcome === 'lost') shell.end('Caught', 'Creep to be quiet, or sling a stone to scare a guard off.');
      if (cast.outcome !== 'running') this.physics.pause();
    });
    keyboard.on('keydown-SPACE', () => {
      const struck = shell.isOver ? undefined : sling(cast);
      if (struck) showStone(host.spriteOf('player') as Image, host.spriteOf(struck) as Image);
    });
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
    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) => {
      cast.noise({ x: worldX, y: worldY }, 12);
      showRipple(this, worldX, worldY);
    });
    // For the browser's console.
    Object.assign(window, { host, game: this.game });
  }
}

new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 480,
  physics: { default: 'arcade' },
  audio: { noAudio: true },
  scene: Keep,
  banner: false,
});

import Phaser from 'phaser';
import { openShell } from '../shell/index.ts';
import { addBrains, type Companion } from './ai.ts';
import { paintSheets } from './art/sheets.ts';
import { Dungeon } from './dungeon.ts';
import { dropHeart } from './effects.ts';
import { type Arrival, type Facts, Fighter } from './fighter.ts';
import { Hero } from './hero.ts';
import { Hound } from './hound.ts';
import { addHud } from './hud.ts';
import { type Blow, PLANS } from './rules.ts';
import { addTelegraphs } from './telegraphs.ts';

/** What is carried into a room. Attempt 0 is the title screen. */
interface Progress {
  attempt?: number;
  depth?: number;
  health?: number;
  companion?: Companion;
}

/** What the game asks of its AI. */
interface Brains {
  hit(id: string, hit: Blow & { by: string }): void;
  tell(id: string, facts: Facts): void;
  pack(id: string): Companion;
}

/** One room's fight. The scene is started afresh for the next. */
export class Room extends Phaser.Scene {
  stage: 'loading' | 'fighting' | 'over' = 'loading';
  progress: Progress = {};
  /** Milliseconds of play. Unlike the time of day, it slows with the physics when frames are dropped. */
  now = 0;
  fighters: Fighter[] = [];
  dungeon!: Dungeon;
  brains!: Brains;
  hero!: Hero;
  hound!: Hound;
  private readonly shell = openShell({
    keys: { 'Arrows or WASD': 'run', Space: 'slash', 'X or Shift': 'roll' },
    restart: () => this.stage === 'over' && this.scene.restart({ attempt: (this.progress.attempt ?? 0) + 1 }),
  });

  async create(progress: Progress): Promise<void> {
    const { attempt = 0, depth = 0, health, companion } = progress;
    Object.assign(this, { stage: 'loading', progress, fighters: [] });
    if (!this.textures.exists('tiles')) paintSheets(this);
    this.dungeon = new Dungeon(this, PLANS[depth]);
    await addBrains(this, PLANS[depth], attempt, companion);

    this.hero.health = health ?? this.hero.health;
    const blockers = this.monsters().filter(({ kind }) => kind !== 'bat');
    this.physics.add.collider(this.hero, blockers, undefined, () => !this.hero.isRolling);
    addTelegraphs(this);
    addHud(this);
    this.stage = 'fighting';
    this.shell.status('');
    this.shell.resume();
    if (attempt === 0) this.end('Ready?', 'Red ground is about to be hit. Roll through it, and strike back.', 'Play');
    else this.cameras.main.fadeIn(300);
  }

  override update(_time: number, delta: number): void {
    this.now += delta;
    if (this.stage !== 'fighting') return;
    const { depth = 0 } = this.progress;
    this.shell.status(`Room ${depth + 1} of ${PLANS.length} · Monsters left: ${this.monsters().length}`);
    if (this.hero.health === 0) return this.end('You fell', 'The cellar keeps its ogre.');
    if (this.monsters().length > 0) return;
    if (depth === PLANS.length - 1) return this.end('You won', 'The cellar is quiet. Good dog.');
    if (!this.dungeon.isOpen) {
      this.dungeon.open();
      dropHeart(this, this.dungeon.exit.x, this.dungeon.exit.y + 24);
    }
    if (Phaser.Math.Distance.BetweenPoints(this.hero, this.dungeon.exit) > 12) return;
    const companion = this.brains.pack(this.hound.id);
    this.stage = 'loading';
    this.scene.restart({ ...this.progress, depth: depth + 1, health: this.hero.health, companion });
  }

  spawn(arrival: Arrival): Fighter {
    let fighter: Fighter;
    if (arrival.kind === 'hero') fighter = this.hero = new Hero(this, arrival);
    else if (arrival.kind === 'hound') fighter = this.hound = new Hound(this, arrival);
    else fighter = new Fighter(this, arrival);
    this.dungeon.confine(fighter, arrival.kind === 'bat');
    this.fighters.push(fighter);
    return fighter;
  }

  monsters(): Fighter[] {
    return this.fighters.filter(({ isMonster, active }) => isMonster && active);
  }

  foesOf({ isMonster }: Fighter): Fighter[] {
    return this.fighters.filter((other) => other.active && other.isMonster !== isMonster);
  }

  private end(title: string, words: string, button?: string): void {
    this.stage = 'over';
    this.physics.pause();
    this.shell.end(title, words, button);
  }
}

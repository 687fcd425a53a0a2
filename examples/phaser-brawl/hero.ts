import Phaser from 'phaser';
import { type Arrival, Fighter } from './fighter.ts';
import type { Room } from './room.ts';
import type { Blow } from './rules.ts';

const SPEED = { run: 88, roll: 175 };
/** How long each thing takes, and how long until the next, in milliseconds. */
const MS = { slash: 180, nextSlash: 380, roll: 300, nextRoll: 600, thrown: 160, safe: 700, buffer: 160 };
const KEYS = 'UP,DOWN,LEFT,RIGHT,W,A,S,D,SPACE,SHIFT,X';

/** The player, whom the keys move. The cast only watches him. */
export class Hero extends Fighter {
  private readonly keys: Record<string, Phaser.Input.Keyboard.Key>;
  private readonly began = { slash: -Infinity, roll: -Infinity };
  /** A key that is pressed a little too soon still counts. */
  private readonly pressed = { slash: -Infinity, roll: -Infinity };

  constructor(room: Room, arrival: Arrival) {
    super(room, arrival);
    this.heading = -Math.PI / 2;
    this.keys = room.input.keyboard?.addKeys(KEYS) as Hero['keys'];
    this.keys.SPACE.on('down', () => (this.pressed.slash = room.now));
    for (const key of [this.keys.SHIFT, this.keys.X]) key.on('down', () => (this.pressed.roll = room.now));
  }

  get isRolling(): boolean {
    return this.room.now - this.began.roll < MS.roll;
  }

  override canBeHurt(): boolean {
    return !this.isRolling && this.room.now - this.hurtAt > MS.safe;
  }

  override hurt(blow: Blow, by: Fighter): void {
    super.hurt(blow, by);
    this.body.velocity.setToPolar(
      Phaser.Math.Angle.BetweenPoints(by, this),
      (1000 * (blow.knockback ?? 0)) / MS.thrown,
    );
    this.room.cameras.main.shake(120, 0.008);
  }

  protected override preUpdate(time: number, delta: number): void {
    const sinceHurt = this.room.now - this.hurtAt;
    if (this.room.stage === 'fighting' && !this.isRolling && sinceHurt > MS.thrown) this.obeyKeys(this.room.now);
    super.preUpdate(time, delta);
    this.setAlpha(sinceHurt < MS.safe && Math.floor(sinceHurt / 70) % 2 ? 0.4 : 1);
  }

  protected override pose(sinceHurt: number): string {
    if (this.health === 0) return 'hurt';
    return this.isRolling ? 'roll' : super.pose(sinceHurt);
  }

  private obeyKeys(now: number): void {
    const held = (...names: string[]): number => Number(names.some((name) => this.keys[name].isDown));
    const { velocity } = this.body;
    velocity.set(held('RIGHT', 'D') - held('LEFT', 'A'), held('DOWN', 'S') - held('UP', 'W'));
    if (velocity.length() > 0) this.heading = velocity.angle();
    const sinceSlash = now - this.began.slash;
    velocity.setLength(sinceSlash < MS.slash ? SPEED.run / 4 : SPEED.run);

    if (now - this.pressed.roll < MS.buffer && now - this.began.roll > MS.nextRoll) {
      this.began.roll = now;
      velocity.setToPolar(this.heading, SPEED.roll);
    } else if (now - this.pressed.slash < MS.buffer && sinceSlash > MS.nextSlash) {
      this.began.slash = now;
      this.strike({ action: 'slash' });
    }
  }
}

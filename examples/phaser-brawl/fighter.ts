import Phaser from 'phaser';
import { shoot } from './arrows.ts';
import { FEET } from './art/poses.ts';
import { playEffect } from './effects.ts';
import { isInHitBox } from './hit-box.ts';
import type { Room } from './room.ts';
import { type Blow, BLOWS, HEALTH } from './rules.ts';

export type Point = { x: number; y: number };
export type Facts = Record<string, number | string>;
export type Arrival = Point & { id: string; kind: string; w: number; attributes: Record<string, unknown> };

/** While it does one of these, it does not look where it is going. */
const STRAFES = ['orbit', 'keepRange', 'stunned'];
const FLASH_MS = 90;
const REEL_MS = 260;

/** Anyone in the fight: health, blows, and the animation that shows them. */
export class Fighter extends Phaser.Physics.Arcade.Sprite {
  declare body: Phaser.Physics.Arcade.Body;
  readonly room: Room;
  readonly id: string;
  readonly kind: string;
  readonly isMonster: boolean;
  health: number;
  /** The way that it faces, in radians. */
  heading = 0;
  /** The action that it is in the middle of. Times are by the room's clock. */
  move?: { action: string; phase: string; at?: Point; since: number; ms: number };
  protected hurtAt = -Infinity;
  private doing: string | null = null;
  private onStruck?: () => void;

  constructor(room: Room, { id, kind, x, y, w }: Arrival) {
    super(room, x, y, `${kind}-stand`, 0);
    [this.room, this.id, this.kind, this.health] = [room, id, kind, HEALTH[kind]];
    this.isMonster = kind !== 'hero' && kind !== 'hound';
    room.physics.add.existing(room.add.existing(this));
    this.setOrigin(0.5, (this.height - FEET - w / 3) / this.height).setPushable(!this.isMonster);
    this.body.setSize(w, w, false).setOffset(this.displayOriginX - w / 2, this.displayOriginY - w / 2);
    this.on(`animationcomplete-${kind}-strike`, () => this.endStrike());
  }

  showDoing(doing: string | null): void {
    if (doing === 'roar' && this.doing !== doing) this.room.cameras.main.shake(700, 0.006);
    if (doing === 'dazed' && this.doing !== doing) playEffect(this.room, 'stars', { x: this.x, y: this.y - 26 });
    this.doing = doing;
  }

  face({ x, y }: Point): void {
    this.heading = Math.atan2(y, x);
  }

  showPhase({ action, phase, at, seconds = 0 }: { action: string; phase: string; at?: Point; seconds?: number }): void {
    if (at) this.heading = Phaser.Math.Angle.BetweenPoints(this, at);
    if (phase === 'cancel') this.onStruck = undefined;
    this.move = phase === 'cancel' ? undefined : { action, phase, at, since: this.room.now, ms: 1000 * seconds };
  }

  /** The blow itself. `onEnd` is told whether it landed, when its animation is over. */
  strike({ action, aim }: { action: string; aim?: Point }, onEnd?: (hasLanded: boolean) => void): void {
    const blow = BLOWS[action];
    const struck = aim ? [] : this.room.foesOf(this).filter((foe) => isInHitBox(this, blow, foe) && foe.canBeHurt());
    for (const foe of struck) foe.hurt(blow, this);
    if (aim) shoot(this, aim);
    if (action === 'slash' || action === 'swing') playEffect(this.room, 'arc', this).setRotation(this.heading);
    if (action === 'slam') playEffect(this.room, 'quake', this).scene.cameras.main.shake(180, 0.012);
    this.move = undefined;
    this.onStruck = () => onEnd?.(aim !== undefined || struck.length > 0);
    this.play(`${this.kind}-strike`);
  }

  canBeHurt(): boolean {
    return this.health > 0;
  }

  hurt(blow: Blow, by: Fighter): void {
    this.health = Math.max(0, this.health - blow.damage);
    this.hurtAt = this.room.now;
    playEffect(this.room, 'spark', { x: this.x, y: this.y - 4 });
    if (this.kind !== 'hero') this.room.brains.hit(this.id, { ...blow, by: by.id });
    if (this.kind === 'boss' && this.health <= HEALTH.boss * 0.6) this.room.brains.tell(this.id, { phase: 2 });
    if (this.isMonster && this.health === 0) this.die();
  }

  protected override preUpdate(time: number, delta: number): void {
    super.preUpdate(time, delta);
    const { velocity } = this.body;
    const sinceHurt = this.room.now - this.hurtAt;
    if (this.move?.phase === 'recover' && this.room.now > this.move.since + this.move.ms) this.move = undefined;
    if (this.isWalking() && sinceHurt > REEL_MS && !STRAFES.includes(this.doing ?? '')) this.heading = velocity.angle();
    if (Math.abs(Math.cos(this.heading)) > 0.3) this.setFlipX(Math.cos(this.heading) < 0);
    if (!this.onStruck) this.play(`${this.kind}-${this.pose(sinceHurt)}`, true);
    this.setTint(0xffffff).setTintMode(sinceHurt < FLASH_MS ? Phaser.TintModes.FILL : Phaser.TintModes.MULTIPLY);
    this.setDepth(this.y);
  }

  protected isWalking(): boolean {
    return this.room.stage === 'fighting' && !this.onStruck && this.body.velocity.length() > 8;
  }

  protected pose(sinceHurt: number): string {
    if (this.doing === 'dazed') return 'hurt';
    if (this.move) return this.move.phase;
    if (this.doing === 'roar') return 'windup';
    if (sinceHurt < REEL_MS || this.doing === 'stunned') return 'hurt';
    return this.isWalking() ? 'walk' : 'stand';
  }

  private endStrike(): void {
    this.onStruck?.();
    this.onStruck = undefined;
  }

  /** The cast drops a character whose sprite is destroyed. */
  private die(): void {
    playEffect(this.room, 'puff', this).setScale(this.kind === 'boss' ? 2 : 1);
    this.destroy();
  }
}

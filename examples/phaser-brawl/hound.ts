import { type Arrival, Fighter } from './fighter.ts';
import type { Room } from './room.ts';
import { type Blow, HEALTH, HOUND_RESTS } from './rules.ts';

/** The companion. It never dies: with no health left, it keeps to heel for a while. */
export class Hound extends Fighter {
  /** Its brain knows of its wounds, so they come with it from the last room. */
  constructor(room: Room, arrival: Arrival) {
    super(room, arrival);
    this.health -= Number(arrival.attributes.wounds);
    if (this.health === 0) this.rest();
  }

  override hurt(blow: Blow, by: Fighter): void {
    super.hurt(blow, by);
    if (this.health === 0) this.rest();
    this.tellBrain();
  }

  private rest(): void {
    this.setAlpha(0.55);
    this.room.time.delayedCall(1000 * HOUND_RESTS, () => {
      this.health = 2;
      this.setAlpha(1).tellBrain();
    });
  }

  private tellBrain(): void {
    this.room.brains.tell(this.id, {
      wounds: HEALTH.hound - this.health,
      team: this.health > 0 ? 'heroes' : 'resting',
    });
  }
}

import type { Presence } from '@colyseus/core';

/** How long the room that last held a game has to say that it still runs it. It is within Colyseus's own time-outs. */
const ANSWER_MILLISECONDS = 1000;

interface Notice {
  type: 'asks' | 'runs' | 'took';
  room: string;
  /** The room that `runs` answers. */
  to?: string;
}

/**
 * One room's sole right to run a game and to write its save, among all processes. A holder that has died or stalled does
 * not answer, and the next room takes over; a stalled one learns of that when it wakes.
 */
export class Lease {
  private readonly presence: Presence;
  /** Both the key that names the holder, and the topic on which rooms talk of it. */
  private readonly name: string;
  private readonly room: string;
  private readonly seconds: number;
  private readonly onLost: () => void;
  private isHeld = false;
  /** From when it hears its own question until it has its answer. All rooms hear notices in one order. */
  private isWaiting = false;
  private onAnswer = (): void => undefined;

  constructor(presence: Presence, game: string, room: string, seconds: number, onLost: () => void) {
    [this.presence, this.name, this.room, this.seconds, this.onLost] = [
      presence,
      `holder:${game}`,
      room,
      seconds,
      onLost,
    ];
  }

  /** False when another room runs the game. */
  async take(): Promise<boolean> {
    const { presence, name, room } = this;
    await presence.subscribe(name, this.hear);
    if (!(await presence.get(name)) || !(await this.isAnswered())) {
      await presence.setex(name, room, this.seconds);
      this.tell('took');
      this.isHeld = (await presence.get(name)) === room;
    }
    this.isWaiting = false;
    if (!this.isHeld) presence.unsubscribe(name, this.hear);
    return this.isHeld;
  }

  /** If it is still held, `write` is done, and it is held for as long again. Otherwise `onLost` is called. */
  async whileHeld(write: () => unknown): Promise<void> {
    const holder: unknown = this.isHeld && (await this.holder());
    // With no holder, the store has lost its data.
    if (this.isHeld && holder && holder !== this.room) this.isHeld = false;
    if (!this.isHeld) return this.onLost();
    await Promise.all([
      write(),
      holder ? this.presence.expire(this.name, this.seconds) : this.presence.setex(this.name, this.room, this.seconds),
    ]);
  }

  async release(): Promise<void> {
    if (this.isHeld) await this.whileHeld(() => undefined);
    if (this.isHeld) await Promise.resolve(this.presence.del(this.name));
    this.isHeld = false;
  }

  private readonly hear = ({ type, room, to }: Notice): void => {
    if (room === this.room) this.isWaiting ||= type === 'asks';
    else if (type === 'asks') {
      // When a process dies, its players all come back at once. The first room to ask goes on, and turns the rest away.
      if (this.isHeld || this.isWaiting) this.tell('runs', room);
    } else if (type === 'took' && this.isHeld) this.whileHeld(() => undefined).catch(() => undefined);
    else if (type === 'took' || to === this.room) this.onAnswer();
  };

  /** An answer that was slow to come may be from before a stall, so it is asked for again. */
  private async holder(): Promise<unknown> {
    const asked = performance.now();
    const holder: unknown = await this.presence.get(this.name);
    return performance.now() - asked < ANSWER_MILLISECONDS / 2 ? holder : this.presence.get(this.name);
  }

  private isAnswered(): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ANSWER_MILLISECONDS, false);
      this.onAnswer = () => (clearTimeout(timer), resolve(true));
      this.tell('asks');
    });
  }

  private tell(type: Notice['type'], to?: string): void {
    // A notice that is lost is as if this room had stalled.
    Promise.resolve(this.presence.publish(this.name, { type, room: this.room, to } satisfies Notice)).catch(
      () => undefined,
    );
  }
}

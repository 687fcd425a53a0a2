import { ROUNDING } from './tasks/timers.ts';

export interface Message {
  name: string;
  /** Plain data: it is saved with the mind. */
  data?: unknown;
  /** Whoever the sender says that it is. */
  from?: string;
}

export interface SendOptions extends Omit<Message, 'name'> {
  /** Seconds of the receiver's time. */
  delay?: number;
}

export interface Letter {
  message: Message;
  /** What is left of it. */
  delay: number;
}

/** A message waits until it is due, is heard for the whole of the next tick on which its mind thinks, and is gone. */
export class Mailbox {
  /** In the order in which they were sent. */
  readonly waiting: Letter[];
  /** `taken` says that a machine has acted on it. */
  readonly heard: { message: Message; taken: boolean }[] = [];

  constructor(waiting: Letter[] = []) {
    this.waiting = waiting;
  }

  post(name: string, { delay = 0, data, from }: SendOptions): void {
    if (!(delay >= 0 && delay < Infinity)) throw new RangeError(`A delay is seconds from 0 up, not ${delay}.`);
    this.waiting.push({ message: { name, data, from }, delay });
  }

  passTime(dt: number): void {
    for (const letter of this.waiting) letter.delay = Math.max(0, letter.delay - dt);
  }

  open(): void {
    const { waiting, heard } = this;
    let kept = 0;
    for (const letter of waiting) {
      if (letter.delay > ROUNDING) waiting[kept++] = letter;
      else heard.push({ message: letter.message, taken: false });
    }
    waiting.length = kept;
  }

  close(): void {
    this.heard.length = 0;
  }
}

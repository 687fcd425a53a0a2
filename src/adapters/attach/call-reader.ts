import type { Call } from '../../character/cast/recording.ts';
import type { Reply } from '../../character/tasks/runtime.ts';
import { Entry, Seen, Tag } from './call-writer.ts';

/** A `reply` was given during the next call or step. An `aside` was given when the game only read the cast. */
export type Read =
  | { type: 'step'; moves: boolean }
  | { type: 'check'; sum: number }
  | { type: 'call'; call: Call }
  | { type: 'reply' | 'aside'; reply: Reply }
  | { type: 'refused' };

/** Reads what a `CallWriter` wrote. */
export class CallReader {
  /** The slot that is read next. */
  at = 0;
  private readonly numbers: Float64Array;
  private readonly words: Int32Array;
  private readonly names: readonly (string | number)[];

  constructor(body: Uint8Array, names: readonly (string | number)[]) {
    // A copy, which is aligned.
    const { buffer } = new Uint8Array(body);
    [this.numbers, this.words, this.names] = [new Float64Array(buffer), new Int32Array(buffer), names];
  }

  get isDone(): boolean {
    return this.at >= this.numbers.length;
  }

  next(): Read {
    const [head, index] = this.slot();
    const [entry, flags, name] = [head & 0xff, head >> 8, this.names[index]];
    switch (entry) {
      case Entry.step:
        return { type: 'step', moves: flags === 1 };
      case Entry.check:
        return { type: 'check', sum: this.number() };
      case Entry.slide:
        return { type: 'call', call: ['slide', name, this.number(), this.number(), flags ? this.number() : undefined] };
      case Entry.observe:
        return { type: 'call', call: ['observe', name, this.percept(flags)] };
      case Entry.call:
        return { type: 'call', call: this.value() as Call };
      case Entry.reply:
      case Entry.aside: {
        const reply = [name, this.value(), flags ? this.value() : undefined] as Reply;
        return { type: entry === Entry.reply ? 'reply' : 'aside', reply };
      }
      default:
        return { type: 'refused' };
    }
  }

  private slot(): [head: number, index: number] {
    const at = 2 * this.at++;
    return [this.words[at], this.words[at + 1]];
  }

  private number(): number {
    return this.numbers[this.at++];
  }

  private percept(flags: number): object {
    const percept: Record<string, unknown> = {};
    if (flags & Seen.place) [percept.x, percept.y] = [this.number(), this.number()];
    if (flags & Seen.z) percept.z = this.number();
    if (flags & Seen.size) [percept.w, percept.h] = [this.number(), this.number()];
    if (flags & Seen.facing) percept.facing = { x: this.number(), y: this.number() };
    return flags & Seen.rest ? Object.assign(percept, this.value()) : percept;
  }

  private value(): unknown {
    const [tag, index] = this.slot();
    if (tag === Tag.number) return this.number();
    if (tag === Tag.text) return this.names[index];
    if (tag === Tag.list) return Array.from({ length: index }, () => this.value());
    if (tag === Tag.map) return Object.fromEntries(Array.from({ length: index }, () => [this.value(), this.value()]));
    return tag === Tag.null ? null : tag === Tag.undefined ? undefined : tag === Tag.true;
  }
}

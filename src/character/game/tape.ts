import { isMap } from '../../rules/cursor.ts';
import type { View } from '../../rules/thing.ts';
import type { Character } from '../tasks/character.ts';
import type { Deed, Reply, Tape, WordAnswer, WordCall } from '../tasks/runtime.ts';

/** A value as JSON can hold it. A thing becomes its id, and says whether it was a belief. */
export function pack(value: unknown, view: View): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? null : value;
  if (Array.isArray(value)) return value.map((item) => pack(item, view));
  const { id, x, y, z } = value as Record<string, unknown>;
  if (typeof id === 'string' || typeof id === 'number') return { $id: id, known: view.thing(String(id)) === value };
  if (typeof x === 'number' && typeof y === 'number') return typeof z === 'number' ? { x, y, z } : { x, y };
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, pack(part, view)]));
}

function unpack(packed: unknown, call: WordCall): unknown {
  if (Array.isArray(packed)) return packed.map((item) => unpack(item, call));
  if (!isMap(packed)) return packed;
  if ('$number' in packed) return Number(packed.$number);
  if ('$id' in packed) return (packed.known ? call.view : call.world).thing(String(packed.$id)) ?? { id: packed.$id };
  return Object.fromEntries(Object.entries(packed).map(([key, part]) => [key, unpack(part, call)]));
}

/** Keeps what the game's code answers, and what it has characters do meanwhile. */
export class RecordingTape implements Tape<Character> {
  private readonly keep: (reply: Reply) => void;

  constructor(keep: (reply: Reply) => void) {
    this.keep = keep;
  }

  answer(call: WordCall, character: Character | null, run: (deeds: Deed[]) => unknown): unknown {
    const [deeds, before]: [Deed[], string] = [[], String(character?.seenState.random)];
    const more: NonNullable<Reply[2]> = {};
    const reply: Reply = [call.key, null];
    this.keep(reply);
    try {
      const value = run(deeds);
      reply[1] = pack(value, call.view) ?? null;
      return value;
    } catch (error) {
      more.threw = error instanceof Error ? error.message : String(error);
      throw error;
    } finally {
      const random = character?.seenState.random;
      if (random && String(random) !== before) more.random = [...random];
      if (deeds.length > 0) more.deeds = deeds;
      if (Object.keys(more).length > 0) reply[2] = more;
    }
  }
}

/** Answers in the code's place. What was not asked on this tick when it was recorded gets its latest answer. */
export class PlayingTape implements Tape<Character> {
  private readonly waiting = new Map<string, Reply[]>();
  private readonly latest = new Map<string, unknown>();
  /** From a recording that has only the answers of ticks, in order. */
  private inOrder: WordAnswer[] | null = null;

  cue({ replies, answers }: { replies?: readonly Reply[]; answers: readonly WordAnswer[] }): void {
    this.waiting.clear();
    this.inOrder = answers.length > 0 ? [...answers] : null;
    for (const reply of replies ?? []) {
      if (!this.waiting.get(reply[0])?.push(reply)) this.waiting.set(reply[0], [reply]);
    }
  }

  answer(call: WordCall, character: Character | null): unknown {
    if (this.inOrder) {
      const [value = call.blank, random] = this.inOrder.shift() ?? [];
      if (random && character) character.state.random = [...random];
      return value;
    }
    const reply = this.waiting.get(call.key)?.shift();
    if (!reply) return this.latest.has(call.key) ? unpack(this.latest.get(call.key), call) : call.blank;
    const [, value, { deeds = [], random, threw } = {}] = reply;
    for (const deed of deeds) call.redo(unpack(deed, call) as Deed);
    if (random && character) character.state.random = [...random];
    if (threw !== undefined) throw new Error(threw);
    this.latest.set(call.key, value);
    return unpack(value, call);
  }
}

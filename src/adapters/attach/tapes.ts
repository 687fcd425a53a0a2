import type { Call } from '../../character/cast/recording.ts';
import { pack, PlayingTape } from '../../character/game/tape.ts';
import type { Character } from '../../character/tasks/character.ts';
import type { Deed, Reply, Tape, WordCall } from '../../character/tasks/runtime.ts';

/** The deed of a word that calls the cast itself, as by `cast.add`. */
const HOST_CALL = '$host';

type More = NonNullable<Reply[2]>;

/** Passes on what the game's code answers, and what it does meanwhile. */
export class SendingTape implements Tape<Character> {
  /** That of `record`, if the game is being recorded too. */
  inner: Tape<Character> | null = null;
  /** The deeds of the word whose own code is running, and its calls to the cast, each after so many of those. */
  running: { deeds: Deed[]; calls: [after: number, call: Call][] | null } | null = null;
  private readonly send: (key: string, value: unknown, more: More | undefined) => void;

  constructor(send: SendingTape['send']) {
    this.send = send;
  }

  answer(call: WordCall, character: Character | null, run: (deeds: Deed[]) => unknown): unknown {
    const outer = this.running;
    const own: NonNullable<typeof outer> = (this.running = { deeds: [], calls: null });
    const luck = luckOf(character);
    let [value, more]: [unknown, More | undefined] = [null, undefined];
    try {
      const given = this.inner
        ? this.inner.answer(call, character, (deeds) => run((own.deeds = deeds)))
        : run(own.deeds);
      value = pack(given, call.view) ?? null;
      return given;
    } catch (error) {
      more = { threw: error instanceof Error ? error.message : String(error) };
      throw error;
    } finally {
      this.running = outer;
      const random = character?.seenState.random;
      if (random && luckOf(character) !== luck) (more ??= {}).random = [...random];
      if (own.deeds.length > 0 || own.calls) {
        const deeds = ((more ??= {}).deeds = [...own.deeds]);
        own.calls?.forEach(([after, made], earlier) => deeds.splice(after + earlier, 0, [HOST_CALL, ...made]));
      }
      this.send(call.key, value, more);
    }
  }

  /** Notes a call to the cast by the word that is running. */
  noteCall(call: Call): void {
    if (this.running) (this.running.calls ??= []).push([this.running.deeds.length, call]);
  }
}

function luckOf(character: Character | null): number {
  const random = character?.seenState.random;
  return random ? random[0] + 3 * random[1] + 5 * random[2] + 7 * random[3] : 0;
}

/** Answers as the game's code did on this very tick, and notes each word that the game did not ask. */
export class ReceivingTape implements Tape<Character> {
  readonly unasked = new Set<string>();
  private readonly player = new PlayingTape();
  private readonly waiting = new Map<string, Reply[]>();
  private readonly known = new Map<string, unknown>();
  private readonly replayCall: (call: Call) => void;

  constructor(replayCall: (call: Call) => void) {
    this.replayCall = replayCall;
  }

  /** Gives the replies for the next call or step. */
  cue(replies: readonly Reply[]): void {
    if (this.waiting.size > 0) this.waiting.clear();
    for (const reply of replies) if (!this.waiting.get(reply[0])?.push(reply)) this.waiting.set(reply[0], [reply]);
  }

  learn([key, value, more]: Reply): void {
    if (more?.threw === undefined) this.known.set(key, value);
  }

  beginTick(): void {
    this.known.clear();
  }

  answer(call: WordCall, character: Character | null): unknown {
    const { key } = call;
    const reply: Reply | undefined =
      this.waiting.get(key)?.shift() ?? (this.known.has(key) ? [key, this.known.get(key)] : undefined);
    if (!reply) return (this.unasked.add(key.split(' ')[0]), call.blank);
    this.learn(reply);
    const redo = (deed: Deed): void =>
      deed[0] === HOST_CALL ? this.replayCall(deed.slice(1) as Call) : call.redo(deed);
    this.player.cue({ replies: [reply], answers: [] });
    return this.player.answer({ ...call, redo }, character);
  }
}

import type { Thing } from '../../rules/thing.ts';
import type { Character, Runtime, System } from '../tasks/character.ts';
import type { Borrowing, Loan } from './borrowing.ts';
import type { Code } from './declarations.ts';

/** Where a character's notes list the words that the game's actions are running for it. */
const BORROWED = 'borrowed words';

interface Remarks {
  /** Null for a brain that uses no game's word itself. What its rules asked then counts for a tick. */
  thoughtAt: number | null;
  byWord: Map<string, { tick: number; say(): string | null }>;
}

type Borrowed = Record<string, [user: string, loan: Loan]>;

/** What a game's own words need in one cast: to wake brains, to halt the words that they run, and to say why. */
export class OwnWordSystem implements System {
  private readonly runtime: Runtime;
  readonly borrowing: Borrowing;
  /** For each word with a `version`: what that was, and who has used the word since it changed. */
  private readonly watched = new Map<Code, { version: unknown; users: Set<string> }>();
  /** For each who is running borrowed words, those that were asked for in this tick. */
  private readonly borrowers = new Map<Character, Set<string>>();
  /** Those of them whose brains have run in this tick. */
  private readonly ticked = new Set<Character>();
  private readonly remarks = new Map<string, Remarks>();

  constructor(runtime: Runtime, borrowing: Borrowing) {
    this.runtime = runtime;
    this.borrowing = borrowing;
  }

  /** All that lasts is in the characters' notes. */
  save(): undefined {
    return undefined;
  }

  /** What the game's code would answer now is not known, so whoever uses it thinks again. */
  load(): void {
    for (const map of [this.watched, this.borrowers, this.remarks]) map.clear();
    if (![...this.runtime.brains.kinds.values()].some(({ runsGameCode }) => runsGameCode)) return;
    for (const character of this.runtime.characters.values()) if (character.kind.runsGameCode) this.resume(character);
  }

  adopt(character: Character): void {
    this.resume(character);
  }

  removed({ id }: Thing): void {
    this.remarks.delete(id);
    for (const { users } of this.watched.values()) users.delete(id);
  }

  beforeThinking(): void {
    for (const [code, { version, users }] of this.watched) {
      if (Object.is(code.version?.(), version)) continue;
      for (const id of users) this.runtime.characters.get(id)?.wake();
      this.watched.delete(code);
    }
  }

  /** A borrowed word, like a move, lasts while it is asked for. */
  afterThinking(): void {
    const { world } = this.runtime;
    for (const [character, asked] of this.borrowers) {
      if (!world.has(character.self)) this.borrowers.delete(character);
      else if (this.ticked.has(character) || character.brain === null)
        this.giveBack(character, (key) => !asked.has(key));
      asked.clear();
    }
    if (this.ticked.size > 0) this.ticked.clear();
  }

  why(character: Character): string[] {
    return this.whyByWord(character).map(([, phrase]) => phrase);
  }

  whyByWord({ self }: Character): [string, string][] {
    const remarks = this.remarks.get(self.id);
    const since = remarks?.thoughtAt ?? this.runtime.world.tick;
    return [...(remarks?.byWord ?? [])].flatMap(([word, { tick, say }]): [string, string][] => {
      const phrase = tick >= since && say();
      return phrase ? [[word, phrase]] : [];
    });
  }

  /** A brain that uses the game's words is about to think, or else to go on without thinking. */
  aboutToTick(character: Character, thinks: boolean): void {
    if (this.borrowers.size > 0 && this.borrowers.has(character)) this.ticked.add(character);
    const remarks = thinks && this.remarks.size > 0 && this.remarks.get(character.self.id);
    if (remarks) remarks.thoughtAt = this.runtime.world.tick;
  }

  watch(code: Code, { self }: Character): void {
    if (!this.watched.get(code)?.users.add(self.id))
      this.watched.set(code, { version: code.version?.(), users: new Set([self.id]) });
  }

  /** Keeps a word's line until the character next thinks. It is worked out only if someone asks. */
  remark({ self, kind }: Character, word: string, say: () => string | null): void {
    const { tick } = this.runtime.world;
    const remarks = this.remarks.get(self.id) ?? { thoughtAt: kind.runsGameCode ? tick : null, byWord: new Map() };
    this.remarks.set(self.id, remarks);
    remarks.byWord.set(word, { tick, say });
  }

  /** One tick of a word, for the action whose notes are under `user`. */
  borrow(character: Character, user: string, loan: Loan, live: Record<string, unknown>): ReturnType<Borrowing['tick']> {
    const key = user + JSON.stringify(loan);
    const isNew = !(key in borrowedBy(character));
    const status = this.borrowing.tick(character, user, loan, live, isNew);
    if (isNew === (status === 'running')) this.note(character, key, isNew ? [user, loan] : null);
    this.borrowers.get(character)?.add(key);
    return status;
  }

  /** Halts the words that an action was running. */
  release(character: Character, user: string): void {
    if (this.borrowers.has(character)) this.giveBack(character, (_, owner) => owner === user);
  }

  private giveBack(character: Character, isOver: (key: string, user: string) => boolean): void {
    for (const [key, [user, loan]] of Object.entries(borrowedBy(character))) {
      if (!isOver(key, user) || !(key in borrowedBy(character))) continue;
      this.note(character, key, null);
      this.borrowing.halt(character, user, loan);
    }
  }

  private note(character: Character, key: string, entry: Borrowed[string] | null): void {
    const { notes } = character;
    const borrowed = (notes[BORROWED] ??= {}) as Borrowed;
    if (entry) borrowed[key] = entry;
    else Reflect.deleteProperty(borrowed, key);
    if (entry && !this.borrowers.has(character)) this.borrowers.set(character, new Set());
    character.stayAwake();
    if (Object.keys(borrowed).length > 0) return;
    Reflect.deleteProperty(notes, BORROWED);
    this.borrowers.delete(character);
  }

  private resume(character: Character): void {
    character.wake();
    if (BORROWED in character.seenState.notes) this.borrowers.set(character, new Set());
  }
}

function borrowedBy({ seenState }: Character): Readonly<Borrowed> {
  return (seenState.notes[BORROWED] ?? {}) as Borrowed;
}

import type { Character, Runtime } from '../../tasks/character.ts';
import type { Terms } from './job-types.ts';
import { isAllowed, type Job, skillOf } from './job.ts';
import { costOf, squareTo } from './matching.ts';

/** One whose brain has asked for work, and who has none. */
interface Seeker {
  character: Character;
  /** When the board next looks for a job for it. */
  dueAt: number;
  /** Whether it has looked yet. */
  isAnswered: boolean;
}

export type SavedSeeker = [id: string, dueAt: number, isAnswered: boolean];

/** A new job is shown at once to so many of those who seem best for it. */
const CALLED = 4;

/** Those who wait for a job, in the order in which they asked. */
export class Seekers {
  readonly all = new Map<string, Seeker>();
  private readonly runtime: Runtime;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  save(): SavedSeeker[] {
    return Array.from(this.all, ([id, { dueAt, isAnswered }]) => [id, dueAt, isAnswered]);
  }

  load(saved: readonly SavedSeeker[]): void {
    this.all.clear();
    for (const [id, dueAt, isAnswered] of saved) {
      const character = this.runtime.characters.get(id);
      if (character) this.all.set(id, { character, dueAt, isAnswered });
    }
  }

  /** Says whether the board has looked for a job for it since it first asked. */
  ask(character: Character): boolean {
    const seeker = this.all.get(character.self.id);
    if (!seeker) this.all.set(character.self.id, { character, dueAt: this.runtime.world.tick, isAnswered: false });
    return seeker?.isAnswered ?? false;
  }

  /** Those whose turn has come, the longest due first. */
  due(): Character[] {
    const { tick } = this.runtime.world;
    const due: Seeker[] = [];
    for (const seeker of this.all.values()) if (seeker.dueAt <= tick) due.push(seeker);
    return due.sort((a, b) => a.dueAt - b.dueAt).map(({ character }) => character);
  }

  /** There was nothing for it. */
  putOff(character: Character, dueAt: number): void {
    const seeker = this.all.get(character.self.id);
    if (!seeker) return;
    if (!seeker.isAnswered) character.wake();
    seeker.dueAt = dueAt;
    seeker.isAnswered = true;
  }

  /** Brings forward the turns of those who seem best for a job. */
  call(job: Job, terms: Terms): void {
    const { tick } = this.runtime.world;
    const best: [cost: number, seeker: Seeker][] = [];
    const furthest = terms.within * terms.within;
    for (const seeker of this.all.values()) {
      const { character } = seeker;
      const square = squareTo(character, job);
      if (square > furthest || seeker.dueAt <= tick || (job.barred?.[character.self.id] ?? 0) > tick) continue;
      const cost = costOf(Math.sqrt(square), skillOf(terms, character));
      if (!(cost < (best[CALLED - 1]?.[0] ?? Infinity)) || !isAllowed(terms, job, character)) continue;
      best.push([cost, seeker]);
      best.sort((a, b) => a[0] - b[0]).splice(CALLED);
    }
    for (const [, seeker] of best) seeker.dueAt = tick;
  }
}

import { planningOf } from '../../../plan/goals/goal-task.ts';
import { type Appraisal, appraise, levelOf, type Motive } from '../../../plan/motives.ts';
import { createThing, setVector } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch } from '../../tasks/moving.ts';
import { pauseActions } from '../../tasks/progress.ts';
import { noteOf, number, speed, word } from '../../tasks/word.ts';
import { search } from './deliberation.ts';
import { continueDrafting, type Drafting, firstBreadth, startDrafting } from './drafting.ts';
import { adopt, type Course, courseOf, ponder } from './pursuit.ts';
import { createQuest, type Quest, strive } from './quest.ts';
import { reliefOf } from './relief.ts';
import { reservationsOf } from './reservations.ts';

interface Note {
  /** What each motive's plan cost when it was last worked out, and the level then. With no plan, the cost is null. */
  estimates: Record<string, { cost: number | null; level: number; isPartial: boolean }>;
  /** The estimates that are taking more than a tick. */
  drafts?: Record<string, { drafting: Drafting; isPartial: boolean }>;
  current: { name: string; quest: Quest; below: number | null; isUrgent: boolean } | null;
  /** The tick until which each motive that it has given up on is left alone. */
  shelved: Record<string, number>;
}

const ESTIMATE_BUDGET = 300;
const SHELVED_SECONDS = 2;

/** A motive whose slack is under this many seconds takes over from one that can wait. */
const URGENT_SECONDS = 5;

/** Whether there is work to spare on this tick, for what can wait. */
function isSlack(character: Character): boolean {
  const { space, scenario } = character.runtime.world;
  return reservationsOf(character).waiting === 0 && space.budget.left > scenario.budget / 2;
}

/** Works out what a motive's plan costs. For one that has reached `start`, it gives that plan too. Undefined until it is done. */
function estimate(character: Character, note: Note, motive: Motive, consider: number): Course | undefined {
  const { self } = character;
  const level = levelOf(motive, character);
  const due = Math.max(level, motive.start);
  const later = createThing(self.id, self.kind, self, { ...self.values, [motive.attribute]: motive.sign * due });
  later.home = self.home;
  setVector(later.facing, self.facing.x, self.facing.y);
  const begun = note.drafts?.[motive.name];
  if (note.drafts) Reflect.deleteProperty(note.drafts, motive.name);
  for (const isPartial of begun?.isPartial ? [true] : [false, true]) {
    const goal = reliefOf(motive, isPartial ? due : motive.stop, isPartial);
    const drafting =
      begun?.isPartial === isPartial
        ? begun.drafting
        : startDrafting(character, goal, firstBreadth(character, consider));
    const task = continueDrafting(character, goal, drafting, level < due ? later : self);
    if (!task) {
      Reflect.deleteProperty(note.estimates, motive.name);
      return void ((note.drafts ??= {})[motive.name] = { drafting, isPartial });
    }
    const found = search(character, planningOf(task), ESTIMATE_BUDGET);
    note.estimates[motive.name] = { cost: found?.cost ?? null, level, isPartial };
    if (found?.status === 'found') return level < due ? { steps: [] } : courseOf(character, task, found);
  }
  return { steps: [] };
}

function appraisalOf(character: Character, { estimates }: Note, motive: Motive): Appraisal {
  const { cost } = estimates[motive.name];
  // With no plan it will have to search, so it allows for a long one.
  return appraise(motive, character, cost ?? (motive.start - motive.stop) / (2 * motive.rate(character) || Infinity));
}

/**
 * The motive to see to now. The current one is kept unless another would otherwise be too late. A cost is worked out
 * again whenever the level has moved by half the way from `stop` to `start`; before `start`, only with work to spare.
 */
function choose(character: Character, note: Note, consider: number): Motive | undefined {
  const motives = reservationsOf(character).agenda.motives.get(character.self.kind) ?? [];
  const current = motives.find(({ name }) => name === note.current?.name);
  if (current && note.current?.isUrgent) return current;
  let best: { own: Appraisal; motive: Motive; course?: Course } | undefined;
  let waiting: Motive | undefined;
  for (const motive of motives) {
    const level = levelOf(motive, character);
    if (motive === current || level <= motive.stop || note.shelved[motive.name] > character.view.tick) continue;
    const known = note.estimates[motive.name];
    const isFresh = known && Math.abs(level - known.level) <= (motive.start - motive.stop) / 2;
    const mayEstimate = !isFresh && (level < motive.start ? isSlack(character) : maySearch(character));
    const course = mayEstimate ? estimate(character, note, motive, consider) : undefined;
    if (!isFresh && !course && level >= motive.start) waiting ??= motive;
    if (!note.estimates[motive.name]) continue;
    const own = appraisalOf(character, note, motive);
    const isPressing = own.slack < URGENT_SECONDS;
    if (
      !own.isDue ||
      (current && !(isPressing && appraisalOf(character, note, current).slack > own.slack + URGENT_SECONDS))
    )
      continue;
    if (!best || (Number(isPressing) - Number(best.own.slack < URGENT_SECONDS) || own.score - best.own.score) > 0)
      best = { own, motive, course };
  }
  if (!best) return current ?? waiting;
  const { cost, isPartial } = note.estimates[best.motive.name];
  const below = isPartial && cost !== null ? levelOf(best.motive, character) : null;
  note.current = { name: best.motive.name, quest: createQuest(), below, isUrgent: current !== undefined };
  adopt(character, note.current.quest.main, best.course?.steps ?? [], best.course?.counts);
  return best.motive;
}

export const satisfy = word(
  'Sees to the most pressing of its motives. It fails when none needs it.',
  { consider: number(3), speed },
  (given, key) => {
    const noteFor = (character: Character): Note =>
      noteOf<Note>(character, key, () => ({ estimates: {}, current: null, shelved: {} }));
    return {
      available: (character) => choose(character, noteFor(character), given.consider(character)) !== undefined,
      halt: (character) => pauseActions([noteFor(character).current], character.view.tick - 1),
      tick(character) {
        const { view } = character;
        const [note, consider] = [noteFor(character), given.consider(character)];
        const motive = choose(character, note, consider);
        if (!motive) return 'success';
        if (!note.current) return ponder(character, `waiting its turn to plan for ${motive.attribute}`);
        const { quest, below } = note.current;
        const level = levelOf(motive, character);
        const goal = below === null ? reliefOf(motive, motive.stop) : reliefOf(motive, level, true);
        const options = { consider, speed: given.speed(character), explores: true };
        const status = level <= motive.stop ? 'success' : strive(character, quest, goal, options);
        if (status === 'running') {
          character.phase ??= motive.name;
          return status;
        }
        if (status === 'failure') note.shelved[motive.name] = view.tick + SHELVED_SECONDS * view.hz;
        Reflect.deleteProperty(note.estimates, motive.name);
        note.current = null;
        return status;
      },
    };
  },
);

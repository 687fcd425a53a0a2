import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import { rounded } from '../../../core/maths.ts';
import { planningOf } from '../../../plan/goals/goal-task.ts';
import { type Appraisal, appraise, levelAfter, type Motive } from '../../../plan/motives.ts';
import { createThing, setVector } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch, paceOf } from '../../tasks/moving.ts';
import { pauseActions } from '../../tasks/actions/progress.ts';
import { noteOf, number, speed, word } from '../../tasks/word.ts';
import { search } from './deliberation.ts';
import { continueDrafting, type Drafting, firstBreadth, startDrafting } from './drafting.ts';
import { plannersOf } from './lookup.ts';
import { adopt, type Course, courseOf, letGo, ponder } from './pursuit.ts';
import { createQuest, type Quest, reconsider, strive } from './quest.ts';
import { reliefOf } from './relief.ts';

/** What a motive's plan cost when it was last worked out, with the level and the place then. With no plan, the cost is null. */
interface Estimate {
  cost: number | null;
  level: number;
  isPartial: boolean;
  from?: Point;
  /** How many things it had learned of, and still remembered. */
  knowledge?: [learned: number, size: number];
  /** Whether the motive has been seen to since. */
  isSpent?: boolean;
}

interface Note {
  estimates: Record<string, Estimate>;
  /** The estimates that are taking more than a tick. */
  drafts?: Record<string, { drafting: Drafting; attempt: number }>;
  current: { name: string; quest: Quest; below: number | null; isUrgent: boolean } | null;
  /** The tick until which each motive that it has given up on is left alone. */
  shelved: Record<string, number>;
  /** The quests of those for which it has found no plan since. */
  failed?: Record<string, Quest>;
}

const ESTIMATE_BUDGET = 300;
/** An old estimate is kept while there would be time for this many times its plan. */
const CAUTION = 2;
const SHELVED_SECONDS = 2;

/** A motive whose slack is under this many seconds takes over from one that can wait. */
const URGENT_SECONDS = 5;

/** Whether there is work to spare on this tick, for what can wait. */
function isSlack(character: Character): boolean {
  const { space, scenario } = character.runtime.world;
  return plannersOf(character).waiting === 0 && space.budget.left > scenario.budget / 2;
}

/** Works out what a motive's plan costs. For one that has reached `start`, it gives that plan too. Undefined until it is done. */
function estimate(character: Character, note: Note, motive: Motive, consider: number): Course | undefined {
  const { self, memory } = character;
  const level = levelOf(motive, character);
  const due = Math.max(level, motive.start);
  const later = createThing(self.id, self.kind, self, { ...self.values, [motive.attribute]: motive.sign * due });
  later.home = self.home;
  setVector(later.facing, self.facing.x, self.facing.y);
  const begun = note.drafts?.[motive.name];
  if (note.drafts) Reflect.deleteProperty(note.drafts, motive.name);
  // For one that is not yet due, the nearest things will mostly do.
  for (let attempt = begun?.attempt ?? (level < due ? 0 : 1); attempt <= 2; attempt++) {
    const [isPartial, breadth] = [attempt === 2, attempt === 0 ? 1 : firstBreadth(character, consider)];
    const goal = reliefOf(motive, isPartial ? due : motive.stop, isPartial);
    const drafting = begun?.attempt === attempt ? begun.drafting : startDrafting(character, goal, breadth);
    const task = continueDrafting(character, goal, drafting, level < due ? later : self);
    if (!task) {
      Reflect.deleteProperty(note.estimates, motive.name);
      return void ((note.drafts ??= {})[motive.name] = { drafting, attempt });
    }
    const found = search(character, planningOf(task), ESTIMATE_BUDGET);
    note.estimates[motive.name] = {
      cost: found?.cost ?? null,
      level,
      isPartial,
      from: placeOf(self),
      knowledge: [memory.learned, memory.size],
    };
    if (found?.status === 'found') return level < due ? { steps: [] } : courseOf(character, task, found);
  }
  return { steps: [] };
}

function appraisalOf(character: Character, { estimates }: Note, motive: Motive): Appraisal {
  const { cost } = estimates[motive.name];
  // With no plan it will have to search, so it allows for a long one.
  return appraise(
    motive,
    character,
    levelOf(motive, character),
    cost ?? (motive.start - motive.stop) / (2 * motive.rate(character) || Infinity),
  );
}

function levelOf({ attribute, sign }: Motive, { self }: Character): number {
  return sign * Number(self.values[attribute] ?? 0);
}

/** Has a brain that sleeps woken before a motive can have drifted by so much. */
function watch(character: Character, motive: Motive, change: number): void {
  const { tick, hz } = character.runtime.world;
  const ticks = Math.floor((Math.abs(change) / motive.pace) * hz) - 1;
  if (ticks > 0) character.waitsFor(tick + ticks);
  else if (!Number.isNaN(ticks)) character.stayAwake();
}

/**
 * Whether an estimate will do. It is looked over whenever the level has moved by half the way from `stop` to `start`,
 * and after the motive has been seen to. It is kept if there would be time for a far longer plan from here.
 */
function isFresh(character: Character, motive: Motive, known: Estimate | undefined, level: number): boolean {
  if (!known) return false;
  const { learned, size } = character.view.memory;
  if (known.isSpent && (known.isPartial || known.knowledge?.[0] !== learned || known.knowledge[1] !== size))
    return false;
  if (!known.isSpent && Math.abs(level - known.level) <= (motive.start - motive.stop) / 2) return true;
  if (known.cost === null || !known.from) return false;
  const cost = known.cost + distance(known.from, character.self) / paceOf(character);
  if (!(levelAfter(motive, character, level, CAUTION * cost) < motive.start)) return false;
  Object.assign(known, { level, isSpent: false });
  return true;
}

/** Sleeps until one of the levels at which a motive that it has not taken up must be looked at again. */
function watchMotive(
  character: Character,
  motive: Motive,
  { level: then }: Estimate,
  own: Appraisal,
  level: number,
): void {
  const { stop, start, limit } = motive;
  const next = own.onArrival < start ? start : limit - URGENT_SECONDS * motive.rate(character);
  const untilStale = (start - stop) / 2 - Math.abs(level - then);
  watch(character, motive, Math.max(0, Math.min(level - stop, untilStale, next - own.onArrival)));
}

function shelve({ view }: Character, note: Note, { name }: Motive, quest: Quest): void {
  note.shelved[name] = view.tick + SHELVED_SECONDS * view.hz;
  (note.failed ??= {})[name] = quest;
  Reflect.deleteProperty(note.estimates, name);
}

/** Whether a motive that it has given up on still gives it nothing to do. */
function isHopeless(character: Character, note: Note, motive: Motive, consider: number): boolean {
  const quest = note.failed?.[motive.name];
  if (!quest || note.estimates[motive.name].cost !== null) return false;
  const isFound = reconsider(character, quest, reliefOf(motive, motive.stop), { consider, explores: true });
  if (isFound === false) shelve(character, note, motive, quest);
  return !isFound;
}

/**
 * The motive to see to now. The current one is kept unless another would otherwise be too late. Before `start`, a cost
 * is worked out only with work to spare.
 */
function choose(character: Character, note: Note, consider: number): Motive | undefined {
  const motives = plannersOf(character).agenda.motives.get(character.self.kind) ?? [];
  const current = note.current ? motives.find(({ name }) => name === note.current?.name) : undefined;
  if (current && note.current?.isUrgent) return current;
  let best: { own: Appraisal; motive: Motive; course?: Course } | undefined;
  let waiting: Motive | undefined;
  for (const motive of motives) {
    if (motive === current || character.waitsFor(note.shelved[motive.name] ?? 0)) continue;
    const level = levelOf(motive, character);
    if (level <= motive.stop) {
      watch(character, motive, motive.stop - level);
      continue;
    }
    let course: Course | undefined;
    if (!isFresh(character, motive, note.estimates[motive.name], level)) {
      character.stayAwake();
      const isEarly = level < motive.start;
      if (isEarly ? isSlack(character) : maySearch(character)) course = estimate(character, note, motive, consider);
      if (!course && !isEarly && !note.failed?.[motive.name]) waiting ??= motive;
    }
    if (!note.estimates[motive.name] || note.estimates[motive.name].isSpent) continue;
    const own = appraisalOf(character, note, motive);
    watchMotive(character, motive, note.estimates[motive.name], own, level);
    const isPressing = own.slack < URGENT_SECONDS;
    if (
      !own.isDue ||
      (current && !(isPressing && appraisalOf(character, note, current).slack > own.slack + URGENT_SECONDS))
    )
      continue;
    if (isHopeless(character, note, motive, consider)) continue;
    if (!best || (Number(isPressing) - Number(best.own.slack < URGENT_SECONDS) || own.score - best.own.score) > 0)
      best = { own, motive, course };
  }
  if (!best) return current ?? waiting;
  const { cost, isPartial } = note.estimates[best.motive.name];
  const below = isPartial && cost !== null ? levelOf(best.motive, character) : null;
  const resumed = cost === null ? note.failed?.[best.motive.name] : undefined;
  if (note.failed) Reflect.deleteProperty(note.failed, best.motive.name);
  note.current = { name: best.motive.name, quest: resumed ?? createQuest(), below, isUrgent: current !== undefined };
  if (!resumed) adopt(character, note.current.quest.main, best.course?.steps ?? [], best.course?.counts);
  return best.motive;
}

function sayLevel({ attribute }: Motive, { self }: Character): string {
  return `${attribute} is ${rounded(Number(self.values[attribute] ?? 0), 1)}`;
}

/** Why no motive was taken up. */
function sayContent(character: Character): string {
  const motives = plannersOf(character).agenda.motives.get(character.self.kind) ?? [];
  const levels = motives.map((motive) => {
    const { name, sign, start } = motive;
    const level = sayLevel(motive, character);
    return levelOf(motive, character) < start
      ? `${level} and can wait until ${sign * start}`
      : `${level} but it has no plan for ${name}`;
  });
  return levels.length > 0 ? `none of its needs is pressing (${levels.join(', ')})` : 'it has no motives';
}

export const satisfy = word(
  'Sees to the most pressing of its motives. It fails when none needs it.',
  { consider: number(3), speed },
  (given, key) => {
    const noteFor = (character: Character): Note =>
      noteOf<Note>(character, key, () => ({ estimates: {}, current: null, shelved: {} }));
    return {
      halt(character) {
        const { current } = noteFor(character);
        letGo(character, current?.quest.main, current?.quest.prying);
        pauseActions([current], character.runtime.world.tick - 1);
      },
      available: (character) =>
        choose(character, noteFor(character), given.consider(character)) !== undefined || character.decline(sayContent),
      tick(character) {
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
          watch(character, motive, level - motive.stop);
          character.phase ??= motive.name;
          character.justify(() => `${sayLevel(motive, character)}, its most pressing need`);
          return status;
        }
        if (status === 'failure') shelve(character, note, motive, quest);
        else note.estimates[motive.name].isSpent = true;
        character.stayAwake();
        note.current = null;
        return status;
      },
    };
  },
);

import { goalTask } from '../../../plan/goals/goal-task.ts';
import { type Appraisal, appraise, levelOf, type Motive } from '../../../plan/motives.ts';
import { continuePlanning, startPlanning } from '../../../plan/plan.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch } from '../../tasks/moving.ts';
import { noteOf, number, speed, word } from '../../tasks/word.ts';
import { createQuest, type Quest, strive } from './quest.ts';
import { reliefOf, reservationsOf } from './reservations.ts';
import { chargeFor, nearestOfEach, sceneOf } from './scenes.ts';

interface Note {
  /** What each motive's plan cost when it was last worked out, and the level then. With no plan, the cost is null. */
  estimates: Record<string, { cost: number | null; level: number; isPartial: boolean }>;
  current: { name: string; quest: Quest; below: number | null; isUrgent: boolean } | null;
  /** The tick until which each motive that it has given up on is left alone. */
  shelved: Record<string, number>;
}

const ESTIMATE_BUDGET = 300;
const SHELVED_SECONDS = 2;

/** A motive whose slack is under this many seconds takes over from one that can wait. */
const URGENT_SECONDS = 5;

/** Works out what a motive's plan costs, whenever its level has moved by half the way from `stop` to `start`. */
function estimate(
  character: Character,
  note: Note,
  motive: Motive,
  consider: number,
): Note['estimates'][string] | undefined {
  const level = levelOf(motive, character);
  const known = note.estimates[motive.name];
  if (known && Math.abs(level - known.level) <= (motive.start - motive.stop) / 2) return known;
  if (!maySearch(character)) return known;
  const scene = sceneOf(character, nearestOfEach(character, reservationsOf(character).thingsFor(character), consider));
  const attributes = { ...scene.self.attributes, [motive.attribute]: motive.sign * Math.max(level, motive.start) };
  const costOf = (strictly: boolean): number | null => {
    const goal = reliefOf(motive, strictly ? Math.max(level, motive.start) : motive.stop, strictly);
    const task = goalTask({ ...scene, self: { ...scene.self, attributes } }, goal);
    const planning = startPlanning(task);
    const found = continuePlanning(planning, ESTIMATE_BUDGET);
    chargeFor(character, task, planning.work);
    return found?.cost ?? null;
  };
  const whole = costOf(false);
  return (note.estimates[motive.name] = { cost: whole ?? costOf(true), level, isPartial: whole === null });
}

/** The motive to see to now. The current one is kept unless another would otherwise be too late. */
function choose(character: Character, note: Note, consider: number): Motive | undefined {
  const motives = reservationsOf(character).agenda.motives.get(character.self.kind) ?? [];
  const current = motives.find(({ name }) => name === note.current?.name);
  if (current && note.current?.isUrgent) return current;
  const appraisalOf = (motive: Motive): Appraisal => {
    const { cost } = note.estimates[motive.name];
    // With no plan it will have to search, so it allows for a long one.
    return appraise(motive, character, cost ?? (motive.start - motive.stop) / (2 * motive.rate(character) || Infinity));
  };
  let best: (Appraisal & { motive: Motive }) | undefined;
  for (const motive of motives) {
    if (
      motive === current ||
      levelOf(motive, character) <= motive.stop ||
      note.shelved[motive.name] > character.view.tick
    )
      continue;
    if (!estimate(character, note, motive, consider)) continue;
    const own = appraisalOf(motive);
    const isPressing = own.slack < URGENT_SECONDS;
    if (!own.isDue || (current && !(isPressing && appraisalOf(current).slack > own.slack + URGENT_SECONDS))) continue;
    if (!best || (Number(isPressing) - Number(best.slack < URGENT_SECONDS) || own.score - best.score) > 0)
      best = { ...own, motive };
  }
  if (!best) return current;
  const { cost, isPartial } = note.estimates[best.motive.name];
  const below = isPartial && cost !== null ? levelOf(best.motive, character) : null;
  note.current = { name: best.motive.name, quest: createQuest(), below, isUrgent: current !== undefined };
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
      tick(character) {
        const { view } = character;
        const [note, consider] = [noteFor(character), given.consider(character)];
        const motive = choose(character, note, consider);
        if (!motive || !note.current) return 'success';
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

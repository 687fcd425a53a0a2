import type { Goal } from '../../../plan/goals/scene.ts';
import { compileTasks } from '../../../plan/methods.ts';
import { compileMotives } from '../../../plan/motives.ts';
import type { PlanMode } from '../../../plan/plan.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkName } from '../../../rules/lists.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch } from '../../tasks/moving.ts';
import {
  expression,
  forgetNote,
  noteOf,
  number,
  type Parameter,
  sleeping,
  speed,
  type Word,
  word,
} from '../../tasks/word.ts';
import type { Plugin } from '../plugin.ts';
import { breakDown, type TaskPursuit } from './breakdown.ts';
import { PLANNING } from './lookup.ts';
import { adopt, carryOut, createPursuit, hasNews, letGo, ponder } from './pursuit.ts';
import { createQuest, type Quest, type QuestOptions, reconsider, strive } from './quest.ts';
import { Planners } from './planners.ts';
import { satisfy } from './satisfy.ts';
import type { planningSchema } from './schema.ts';

/** A condition on the things of the game, which the planner can ask of any state that it imagines. */
const goal: Parameter<Goal> = {
  required: true,
  compile(written, { situations, onGoal }, at) {
    const compiled: Goal = { text: String(written), holds: compileExpression(written, 'boolean', situations, at) };
    if (!/\btarget\b/.test(compiled.text)) onGoal(compiled, at);
    return compiled;
  },
};

const mode: Parameter<PlanMode> = {
  required: false,
  compile: (written = 'cheapest', _, at) =>
    checkName(String(written), ['cheapest', 'quick'], 'a mode', at) ? (written as PlanMode) : 'cheapest',
};

const achieve = word(
  'Plans how to make something true, and does it. Knowing no way, it explores; then it fails, with the reason.',
  { goal, mode, explore: expression('boolean', () => true), consider: number(6), speed },
  (given, key) => {
    const goalOf = ({ state }: Character): Goal => ({ ...given.goal, target: state.target });
    const optionsOf = (character: Character): QuestOptions => ({
      mode: given.mode,
      explores: given.explore(character),
      consider: given.consider(character),
      speed: given.speed(character),
    });
    return {
      available(character) {
        const quest = character.notes[key] as Quest | undefined;
        // One who is sent here afresh stands and thinks. One who is asked on every thought gets on with something else.
        const isPolled = quest?.failed && character.view.tick - quest.failed.tick <= character.kind.thinkEvery;
        if (!isPolled || given.goal.holds(character)) return true;
        return reconsider(character, quest, goalOf(character), optionsOf(character)) === true;
      },
      tick(character) {
        // A blow that has met the goal still has its recovery.
        const isCommitted = (character.notes[key] as Quest | undefined)?.main.progress.began !== undefined;
        if (!isCommitted && given.goal.holds(character)) return (forgetNote(key)(character), 'success');
        const status = strive(character, noteOf(character, key, createQuest), goalOf(character), optionsOf(character));
        // The plan is done, but the goal may have slipped away meanwhile.
        return status === 'success' && !given.goal.holds(character) ? 'running' : status;
      },
      halt(character) {
        const { main, prying } = noteOf(character, key, createQuest);
        letGo(character, main, prying);
        adopt(character, main, []);
        prying.drafting = undefined;
      },
    };
  },
);

const taskName: Parameter<string> = {
  required: true,
  compile: (written, { tasks }, at) => (checkName(String(written), tasks, 'a task', at), String(written)),
};

const task = word(
  "Breaks one of the scenario's tasks down by its methods, and does the steps. When one fails, or a method's condition no longer holds, it breaks it down afresh.",
  { name: taskName, target: expression<Thing | null>('thing', () => null), speed },
  (given, key) => ({
    halt(character) {
      letGo(character, character.notes[key] as TaskPursuit | undefined);
      forgetNote(key)(character);
    },
    tick(character) {
      const pursuit = noteOf<TaskPursuit>(character, key, createPursuit);
      const before = pursuit.steps.length > 0 ? carryOut(character, pursuit, given.speed(character)) : 'failure';
      if (before !== 'failure') return before;
      character.stayAwake();
      if (hasNews(character, pursuit)) {
        if (!maySearch(character)) return ponder(character, `waiting its turn to work out how to ${given.name}`);
        if (!breakDown(character, pursuit, given.name, given.target(character)?.id ?? null))
          return ponder(character, `working out how to ${given.name}`);
      }
      if (pursuit.failure) return character.fail(pursuit.failure.why);
      const status = carryOut(character, pursuit, given.speed(character));
      return status === 'failure' ? 'running' : status;
    },
  }),
);

/** Its brain may sleep while a step is under way. */
function atWork<Own extends Word<PropertyKey>>(own: Own): Own {
  return { ...sleeping(own), isWork: true };
}

export const planning: Plugin<typeof planningSchema> = {
  name: PLANNING,
  words: { achieve: atWork(achieve), satisfy: atWork(satisfy), task: atWork(task) },
  attributes: () => ({ gaveUp: { default: false } }),
  compile({ kinds = {}, tasks: written = {} }, { rules, characterKinds }, at) {
    const tasks = compileTasks(written, rules, at.at('tasks'));
    const entries = Object.entries(kinds);
    const motives = new Map(
      entries.map(([name, kind]) => [
        name,
        compileMotives(kind?.motives ?? {}, rules, at.at('kinds', name, 'motives')),
      ]),
    );
    const isShared = (
      kind: { blocks?: unknown; brain?: unknown; capacity?: unknown; slots?: unknown } | null,
    ): boolean => (kind?.blocks ?? kind?.brain) !== undefined && (kind?.capacity ?? kind?.slots) === undefined;
    const shared = new Set(entries.flatMap(([name, kind]) => (isShared(kind) ? name : [])));
    return [...characterKinds.values()].some(({ plans }) => plans)
      ? (runtime) => new Planners(runtime, { tasks, motives, shared })
      : null;
  },
};

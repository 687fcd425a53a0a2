import type { Cursor } from '../../../rules/cursor.ts';
import { isMap } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkName } from '../../../rules/lists.ts';
import { answerTo, noProgress, workAt } from '../../tasks/actions/action-execution.ts';
import type { Character, Progress } from '../../tasks/character.ts';
import { canTry } from '../../tasks/actions/rule-action.ts';
import { forgetNote, type Parameter, type Scope, word } from '../../tasks/word.ts';
import type { TurnPlan } from './choice.ts';
import { turnsOf } from './lookup.ts';
import { pathTo } from './stop.ts';
import type { Turns } from './turn-system.ts';
import { type Tastes, Weighing } from './weighing.ts';

interface Note {
  plan: Pick<TurnPlan, 'stand' | 'action' | 'target' | 'tool'>;
  /** The round in which it was chosen, and how many things had come to be known by then. */
  round: number;
  learned: number;
  progress: Progress;
}

function compileScores(written: Record<string, unknown>, { vocabulary }: Scope, at: Cursor): Tastes['place'] {
  return Object.entries(written).map(([name, score]) => [
    name,
    compileExpression(score, 'number', vocabulary, at.at(name)),
  ]);
}

const actions: Parameter<Tastes['actions']> = {
  required: false,
  compile(written = {}, scope, at) {
    if (!isMap(written)) return at.report('"actions" must give each action its worth, such as { shoot: 10 }.') ?? [];
    for (const name of Object.keys(written))
      checkName(name, scope.actions, 'an action that this kind can do', at.at(name), 'key');
    return compileScores(written, scope, at);
  },
};

const place: Parameter<Tastes['place']> = {
  required: false,
  compile: (written = {}, scope, at) =>
    isMap(written)
      ? compileScores(written, scope, at)
      : [['place', compileExpression(written, 'number', scope.vocabulary, at)]],
};

function choose(turns: Turns, character: Character, tastes: Tastes): Note {
  const { self, view } = character;
  const choice = new Weighing(turns, character, tastes).choose();
  turns.choices.set(self.id, [...(turns.choices.get(self.id) ?? []), choice]);
  const { stand, action, target, tool } = choice.best;
  return {
    plan: { stand, action, target, tool },
    round: view.tick,
    learned: view.memory.learned,
    progress: noProgress(),
  };
}

/** One move or action of a plan. False when the plan no longer stands. */
function carryOut(turns: Turns, character: Character, { plan, progress, round, learned }: Note): boolean {
  const { self, view, runtime } = character;
  const walker = turns.walkerOf(character);
  const action = runtime.world.rules.actions.get(plan.action ?? '');
  const doing = { self, view, target: view.thing(plan.target ?? ''), tool: view.thing(plan.tool ?? '') };
  character.phase = plan.action;
  if (action && progress.asked) return answerTo(character, action, doing, progress) === 'running';
  if (progress.spent === 0 && (round !== view.tick || learned !== view.memory.learned)) return false;
  if (walker.node !== plan.stand) {
    const stop = walker.range(turns.rounds.purseOf(self)).find(({ node }) => node === plan.stand);
    if (stop) walker.follow(pathTo(stop));
    character.phase = 'walk';
    return stop !== undefined;
  }
  if (!action) return true;
  return (
    canTry(character, action, doing.target, doing.tool) && workAt(character, action, doing, progress) === 'running'
  );
}

export const bestTurn = word(
  'By turns: weighs every cell that it can reach with every action from there, and plays the best. It never ends.',
  { actions, place },
  (tastes, key) => ({
    start: forgetNote(key),
    tick(character) {
      const turns = turnsOf(character.runtime);
      if (!turns) return character.fail('bestTurn needs a scenario that has "turns"');
      const note = character.notes[key] as Note | undefined;
      const isTurnNew = !turns.choices.has(character.self.id) && note?.progress.spent === 0;
      if (note && !isTurnNew && carryOut(turns, character, note)) return 'running';
      // An action that has failed is not tried again in the same turn.
      const hasFailed =
        note?.progress.asked && note.round === character.view.tick && character.state.answer?.ok === false;
      const actions = tastes.actions.filter(([name]) => !(hasFailed && name === note.plan.action));
      carryOut(turns, character, (character.notes[key] = choose(turns, character, { ...tastes, actions })));
      return 'running';
    },
  }),
);

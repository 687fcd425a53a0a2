import type { ActionHooks } from '../../../decide/tree.ts';
import { Cursor, sourceFromData } from '../../../rules/cursor.ts';
import type { Character } from '../../tasks/character.ts';
import { forgetNote, type Scope, type Word, type WordHooks } from '../../tasks/word.ts';
import { planning } from '../planning/plugin.ts';
import { letGo, type Pursuit } from '../planning/pursuit.ts';
import type { Quest } from '../planning/quest.ts';
import type { Job } from './job.ts';
import { boardOf } from './lookup.ts';

/** So many goals and tasks are kept compiled. */
const MOST_KEPT = 256;

/** Runs the goal or the task that the host gave a job, by the word `achieve` or `task`. */
export function givenWork(scope: Scope, use: string): ActionHooks<Character> {
  const kept = new Map<string, WordHooks | string>();
  const words = planning.words as Record<string, Word>;
  const keyOf = (name: string): string => `${use}> ${name}`;
  const compile = (name: string, written: Record<string, unknown>): WordHooks | string => {
    const at = new Cursor(sourceFromData(null));
    const parameters = Object.entries(words[name].parameters);
    const given = parameters.map(([key, one]) => [key, one.compile(written[key], { ...scope, onGoal() {} }, at)]);
    if (at.hasProblems) return 'the scenario no longer has all that the job names';
    const action = words[name].create(Object.fromEntries(given) as never, keyOf(name));
    return typeof action === 'function' ? { tick: action } : action;
  };
  const forget = (character: Character): void => {
    const quest = character.notes[keyOf('achieve')] as Quest | undefined;
    letGo(character, quest?.main, character.notes[keyOf('task')] as Pursuit | undefined);
    for (const name of ['achieve', 'task']) forgetNote(keyOf(name))(character);
  };
  return {
    start: forget,
    halt: forget,
    tick(character, dt) {
      const { goal, task } = (boardOf(character.runtime)?.jobOf(character.self.id) as Job).given ?? {};
      if ((goal ?? task) === undefined) return 'success';
      const [name, written] =
        goal === undefined ? ['task', { name: task, target: 'target' }] : ['achieve', { goal, explore: false }];
      const text = `${name} ${goal ?? task}`;
      if (!kept.has(text) && kept.size >= MOST_KEPT) kept.clear();
      if (!kept.has(text)) kept.set(text, compile(name, written));
      const hooks = kept.get(text) as WordHooks | string;
      const status = typeof hooks === 'string' ? character.fail(hooks) : hooks.tick(character, dt);
      if (status !== 'failure') character.state.doing = character.phase ?? name;
      if (!words[name].sleeps) character.stayAwake();
      character.runtime.isAtWork ||= status === 'running';
      character.phase = null;
      return status;
    },
  };
}

import type * as z from 'zod/mini';
import { type Cursor, isMap } from '../rules/cursor.ts';
import { compileExpression } from '../rules/expression.ts';
import { checkName, mapItems } from '../rules/lists.ts';
import type { Rules } from '../rules/rules.ts';
import type { Evaluate } from '../rules/terms.ts';
import type { Situation, Thing, View } from '../rules/thing.ts';
import { situationVocabulary } from '../rules/vocabulary.ts';
import type { Goal } from './goals/scene.ts';
import type { tasksSchema } from './schema.ts';

type Who = Evaluate<Situation, Thing | null> | null;

export type Subtask = { goal: Goal } | { name: string; target: Who; tool: Who };

export interface Method {
  /** As it was written. */
  condition: string | null;
  when: Evaluate<Situation, boolean>;
  subtasks: Subtask[];
}

export type Tasks = ReadonlyMap<string, Method[]>;

/** A task's method, by its place among them, and what `target` means in it; and perhaps the place of one of its goals. */
export type Choice = [task: string, method: number, target: string | null, goal?: number];

/** Whether a method's condition holds or, for one of its goals, whether that has yet to be met. */
export function reasonHolds(tasks: Tasks, [task, index, target, goal]: Choice, view: View, self: Thing): boolean {
  const method = tasks.get(task)?.[index];
  const situation = { view, self, target: view.thing(target ?? ''), tool: null };
  const subtask = goal === undefined ? undefined : method?.subtasks[goal];
  return subtask && 'goal' in subtask ? !subtask.goal.holds(situation) : method?.when(situation) === true;
}

export function compileTasks(written: z.input<typeof tasksSchema>, rules: Rules, at: Cursor): Tasks {
  const vocabulary = situationVocabulary(rules.declared, ['self', 'target']);
  const names = [...rules.actions.keys(), ...Object.keys(written), 'achieve'];
  const subtask = (entry: unknown, entryAt: Cursor): Subtask[] => {
    const [[name, given] = [''], extra] = isMap(entry) ? Object.entries(entry) : [[String(entry), undefined]];
    if (extra)
      entryAt.at(extra[0]).report(`"${extra[0]}" cannot stand beside "${name}". Make them two entries.`, 'key');
    if (!checkName(name, names, 'an action or a task', entryAt)) return [];
    const givenAt = entryAt.at(name);
    if (name === 'achieve')
      return [{ goal: { text: String(given), holds: compileExpression(given, 'boolean', vocabulary, givenAt) } }];
    const parts = isMap(given) ? given : { target: given };
    const [target, tool] = ['target', 'tool'].map((role): Who =>
      parts[role] === undefined
        ? null
        : compileExpression(parts[role], 'thing', vocabulary, isMap(given) ? givenAt.at(role) : givenAt),
    );
    return [{ name, target, tool }];
  };
  const entries = Object.entries(written).map(([name, methods]): [string, Method[]] => {
    if (rules.actions.has(name))
      at.at(name).report(`"${name}" is both a task and an action. Rename one of them.`, 'key');
    return [
      name,
      mapItems(methods, at.at(name), (method, methodAt) => ({
        condition: method.when === undefined ? null : String(method.when),
        when: compileExpression(method.when ?? true, 'boolean', vocabulary, methodAt.at('when')),
        subtasks: mapItems(method.do, methodAt.at('do'), subtask).flat(),
      })),
    ];
  });
  return new Map(entries);
}

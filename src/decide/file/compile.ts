import type { Cursor } from '../../rules/cursor.ts';
import { InputError } from '../../core/errors.ts';
import { toSeconds } from '../../rules/time.ts';
import { type Brain, createBrain } from '../brain.ts';
import { sel } from '../nodes.ts';
import type { BodyAction, BrainOptions } from '../options.ts';
import type { StoredTree } from '../tree.ts';
import { compileNode } from './node.ts';
import type { BodyDefinition } from './schema.ts';
import type { BrainScope, Fields } from './scope.ts';
import { storedTree } from './stored-trees.ts';
import { compileCondition } from './values.ts';

export function compileTrees<Agent>(written: Fields, at: Cursor): Record<string, StoredTree<Agent>> {
  return Object.fromEntries(
    Object.entries(written).map(([name, tree]) => [name, storedTree<Agent>(tree, compileNode, at.at(name))]),
  );
}

/** An action with no `do` does the word of its name. */
export function compileBody<Agent>(
  written: BodyDefinition,
  scope: BrainScope<Agent>,
  at: Cursor,
): Record<string, BodyAction<Agent>> {
  const actions = Object.entries(written).map(([name, action]): [string, BodyAction<Agent>] => {
    const { available, reaction = 0, blend = 0 } = action;
    const [own, actionAt] = [{ ...scope, bodyAction: name }, at.at(name)];
    const compiled = {
      ...action,
      available: available === undefined ? undefined : compileCondition(available, scope, actionAt.at('available')),
      reaction: reaction === 'never' ? ('never' as const) : toSeconds(reaction),
      blend: toSeconds(blend),
      do: 'do' in action ? compileNode(action.do, own, actionAt.at('do')) : compileNode(name, own, actionAt),
      at: actionAt.position('key'),
    };
    return [name, compiled];
  });
  return Object.fromEntries(actions);
}

/** Reports each fault at `at`, and then gives a brain that does nothing. */
export function compileBrain<Agent>(
  written: unknown,
  scope: BrainScope<Agent>,
  options: BrainOptions<Agent>,
  at: Cursor,
): Brain<Agent> {
  try {
    return createBrain(compileNode(written, scope, at), options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    at.add(error.problems);
    return createBrain(sel());
  }
}

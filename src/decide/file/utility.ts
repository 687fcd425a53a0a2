import type { Cursor } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { mapItems } from '../../rules/lists.ts';
import { type Term, withNames } from '../../rules/terms.ts';
import { sel, utility } from '../nodes.ts';
import type { Consideration, Option, TreeNode } from '../tree.ts';
import type { ScoreDefinition } from './brain-node.ts';
import type { BrainScope, CompileNode } from './scope.ts';

export function compileUtility<Agent>(
  written: unknown,
  compileNode: CompileNode<Agent>,
  scope: BrainScope<Agent>,
  at: Cursor,
): TreeNode<Agent> {
  const definition = scope.checks.utility(written, at);
  if (!definition) return sel();
  const options = Object.entries(definition.options).map(([name, option]): Option<Agent> => {
    const optionAt = at.at('options', name);
    const { targets, weight, score } = option;
    const chosen = targets === undefined ? undefined : scope.vocabulary.name('target');
    const inner = chosen ? { ...scope, vocabulary: withNames(scope.vocabulary, { it: chosen }) } : scope;
    return {
      name,
      weight,
      targets: targets === undefined ? undefined : scope.targets(targets, optionAt.at('targets')),
      considerations: mapItems<ScoreDefinition, Consideration<Agent>>(score, optionAt.at('score'), (one, oneAt) =>
        compileScore(one, targets !== undefined, scope, oneAt),
      ),
      do: 'do' in option ? compileNode(option.do, inner, optionAt.at('do')) : compileNode(name, inner, optionAt),
      at: optionAt.position('key'),
    };
  });
  return utility({ inertia: definition.inertia, options });
}

/** With targets, `it` and `target` are both the one that is being scored. */
export function compileScore<Agent>(
  written: ScoreDefinition,
  hasTargets: boolean,
  scope: BrainScope<Agent>,
  at: Cursor,
): Consideration<Agent> {
  const { of, ...response } = typeof written === 'object' ? written : { of: written };
  let candidate: unknown = null;
  const it: Term<Agent> = { type: 'thing', evaluate: () => candidate };
  const vocabulary = hasTargets ? withNames(scope.vocabulary, { it, target: it }) : scope.vocabulary;
  const ask = compileExpression<Agent, number>(
    of,
    'number',
    vocabulary,
    typeof written === 'object' ? at.at('of') : at,
  );
  return { name: String(of), ...response, input: (agent, target) => ((candidate = target), ask(agent)) };
}

import { type Cursor, isMap } from '../../rules/cursor.ts';
import { checkName, mapItems } from '../../rules/lists.ts';
import { machine, sel } from '../nodes.ts';
import type { Outcome, State, Transition, TreeNode } from '../tree.ts';
import type { BrainScope, CompileNode, Fields } from './scope.ts';
import { compileCondition, compileSeconds } from './values.ts';

export function compileMachine<Agent>(
  written: unknown,
  compileNode: CompileNode<Agent>,
  scope: BrainScope<Agent>,
  at: Cursor,
): TreeNode<Agent> {
  const definition = scope.checks.machine(written, at);
  if (!definition) return sel();
  const names = Object.keys(definition.states);
  if (names.length === 0) at.at('states').report('a machine needs at least one state.');
  // What follows a dot is checked once the machines inside have been compiled.
  const isState = (name: string, nameAt: Cursor): boolean =>
    names.includes(name) || checkName(name.split('.')[0], names, 'a state', nameAt);

  const states = Object.entries(definition.states).map(([name, state]) => [
    name,
    compileState(state, (node, nodeAt) => compileNode(node, scope, nodeAt), at.at('states', name)),
  ]);
  const transitions = mapItems(definition.transitions, at.at('transitions'), (one, oneAt): Transition<Agent>[] => {
    const { from, to, pop, when, after } = one;
    const fromAny = from === '*' || (from === 'any' && !names.includes(from));
    const checks = [
      ...(fromAny ? [] : mapItems(from, oneAt.at('from'), isState)),
      ...mapItems(to, oneAt.at('to'), isState),
    ];
    const missing = from === undefined ? 'from' : to === undefined && !pop ? 'to' : undefined;
    if (missing) oneAt.report(`"${missing}" is missing.`);
    const transition = {
      ...one,
      from: fromAny ? '*' : (from ?? []),
      when: when === undefined ? undefined : compileCondition(when, scope, oneAt.at('when')),
      after: after === undefined ? undefined : compileSeconds(after, scope.vocabulary, oneAt.at('after')),
      at: oneAt.position(),
    };
    return missing || checks.includes(false) ? [] : [transition];
  }).flat();
  const [initial] = mapItems(definition.initial, at.at('initial'), (name, nameAt) =>
    isState(name, nameAt) ? name : undefined,
  );
  if (names.length === 0) return sel();
  return machine({ initial, history: definition.history, states: Object.fromEntries(states), transitions });
}

function compileState<Agent>(
  written: unknown,
  compile: (written: unknown, at: Cursor) => TreeNode<Agent>,
  at: Cursor,
): State<Agent> | Outcome {
  if (written === 'success' || written === 'failure') return written;
  const { onEnter, onExit, final, ...rest } = isMap(written) ? written : ({} as Fields);
  const body = isMap(written) ? (Object.keys(rest).length > 0 ? rest : null) : written;
  if (final !== undefined && typeof final !== 'boolean') at.at('final').report('"final" must be true or false.');
  return {
    enter: onEnter === undefined ? undefined : compile(onEnter, at.at('onEnter')),
    do: body === null ? undefined : compile(body, at),
    exit: onExit === undefined ? undefined : compile(onExit, at.at('onExit')),
    final: final === true,
    at: at.position('key'),
  };
}

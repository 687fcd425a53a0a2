import { act, fail, invert, succeed, wait } from '../../nodes.ts';
import { ROUNDING } from '../../tasks/timers.ts';
import type { Status, TreeNode } from '../../tree.ts';
import { type Flow, flowNode, priority } from '../flow.ts';
import { type ImportOptions, settingsOf, type SourceNode } from '../source.ts';
import { lookUp, marked, suppliedNode } from '../supplied.ts';

/** The most children that each takes. */
export const BUILT_INS = new Map([
  ...['Sequence', 'Priority', 'MemSequence', 'MemPriority'].map((name) => [name, Infinity] as const),
  ...['Inverter', 'Limiter', 'MaxTime', 'Repeater', 'RepeatUntilFailure', 'RepeatUntilSuccess'].map(
    (name) => [name, 1] as const,
  ),
  ...['Succeeder', 'Failer', 'Runner', 'Error', 'Wait'].map((name) => [name, 0] as const),
]);

/** A loop goes round within one tick. After this many rounds it goes on in the next, so that none hangs the game. */
const MOST_ROUNDS = 1000;

export function translate(node: SourceNode, options: ImportOptions<unknown>): TreeNode {
  const { kind, name, args } = node;
  const children = node.children.map((child) => translate(child, options));
  // As in Behavior3, the game's own node takes the place of a built-in one of the same name.
  const isReplaced = BUILT_INS.get(name) ? lookUp(options.controls, name) : lookUp(options.actions, name);
  const isBuiltIn = kind === 'builtIn' && !isReplaced;
  return marked(isBuiltIn ? builtIn(node, children) : suppliedNode(node, args, children, options), node);
}

function builtIn(node: SourceNode, children: TreeNode[]): TreeNode {
  const { name } = node;
  const settings = settingsOf(node);
  const amount = (key: string, fallback?: number): number => {
    const value = settings.get(key) === '' && fallback !== undefined ? fallback : settings.number(key, fallback);
    if (value < 0 && fallback !== -1) throw settings.wrong(key, 'a number from 0 up');
    return value;
  };
  if (BUILT_INS.get(name) === 1 && children.length === 0) return error(name, `this ${name} has no child.`);
  switch (name) {
    case 'Sequence':
      return { type: 'seq', children };
    case 'Priority':
      return priority(children);
    case 'MemSequence':
      return { type: 'steps', children };
    case 'MemPriority':
      return { type: 'tries', children };
    case 'Inverter':
      return invert(children[0]);
    case 'Limiter':
      return flowNode(name, children, limiter(amount('maxLoop')));
    case 'MaxTime':
      return flowNode(name, children, maxTime(secondsPast(amount('maxTime'))));
    case 'Repeater':
      return flowNode(name, children, loop(amount('maxLoop', -1), 'running'));
    case 'RepeatUntilFailure':
      return flowNode(name, children, loop(amount('maxLoop', -1), 'failure'));
    case 'RepeatUntilSuccess':
      return flowNode(name, children, loop(amount('maxLoop', -1), 'success'));
    case 'Succeeder':
      return succeed();
    case 'Failer':
      return fail();
    case 'Runner':
      return act(name, { tick: () => 'running', returns: ['running'] });
    case 'Wait':
      return wait(secondsPast(amount('milliseconds', 0)));
    default:
      return error(name, 'the tree ended with ERROR.');
  }
}

/** Behavior3 counts whole milliseconds, and waits for more than the given number to pass. */
function secondsPast(milliseconds: number): number {
  return (Math.floor(milliseconds) + 1) / 1000;
}

/** Behavior3's ERROR ends the whole tick. */
function error(name: string, message: string): TreeNode {
  return act(name, () => {
    throw new Error(message);
  });
}

function limiter(most: number): Flow {
  return ({ children: [child], cell }) => {
    const runs = cell('runs');
    return {
      tick(mind, dt) {
        if (runs.get(mind) >= most) return 'failure';
        const status = child.tick(mind, dt);
        if (status !== 'running') runs.set(mind, runs.get(mind) + 1);
        return status;
      },
    };
  };
}

/** Unlike the runtime's `timeout`, it gives its child the tick on which the time is up. */
function maxTime(seconds: number): Flow {
  return ({ children: [child], cell }) => {
    const due = cell('due');
    return {
      start: (mind) => due.set(mind, mind.time + seconds),
      tick(mind, dt) {
        const status = child.tick(mind, dt);
        return mind.time + ROUNDING >= due.get(mind) ? 'failure' : status;
      },
    };
  };
}

/** It ends as its last round did. A `most` of 0 or less is no limit. */
function loop(most: number, stopsAt: Status): Flow {
  return ({ children: [child], cell }) => {
    const rounds = cell('rounds');
    return {
      start: (mind) => rounds.set(mind, 0),
      tick(mind, dt) {
        for (let round = 0; round < MOST_ROUNDS; round++) {
          const status = child.tick(mind, dt);
          if (status === 'running' || status === stopsAt) return status;
          rounds.set(mind, rounds.get(mind) + 1);
          if (most > 0 && rounds.get(mind) >= most) return status;
        }
        return 'running';
      },
    };
  };
}

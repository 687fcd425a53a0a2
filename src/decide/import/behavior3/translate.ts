import type { Problem } from '../../../core/errors.ts';
import { describe, toNumber } from '../../../level/parse/entry.ts';
import type { Mind } from '../../mind.ts';
import { act, fail, invert, succeed, wait } from '../../nodes.ts';
import { ROUNDING } from '../../tasks/timers.ts';
import type { Status, TreeNode } from '../../tree.ts';
import { type Flow, flowNode, MOST_ROUNDS, priority } from '../flow.ts';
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

/** The setting that holds each built-in node's number. */
const SETTINGS: Record<string, string> = {
  Limiter: 'maxLoop',
  MaxTime: 'maxTime',
  Repeater: 'maxLoop',
  RepeatUntilFailure: 'maxLoop',
  RepeatUntilSuccess: 'maxLoop',
  Wait: 'milliseconds',
};

/** A number that is written out, or that the game gives. */
type Setting = number | ((mind: Mind) => number);

/** The text that stands where a built-in node's number belongs. Only the game knows what it means. */
export function expressionIn({ kind, name, args }: SourceNode): string | undefined {
  const written = kind === 'builtIn' ? args[SETTINGS[name]] : undefined;
  return typeof written === 'string' && written.trim() !== '' && toNumber(written) === undefined ? written : undefined;
}

function settingOf(
  node: SourceNode,
  { values }: ImportOptions<unknown>,
  lacking: Problem[],
  fallback?: number,
): Setting {
  const [key, settings, expression] = [SETTINGS[node.name], settingsOf(node), expressionIn(node)];
  if (expression === undefined) {
    const value = settings.get(key) === '' && fallback !== undefined ? fallback : settings.number(key, fallback);
    if (value < 0 && fallback !== -1) throw settings.wrong(key, 'a number from 0 up');
    return value;
  }
  const given = lookUp(values, expression);
  if (given === undefined)
    lacking.push({ ...node.at, message: `"${key}" is ${JSON.stringify(expression)}. Give its number in "values".` });
  return (mind) => {
    const value = typeof given === 'function' ? given(mind.agent, mind) : given;
    if (typeof value === 'number' && !Number.isNaN(value)) return value;
    throw new TypeError(`the value ${JSON.stringify(expression)} must be a number, not ${describe(value)}.`);
  };
}

function valueOf(setting: Setting, mind: Mind): number {
  return typeof setting === 'number' ? setting : setting(mind);
}

export function translate(node: SourceNode, options: ImportOptions<unknown>, lacking: Problem[]): TreeNode {
  const { kind, name, args } = node;
  const children = node.children.map((child) => translate(child, options, lacking));
  // As in Behavior3, the game's own node takes the place of a built-in one of the same name.
  const isReplaced = BUILT_INS.get(name) ? lookUp(options.controls, name) : lookUp(options.actions, name);
  const isBuiltIn = kind === 'builtIn' && !isReplaced;
  const amount = (fallback?: number): Setting => settingOf(node, options, lacking, fallback);
  return marked(isBuiltIn ? builtIn(name, children, amount) : suppliedNode(node, args, children, options), node);
}

function builtIn(name: string, children: TreeNode[], amount: (fallback?: number) => Setting): TreeNode {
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
      return flowNode(name, children, limiter(amount()));
    case 'MaxTime':
      return flowNode(name, children, maxTime(amount()));
    case 'Repeater':
      return flowNode(name, children, loop(amount(-1), 'running'));
    case 'RepeatUntilFailure':
      return flowNode(name, children, loop(amount(-1), 'failure'));
    case 'RepeatUntilSuccess':
      return flowNode(name, children, loop(amount(-1), 'success'));
    case 'Succeeder':
      return succeed();
    case 'Failer':
      return fail();
    case 'Runner':
      return act(name, { tick: () => 'running', returns: ['running'] });
    case 'Wait': {
      const time = amount(0);
      return wait(typeof time === 'number' ? secondsPast(time) : (_, mind) => secondsPast(time(mind)));
    }
    default:
      return error(name, 'the tree ended with ERROR.');
  }
}

/** Behavior3 counts whole milliseconds, and waits for more than the given number to pass. */
function secondsPast(milliseconds: number): number {
  return (Math.floor(Math.max(0, milliseconds)) + 1) / 1000;
}

/** Behavior3's ERROR ends the whole tick. */
function error(name: string, message: string): TreeNode {
  return act(name, () => {
    throw new Error(message);
  });
}

function limiter(most: Setting): Flow {
  return ({ children: [child], cell }) => {
    const runs = cell('runs');
    return {
      tick(mind, dt) {
        if (runs.get(mind) >= valueOf(most, mind)) return 'failure';
        const status = child.tick(mind, dt);
        if (status !== 'running') runs.set(mind, runs.get(mind) + 1);
        return status;
      },
    };
  };
}

/** Unlike the runtime's `timeout`, it gives its child the tick on which the time is up. */
function maxTime(milliseconds: Setting): Flow {
  return ({ children: [child], cell }) => {
    const due = cell('due');
    return {
      start: (mind) => due.set(mind, mind.time + secondsPast(valueOf(milliseconds, mind))),
      tick(mind, dt) {
        const status = child.tick(mind, dt);
        return mind.time + ROUNDING >= due.get(mind) ? 'failure' : status;
      },
    };
  };
}

/** It ends as its last round did. A `most` of 0 or less is no limit. The game is asked for it as the loop starts. */
function loop(setting: Setting, stopsAt: Status): Flow {
  return ({ children: [child], cell }) => {
    const rounds = cell('rounds');
    const limit = typeof setting === 'number' ? { get: () => setting, set: () => undefined } : cell('most');
    return {
      start(mind) {
        rounds.set(mind, 0);
        limit.set(mind, Math.min(valueOf(setting, mind), Number.MAX_SAFE_INTEGER));
      },
      tick(mind, dt) {
        const most = limit.get(mind);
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

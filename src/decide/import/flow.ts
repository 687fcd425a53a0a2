import type { Mind } from '../mind.ts';
import { control } from '../nodes.ts';
import type { ControlParts, Status, TreeNode } from '../tree.ts';

/** Only BehaviorTree.CPP's nodes can be skipped. */
export type Result = Status | 'skipped';

/** A loop goes round within one tick. After this many rounds it goes on in the next, so that none hangs the game. */
export const MOST_ROUNDS = 1000;

export interface FlowParts<Ending> {
  children: readonly (Omit<ControlParts['children'][number], 'tick'> & { tick(mind: Mind, dt: number): Ending })[];
  cell: ControlParts['cell'];
}

/** How a built-in node that the runtime has no twin of runs its children. */
export type Flow<Ending extends Result = Status> = (parts: FlowParts<Ending>) => {
  start?(mind: Mind): void;
  tick(mind: Mind, dt: number): Ending;
  halt?(mind: Mind): void;
};

export function flowNode(name: string, children: readonly TreeNode[], flow: Flow): TreeNode {
  return control(name, children, (parts) => {
    const { start, tick, halt } = flow(parts);
    return {
      start: (_, mind) => start?.(mind),
      tick: (_, dt, mind) => tick(mind, dt),
      halt: (_, mind) => halt?.(mind),
    };
  });
}

/** A `sel` that halts its running child only once an earlier one has run or succeeded. */
export function priority(children: readonly TreeNode[]): TreeNode {
  return { type: 'sel', children, haltsLate: true };
}

export interface Tally {
  successes: number;
  failures: number;
  /** On this tick. */
  skipped: number;
  all: number;
}

/** Ticks the children that have not ended. The verdict is asked after `each` child, or after the `last`. */
export function sideBySide<Ending extends Result>(
  asked: 'each' | 'last',
  verdict: (tally: Tally, mind: Mind) => Ending,
): Flow<Ending> {
  return ({ children, cell }) => {
    const ended = children.map((_, index) => cell(`ended ${index}`));
    const [successes, failures] = [cell('successes'), cell('failures')];
    const cells = [successes, failures, ...ended];
    const tally: Tally = { successes: 0, failures: 0, skipped: 0, all: children.length };
    const judge = (mind: Mind, skipped: number): Ending => {
      tally.successes = successes.get(mind);
      tally.failures = failures.get(mind);
      tally.skipped = skipped;
      return verdict(tally, mind);
    };
    return {
      start(mind) {
        for (const one of cells) one.set(mind, 0);
      },
      tick(mind, dt) {
        let skipped = 0;
        for (let index = 0; index < children.length; index++) {
          if (ended[index].get(mind)) continue;
          const result = children[index].tick(mind, dt);
          if (result === 'skipped') skipped++;
          else if (result !== 'running') {
            const count = result === 'success' ? successes : failures;
            count.set(mind, count.get(mind) + 1);
            ended[index].set(mind, 1);
          }
          if (asked === 'each' && judge(mind, skipped) !== 'running') break;
        }
        return judge(mind, skipped);
      },
    };
  };
}

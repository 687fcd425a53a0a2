// Closures, trees and stats as expressions, with the plain builders.
import { type Actor, brain, define, loadScenario } from 'gumption';
import { act, createBrain, sel } from 'gumption/decide';

const tree = sel<Actor>(act('goHome', (actor) => actor.goTo(actor.self.home)));
await loadScenario(
  define.scenario({
    actions: { hit: define.action({ reach: '2 * haste', windup: '1s', hit: { damage: 2 } }) },
    kinds: {
      a: define.kind({ speed: '3 * haste', sight: { range: '9 * haste' }, brain: tree }),
      b: {
        brain: brain.priority(
          brain.when((actor) => actor.self.x > 1, tree),
          createBrain(tree),
        ),
      },
      c: {
        brain: brain.machine({ states: { A: tree }, transitions: [{ from: 'A', when: (actor) => actor.sees('a') }] }),
      },
    },
  }),
);
await loadScenario({ kinds: { a: { speed: '3 * haste', brain: { when: (actor) => actor.self.x > 1, do: tree } } } });
// @ts-expect-error 'number' is not assignable to type 'boolean'
brain.when((actor) => actor.self.x, 'idle');

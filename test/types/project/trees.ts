// Trees made with gumption/decide, whose leaves are named.
import { type BrainOptions, createBrain, nodesFor, sel, seq } from 'gumption/decide';

interface Guard {
  health: number;
}

const options = {
  conditions: { hurt: (guard) => guard.health < 3 },
  actions: { flee: () => 'running', rest: { tick: () => 'running' } },
  inputs: { health: (guard) => guard.health },
} satisfies BrainOptions<Guard>;
const { act, ask, con, heard, machine, until, utility } = nodesFor(options, ['alarm']);

const tree = machine({
  initial: 'REST',
  states: {
    REST: until('hurt', act('rest')),
    FLEE: {
      do: sel(
        seq(
          con('dead', (guard) => guard.health === 0),
          act('lie', () => 'running'),
        ),
        act('flee', { far: 1 }),
      ),
    },
  },
  transitions: [{ from: '*', to: 'FLEE', on: 'alarm', when: 'hurt' }],
});
createBrain(tree, options).spawn({ health: 1 });

// @ts-expect-error "fle"
act('fle');
// @ts-expect-error "hrt"
con('hrt');
// @ts-expect-error "hrt"
until('hrt', tree);
// @ts-expect-error never
ask('flinch');
// @ts-expect-error "alrm"
heard('alrm');
// @ts-expect-error "RST"
machine({ states: { REST: tree }, transitions: [{ from: 'REST', to: 'RST' }] });
// @ts-expect-error Property 'input' is missing
utility({ options: [{ name: 'rest', do: tree, considerations: [{ name: 'helth' }] }] });
// @ts-expect-error Did you mean 'health'?
con('low', (guard) => guard.helth < 3);

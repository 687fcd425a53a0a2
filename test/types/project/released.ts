// Programs as they were written against the first release. They must go on compiling, unchanged.
import { brain, type BrainNode, type Cast, type CastOptions, checkScenario, createCast, createHost } from 'gumption';
import { createSimulator, define, type Entity, type GameWords, type Host, type Intent } from 'gumption';
import { type KindDefinition, loadScenario, type MachineDefinition, type Scenario } from 'gumption';
import type { ScenarioDefinition, ScenarioOptions, UtilityDefinition } from 'gumption';
import type { Simulator } from 'gumption/sim';
import { same } from './same.js';

const name: string = String(1);
const monsters: Record<string, KindDefinition> = { ogre: { speed: 2 } };
const shared: MachineDefinition['states'] = { FLEE: 'roam' };
let node = brain.do('idle');
node = brain.priority(node, brain.do(name, { any: 1 }), brain.do('bark', 3), { chase: 'ogre' });
const utility: UtilityDefinition = { options: { idle: { do: 'idle' } } };
const machine: MachineDefinition = { states: { ...shared, REST: node }, transitions: [{ from: 'REST', to: 'FLEE' }] };
const when: string | number | boolean | undefined = machine.transitions?.[0]?.when;
const nodes: BrainNode[] = [brain.machine(machine), brain.utility(utility), brain.with({ when: when ?? true }, 'idle')];
const definition = define.scenario({
  include: 'keep.yaml',
  player: 'hero',
  kinds: { ...monsters, dog: define.kind({ knows: 'ogre', can: ['bite'], brain: brain.seq(...nodes) }) },
});
definition.kinds = { ...definition.kinds, [name]: {} };
same<typeof definition, ScenarioDefinition>(true);
same<ReturnType<typeof define.kind>['speed'], number | undefined>(true);

const words: GameWords = { conditions: { near: (actor, ...values) => actor.self.x > Number(values[0]) } };
const scenario = await loadScenario(definition, { words });
same<typeof scenario, Scenario>(true);
export const speed: number | undefined = scenario.definition.kinds?.dog?.speed;
await loadScenario('keep.yaml', {
  words: {
    conditions: { isNight: (actor, hour) => actor.self.attributes[name] === hour },
    actions: { bark: { start: (actor) => actor.emit('bark'), tick: (_, value) => (value ? 'success' : 'running') } },
  },
});
const parsed = await loadScenario(JSON.parse('{}'), { words: { conditions: { a: (actor) => actor.self.x > 1 } } });
same<typeof parsed, Scenario>(true);
await loadScenario({ kinds: { dog: { brain: 'bark' } } });
await checkScenario(scenario.definition, { words });
export const all: Scenario[] = await Promise.all(['a', 'b'].map((file) => loadScenario(file)));

const cast = createCast({ scenario });
cast.add(name, { x: 1, y: 1, attributes: { [name]: 1 } });
cast.send(name, 'unheard');
for (const intent of cast.step()) if (intent.type === 'use' && intent.action === 'anything') cast.perform(intent);
const fromAny = createCast({ scenario: JSON.parse('{}') });
same<typeof fromAny, Cast>(true);
const wholeAny = createSimulator(JSON.parse('{}'));
same<typeof wholeAny, Simulator>(true);

same<ReturnType<typeof createCast>, Cast>(true);
same<Parameters<typeof createCast>, [CastOptions]>(true);
same<Awaited<ReturnType<typeof loadScenario>>, Scenario>(true);
same<Parameters<typeof loadScenario>[1], ScenarioOptions | undefined>(true);
same<ReturnType<typeof createSimulator>, Simulator>(true);
same<ReturnType<typeof createHost<string>>, Host<string>>(true);
export const casts: Cast[] = [{ scenario }].map(createCast);
export const counted: typeof createCast = (options: CastOptions): Cast => createCast(options);
export const logged: typeof createCast = (options) => createCast({ ...options, seed: 2 });
export const cached: typeof loadScenario = (source, options) => loadScenario(source, options);
export const narrow: typeof loadScenario = (source: string | ScenarioDefinition) => loadScenario(source);
export const simulate: typeof createSimulator = (options) => createSimulator({ ...options, seed: 2 });
export const load = (...given: Parameters<typeof loadScenario>): Promise<ScenarioDefinition> =>
  loadScenario(...given).then((loaded) => loaded.definition);

const host = createHost(cast, {
  spawn: (entity) => ({ kind: entity.kind }),
  show: (sprite, entity) => void same<[typeof sprite, typeof entity], [{ kind: string }, Entity]>(true),
});
host.add(name, { x: 1, y: 1 });
createHost<string>(cast, { spawn: ({ id }) => id });
createHost(JSON.parse('{}'), { onIntent: (intent) => same<typeof intent, Intent>(true) });
export const bare: Host<never> = createHost(cast);

import { act, con, createBrain } from '../../src/decide/index.ts';

/** An action that logs its hooks and succeeds on its last tick. */
export const lastingHooks = (name, ticks = Infinity) => ({
  start(agent) {
    agent.log.push(`start ${name}`);
    agent.left[name] = ticks;
  },
  tick: (agent) => (--agent.left[name] > 0 ? 'running' : 'success'),
  halt: (agent) => agent.log.push(`halt ${name}`),
});
export const lasting = (name, ticks = Infinity) => act(name, lastingHooks(name, ticks));

/** An action that logs its name and ends at once. */
export const instant = (name, status = 'success') => act(name, (agent) => (agent.log.push(name), status));

export const flag = (name) => con(name, (agent) => agent[name]);

export function spawn(tree, fields = {}, options = {}) {
  const agent = { log: [], left: {}, ...fields };
  const brain = createBrain(tree, options);
  return { agent, brain, mind: brain.spawn(agent) };
}

export const ticks = (mind, count, dt) => Array.from({ length: count }, () => mind.tick(dt));

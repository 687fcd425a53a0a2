import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';

export const CONDITIONS = ['c0', 'c1', 'c2'];
export const ACTIONS = ['a0', 'a1', 'a2', 'a3'];

/** Leaves whose answers depend only on the seed, the tick and the name, and which log each call of an action. */
export function scriptedAgent(seed) {
  const agent = {
    tick: 0,
    log: [],
    holds: (name) => randomInt(createRandom(seed, `${name} ${agent.tick}`), 3) > 0,
    run(name) {
      agent.log.push(name);
      return randomItem(createRandom(seed, `${name} ${agent.tick}`), ['success', 'success', 'failure', 'running']);
    },
  };
  return agent;
}

export const LEAVES = {
  conditions: Object.fromEntries(CONDITIONS.map((name) => [name, (agent) => agent.holds(name)])),
  actions: Object.fromEntries(ACTIONS.map((name) => [name, (agent) => agent.run(name)])),
};

/** Each tick's calls and status. */
export function history(agent, tick, ticks = 25) {
  return Array.from({ length: ticks }, () => {
    agent.tick++;
    const status = tick();
    return `${agent.log.splice(0).join(' ')} → ${status}`;
  });
}

/** The same from an imported brain, which is saved and loaded after every tick. */
export function importedHistory(brain, seed, dt = 0) {
  const agent = scriptedAgent(seed);
  let mind = brain.spawn(agent);
  return history(agent, () => {
    const status = mind.tick(dt);
    mind = brain.spawn(agent, JSON.parse(JSON.stringify(mind.save())));
    return status;
  });
}

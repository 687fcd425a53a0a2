import { fight } from './support.ts';

export const attributes = { health: { default: 100 }, alarmed: { default: false } };
export const wound = { 'target.health': 'target.health - 1' };
export const hero = { speed: 4, solid: true, attributes: { health: 100 } };
export const told = (intents, id) =>
  intents
    .filter((one) => ['use', 'phase'].includes(one.type) && (!id || one.id === id))
    .map(({ tick, type, phase }) => `${tick} ${phase ?? type}`);
export const usesIn = (intents) => intents.filter(({ type }) => type === 'use');
export const healthOf = (cast, id = 'hero') => cast.entity(id).attributes.health;

export function duel(
  swing,
  brain = { priority: [{ when: 'alarmed', do: 'idle' }, { swing: 'hero' }, 'idle'] },
  more = {},
) {
  const actions = { swing: { target: 'hero', reach: 2, effects: wound, ...swing } };
  const kinds = { hero, foe: { can: 'swing', knows: 'hero', solid: true, brain, ...more } };
  return fight({ attributes, actions, kinds }, { hero: ['hero', 10, 10], foe: ['foe', 11.5, 10] });
}

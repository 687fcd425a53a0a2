import { loadScenario, textLevel } from '../../src/index.ts';
import { castOf } from '../support/own-words.ts';

/** Rows as a square level, or as hexes with every other row moved right. */
const levelOf = (rows, hex = false, costs = undefined) =>
  hex
    ? textLevel(
        rows.map((row, y) => ' '.repeat(y % 2) + [...row].join(' ')),
        { hex, costs },
      )
    : textLevel(rows, { costs });

export function game(rows, { hex, spawn, level, ...definition }, options = {}) {
  return loadScenario(
    { name: 'game', level: { spawn: { '@': 'player', G: 'guard', ...spawn }, ...level }, ...definition },
    { level: levelOf(rows, hex, level?.costs), ...options },
  );
}

export const start = async (rows, definition, options) => castOf(await game(rows, definition, options));

/** As "column,row". */
export function cellOf(cast, place) {
  const at = typeof place === 'string' ? cast.entity(place) : place;
  return cast.runtime.world.space.nameOf(cast.scenario.frame.toCells(at));
}

export function centreOf({ scenario, runtime }, x, y) {
  return scenario.frame.toGame(runtime.world.space.cells.centreOf(y * scenario.level.width + x));
}

/** Plays a turn by the scenario's rules, and tells it. */
export function turnOf(cast, id, options) {
  const told = [];
  for (const intent of cast.takeTurn(id, options)) {
    if (intent.type === 'move') told.push(cellOf(cast, intent.to));
    if (intent.type === 'use') told.push(cast.perform(intent).ok ? intent.action : `${intent.action} failed`);
  }
  return told;
}

export const turnsOf = (cast, id, count) => Array.from({ length: count }, () => turnOf(cast, id).join(' '));

export const DOORS = {
  attributes: { state: { values: ['closed', 'open'] } },
  actions: { open: { target: 'door', reach: 'touch', effects: { 'target.state': 'open' } } },
  door: { attributes: { state: 'closed' }, blocks: "state == 'closed'", openWith: 'open' },
};

// A million ticks of the village, while villagers come and go. GUMPTION_SOAK_TICKS gives another number.
import { readFileSync } from 'node:fs';
import { createSimulator, type Entity, loadScenario } from 'gumption';
import { createRandom, randomItem } from 'gumption/core';
import { bytesInUse } from './support/memory.ts';
import { printTable, verdict } from './support/report.ts';

const TICKS = Number(process.env.GUMPTION_SOAK_TICKS ?? 1_000_000);
const TICKS_PER_NEWCOMER = 1000;
const TICKS_PER_LOOK = 50;
/** One who is stuck goes hungry or sleepless. */
const NEED_LIMIT = 100;

export default async function (): Promise<void> {
  const { cast, step } = createSimulator({
    scenario: await loadScenario('scenarios/village/life.yaml', { read: readFileSync }),
  });
  const random = createRandom(1, 'soak');
  const villagers = (): Entity[] => cast.entities().filter(({ kind }) => kind === 'villager');
  const doors = villagers();
  const stuck = new Set<string>();
  const rows = [];
  while (cast.tick < TICKS) {
    step();
    if (cast.tick % TICKS_PER_NEWCOMER === 0) {
      cast.remove(randomItem(random, villagers()).id);
      const { x, y } = randomItem(random, doors);
      cast.add('villager', { x, y });
    }
    for (const { id, attributes } of cast.tick % TICKS_PER_LOOK === 0 ? villagers() : [])
      if (attributes.hunger === NEED_LIMIT || attributes.tiredness === NEED_LIMIT) stuck.add(id);
    if (cast.tick % (TICKS / 10) === 0)
      rows.push({
        tick: cast.tick,
        'MB in use': bytesInUse() / 1e6,
        'KB a save': JSON.stringify(cast.save()).length / 1e3,
      });
  }
  printTable(rows);
  verdict('growth in memory over the second half', rows[9]['MB in use'] - rows[4]['MB in use'], ' MB', { most: 1 });
  verdict('villagers who got stuck', stuck.size, '', { most: 0 });
}

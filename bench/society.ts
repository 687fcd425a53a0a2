// The memory of a society of 1,000 and of 10,000, each with the same number of ties to a person.
import { createRandom, randomInt } from 'gumption/core';
import { createSociety, type Society } from 'gumption/social';
import { heldBytes } from './support/memory.ts';
import { timed } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

/** More than anyone can remember. */
const DEEDS_EACH = 100;

function populate(people: number): Society {
  const [society, random] = [createSociety(), createRandom(1, 'society')];
  const anyone = (): string => `p${randomInt(random, people)}`;
  for (let first = 0; first < people; first += 5) {
    society.family.marry(`p${first}`, `p${first + 1}`);
    for (const child of [2, 3, 4])
      for (const parent of [0, 1]) society.family.addParent(`p${first + child}`, `p${first + parent}`);
    if (first % 50 === 0) society.factions.found({ name: `f${first / 50}`, ranks: ['high', 'low'] });
  }
  for (let index = 0; index < people; index++) {
    const id = `p${index}`;
    society.factions.join(id, `f${Math.floor(index / 50)}`, index % 50 === 0 ? 'high' : 'low');
    for (let friend = 0; friend < 5; friend++) society.setBaseline(id, anyone(), { liking: 40 });
    for (let deed = 0; deed < DEEDS_EACH; deed++)
      society.learn(id, { by: anyone(), what: 'insult', to: id }, { liking: -10 });
    if (society.memoriesOf(id).length !== society.weights.memories)
      throw new Error(`The memories of ${id} are not bounded.`);
  }
  return society;
}

export default function (): void {
  populate(1000);
  const rows = [1000, 10_000].map((people) => {
    const [society, bytes] = heldBytes(() => populate(people));
    const [, ms] = timed(() => {
      for (let n = 0; n < 100_000; n++) society.opinion(`p${n % people}`, `p${(n * 7 + 1) % people}`, 'liking');
    });
    return { people, 'bytes each': bytes / people, 'µs an opinion': ms / 100 };
  });
  printTable(rows);
  verdict('memory at ten times the people', (10 * rows[1]['bytes each']) / rows[0]['bytes each'], '×', { most: 12 });
}

import { readFileSync } from 'node:fs';
import { createCast, loadScenario } from 'gumption';
import { corpusPath } from '../support/maps.ts';
import { scaled } from '../support/options.ts';
import { type Situation, timeTicks } from './situation.ts';

/** 200 villagers all grow hungry at once, as after a skip in time. One who has a plan is under way. */
export const replan: Situation = async () => {
  const scenario = await loadScenario('scenarios/village/life.yaml', {
    read: readFileSync,
    level: corpusPath('grids/arena.map'),
    set: { 'place.villager.count': scaled(200), 'place.food.count': scaled(80), 'place.bed.count': scaled(200) },
  });
  return () => {
    const cast = createCast({ scenario });
    const villagers = cast.entities().filter(({ kind }) => kind === 'villager');
    const phases = [
      { name: 'first tick', times: timeTicks(cast, 1) },
      { name: 'a usual day', times: timeTicks(cast, 2 * scenario.hz) },
    ];
    // Not timed: it is a call for each villager, and only the ticks are in question.
    for (const { id } of villagers) cast.observe(id, { attributes: { hunger: 70 } });
    const times = timeTicks(cast, 2 * scenario.hz);
    const planned = villagers.filter(({ id }) => cast.intentions(id).plan.length > 0);
    return [...phases, { name: 'all grow hungry', times, underWay: planned.length / villagers.length }];
  };
};

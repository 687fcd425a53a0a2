import type { Problem } from '../../../core/errors.ts';
import type { Point } from '../../../core/geometry.ts';
import { RESERVATIONS, Reservations } from '../../tasks/reservations.ts';
import type { Plugin } from '../plugin.ts';
import { claim } from './claim.ts';
import type { seatingSchema } from './schema.ts';
import { slotWarnings } from './slot-warnings.ts';
import { use } from './use.ts';

function pointOf([x, y]: [number, number]): Point {
  return { x, y };
}

export const reservations: Plugin<typeof seatingSchema> = {
  name: RESERVATIONS,
  words: { use },
  wrappers: { claim },
  compile({ kinds = {} }, { rules }, at) {
    const seatings = Object.entries(kinds).map(([name, kind]) => {
      const { slots = [], capacity = slots.length || 1, queue } = kind ?? {};
      if (slots.length > 0 && capacity > slots.length)
        at.at('kinds', name, 'capacity').report(
          `${capacity} users need as many "slots", and there are ${slots.length}.`,
        );
      return [name, { capacity, slots: slots.map(pointOf), queue: queue ? pointOf(queue) : null }] as const;
    });
    const warnings = (): Problem[] =>
      seatings.flatMap(([name, { slots }]) => slotWarnings(rules, name, slots, at.at('kinds', name, 'slots')));
    return (runtime) => Object.assign(new Reservations(runtime, new Map(seatings)), { warnings });
  },
};

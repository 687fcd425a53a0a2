import * as z from 'zod';
import type { Problem } from '../../../core/errors.ts';
import type { Point } from '../../../core/geometry.ts';
import { RESERVATIONS, Reservations } from '../../tasks/reservations.ts';
import type { Plugin } from '../plugin.ts';
import { claim } from './claim.ts';
import { slotWarnings } from './slot-warnings.ts';
import { use } from './use.ts';

const offset = z.tuple([z.number().min(-64).max(64), z.number().min(-64).max(64)]);

const schema = {
  kind: {
    capacity: z.int().min(1).optional().describe('How many can claim one, or plan to use it, at once.'),
    slots: z.array(offset).min(1).optional().describe('Where its users stand, in cells from its centre.'),
    queue: offset.optional().describe('The step from one place in its queue to the next, in cells.'),
  },
};

function pointOf([x, y]: [number, number]): Point {
  return { x, y };
}

/** It is always started, since a host may claim anything. It keeps nothing until someone does. */
export const reservations: Plugin<typeof schema> = {
  name: RESERVATIONS,
  schema,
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

import * as z from 'zod/mini';
import { numberFrom, optional } from '../../../rules/fields.ts';
import { toSeconds } from '../../../rules/time.ts';

/** Any other text is an expression. */
const LIKE_A_TIME = /^\s*(-[\d.]+\s*\p{L}*|[\d.]+\s*\p{L}+)\s*$/u;

const time = z.union([
  numberFrom(0),
  z
    .string()
    .check(z.refine((text) => !LIKE_A_TIME.test(text) || toSeconds(text) >= 0, 'a time such as 2s, 500ms or 1min')),
]);

export const phasesSchema = {
  action: {
    windup: optional(time, 'How long it is telegraphed for. The blow then comes, even if it will miss.'),
    recover: optional(time, 'How long the actor is at it after the blow.'),
    ends: optional(z.literal('host'), 'It lasts until the game calls "finish", as at the end of an animation.'),
  },
};

import * as z from 'zod';
import '../../core/no-eval.ts';
import { toSeconds } from '../../rules/time.ts';

/** Any other text is an expression. */
const LIKE_A_TIME = /^\s*(-[\d.]+\s*\p{L}*|[\d.]+\s*\p{L}+)\s*$/u;

const time = z.union([
  z.number().min(0),
  z.string().refine((text) => !LIKE_A_TIME.test(text) || toSeconds(text) >= 0, 'a time such as 2s, 500ms or 1min'),
]);

export const phasesSchema = {
  action: {
    windup: time.optional().describe('How long it is telegraphed for. The blow then comes, even if it will miss.'),
    recover: time.optional().describe('How long the actor is at it after the blow.'),
    ends: z
      .literal('host')
      .optional()
      .describe('It lasts until the game calls "finish", as at the end of an animation.'),
  },
};

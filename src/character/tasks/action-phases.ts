import * as z from 'zod';
import { compileSeconds } from '../../decide/file/values.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Rules } from '../../rules/rules.ts';
import { toSeconds } from '../../rules/schema.ts';
import { situationVocabulary } from '../../rules/vocabulary.ts';
import { ACTION_LIVES, ActionLives, type Timing } from './action-life.ts';
import type { Runtime } from './character.ts';

/** Any other text is an expression. */
const LIKE_A_TIME = /^\s*(-[\d.]+\s*\p{L}*|[\d.]+\s*\p{L}+)\s*$/u;
const time = z.union([
  z.number().min(0),
  z.string().refine((text) => !LIKE_A_TIME.test(text) || toSeconds(text) >= 0, 'a time such as 2s, 500ms or 1min'),
]);

const schema = {
  action: {
    windup: time.optional().describe('How long it is telegraphed for. The blow then comes, even if it will miss.'),
    recover: time.optional().describe('How long the actor is at it after the blow.'),
    ends: z
      .literal('host')
      .optional()
      .describe('It lasts until the game calls "finish", as at the end of an animation.'),
  },
};

type Phases = { [Name in keyof typeof schema.action]?: z.input<(typeof schema.action)[Name]> };

/** The part of the runtime that gives actions phases. It is listed among the plugins, which gets it its fields and its turn. */
export const actionPhases = {
  name: ACTION_LIVES,
  schema,
  compile(
    { actions = {} }: { actions?: Record<string, Phases> },
    { rules }: { rules: Rules },
    at: Cursor,
  ): (runtime: Runtime) => ActionLives {
    const vocabulary = situationVocabulary(rules.declared, ['self', 'target', 'tool']);
    const timings = new Map<string, Timing>();
    for (const [name, action] of Object.entries(actions)) {
      const seconds = (field: 'windup' | 'recover'): Timing['windup'] => {
        const compiled = compileSeconds(action[field] ?? 0, vocabulary, at.at('actions', name, field));
        return typeof compiled === 'number' ? () => compiled : compiled;
      };
      if (action.windup || action.recover || action.ends)
        timings.set(name, {
          windup: seconds('windup'),
          recover: seconds('recover'),
          endsByHost: action.ends === 'host',
          isAimed: 'aim' in action,
        });
    }
    return (runtime) => new ActionLives(runtime, timings);
  },
};

import type * as z from 'zod/mini';
import { compileSeconds } from '../../../decide/file/values.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import type { Rules } from '../../../rules/rules.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { ACTION_LIVES, ActionLives, type Timing } from './action-life.ts';
import type { Runtime } from '../character.ts';
import type { phasesSchema } from './phases-schema.ts';

type Phases = { [Name in keyof typeof phasesSchema.action]?: z.input<(typeof phasesSchema.action)[Name]> };

/** The part of the runtime that gives actions phases. It is listed among the plugins, which gets it its turn. */
export const actionPhases = {
  name: ACTION_LIVES,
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

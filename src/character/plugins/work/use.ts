import { NO_STEP } from '../../../plan/goals/scene.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { checkName } from '../../../rules/lists.ts';
import type { Thing } from '../../../rules/thing.ts';
import { executeStep, noProgress } from '../../tasks/actions/action-execution.ts';
import { expression, forgetNote, noteOf, type Parameter, speed, word } from '../../tasks/word.ts';

const action: Parameter<string> = {
  required: true,
  type: 'action',
  compile: (written, { actions }, at) => (
    checkName(String(written), actions, 'an action that this kind can do', at),
    String(written)
  ),
};

const using = word(
  'Goes to a thing, which is `target` unless given, and does an action with it. It stands where its claim says.',
  {
    action,
    target: expression<Thing | null>('thing', ({ target }) => target),
    tool: expression<Thing | null>('thing', () => null),
    speed,
  },
  (given, key) => ({
    start: forgetNote(key),
    halt: forgetNote(key),
    tick(character) {
      const progress = noteOf(character, key, noProgress);
      const { targets, tools } = character.runtime.world.rules.actions.get(given.action) as RuleAction;
      const target = targets.length > 0 ? given.target(character) : null;
      const tool = tools.length > 0 ? given.tool(character) : null;
      const lacking =
        targets.length > 0 && !targets.includes(target?.kind ?? '')
          ? targets
          : tools.length > 0 && !tools.includes(tool?.kind ?? '')
            ? tools
            : null;
      const step = { ...NO_STEP, action: given.action, target: target?.id ?? null, tool: tool?.id ?? null };
      const status =
        lacking && !progress.asked
          ? character.fail(`it has no ${lacking.join(' or ')} to ${given.action}`)
          : executeStep(character, step, progress, given.speed(character));
      if (status !== 'running') forgetNote(key)(character);
      return status;
    },
  }),
);

export const use: typeof using = { ...using, sleeps: true, isWork: true, commits: 'maybe' };

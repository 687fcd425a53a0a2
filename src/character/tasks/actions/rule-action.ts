import type { RuleAction } from '../../../rules/actions.ts';
import { type Doing, whyNotOffered } from '../../../rules/attempt.ts';
import type { Thing } from '../../../rules/thing.ts';
import { answerTo, noProgress, staysInReach, workAt } from './action-execution.ts';
import { refusalOf } from './blow.ts';
import type { Character } from '../character.ts';
import { checkAloud } from './check-aloud.ts';
import { type Ask, forgetNote, noteOf, thing, type Word } from '../word.ts';

/** Whether, by its own beliefs, a character could try an action from where it stands, cooldown aside. */
export function canTry(character: Character, action: RuleAction, target: Thing | null, tool: Thing | null): boolean {
  const { self, view, runtime } = character;
  const doing = { self, view, target, tool };
  const isOpen = character.journal
    ? checkAloud(character, action, doing)
    : staysInReach(character, action, doing) &&
      whyNotOffered(runtime.world.scenario.rules, action, doing) === undefined;
  if (!isOpen) return false;
  const refusal = refusalOf(character, action, target);
  if (refusal !== undefined) character.fail(refusal);
  return refusal === undefined;
}

/** An action from the rules, as a word. It waits out the cooldown and the duration, asks the host, and ends as the host answers. */
export function ruleActionWord(action: RuleAction): Word {
  const nothing: Ask<null> = () => null;
  return {
    summary: `Does the action "${action.name}".`,
    commits: true,
    sleeps: true,
    isWork: true,
    parameters: {
      ...(action.targets.length > 0 && { target: thing }),
      ...(action.tools.length > 0 && { tool: thing }),
    },
    create({ target = nothing, tool = nothing }: Record<string, Ask<Thing | null>>, key) {
      return {
        available: (character) => canTry(character, action, target(character), tool(character)),
        start: forgetNote(key),
        tick(character) {
          const { self, view } = character;
          const progress = noteOf(character, key, noProgress);
          const doing: Doing = { self, view, target: target(character), tool: tool(character) };
          if (doing.target)
            character.journal?.vouch(`${doing.target.id} ${progress.asked ? 'was' : 'is'} within reach`);
          if (progress.asked) return answerTo(character, action, doing, progress);
          return canTry(character, action, doing.target, doing.tool)
            ? workAt(character, action, doing, progress)
            : 'failure';
        },
      };
    },
  };
}

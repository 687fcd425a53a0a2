import { gap, norm } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { Status } from '../../decide/tree.ts';
import type { Step } from '../../plan/goals/scene.ts';
import type { RuleAction } from '../../rules/actions.ts';
import { type Doing, inReach, reachOf } from '../../rules/attempt.ts';
import { isMoving, type Thing } from '../../rules/thing.ts';
import { livesOf } from './action-life.ts';
import { askFor, carryOn, commit, refusalOf } from './blow.ts';
import type { Character, Progress } from './character.ts';
import { moveTo, paceOf, turnTo } from './moving.ts';

/** One who keeps up with a moving target stays within this share of the action's reach. */
const SURE_REACH = 0.9;

export function noProgress(): Progress {
  return { spent: 0, asked: false };
}

/** One tick of an action that is in reach: it waits out the cooldown and the duration, which is fixed as it starts, and asks the host. */
export function workAt(
  character: Character,
  action: RuleAction,
  doing: Doing,
  progress: Progress & { duration?: number },
): 'running' {
  const { view, runtime } = character;
  const lives = livesOf(runtime);
  if (doing.target) keepUp(character, action, doing.target, doing.tool);
  if (!lives.isReady(action, doing))
    return (character.fail(`it is waiting out the cooldown of ${action.name}`), 'running');
  const stat = action.stats?.duration;
  if (stat && (progress.spent === 0 || progress.duration === undefined)) progress.duration = stat.value(doing);
  if (++progress.spent < Math.round((stat ? (progress.duration as number) : action.duration) * view.hz))
    return 'running';
  const timing = lives.timings.get(action.name);
  if (timing) return (commit(character, action, timing, doing, progress), 'running');
  askFor(character, action, doing);
  progress.asked = true;
  return 'running';
}

/** Faces a target and, if it came here by going after that, stays in reach of it. */
function keepUp(character: Character, action: RuleAction, target: Thing, tool: Thing | null): void {
  const { self, view, locomotion } = character;
  turnTo(character, target);
  if (locomotion.approaching(self) !== target.id) return;
  const reach = reachOf(action, { self, view, target, tool });
  const within = reach === 'touch' ? 0 : reach * (isMoving(target) ? SURE_REACH : 1);
  locomotion.request(self, target, { within, touch: reach === 'touch', nearest: true, speed: locomotion.paceOf(self) });
}

/** One tick of an action that has been asked for: it ends as the host said that it went. */
export function answerTo(
  character: Character,
  action: RuleAction,
  { target, tool }: Pick<Doing, 'target' | 'tool'>,
  progress: Progress,
): Status {
  const timing = livesOf(character.runtime).timings.get(action.name);
  if (timing && progress.began !== undefined) return carryOn(character, action, timing, progress);
  if (target) keepUp(character, action, target, tool);
  const { answer } = character.state;
  return answer?.ok === false ? character.fail(`${action.name} failed: ${answer.message}`) : 'success';
}

/** One tick of a step: it goes within reach, checks by its beliefs that the action is on offer, and does it. */
export function executeStep(character: Character, step: Step, progress: Progress, speed?: number): Status {
  const { self, view, runtime } = character;
  const action = runtime.world.scenario.rules.actions.get(step.action ?? '');
  const [target, tool] = [step.target, step.tool].map((id) => view.thing(id ?? ''));
  if (action && progress.began !== undefined) character.phase = action.name;
  if (action && progress.asked) return answerTo(character, action, { target, tool }, progress);
  if ((step.target !== null && !target) || (step.tool !== null && !tool))
    return character.fail(`${target ? step.tool : step.target} is gone`);
  character.phase = 'walk';
  if (!action) {
    const isDoor = target !== null && runtime.world.kindOf(target).blocks !== null;
    const place = (isDoor ? step.to : target) ?? step.to ?? target;
    return place ? moveTo(character, place, { speed }) : 'success';
  }
  const doing = { self, view, target, tool };
  const unmet = action.requires.find((check) => !check.isGuess && !check.holds(doing));
  // From closer by, it may see that it can.
  if (target && (!inReach(action, doing) || (unmet && action.reach !== Infinity && gap(self, target) > 1))) {
    progress.spent = 0;
    return approach(character, action, target, speed);
  }
  if (unmet) return character.fail(`it cannot ${action.name}: ${unmet.message}`);
  const refusal = refusalOf(character, action, target);
  if (refusal !== undefined) return character.fail(`it cannot ${action.name}: ${refusal}`);
  character.phase = action.name;
  return workAt(character, action, doing, progress);
}

/** Something that blocks the way is walked up to, and then pushed against. */
function approach(character: Character, { reach }: RuleAction, target: Thing, speed?: number): Status {
  const { self, runtime, locomotion } = character;
  const { x, y, w, h, id } = target;
  const blocks = runtime.world.kindOf(target).blocks !== null;
  if (blocks && locomotion === runtime.ground && gap(self, target) < 0.5) {
    const across = clamp(self.x, x - w / 2, x + w / 2) - self.x;
    const down = clamp(self.y, y - h / 2, y + h / 2) - self.y;
    const pace = paceOf(character, speed) / (norm(across, down) || 1);
    locomotion.steer(self, { x: across * pace, y: down * pace });
    return 'running';
  }
  const status = moveTo(character, target, { speed, nearest: blocks, touch: reach === 'touch' });
  return status === 'running' ? status : character.fail(`it cannot get at ${id}`);
}

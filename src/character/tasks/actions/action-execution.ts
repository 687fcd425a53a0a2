import { gap, norm } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Step } from '../../../plan/goals/scene.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { type Doing, inReach, reachOf } from '../../../rules/attempt.ts';
import { isMoving, type Thing } from '../../../rules/thing.ts';
import { livesOf } from './action-life.ts';
import { askFor, carryOn, commit, refusalOf } from './blow.ts';
import type { Character, Progress } from '../character.ts';
import { moveTo, paceOf, turnTo } from '../moving.ts';
import { claimsOf } from '../reservations.ts';

/** One who keeps up with a moving target stays within this share of the action's reach. */
const SURE_REACH = 0.9;

/** The progress of an action that has not started. */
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
  const { runtime } = character;
  const lives = livesOf(runtime);
  if (doing.target) keepUp(character, action, doing.target, doing.tool);
  const { tick, hz } = runtime.world;
  const stat = action.stats?.duration;
  if (progress.since === undefined) {
    for (const system of runtime.systems.values()) {
      const delay = system.delays?.(character, action, doing);
      if (delay !== undefined) return (character.fail(delay), 'running');
    }
    if (!lives.isReady(action, doing))
      return (character.fail(`it is waiting out the cooldown of ${action.name}`), 'running');
    if (stat && (progress.spent === 0 || progress.duration === undefined)) progress.duration = stat.value(doing);
    progress.since = tick - progress.spent;
    character.stayAwake();
  }
  const ticks = Math.round((progress.duration ?? action.duration) * hz);
  if (character.waitsFor(progress.since + ticks - 1)) return 'running';
  character.stayAwake();
  const timing = lives.timings.get(action.name);
  if (timing) return (commit(character, action, timing, doing, progress), 'running');
  askFor(character, action, doing);
  progress.asked = true;
  return 'running';
}

/** Reads where a character stands without keeping its brain awake. It is woken if it is moved or turned. */
function fromHere<Result>({ runtime }: Character, read: () => Result): Result {
  const { table } = runtime.world;
  const { isRestless } = table;
  const result = read();
  table.isRestless = isRestless;
  runtime.isAnchored = true;
  return result;
}

/** Whether an action is in reach, for one who may sleep until it is done. */
export function staysInReach(character: Character, action: RuleAction, doing: Doing): boolean {
  return action.stats?.reach ? inReach(action, doing) : fromHere(character, () => inReach(action, doing));
}

/** Faces a target and, if it came here by going after that, stays in reach of it. */
function keepUp(character: Character, action: RuleAction, target: Thing, tool: Thing | null): void {
  const { self, view, locomotion } = character;
  fromHere(character, () => turnTo(character, target));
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
  character.stayAwake();
  const timing = livesOf(character.runtime).timings.get(action.name);
  if (timing && progress.began !== undefined) return carryOn(character, action, timing, progress);
  if (target) keepUp(character, action, target, tool);
  const { answer } = character.state;
  return answer?.ok === false
    ? character.fail(`${action.name} failed: ${answer.message ?? 'the game said so'}`)
    : 'success';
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
  if (target && progress.since === undefined && isOnItsWay(character, action, target, !unmet, speed)) return 'running';
  // From closer by, it may see that it can.
  if (
    target &&
    (!staysInReach(character, action, doing) || (unmet && action.reach !== Infinity && gap(self, target) > 1))
  ) {
    if (progress.since !== undefined || progress.spent > 0) character.stayAwake();
    progress.spent = 0;
    progress.since = undefined;
    return approach(character, action, target, speed);
  }
  if (unmet) return character.fail(`it cannot ${action.name}: ${unmet.message}`);
  const refusal = refusalOf(character, action, target);
  if (refusal !== undefined) return character.fail(`it cannot ${action.name}: ${refusal}`);
  character.phase = action.name;
  return workAt(character, action, doing, progress);
}

/** Goes on to its standing place, or up to a thing that keeps still, without a look at the distance: so it may sleep. */
function isOnItsWay(
  character: Character,
  { reach, stats }: RuleAction,
  target: Thing,
  isOffered: boolean,
  speed?: number,
): boolean {
  const { self, runtime, locomotion } = character;
  if (reach === Infinity) return false;
  const isPlainWalk =
    locomotion === runtime.ground &&
    locomotion.approaching(self) === target.id &&
    (reach === 'touch' || (isOffered && !stats?.reach)) &&
    runtime.world.kindOf(target).blocks === null &&
    !isMoving(target);
  if (!isPlainWalk && claimsOf(runtime).standingPlace(self.id, target) === null) return false;
  return (
    moveTo(character, target, { speed, touch: reach === 'touch', within: reach === 'touch' ? 0 : reach }) === 'running'
  );
}

/** Something that blocks the way is walked up to, and then pushed against. */
function approach(character: Character, { reach }: RuleAction, target: Thing, speed?: number): Status {
  const { self, runtime, locomotion } = character;
  const { x, y, w, h, id } = target;
  const blocks = runtime.world.kindOf(target).blocks !== null;
  if (
    blocks &&
    locomotion === runtime.ground &&
    !claimsOf(runtime).standingPlace(self.id, target) &&
    gap(self, target) < 0.5
  ) {
    // Towards its middle, since a door's frame may keep a body from its edges.
    const [halfW, halfH] = [Math.max(0, w - self.w) / 2, Math.max(0, h - self.h) / 2];
    const across = clamp(self.x, x - halfW, x + halfW) - self.x;
    const down = clamp(self.y, y - halfH, y + halfH) - self.y;
    const pace = paceOf(character, speed) / (norm(across, down) || 1);
    locomotion.steer(self, { x: across * pace, y: down * pace });
    return 'running';
  }
  const status = moveTo(character, target, { speed, nearest: blocks, touch: reach === 'touch' });
  return status === 'running' ? status : character.fail(`it cannot get at ${id}`);
}

import { gap, type Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { Status } from '../../decide/tree.ts';
import type { Step } from '../../plan/goals/scene.ts';
import type { RuleAction } from '../../rules/actions.ts';
import { type Doing, inReach, isReady } from '../../rules/attempt.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Character } from './character.ts';
import { face, pointTowards, strideLength, strideTo } from '../locomotion/stride.ts';
import { walkTo } from '../locomotion/ground.ts';

/** How far an action has got. */
export interface Progress {
  /** Ticks spent at it. */
  spent: number;
  asked: boolean;
}

export function noProgress(): Progress {
  return { spent: 0, asked: false };
}

/** One tick of an action that is in reach: it waits out the cooldown and the duration, and asks the host. */
export function workAt(character: Character, action: RuleAction, doing: Doing, progress: Progress): 'running' {
  const { self, state, view, intents } = character;
  if (doing.target) face(character, doing.target);
  if (!isReady(action, doing) || ++progress.spent < Math.round(action.duration * view.hz)) return 'running';
  intents.push({ type: 'use', id: self.id, action: action.name, target: doing.target?.id, tool: doing.tool?.id });
  state.answer = null;
  progress.asked = true;
  return 'running';
}

/** How the host said that it went. */
export function answerTo(character: Character, action: RuleAction): Status {
  const { answer } = character.state;
  return answer?.ok === false ? character.fail(`${action.name} failed: ${answer.message}`) : 'success';
}

/** One tick of a step: it goes within reach, checks by its beliefs that the action is on offer, and does it. */
export function runErrand(character: Character, step: Step, progress: Progress, speed?: number): Status {
  const { self, view, stage } = character;
  const action = stage.world.scenario.rules.actions.get(step.action ?? '');
  const [target, tool] = [step.target, step.tool].map((id) => view.thing(id ?? ''));
  if (action && progress.asked) return answerTo(character, action);
  if ((step.target !== null && !target) || (step.tool !== null && !tool))
    return character.fail(`${target ? step.tool : step.target} is gone`);
  character.phase = 'walk';
  if (!action) {
    const isDoor = target !== null && stage.world.kindOf(target).blocks !== null;
    const place = (isDoor ? step.to : target) ?? step.to ?? target;
    return place ? walkTo(character, place, { speed, approaching: target?.id }) : 'success';
  }
  const doing = { self, view, target, tool };
  const unmet = action.requires.find((check) => !check.isGuess && !check.holds(doing));
  // From closer by, it may see that it can.
  if (target && (!inReach(action, doing) || (unmet && action.reach !== Infinity && gap(self, target) > 1))) {
    progress.spent = 0;
    return approach(character, target, speed);
  }
  if (unmet) return character.fail(`it cannot ${action.name}: ${unmet.message}`);
  character.phase = action.name;
  return workAt(character, action, doing, progress);
}

/** Something that blocks the way is walked up to, and then pushed against. */
function approach(character: Character, target: Thing, speed?: number): Status {
  const { self, stage, legs } = character;
  const { x, y, w, h, id } = target;
  const blocks = stage.world.kindOf(target).blocks !== null;
  if (blocks && !legs && gap(self, target) < 0.5) {
    const nearest: Point = { x: clamp(self.x, x - w / 2, x + w / 2), y: clamp(self.y, y - h / 2, y + h / 2) };
    strideTo(character, pointTowards(self, nearest, strideLength(character, speed)), 'squeeze');
    return 'running';
  }
  const status = walkTo(character, target, { speed, nearest: blocks, approaching: id });
  return status === 'running' ? status : character.fail(`it cannot get at ${id}`);
}

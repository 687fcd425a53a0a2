import { norm } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { type Doing, reachOf } from '../../../rules/attempt.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { UseIntent } from '../../world/intents.ts';
import { type ActionLife, livesOf, type Timing } from './action-life.ts';
import type { Character, Progress } from '../character.ts';

/** Why some plugin will not let a character do an action now. */
export function refusalOf(character: Character, action: RuleAction, target: Thing | null): string | undefined {
  for (const system of character.runtime.systems.values()) {
    if (!system.refuses) continue;
    if (!system.refusesByPlace) character.stayAwake();
    const refusal = system.refuses(character, action, target);
    if (refusal !== undefined) return refusal;
  }
  return undefined;
}

/** Sends the host the `use` intent. With `life`, the target and the tool are those that it began with, known or not. */
export function askFor(character: Character, action: RuleAction, doing: Doing, life?: ActionLife): void {
  const { self, state, intents, runtime } = character;
  const [target, tool] = life ? [life.target ?? undefined, life.tool] : [doing.target?.id, doing.tool?.id];
  const intent: UseIntent = { type: 'use', id: self.id, action: action.name, target, tool };
  if (life) intent.began = life.began;
  for (const system of runtime.systems.values()) system.asking?.(character, intent, doing.target);
  intents.push(intent);
  state.answer = null;
  livesOf(runtime).awaitAnswer(action, doing);
}

/** Begins an action that has phases. It must wait while the character is at another. */
export function commit(
  character: Character,
  action: RuleAction,
  timing: Timing,
  doing: Doing,
  progress: Progress,
): void {
  const lives = livesOf(character.runtime);
  const life = lives.begin(character, action.name, doing.target);
  if (!life) return;
  Object.assign(progress, { asked: true, began: life.began });
  if (doing.tool) life.tool = doing.tool.id;
  const windup = timing.windup(doing);
  if (windup === 0) return strike(character, action, timing, doing, life);
  lives.enter(character, life, 'windup', windup, doing.target);
  const { self, target } = doing;
  const reach = reachOf(action, doing);
  const touching = target ? norm(self.w + target.w, self.h + target.h) / 2 : 0;
  if (!target || reach === Infinity || timing.isAimed) return;
  // On cells a reach counts steps, which may be diagonal.
  if (doing.view.grid) life.danger = { reach: (reach === 'touch' ? 1 : reach) * Math.SQRT2 };
  else life.danger = { reach: reach === 'touch' ? touching : reach };
}

/** One tick of an action that it has committed to. It stands still, and the blow comes wherever the target has got to. */
export function carryOn(character: Character, action: RuleAction, timing: Timing, progress: Progress): Status {
  const { self, view, runtime } = character;
  const lives = livesOf(runtime);
  const life = lives.carryOn(character, progress.began);
  if (!life) return character.fail(`${action.name} was interrupted`);

  const doing = { self, view, target: view.thing(life.target ?? ''), tool: view.thing(life.tool ?? '') };
  if (life.awaitsHost || view.tick < (life.until ?? 0)) return 'running';
  if (life.phase === 'windup') {
    const refusal = refusalOf(character, action, doing.target);
    if (refusal === undefined) return (strike(character, action, timing, doing, life), 'running');
    lives.cancel(character);
    return character.fail(refusal);
  }
  if (life.phase === 'blow' && recover(character, timing, doing, life)) return 'running';
  lives.end(character);
  const { answer } = character.seenState;
  return answer?.ok === false
    ? character.fail(`${action.name} failed: ${answer.message ?? 'the game said so'}`)
    : 'success';
}

function strike(character: Character, action: RuleAction, timing: Timing, doing: Doing, life: ActionLife): void {
  livesOf(character.runtime).enter(character, life, 'blow');
  Object.assign(life, { danger: null, awaitsHost: timing.endsByHost, struckAt: life.since });
  askFor(character, action, doing, life);
  if (!timing.endsByHost) recover(character, timing, doing, life);
}

/** Says whether there is any recovery. */
function recover(character: Character, timing: Timing, doing: Doing, life: ActionLife): boolean {
  const seconds = timing.recover(doing);
  if (seconds > 0) livesOf(character.runtime).enter(character, life, 'recover', seconds);
  return seconds > 0;
}

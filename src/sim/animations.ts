import type { Cast } from '../character/cast/cast.ts';
import { livesOf } from '../character/tasks/actions/action-life.ts';

/** With no game to play it, an animation takes so many seconds. */
const ANIMATION_SECONDS = 0.5;

/** Ends the actions that have `ends: host`, as a game would. One that the game's rules have taken and not answered is theirs to end. */
export function endAnimations(cast: Cast): void {
  const lives = livesOf(cast.runtime);
  if (lives.timings.size === 0) return;
  for (const [id, { awaitsHost, isAnswered, since, action, target, tool, began }] of lives.all()) {
    if (awaitsHost && isAnswered && cast.tick - since >= ANIMATION_SECONDS * cast.scenario.hz)
      cast.finish({ type: 'use', id, action, target: target ?? undefined, tool, began });
  }
}

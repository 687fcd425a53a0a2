import type { Mind } from '../../../decide/mind.ts';
import type { Character } from '../../tasks/character.ts';

/** Where a character's notes name the pose that the host is showing, while its action has ended and may be asked for again. */
const LAST_POSE = 'last pose';

/**
 * An action that ends as it starts, such as a walk that has arrived, starts anew on every thought. That is one stay in a
 * pose, so the host is told only of the first. Call it after each thought, with whether an action was running before.
 */
export function keepPoseSteady(character: Character, mind: Mind<Character>, wasPosed: boolean): void {
  const intents = character.pendingIntents;
  const last = character.seenState.notes[LAST_POSE];
  const pose = intents?.filter((intent) => intent.type === 'pose').at(-1);
  if (!intents || !pose) {
    if (last !== undefined && !wasPosed && mind.pose === null) Reflect.deleteProperty(character.notes, LAST_POSE);
    return;
  }
  // One that sent the host anything else did something, and is a start of its own.
  const isIdle = mind.pose === null && intents.at(-1) === pose;
  if (isIdle && pose.name === last) intents.pop();
  character.notes[LAST_POSE] = pose.name;
}

import { distance } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Character } from '../../tasks/character.ts';
import type { Claim } from '../../tasks/claims.ts';
import { moveTo, turnTo } from '../../tasks/moving.ts';
import { claimsOf } from '../../tasks/reservations.ts';

/** In cells: how far from a thing its queue starts, and from each place to the next, when the kind does not say. */
const QUEUE = { start: 1.5, step: 0.5 };

/** Goes to its place in the line, and faces the front. */
export function standInQueue(character: Character, use: string): Status {
  const { self, view, runtime } = character;
  const claims = claimsOf(runtime);
  const claim = claims.find(self.id, use) as Claim;
  const thing = view.thing(claim.thing);
  if (!thing) return character.fail(`it has lost track of ${claim.thing}`);
  const ahead = claims.placeInQueue(claim);
  const place = claims.queuePlace(thing, ahead);
  const within = Math.max(thing.w, thing.h) / 2 + QUEUE.start + QUEUE.step * ahead;
  const status = place
    ? moveTo(character, place, { nearest: true })
    : moveTo(character, thing, { within, nearest: true });
  if (status !== 'running' && distance(self, thing) > 0) turnTo(character, thing);
  character.state.doing = 'queue';
  return 'running';
}

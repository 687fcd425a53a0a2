import { finishCrossing, type FollowStep } from '../../nav/follow/follower.ts';
import type { Character } from '../tasks/character.ts';
import { face } from './stride.ts';
import { stepOf } from './ground.ts';

/**
 * After the brain has had its say: a body on a link stays in the host's hands until the link ends, whatever the brain
 * now wants. `before` is what its follower said on the last tick.
 */
export function goOnCrossing(character: Character, before: FollowStep | null): void {
  const { self, state, stage, view } = character;
  const { journey } = state;
  if (journey?.follower.crossing && journey.walkedAt !== view.tick) stepOf(character, journey);
  const step = journey?.walkedAt === view.tick ? journey.step : null;
  if ((step?.type !== 'cross' && step?.type !== 'move') || (step.type === 'move' && step.way === 'walk')) return;

  const { frame } = stage.world.scenario;
  const { way, animation } = step;
  state.doing = animation;
  if (step.type === 'cross' ? step.begins : before?.type !== 'move' || before.way !== way) {
    stage.events.push({ type: 'cross', by: self.id, way, animation, ...frame.toGame(self) });
  }
  if (step.type === 'move') return;
  const { begins, instant, from, to } = step;
  character.stride = null;
  face(character, to);
  character.intents.push({
    type: 'cross',
    id: self.id,
    begins,
    way,
    animation,
    from: frame.toGame(from),
    to: frame.toGame(to),
    instant,
  });
}

/** Does nothing when the character is gone or is crossing nothing. */
export function endCrossing(character: Character | undefined, ok: boolean): void {
  const follower = character?.state.journey?.follower;
  if (follower?.crossing) finishCrossing(follower, ok);
}

import { distance, type Point } from '../../core/geometry.ts';
import type { Body, Detector, Scene } from './scene.ts';

/** So many turns back along one axis, within so many seconds. */
const JITTER = { turns: 6, seconds: 1 };
/** A move back shows once it is this share of the body's size. */
const VISIBLE = 0.025;
/** A swing that is longer than the body is a walk, unless it takes no more than so many seconds. */
const FLICKER_SECONDS = 0.1;

/** Vibrating on the spot. Swings are measured from end to end, so the tick rate makes no difference. */
export const jitter: Detector = (body, scene) => {
  const watch = (): (() => boolean)[] => [swingsAlong('x', body, scene), swingsAlong('y', body, scene)];
  let [across, down] = watch();
  return () => {
    // Being thrown back, and coming on again, is no vibration.
    if (body.action === 'stunned' && (body.dx !== 0 || body.dy !== 0)) [across, down] = watch();
    const [isAcross, isDown] = [across(), down()];
    return isAcross || isDown ? { does: 'vibrates on the spot' } : undefined;
  };
};

function swingsAlong(axis: 'x' | 'y', body: Body, scene: Scene): () => boolean {
  const span = scene.ticksIn(JITTER.seconds, JITTER.turns);
  const furthest = { x: body.x, y: body.y, tick: scene.tick };
  const turns: (Point & { tick: number })[] = [];
  let heading = 0;
  return () => {
    const moved = body[axis] - furthest[axis];
    const isTurn = moved * heading <= 0;
    if (isTurn && Math.abs(moved) < VISIBLE * body.size) return false;
    if (isTurn && heading !== 0) {
      const last = turns.at(-1) ?? furthest;
      const isLong = Math.abs(furthest[axis] - last[axis]) >= Math.max(body.size, 0.5);
      if (isLong && furthest.tick - last.tick > FLICKER_SECONDS * scene.hz) turns.length = 0;
      if (turns.push({ ...furthest }) > JITTER.turns) turns.shift();
    }
    heading = Math.sign(moved);
    furthest.x = body.x;
    furthest.y = body.y;
    furthest.tick = scene.tick;
    if (!isTurn || turns.length < JITTER.turns) return false;
    // These two are at the same end of the swing. On the spot is drifting by under a size in the whole span.
    const [first, again] = [turns[0], turns[JITTER.turns - 2]];
    const isOnSpot = distance(first, again) <= (body.size * (again.tick - first.tick)) / span;
    return isOnSpot && turns[JITTER.turns - 1].tick - first.tick < span;
  };
}

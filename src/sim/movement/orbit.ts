import { distance, norm, type Point } from '../../core/geometry.ts';
import type { Chases } from './chases.ts';
import { purposeOf, subjectOf } from './purpose.ts';
import type { Body, Detector, Scene } from './scene.ts';

/** How many more times it walks ground that it has been on before it is asked why, and before that is a fault. */
const LAPS = { suspect: 1.2, fault: 3.2 };
/** How long it is watched for a reason, and how long a rest must be to end the matter. */
const SECONDS = { watched: 3, rest: 2 };
/** A walk of so many cells, or sizes for a larger body, had a purpose of its own. */
const REAL_WALK = 3;

/** Words that head for, or away from, their first argument. */
const AIMED = new Set('goTo seek arrive chase pursue evade flee leave settle search'.split(' '));
/** Others that should get somewhere or stand still. The rest, such as `patrol` and a game's own, may mean to go round. */
const PURPOSEFUL = new Set(
  'idle wait face explore achieve satisfy task obey takeCover takePosition sneak fallBack flank leapfrog'.split(' '),
);

/** How often a body has gone over its own tracks since it last broke new ground. */
class Tracks {
  private readonly body: Body;
  private readonly last: Point;
  /** For each square of the body's size that it has been on, the latest `round` in which it was. */
  private readonly squares = new Map<number, number>();
  private round = 0;
  /** In this round: the squares that it has been on, those of them that were new, and the sizes that it has walked. */
  private covered = 0;
  private fresh = 0;
  private walked = 0;

  constructor(body: Body) {
    this.body = body;
    this.last = { x: body.x, y: body.y };
  }

  get laps(): number {
    return this.walked / Math.max(2, this.covered);
  }

  /** Gives whether it is breaking new ground. */
  follow(): boolean {
    const { body, last, squares } = this;
    const { x, y, size } = body;
    const stride = norm(x - last.x, y - last.y) / size;
    // Less is trembling, not walking.
    if (stride < 0.25) return false;
    last.x = x;
    last.y = y;
    const square = (Math.floor(y / size) & 0x7fff) * 0x8000 + (Math.floor(x / size) & 0x7fff);
    // Any lap may clip a square or two that the others missed.
    const isNew = !squares.has(square) && ++this.fresh > this.covered / 4;
    if (isNew) this.startRound();
    if (squares.get(square) !== this.round) this.covered++;
    squares.set(square, this.round);
    this.walked += Math.min(stride, 1);
    return isNew;
  }

  forget(): void {
    this.squares.clear();
    this.startRound();
  }

  private startRound(): void {
    this.round++;
    this.covered = this.fresh = this.walked = 0;
  }
}

/** Circling or pacing: going over the same ground again and again, with no reason that a player could see. */
export function orbit(chases: Chases): Detector {
  return (body, scene) => {
    const tracks = new Tracks(body);
    let movedAt = scene.tick;
    let watch: { since: number; hasReason(): boolean } | undefined;
    return () => {
      const { tick } = scene;
      const isMoving = body.dx !== 0 || body.dy !== 0;
      if (isMoving) movedAt = tick;
      if (tracks.follow()) watch = undefined;
      if (tracks.laps >= LAPS.suspect) watch ??= { since: tick, hasReason: reasonsOf(body, scene, chases) };
      if (
        body.actedAt === tick ||
        body.action === 'stunned' ||
        tick - movedAt === scene.ticksIn(SECONDS.rest, 2) ||
        watch?.hasReason()
      ) {
        tracks.forget();
        watch = undefined;
      }
      const isFault = watch && tracks.laps >= LAPS.fault && tick - watch.since >= scene.ticksIn(SECONDS.watched, 6);
      return isFault ? { does: 'circles or paces, and gets nowhere' } : undefined;
    };
  };
}

/** Gives a function, to call on each tick, that says whether the body has shown a reason to retrace its steps. */
function reasonsOf(body: Body, scene: Scene, chases: Chases): () => boolean {
  /** Where what each argument means was, when first asked. */
  const goals = new Map<string, Point>();
  let task: (Point & { path: string }) | undefined;
  return () => {
    if (body.isHeld || chases.isHunted(body) || scene.lifts.near(body, body.size / 4).length > 0) return true;
    const { word, subject, path, interrupted } = purposeOf(scene, body);
    if (word === null || path === null) return false;
    // Beside the word that is named, another may be doing the walking.
    if (body.action === 'patrol' || !(AIMED.has(word) || PURPOSEFUL.has(word))) return true;
    // A round that is made of several words is a patrol too.
    if (task && task.path !== path && (!interrupted || distance(body, task) >= REAL_WALK * Math.max(1, body.size)))
      return true;
    if (task?.path !== path) task = { x: body.x, y: body.y, path };
    if (!AIMED.has(word)) return false;
    const goal = subjectOf(scene, body, subject);
    if (!goal) return true;
    if (!goals.has(subject)) goals.set(subject, { x: goal.x, y: goal.y });
    return distance(goal, goals.get(subject) as Point) > body.size;
  };
}

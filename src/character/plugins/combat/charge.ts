import { boxOf, distance, gap, placeOf, type Point } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Thing } from '../../../rules/thing.ts';
import { type ActionLife, livesOf } from '../../tasks/actions/action-life.ts';
import { askFor } from '../../tasks/actions/blow.ts';
import type { Character } from '../../tasks/character.ts';
import { canGoStraight, paceOf, turnTo } from '../../tasks/moving.ts';
import {
  amount,
  forgetNote,
  measure,
  noteOf,
  ownAction,
  place,
  seconds,
  speed,
  type Word,
  word,
} from '../../tasks/word.ts';
import { along, radiusOf, towards } from './geometry.ts';
import { combatOf } from './system.ts';

const CHARGE = 'charge';
/** It has met what is within this many cells, and has been stopped when it has got nowhere for so many seconds. */
const MEETS = 0.02;
const STOPPED_SECONDS = 0.2;
const HALF_A_CELL = 0.5;

interface Run {
  began?: number;
  way: Point;
  to: Point;
  /** The least that it has had left to go, and the tick on which that last fell. */
  least: number;
  gainedAt: number;
  outcome: 'landed' | 'missed' | 'crashed' | null;
}

export const charge: Word<'at' | 'windup' | 'overshoot' | 'does' | 'recover' | 'daze' | 'speed'> = {
  ...word(
    'Fixes a line to a target, winds up, and runs along it. It does an action to the target if they meet, and fails if it hits a wall.',
    {
      at: place,
      windup: seconds(0),
      overshoot: measure(2, 'from 0'),
      does: ownAction,
      recover: seconds(0),
      daze: seconds(0),
      speed,
    },
    (given, key) => ({
      available(character) {
        const target = given.at(character);
        const hasWay = target !== null && canGoStraight(character, aimOf(character, target));
        if (target && !hasWay) character.fail('it has no straight way to charge');
        return hasWay;
      },
      start: forgetNote(key),
      tick(character): Status {
        const { self, runtime, view } = character;
        const [lives, target] = [livesOf(runtime), given.at(character)];
        const run = noteOf(character, key, () =>
          lineUp(character, aimOf(character, target ?? self), amount(given.overshoot(character))),
        );
        const isNew = run.began === undefined;
        const life = isNew ? begin(character, run, target) : lives.carryOn(character, run.began);
        if (!life) return run.began === undefined ? 'running' : character.fail('its charge was stopped');
        const windup = isNew ? given.windup(character) : 0;
        if (windup > 0) lives.enter(character, life, 'windup', windup, run.to);
        const setsOff = life.phase === 'windup' && view.tick >= (life.until ?? 0);
        if (setsOff) lives.enter(character, life, 'blow');
        if (life.phase === 'blow' && (isNew || setsOff))
          character.intents.push({ type: 'phase', id: self.id, action: CHARGE, phase: 'blow' });
        if (life.phase === 'windup') turnTo(character, run.to);
        if (life.phase === 'blow') rush(character, run, life, given.does, paceOf(character, given.speed(character)));
        const daze = run.outcome === 'crashed' ? given.daze(character) : 0;
        const recover = life.phase === 'blow' && run.outcome ? daze || given.recover(character) : 0;
        if (daze > 0) character.phase = 'dazed';
        if (recover > 0) lives.enter(character, life, 'recover', recover);
        const { outcome, to } = run;
        const says = { landed: 'its charge landed', missed: 'its charge missed', crashed: 'it charged into something' };
        const why = (): string => (outcome ? says[outcome] : `its line is fixed on ${character.space.nameOf(to)}`);
        combatOf(character).remark(character, { why });
        if (!outcome || view.tick < (life.until ?? 0)) return 'running';
        lives.end(character);
        return outcome === 'crashed' ? character.giveUp(says.crashed) : 'success';
      },
    }),
  ),
  commits: true,
};

/** A target may stand nearer to a wall than the charger can. */
function aimOf({ self, space, kind }: Character, place: Point): Point {
  const body = boxOf(self, place);
  const nearest = space.isClear(body, body, kind.travel.mask) ? null : space.nearestStandable(body, kind.travel.mask);
  return nearest && distance(nearest, body) <= Math.SQRT2 * radiusOf(self) ? nearest : placeOf(place);
}

function lineUp({ self }: Character, target: Point, overshoot: number): Run {
  const way = towards(self, target, self.facing);
  const length = distance(self, target) + overshoot;
  return { way, to: along(self, way, length), least: length, gainedAt: 0, outcome: null };
}

function begin(character: Character, run: Run, target: Point | null): ActionLife | null {
  const life = livesOf(character.runtime).begin(character, CHARGE, target && 'id' in target ? (target as Thing) : null);
  if (life) life.danger = { reach: radiusOf(character.self), to: { ...run.to } };
  if (life) run.began = life.began;
  return life;
}

/** One tick of the run itself. It dodges nobody. */
function rush(character: Character, run: Run, life: ActionLife, does: string | null, top: number): void {
  const { self, runtime, space, kind, locomotion } = character;
  const { world } = runtime;
  const { way, to } = run;
  const left = (to.x - self.x) * way.x + (to.y - self.y) * way.y;
  const target = world.thing(life.target ?? '');
  if (left < run.least - MEETS || life.since === world.tick) Object.assign(run, { least: left, gainedAt: world.tick });
  const { grid, scenario } = world;
  // From cell to cell it cannot keep to the line, so it heads for the line's end.
  const heading = grid ? towards(self, to, way) : way;
  const isWalled = (): boolean =>
    scenario.isByTurns
      ? !canGoStraight(character, along(self, heading, HALF_A_CELL))
      : !space.isClear(self, along(self, way, MEETS), kind.travel.mask);
  if (target && (grid ? grid.touches(self, target) : gap(self, target) <= MEETS)) run.outcome = 'landed';
  else if (left <= (grid ? HALF_A_CELL : MEETS)) run.outcome = 'missed';
  else if (isWalled()) run.outcome = 'crashed';
  else if (world.tick - run.gainedAt > Math.max(2, STOPPED_SECONDS * world.hz)) run.outcome = 'crashed';
  const action = run.outcome === 'landed' && world.rules.actions.get(does ?? '');
  if (action) askFor(character, action, { self, view: character.view, target, tool: null });
  if (run.outcome) return;
  const step = grid ? top * world.dt : reachable(character, way, Math.min(top * world.dt, left), target);
  locomotion.steer(self, { x: heading.x * step * world.hz, y: heading.y * step * world.hz }, 'players');
}

/** The part of a step that ends at the first wall, or at the target, rather than sliding along or passing through. */
function reachable({ self, space, kind }: Character, way: Point, step: number, target: Thing | null): number {
  const body = boxOf(self);
  const isFree = (length: number): boolean => {
    const end = along(body, way, length);
    return space.isClear(body, end, kind.travel.mask) && !(target && gap({ ...body, ...end }, target) < 0);
  };
  let [free, blocked] = [0, step];
  if (isFree(step) && isFree(step / 2)) return step;
  for (let halving = 0; halving < 24; halving++) {
    const middle = (free + blocked) / 2;
    if (isFree(middle)) free = middle;
    else blocked = middle;
  }
  return free;
}

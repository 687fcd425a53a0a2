import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Thing } from '../../../rules/thing.ts';
import { costMultiplierOf } from '../../../tactics/exposure.ts';
import type { Stance } from '../../../tactics/settings.ts';
import type { MoveOptions } from '../../locomotion/locomotion.ts';
import { answerTo, noProgress, workAt } from '../../tasks/actions/action-execution.ts';
import { livesOf } from '../../tasks/actions/action-life.ts';
import { askFor } from '../../tasks/actions/blow.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch, moveTo, turnTo } from '../../tasks/moving.ts';
import { canTry } from '../../tasks/actions/rule-action.ts';
import { amount, type Ask, kindName, number, type Parameter, place } from '../../tasks/word.ts';
import type { Battlefield, Stint } from './battlefield.ts';
import { BATTLEFIELD } from './lookup.ts';

export const WAITING = 'waiting its turn to choose a place';

export function fieldOf({ runtime }: Character): Battlefield {
  return runtime.systems.get(BATTLEFIELD) as Battlefield;
}

/** What each choice costs once the tables that it reads are baked, in the budget's units. */
export const WORK = { query: 300, candidate: 12, bound: 3000, throw: 300, stand: 10, unchecked: 1, heading: 500 };

/** Whether the budget has room for it to choose a place. If not, it ducks where it is, and says why. */
export function mayChoose(character: Character, stint: Stint): boolean {
  if (stint.why === WAITING) stint.why = null;
  if (maySearch(character)) return true;
  stint.why = WAITING;
  stint.crouches = stint.threats.length > 0;
  return false;
}

/** A kind's name stands for all of that kind that it knows of, nearest first. Anything else is one place. */
export function threats(required = true): Parameter<Ask<Point[]>> {
  return {
    required,
    compile(written, scope, at) {
      if (written === undefined) return () => [];
      if (scope.kinds.includes(String(written))) {
        const kind = kindName.compile(written, scope, at);
        return ({ memory, self }) => memory.ofKind(kind, self);
      }
      const ask = place.compile(written, scope, at);
      return (character) => [ask(character) ?? []].flat();
    },
  };
}

/** How many more steps it will take to spare itself one in sight. */
export const caution = number(10);

/** Notes where the threats are, and says whether any has changed its cell since. */
export function watchThreats(character: Character, stint: Stint, now: readonly Point[]): boolean {
  const { cells: all } = character.space;
  const centreOf = (place: Point): Point => (all.at(place) < 0 ? placeOf(place) : all.centreOf(all.at(place)));
  const cells = now.map(centreOf);
  cells.sort((a, b) => a.x - b.x || a.y - b.y);
  const moved =
    cells.length !== stint.threats.length || cells.some((cell, index) => distance(cell, stint.threats[index]) > 0);
  stint.threats = cells;
  return moved;
}

/** One tick of walking by the way that is least in sight of the stint's threats, ducking where that hides it. */
export function walkWarily(
  character: Character,
  stint: Stint,
  to: Point,
  fear: number,
  options: MoveOptions = {},
): Status {
  const field = fieldOf(character);
  const costMultiplier = costMultiplierOf(field.tactics, { threats: stint.threats, caution: amount(fear) });
  const isSeen = (stance: Stance): boolean => field.isExposed(character.self, stint.threats, stance);
  stint.crouches = fear > 0 && isSeen('standing') && !isSeen('crouched');
  return moveTo(character, to, { ...options, costMultiplier });
}

/** Holds still and crouched, and rises to do an action to the nearest threat that it can be done to. */
export function holdAndFire(character: Character, stint: Stint, foes: readonly Point[], name: string | null): void {
  const { self, view, runtime } = character;
  const action = runtime.world.scenario.rules.actions.get(name ?? '');
  const things = foes.filter((foe): foe is Thing => 'id' in foe);
  const target = (action && things.find((thing) => canTry(character, action, thing, null))) ?? null;
  const doing = { self, view, target, tool: null };
  const lives = livesOf(runtime);
  if (action && stint.shot && answerTo(character, action, doing, stint.shot) !== 'running') delete stint.shot;
  const fires = action && target && !stint.shot && lives.isReady(action, doing);
  if (foes.length > 0 && !stint.shot) turnTo(character, target ?? foes[0]);
  if (fires && lives.timings.has(action.name)) {
    const shot = { ...noProgress(), spent: Number.MAX_SAFE_INTEGER };
    workAt(character, action, doing, shot);
    if (shot.asked) stint.shot = shot;
  } else if (fires) askFor(character, action, doing);
  stint.crouches = !fires && !stint.shot;
}

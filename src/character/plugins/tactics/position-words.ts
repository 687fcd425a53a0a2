import { distance, type Point } from '../../../core/geometry.ts';
import { phraseChoice } from '../../../tactics/choose/judge.ts';
import type { Situation } from '../../../tactics/choose/measures.ts';
import { choosePosition, coverQuery, type PositionQuery } from '../../../tactics/choose/query.ts';
import type { Character } from '../../tasks/character.ts';
import { amount, expression, number, ownAction, place, speed, word } from '../../tasks/word.ts';
import type { Stint } from './battlefield.ts';
import {
  caution,
  fieldOf,
  holdAndFire,
  mayChoose,
  threats,
  WAITING,
  walkWarily,
  watchThreats,
  WORK,
} from './parameters.ts';
import { queryParameter } from './query-parameter.ts';

/** Reserves the best place for a query, if there is one. It gives false when it must wait for the budget. */
export function reserve(
  character: Character,
  stint: Stint,
  query: PositionQuery,
  more: Partial<Situation> = {},
): boolean {
  stint.spot = null;
  if (!mayChoose(character, stint)) return false;
  const field = fieldOf(character);
  const situation = { ...field.situation(character, stint.threats), ...more };
  const choice = choosePosition(field.tactics, query, situation);
  stint.spot = choice.status === 'found' ? character.space.spotOf(choice.position) : null;
  stint.why = phraseChoice(choice, situation.nameOf);
  character.space.budget.spend(WORK.query + WORK.candidate * choice.candidates);
  return true;
}

export const takeCover = word(
  'Goes to a near place that hides it from threats, and crouches there. It moves when they come to see it, and fails when there is none.',
  { from: threats(), within: number(12), caution, firing: ownAction, speed },
  (given, key) => {
    const findCover = (character: Character): Stint => {
      const field = fieldOf(character);
      const stint = field.stint(character, key);
      const moved = watchThreats(character, stint, given.from(character));
      if (
        stint.spot
          ? moved && field.isExposed(stint.spot, stint.threats, 'crouched')
          : moved || stint.why === null || stint.why === WAITING
      )
        reserve(character, stint, coverQuery(amount(given.within(character), 100)), { caution: 1 });
      return stint;
    };
    return {
      available(character) {
        const stint = given.from(character).length > 0 ? findCover(character) : null;
        if (!stint) return character.decline('it knows of no threat');
        return stint.spot !== null || stint.why === WAITING || character.decline(stint.why ?? 'it finds no cover');
      },
      tick(character) {
        const stint = findCover(character);
        if (!stint.spot) return stint.why === WAITING ? 'running' : character.fail('it finds no cover');
        const status = walkWarily(character, stint, stint.spot, given.caution(character), {
          speed: given.speed(character),
        });
        if (status === 'success') holdAndFire(character, stint, given.from(character), given.firing);
        if (status === 'failure') stint.spot = stint.why = null;
        return status === 'failure' ? status : 'running';
      },
    };
  },
);

export const takePosition = word(
  'Reserves the place that best meets a query, and goes there.',
  {
    query: queryParameter,
    against: threats(false),
    goal: expression<Point | null>('place', () => null),
    caution,
    speed,
  },
  (given, key) => ({
    tick(character) {
      const stint = fieldOf(character).stint(character, key);
      const foes = given.against(character);
      watchThreats(character, stint, foes);
      if (!stint.spot) {
        const [target, goal] = [foes[0], given.goal(character)].map((one) =>
          one ? character.space.clamp(one) : undefined,
        );
        const measures = given.query.measuresFor(character);
        if (!reserve(character, stint, given.query.query, { target, goal, measures })) return 'running';
      }
      if (!stint.spot) return character.fail('it finds no such place');
      const status = walkWarily(character, stint, stint.spot, given.caution(character), {
        speed: given.speed(character),
      });
      if (status !== 'running') stint.spot = null;
      return status;
    },
  }),
);

export const sneak = word(
  'Goes to a place by the way that threats see least of.',
  { to: place, from: threats(), caution, within: number(0), speed },
  (given, key) => ({
    available: (character) => given.to(character) !== null,
    tick(character) {
      const [goal, stint] = [given.to(character), fieldOf(character).stint(character, key)];
      if (!goal) return 'failure';
      if (watchThreats(character, stint, given.from(character))) character.locomotion.reroute(character.self);
      const options = { within: given.within(character), speed: given.speed(character) };
      return walkWarily(character, stint, goal, given.caution(character), options);
    },
  }),
);

/** Whether it stands on the place that it has reserved. */
export function isOnSpot({ self }: Character, { spot }: Stint): boolean {
  return spot !== null && distance(self, spot) < 0.1;
}

import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import { checkName } from '../../../rules/lists.ts';
import { inCone } from '../../../sense/sight.ts';
import type { PositionQuery } from '../../../tactics/choose/query.ts';
import { createAreaSearch, stepAreaSearch } from '../../../tactics/squad/area-search.ts';
import { FORMATION_SHAPES, type FormationShape, formationSlot } from '../../../tactics/squad/formation.ts';
import { endBound, stepLeapfrog } from '../../../tactics/squad/leapfrog.ts';
import { isStanding, moveTo, onFloor, turnTo } from '../../tasks/moving.ts';
import {
  amount,
  expression,
  measure,
  number,
  ownAction,
  type Parameter,
  place,
  seconds,
  speed,
  thing,
  type Word,
  word,
} from '../../tasks/word.ts';
import { caution, fieldOf, holdAndFire, mayChoose, threats, walkWarily, watchThreats, WORK } from './parameters.ts';
import { isOnSpot, reserve } from './position-words.ts';

/** Moving by bounds, in turn. `moving` is what one is said to be doing during a bound. */
function bounding(summary: string, moving: string, to: typeof place): Word {
  const parameters = { to, from: threats(), within: number(2), bound: number(10), caution, firing: ownAction, speed };
  return word(summary, parameters, (given, key) => ({
    available: (character) => given.to(character) !== null,
    tick(character) {
      const [field, goal, foes] = [fieldOf(character), given.to(character), given.from(character)];
      if (!goal) return 'failure';
      const [stint, { leapfrog }] = [field.stint(character, key), field.squad(character, moving)];
      const fear = amount(given.caution(character));
      watchThreats(character, stint, foes);
      const { role, turn = 0 } = leapfrog.find(({ id }) => id === character.self.id) ?? {};
      if (role === 'cover' && !mayChoose(character, stint)) {
        character.phase = 'cover';
        return (holdAndFire(character, stint, foes, given.firing), 'running');
      }
      const situation = {
        ...field.situation(character, stint.threats),
        goal: character.space.clamp(goal),
        caution: fear,
      };
      const options = { within: amount(given.within(character)), bound: amount(given.bound(character)) };
      const member = stepLeapfrog(field.tactics, leapfrog, character.self.id, situation, options);
      if (member.turn !== turn) character.space.budget.spend(WORK.bound);
      if (member.role === 'stuck') return character.fail(`it cannot get to ${character.space.nameOf(goal)}`);
      if (member.role === 'advance' && member.bound) {
        const status = walkWarily(character, stint, member.bound.to, fear, { speed: given.speed(character) });
        if (status !== 'running') endBound(member, status === 'success');
      }
      const movers = leapfrog.filter(({ role }) => role === 'advance').map(({ id }) => id);
      const isMoving = movers.includes(member.id);
      character.phase = isMoving ? moving : 'cover';
      stint.why = isMoving
        ? (member.bound?.why ?? null)
        : movers.length > 0
          ? `covering ${movers.join(' and ')}`
          : null;
      if (!isMoving) holdAndFire(character, stint, foes, given.firing);
      return leapfrog.every(({ role }) => role === 'arrived' || role === 'stuck') ? 'success' : 'running';
    },
  }));
}

export const leapfrog = bounding(
  'With the others of its group: one covers while another advances to the next cover. It succeeds when all are there.',
  'advance',
  place,
);

export const fallBack = bounding(
  'The same, away from a fight: by default, to where it started.',
  'fallBack',
  expression<Point | null>('place', ({ self }) => self.home),
);

export const flank = word(
  'With the others of its group: half suppress a target from cover, and the rest go round to fire from its side.',
  { target: thing, range: number(7), caution, firing: ownAction, speed },
  (given, key) => ({
    available: (character) => given.target(character) !== null,
    tick(character) {
      const [field, target] = [fieldOf(character), given.target(character)];
      if (!target) return 'failure';
      const [stint, { members }] = [field.stint(character, key), field.squad(character, `flank ${target.id}`)];
      const flanks = members.findIndex(({ id }) => id === character.self.id) % 2 === 1;
      const range = amount(given.range(character), 50);
      const hasMoved = stint.threats.length === 0 || distance(stint.threats[0], target) > range / 3;
      if (hasMoved) watchThreats(character, stint, [target]);
      if (hasMoved || !stint.spot) {
        const base = character.runtime.world.thing(members[0].id) ?? character.self;
        const query: PositionQuery = {
          ring: [range / 2, flanks ? 1.5 * range : 2 * range],
          around: 'target',
          require: { lineOfFire: true },
          prefer: flanks
            ? { flank: { ideal: 100, weight: 0.2 }, cover: 3, range: { ideal: range, weight: 0.5 }, pathCost: -0.05 }
            : { cover: 8, pathCost: -0.5 },
        };
        if (!reserve(character, stint, query, { front: character.space.clamp(base) })) return 'running';
      }
      if (!stint.spot) return character.fail('it finds no line of fire');
      character.phase = flanks ? 'flank' : 'suppress';
      const baseIsSet = isStanding(character, character.runtime.world.thing(members[0].id) ?? character.self);
      const waits = isOnSpot(character, stint) || (flanks && !baseIsSet);
      const options = { speed: given.speed(character) };
      const status = waits ? 'success' : walkWarily(character, stint, stint.spot, given.caution(character), options);
      if (status === 'success') holdAndFire(character, stint, [target], given.firing);
      if (status === 'failure') stint.spot = null;
      return 'running';
    },
  }),
);

export const searchArea = word(
  'With the others of its group: spreads out until every place within a radius has been seen.',
  { around: place, radius: number(8), speed },
  (given, key) => ({
    available: (character) => given.around(character) !== null,
    tick(character) {
      const { self, space } = character;
      const field = fieldOf(character);
      const [stint, squad] = [field.stint(character, key), field.squad(character, 'search')];
      const before = squad.search?.heading[self.id];
      if (before === undefined && !mayChoose(character, stint)) return 'running';
      squad.search ??= createAreaSearch(
        field.tactics,
        given.around(character) ?? self,
        amount(given.radius(character), 100),
      );
      const next = stepAreaSearch(field.tactics, squad.search, {
        ...field.situation(character, []),
        id: self.id,
        looksAt: (at) => inCone(character.runtime.perception.sightOf(self.index), self, at),
      });
      const { unchecked, heading } = squad.search;
      space.budget.spend(WORK.unchecked * unchecked.length + (heading[self.id] === before ? 0 : WORK.heading));
      stint.why = `${squad.search.unchecked.length} places are still unseen`;
      if (next) moveTo(character, space.clamp(next), { speed: given.speed(character) });
      return squad.search.unchecked.length > 0 ? 'running' : 'success';
    },
  }),
);

const shape: Parameter<FormationShape> = {
  required: false,
  compile: (written = 'wedge', _, at) =>
    checkName(String(written), FORMATION_SHAPES, 'a formation', at) ? (written as FormationShape) : 'wedge',
};

export const formation = word(
  'Keeps its place in a formation behind a leader. Where walls leave no room for that, it falls in behind.',
  { leader: thing, shape, spacing: number(1.5), speed },
  (given, key) => ({
    available: (character) => given.leader(character) !== null,
    tick(character) {
      const { self, view } = character;
      const [field, leader] = [fieldOf(character), given.leader(character)];
      if (!leader) return 'failure';
      const { members } = field.squad(character, `formation ${leader.id}`);
      const rank = members.findIndex(({ id }) => id === self.id) + 1;
      const spacing = amount(given.spacing(character));
      const slot = onFloor(character, formationSlot(given.shape, rank, leader, spacing), leader);
      const hasRoom =
        view.clearLine(leader, slot) &&
        character.space.isClear({ ...slot, w: 1e-6, h: 1e-6 }, slot, character.kind.travel.mask);
      field.stint(character, key).why = `number ${rank} in the ${hasRoom ? given.shape : 'file'} behind ${leader.id}`;
      const options = { speed: given.speed(character), within: hasRoom ? 0.1 : rank * spacing, nearest: true };
      if (moveTo(character, hasRoom ? slot : placeOf(leader), options) !== 'running')
        turnTo(character, { x: self.x + leader.facing.x, y: self.y + leader.facing.y });
      return 'running';
    },
  }),
);

export const takeTurn = word(
  'Succeeds for the first few of its group who ask about a target, and fails for the rest. Put it before an attack in a list: the turn is held until that ends.',
  { target: thing, most: measure(2, 'from 0'), each: seconds(3) },
  (given, key) => (character) => {
    const target = given.target(character);
    if (!target) return 'failure';
    const [most, ticks] = [given.most(character), given.each(character) * character.view.hz];
    return fieldOf(character).tokens.ask(character, key, target.id, most, ticks)
      ? 'success'
      : character.fail(`others are attacking ${target.id}`);
  },
);

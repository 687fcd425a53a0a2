// The game as a cast, and the two ways in which a game can drive one.
import { type Cast, createCast, loadScenario, type ScenarioDefinition, textLevel } from 'gumption';
import { simulateTick } from 'gumption/sim';
import type { BrainNode } from '../../src/decide/file/brain-node.ts';
import { DOOR_KIND, DOOR_RULES } from './doors.ts';
import { type Entrant, type Game, GUARD, HZ, startingPlaces, THIEF_TICKS } from './game.ts';

/** A cast, and the ids of the game's things in the game's order. */
export interface GuardCast {
  game: Game;
  cast: Cast;
  guards: string[];
  thieves: string[];
  doors: string[];
}

const { size, speed, patrolSpeed, range, angle, forget } = GUARD;
const BODY = { size, speed, solid: true, sight: { range, angle, forget } };
const HUNT: BrainNode[] = [
  { when: 'sees(thief)', do: { chase: 'thief' } },
  { when: 'remembers(thief)', do: { goTo: { to: 'thief', within: 0.5 } } },
];
const PATROL = { patrol: { speed: patrolSpeed } };
export const PLAIN_KINDS = { thief: {}, guard: { ...BODY, brain: { priority: [...HUNT, PATROL] } } };

function populate(cast: Cast, game: Game, kindOf: (guard: number) => string): GuardCast {
  return {
    game,
    cast,
    guards: game.rounds.map((route, guard) =>
      cast.add(kindOf(guard), { ...route[0], attributes: { route: [...route, route[0]] } }),
    ),
    thieves: Array.from({ length: game.thieves }, (_, thief) => cast.add('thief', game.thiefAt(thief, 0))),
    doors: game.doors.map((door) => cast.add('door', door)),
  };
}

/** The game that the peers play. */
export async function plainCast(game: Game): Promise<GuardCast> {
  const scenario = await loadScenario({ hz: HZ, kinds: PLAIN_KINDS }, { level: textLevel(game.rows) });
  return populate(createCast({ scenario }), game, () => 'guard');
}

/** The same, with a hundred each of the game's own conditions, values and actions, none of which a brain uses. */
export async function unusedCast(game: Game): Promise<GuardCast> {
  const unused = (): never => {
    throw new Error('A word that no brain uses was called.');
  };
  const hundred = <Word>(name: string, word: Word): Record<string, Word> =>
    Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`${name}${index}`, word]));
  const words = {
    conditions: hundred('condition', unused),
    values: hundred('value', { type: 'number' as const, get: unused, version: unused }),
    actions: hundred('action', { params: { to: 'place' as const }, tick: unused }),
  };
  const scenario = await loadScenario({ hz: HZ, kinds: PLAIN_KINDS }, { level: textLevel(game.rows), words });
  return populate(createCast({ scenario }), game, () => 'guard');
}

/** The same, with every guard's speed and range of sight as expressions that come to the same numbers. */
export async function statsCast(game: Game): Promise<GuardCast> {
  const guard = {
    ...PLAIN_KINDS.guard,
    attributes: { haste: 1, light: 1 },
    speed: `${speed} * haste`,
    sight: { ...BODY.sight, range: `${range} * light` },
  };
  const definition = { hz: HZ, attributes: { haste: {}, light: {} }, kinds: { thief: {}, guard } };
  const scenario = await loadScenario(definition as unknown as ScenarioDefinition, { level: textLevel(game.rows) });
  return populate(createCast({ scenario }), game, () => 'guard');
}

/**
 * Every guard also opens doors and follows the thieves' footsteps, and every tenth asks the game whether to rest.
 * With `declares`, that condition says what it depends on.
 */
export async function richCast(game: Game, declares = false): Promise<GuardCast> {
  const listen = { when: 'exists(noise)', do: { goTo: { to: 'noise', within: 1 } } };
  const body = { ...BODY, hearing: 1, can: ['open'] };
  const kinds = {
    door: DOOR_KIND,
    thief: { speed: HZ / THIEF_TICKS, footsteps: 6 },
    guard: { ...body, brain: { priority: [...HUNT, listen, PATROL] } },
    sentry: { ...body, brain: { priority: [...HUNT, listen, { when: 'isBreak', do: 'idle' }, PATROL] } },
  };
  // The last half second of every ten.
  const test = (): boolean => cast.tick % (10 * HZ) >= 9.5 * HZ;
  const isBreak = declares ? { test, dependsOn: [], version: () => Number(test()) } : test;
  const scenario = await loadScenario(
    { hz: HZ, ...DOOR_RULES, kinds },
    { level: textLevel(game.rows), words: { conditions: { isBreak } } },
  );
  const cast = createCast({ scenario });
  return populate(cast, game, (guard) => (guard % 10 === 0 ? 'sentry' : 'guard'));
}

function moveThieves({ game, cast, thieves }: GuardCast): void {
  for (let thief = 0; thief < thieves.length; thief++) cast.observe(thieves[thief], game.thiefAt(thief, cast.tick));
}

export function bulkTick(playing: GuardCast): void {
  moveThieves(playing);
  simulateTick(playing.cast);
}

function reports({ cast, guards, doors }: GuardCast): Pick<Entrant, 'seesThief' | 'isShut'> {
  return {
    seesThief: (guard) => cast.inSight(guards[guard]).some((id) => cast.kindOf(id) === 'thief'),
    isShut: (door) => cast.entity(doors[door])?.attributes.state === 'closed',
  };
}

/** The game applies each intent, and finds the sprite to move by its id. */
export function byIntents(playing: GuardCast): Entrant {
  const { game, cast, guards } = playing;
  const { x, y } = startingPlaces(game);
  const sprites = new Map(guards.map((id, guard) => [id, guard]));
  return {
    ...{ x, y, ...reports(playing) },
    tick() {
      moveThieves(playing);
      for (const intent of cast.step()) {
        if (intent.type !== 'move') continue;
        const end = cast.slide(intent.id, intent.dx, intent.dy);
        const guard = sprites.get(intent.id) as number;
        x[guard] = end.x;
        y[guard] = end.y;
      }
      cast.endTick();
    },
  };
}

/** The cast moves the bodies, and the game copies their places from its columns. */
export function inBulk(playing: GuardCast): Entrant {
  const { game, cast, guards } = playing;
  const { x, y } = startingPlaces(game);
  const rowOf = new Map(cast.positions.ids.map((id, row) => [id, row]));
  const rows = Int32Array.from(guards, (id) => rowOf.get(id) as number);
  return {
    ...{ x, y, ...reports(playing) },
    tick() {
      bulkTick(playing);
      const { x: xs, y: ys } = cast.positions;
      for (let guard = 0; guard < rows.length; guard++) {
        x[guard] = xs[rows[guard]];
        y[guard] = ys[rows[guard]];
      }
    },
  };
}

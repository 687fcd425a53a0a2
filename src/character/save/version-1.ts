import type { Point } from '../../core/geometry.ts';
import type { Random } from '../../core/random.ts';
import { boardKey } from '../../decide/blackboard.ts';
import type { SavedMind } from '../../decide/save.ts';
import type { Turns } from '../../nav/follow/turns.ts';
import type { Route } from '../../nav/graph/types.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Sighting } from '../../sense/memory.ts';
import { Move, type Section } from '../locomotion/move-table.ts';
import type { SavedMap } from '../perception/explored-map.ts';
import { type CharacterState, stateOf } from '../tasks/character.ts';
import { pack } from './beliefs.ts';
import type { SavedCharacter, SavedGame, SavedThing } from './format.ts';

/** A walk that was under way, as far as it matters now. */
interface Journey1 {
  follower: { goal: Point; route: Partial<Route> | null; leg: number; crossing: boolean };
}

interface Character1 extends Omit<CharacterState, 'random'> {
  id: string;
  random: Random;
  turn: number;
  board: Record<string, unknown>;
  journey: Journey1 | null;
  lookedAt: number;
  striding: boolean;
  attempted: boolean;
  mind: SavedMind;
  memory: Sighting[];
  learned: number;
  map: SavedMap | null;
}

/** The `state` of a save in format 1. */
export interface SavedGame1 extends Pick<
  SavedGame,
  'seed' | 'tick' | 'tickEnded' | 'made' | 'graph' | 'boards' | 'trees'
> {
  turns: Turns;
  things: Thing[];
  characters: Character1[];
  activities: Record<string, unknown>;
}

/** Routes are left out, and are found again on the next tick. A link that had begun goes on. */
export function fromVersion1(old: SavedGame1): SavedGame {
  const { seed, tick, tickEnded, made, graph, boards, trees } = old;
  const { beliefs, memories } = pack(
    old.characters.map(({ memory }) => memory.map((sighting) => ({ ...sighting, id: String(sighting.id) }))),
  );
  const byId = new Map(old.characters.map((character) => [character.id, character]));
  const isCrossing = (id: string): boolean => byId.get(id)?.journey?.follower.crossing === true;
  const turns = Object.entries(old.turns).filter(([, [holder]]) => isCrossing(holder));
  const things = old.things.map((thing) => ({ ...thing, id: String(thing.id), motion: motionOf(byId.get(thing.id)) }));
  return {
    ...{ seed, tick, tickEnded, made, graph, boards, trees, things },
    numbered: old.things.filter(({ id }) => typeof id === 'number').map(({ id }) => String(id)),
    queue: [],
    ground: {
      lag: 1,
      turns: Object.fromEntries(turns.map(([edge, [holder]]) => [edge, [holder]])),
      search: null,
      isEdited: false,
    },
    characters: old.characters.map((character, index) => characterOf(character, memories[index])),
    beliefs,
    plugins: old.activities,
  };
}

function characterOf(old: Character1, memory: number[][]): SavedCharacter {
  const { lookedAt, attempted, learned, map } = old;
  const board = Object.entries(old.board).map(([name, value]) => [boardKey(name, null).note, value]);
  return {
    ...stateOf(old),
    ...{ lookedAt, attempted, learned, map },
    id: String(old.id),
    mind: board.length > 0 ? { ...old.mind, notes: { ...old.mind.notes, ...Object.fromEntries(board) } } : old.mind,
    turns: [old.turn, old.turn],
    memory,
  };
}

function motionOf(character?: Character1): SavedThing['motion'] {
  const motion = character?.striding ? { wasMoving: 1 } : {};
  const { goal, route, leg = 0, crossing } = character?.journey?.follower ?? {};
  if (!crossing || !goal || !route?.legs || !route.points) return motion;
  const [{ type: way, edge }, from, to] = [route.legs[leg], route.points[leg], route.points[leg + 1]];
  const section: Section = { points: [from.x, from.y, to.x, to.y], way, edge, isLink: true, next: null };
  return { ...motion, state: Move.crossing, section, goalX: goal.x, goalY: goal.y };
}

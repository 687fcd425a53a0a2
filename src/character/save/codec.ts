import { boxOf } from '../../core/geometry.ts';
import { boardKey } from '../../decide/blackboard.ts';
import { type Character, type Runtime, stateOf } from '../tasks/character.ts';
import type { Row } from '../world/row.ts';
import { pack, unpack } from './beliefs.ts';
import { MOTION, type SavedCharacter, type SavedGame, type SavedThing } from './format.ts';

/** A game's state in the newest format. It shares objects with the game: copy it before anything changes. */
export function encode(runtime: Runtime): SavedGame {
  const { seed, tickEnded, made, numbered, world, ground, groups, systems } = runtime;
  world.compact();
  const [characters, columns] = [[...runtime.characters.values()], motionColumns(runtime)];
  const { beliefs, memories } = pack(characters.map(({ view }) => view.memory.all()));
  const entries = (notes: Map<string, unknown>): [string, unknown][] =>
    [...notes].map(([note, value]) => [note.slice(note.indexOf(':') + 1), value]);
  return {
    seed,
    tick: world.tick,
    tickEnded,
    made,
    numbered: [...numbered],
    ...(world.attributes && { world: world.attributes.values }),
    ...(Object.keys(world.origins).length > 0 && { origins: world.origins }),
    graph: world.space.graph.changes(),
    trees: runtime.brains.written,
    boards: Object.fromEntries([...groups].map(([name, { notes }]) => [name, Object.fromEntries(entries(notes))])),
    queue: world.space.budget.queue,
    ground: ground.state,
    things: world.rows.map((row) => encodeThing(runtime, row, columns)),
    characters: characters.map((character, index) => encodeCharacter(character, memories[index])),
    beliefs,
    plugins: Object.fromEntries([...systems].map(([name, system]) => [name, system.save()])),
  };
}

function motionColumns({ world, ground }: Runtime): [name: string, column: Record<number, unknown>][] {
  return [
    ...MOTION.entity.map((name): [string, Record<number, unknown>] => [name, world.table[name]]),
    ...MOTION.move.map((name): [string, Record<number, unknown>] => [name, ground.movers.moves[name]]),
  ];
}

function encodeThing(runtime: Runtime, row: Row, columns: ReturnType<typeof motionColumns>): SavedThing {
  const { table } = runtime.world;
  const { id, kind, home, acting, index, belongings } = row;
  const motion: SavedThing['motion'] = {};
  for (const [name, column] of columns) if (column[index] !== 0 && column[index] !== null) motion[name] = column[index];
  const facing = { x: table.facingX[index], y: table.facingY[index] };
  const velocity = { x: table.movedX[index], y: table.movedY[index] };
  const { attributes, readyAt } = belongings;
  return { id, kind, ...boxOf(row), facing, home, attributes, velocity, acting, readyAt: readyAt ?? {}, motion };
}

function encodeCharacter(character: Character, memory: number[][]): SavedCharacter {
  const { self, view, seenState, lookedAt, runtime } = character;
  const { senses } = runtime.perception;

  return {
    id: self.id,
    ...stateOf(seenState),
    mind: character.board.save(),
    turns: [runtime.minds.turn[self.index], senses.turn[self.index]],
    lookedAt,
    attempted: senses.attempted[self.index] === 1,
    memory,
    learned: view.memory.learned,
    map: view.map?.save() ?? null,
  };
}

/** Puts a saved state into a game that has nothing in it yet, and takes the state as its own. */
export function decode(runtime: Runtime, saved: SavedGame): void {
  const { world, ground, groups, systems } = runtime;
  const { kinds } = world.scenario.rules;
  Object.assign(runtime, { tickEnded: saved.tickEnded, made: saved.made, numbered: new Set(saved.numbered) });
  world.tick = saved.tick;
  world.origins = saved.origins ?? {};
  if (world.attributes) world.attributes.values = { ...world.attributes.values, ...saved.world };
  world.space.graph.restore(saved.graph);
  world.space.budget.queue = saved.queue;
  for (const [name, tree] of Object.entries(saved.trees)) runtime.replaceTree(name, tree);
  for (const [group, board] of Object.entries(saved.boards))
    for (const [name, value] of Object.entries(board))
      groups.get(group)?.set(boardKey<unknown>(name, null, 'group'), value);
  const characters = new Map(saved.characters.map((character) => [character.id, character]));
  for (const thing of saved.things) runtime.enrol(thing, characters.get(thing.id)?.turns);
  for (const own of saved.characters) {
    const { id, mind, lookedAt, attempted, memory, learned, map } = own;
    const character = runtime.characters.get(id);
    if (!character) continue;
    Object.assign(character.state, stateOf(own));
    character.resume(own.driver, mind);
    character.memory.copies = unpack(memory, saved.beliefs).filter(({ kind }) => kinds.has(kind));
    character.memory.learned = learned;
    if (map) character.map?.load(map);
    runtime.perception.senses.lookedAt[character.self.index] = lookedAt;
    runtime.perception.senses.attempted[character.self.index] = attempted ? 1 : 0;
  }
  for (const [name, system] of systems) system.load(saved.plugins[name]);
  const columns = motionColumns(runtime);
  saved.things.forEach(({ motion }, row) => {
    for (const [name, column] of columns) if (name in motion) column[row] = motion[name];
  });
  ground.state = saved.ground;
}

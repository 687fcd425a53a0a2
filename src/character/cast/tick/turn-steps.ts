import { pay } from '../../plugins/turns/purse.ts';
import type { Turns } from '../../plugins/turns/turn-system.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { Due } from '../../world/entity-table.ts';
import type { Intent } from '../../world/intents.ts';
import { moveRow } from './moves.ts';
import { refreshStats } from './stats.ts';
import { think } from './thinking.ts';
import { endTick, tidyUp } from './tick.ts';

// By turns, a step of the cast is one move or action of one character, and a tick of the world is a round.

/** A brain may think so many times for one step, as when one word ends and the next has yet to start. */
const MOST_THOUGHTS = 8;
/** A turn ends after so many moves and actions, whatever is left, as when the game refuses them all. */
const MOST_DECISIONS = 2000;
/** The keys that end a player's turn, when his controls make nothing of them. */
const PASSING_KEYS = ['strike', 'jump'];

/** Makes the move that the host has left to the cast, and removes what is gone. It does nothing the second time. */
export function endStep(runtime: Runtime, { board, rounds }: Turns): void {
  const { world } = runtime;
  const body = runtime.tickEnded ? null : world.thing(rounds.mover ?? '');
  const trip = body && board.tripOf(body);
  rounds.mover = null;
  if (body && trip?.step) {
    const span = board.spanOf(body);
    const { x, y } = board.placeOf(trip.step.to, span);
    const isLeftToUs = board.nodeAt(body, span) === trip.step.from;
    trip.step = null;
    if (isLeftToUs) moveRow(runtime, body.index, x, y);
    runtime.changed(body);
  }
  endTick(runtime);
}

/** Everyone looks. What was seen earlier in the round, and is not now, counts as seen in the last. */
export function lookRound(runtime: Runtime): void {
  const { world, perception } = runtime;
  const { beliefs, attempted } = perception.senses;
  world.compact();
  refreshStats(runtime);
  for (let row = 0; row < world.table.count; row++) {
    const view = beliefs[row];
    attempted[row] = 1;
    if (!view || view.memory.size === 0) continue;
    for (const sighting of view.memory.all())
      if (sighting.seenAt === world.tick && sighting.source === 'sight') sighting.seenAt--;
    world.table.due[row] = Due.all;
  }
  perception.run();
}

/** Lets a round's time pass, if one has begun, and begins the next. */
export function nextRound(runtime: Runtime, turns: Turns): void {
  const { world, systems } = runtime;
  endStep(runtime, turns);
  if (world.tick > 0) {
    for (const system of systems.values()) system.afterThinking?.();
    tidyUp(runtime, true);
  }
  turns.rounds.turn = null;
  turns.rounds.purses.clear();
  world.tick++;
  lookRound(runtime);
  for (const system of systems.values()) system.beforeThinking?.();
  world.table.clearMoves();
}

/**
 * Gives the turn to a character, or else to the next in order. If that one has had its turn, or all have, a new round
 * begins first, unless the turn is `extra`. Nobody has the turn if there is nobody left.
 */
export function beginTurn(
  runtime: Runtime,
  turns: Turns,
  given: Character | undefined,
  { points, extra = false, isAsked }: { points?: number; extra?: boolean; isAsked: boolean },
): void {
  const { rounds } = turns;
  endStep(runtime, turns);
  const isResumed = given !== undefined && given.brain === null && rounds.turn?.id === given.self.id;
  if (!isResumed) rounds.endTurn();
  const hasHadTurn = given ? rounds.purses.get(given.self.id)?.isOver === true : rounds.next() === undefined;
  if (runtime.world.tick === 0 || (hasHadTurn && !extra)) nextRound(runtime, turns);
  const { self } = given ?? rounds.next() ?? {};
  if (!self || !runtime.world.has(self)) return;
  const isAgain = rounds.purses.get(self.id)?.isOver === true;
  if (isAgain || points !== undefined || !rounds.purses.has(self.id))
    rounds.purses.set(self.id, rounds.freshPurse(self, points));
  turns.choices.delete(self.id);
  rounds.turn = { id: self.id, isAsked, isTimed: isAgain, decisions: 0 };
}

/** One move or action of whoever has the turn. One that the game plays is waited for. */
export function startStep(runtime: Runtime, turns: Turns): void {
  const { rounds } = turns;
  endStep(runtime, turns);
  if (!rounds.turn?.isAsked) runtime.events = [];
  runtime.world.table.hasTurned.fill(0);
  rounds.steps++;
  if (!rounds.turn) beginTurn(runtime, turns, undefined, { isAsked: false });
  runtime.tickEnded = false;
  lookRound(runtime);
  const character = runtime.characters.get(rounds.turn?.id ?? '');
  if (!rounds.turn || !character) return;
  const goesOn = !character.isSuspended && !rounds.isSpent(character) && (!character.brain || decide(turns, character));
  if (!goesOn || rounds.isSpent(character) || (rounds.turn && rounds.turn.decisions >= MOST_DECISIONS))
    rounds.endTurn();
}

/** Says whether the turn goes on. */
function decide(turns: Turns, character: Character): boolean {
  const { self, runtime, space, kind } = character;
  const { rounds } = turns;
  const walker = turns.walkerOf(character);
  for (let thoughts = 0; thoughts < MOST_THOUGHTS && rounds.turn; thoughts++) {
    const { turn } = rounds;
    const { state, board: mind } = character;
    const before = { position: mind.position, notes: JSON.stringify(state.notes), order: state.order };
    const { awaitsAnswer } = walker.trip;
    const earlier = character.pendingIntents?.length ?? 0;
    walker.beforeThinking();
    space.budget.beginTick();
    think(character, self.index, turn.isTimed ? 0 : 1);
    turn.isTimed = true;
    if (!runtime.world.has(self)) return false;
    const deeds = (): Intent[] =>
      character.intents.slice(earlier).filter(({ type }) => type === 'use' || type === 'throw');
    if (deeds().length === 0) walker.advance();
    const isOutOfWork = space.budget.left <= 0;
    space.budget.endTick();
    for (const intent of deeds()) charge(turns, character, intent);
    walker.trip.awaitsAnswer = deeds().length > 0;
    if (walker.trip.step) rounds.mover = self.id;
    if (walker.trip.step || walker.trip.awaitsAnswer) return (turn.decisions++, true);
    if (walker.isBiding || walker.isShort) return false;
    if (state.driver === 'keys') return state.order === null && !PASSING_KEYS.some((key) => state.keys.includes(key));
    // A game's own word that counts its ticks gets one a turn.
    const isCounting = kind.runsGameCode && runtime.isAtWork && !walker.isSettled;
    const hasGotOn =
      mind.position !== before.position || state.order !== before.order || JSON.stringify(state.notes) !== before.notes;
    if (!awaitsAnswer && !isOutOfWork && (isCounting || !hasGotOn)) break;
  }
  return false;
}

function charge({ rounds }: Turns, { self, runtime: { world } }: Character, intent: Intent): void {
  const purse = rounds.openPurse(self);
  const { action: name, target = '', tool = '' } = intent.type === 'use' ? intent : { action: 'throw' };
  pay(purse, rounds.costOf({ name }, world.situationOf(self, world.thing(target), world.thing(tool))));
  purse.done.push(name);
}

import type { Mind } from '../../../decide/mind.ts';
import { systemOf } from '../../game/lookup.ts';
import { executeStep } from '../../tasks/actions/action-execution.ts';
import type { Character, CharacterState, Runtime } from '../../tasks/character.ts';
import { Due, type EntityTable } from '../../world/entity-table.ts';
import { keepPoseSteady } from './poses.ts';

/** No brain sleeps for longer, in seconds, so that catching its clock up stays cheap. */
const LONGEST_SLEEP = 10;
const THOUGHT = 1;
const COASTED = 2;
const slotsBefore: number[] = [];

/** Gives a tick to each brain that is awake. With `sleeps`, one whose next ticks could only repeat this one is left out of them. */
export function thinkAll(runtime: Runtime, sleeps: boolean): void {
  const { minds, world } = runtime;
  const { table, tick } = world;
  let { thinks, anchor, wakeAt, slept, suspendedUntil } = minds;
  let { due } = table;
  for (let row = 0, count = table.count; row < count; row++) {
    if (thinks[row] === 0) continue;
    if (anchor[row] !== 0 && anchor[row] !== anchorOf(table, row)) due[row] |= Due.think;
    if ((sleeps && wakeAt[row] > tick && !(due[row] & Due.think)) || suspendedUntil[row] > tick) {
      slept[row]++;
      continue;
    }
    think(minds.character[row] as Character, row);
    // A game's word may add things, and so replace the columns.
    ({ thinks, anchor, wakeAt, slept, suspendedUntil } = minds);
    ({ due } = table);
  }
}

/** One tick of a brain. By turns it is given the time that has passed, and thinks whatever its `thinkEvery`. */
export function think(character: Character, row: number, elapsed?: number): void {
  const { runtime, kind } = character;
  const { world, minds, ground } = runtime;
  const { table, tick, hz } = world;
  if (table.due[row] & Due.think) minds.quiet[row] = 0;
  minds.thoughtAt[row] = tick;
  const { state, board: mind } = character;
  const { doing, trouble, target } = state;
  const { position, slots } = mind;
  for (let slot = 0; slot < slots.length; slot++) slotsBefore[slot] = slots[slot];
  const thinks = elapsed !== undefined || state.driver === 'keys' || tick % kind.thinkEvery === minds.turn[row];
  state.doing = state.trouble = null;
  table.isRestless = state.order !== null || hasMail(mind) || mind.journal !== null;
  ground.requests.isPosted = runtime.isAtWork = runtime.isAnchored = false;
  runtime.alarm = tick + Math.ceil(LONGEST_SLEEP * hz);
  const hasBody = mind.program.body !== null;
  const wasPosed = hasBody && mind.pose !== null;
  if (kind.runsGameCode) systemOf(character).aboutToTick(character, thinks);
  try {
    if (state.order) obey(character, state.order);
    else if (thinks) mind.tick(elapsed ?? world.dt);
    else mind.coast(world.dt);
  } catch (error) {
    runtime.blame(character, error);
  }
  if (hasBody && thinks) keepPoseSteady(character, mind, wasPosed);
  const { isPosted } = ground.requests;
  // While it coasts, a word that has ended gets no tick in which to ask again.
  if (!isPosted && (thinks || mind.position >= 0)) ground.requests.cancel(row);
  // A machine's state that does nothing, such as resting, is still something to be left alone at.
  const isBusy = runtime.isAtWork
    ? !isPosted || table.approaching[row] !== null
    : state.doing === null && mind.state !== null;
  ground.movers.moves.isBusy[row] = isBusy ? 1 : 0;
  const isSame =
    doing === state.doing && trouble === state.trouble && target === state.target && position === mind.position;
  // It wakes a little early for a timer, whose clock rounds.
  const isTimed = mind.program.timers.length > 0;
  const wakeAt = isTimed ? Math.min(runtime.alarm, tick + Math.floor(mind.untilDue * hz) - 1) : runtime.alarm;
  const isQuiet = isSame && !table.isRestless && wakeAt > tick + 1 && !hasMoved(mind);
  minds.quiet[row] = isQuiet ? minds.quiet[row] | (thinks ? THOUGHT : COASTED) : 0;
  const sleeps = minds.quiet[row] === (kind.thinkEvery > 1 && state.driver !== 'keys' ? THOUGHT | COASTED : THOUGHT);
  minds.wakeAt[row] = sleeps ? wakeAt : 0;
  minds.anchor[row] = runtime.isAnchored || (!thinks && minds.anchor[row] !== 0) ? anchorOf(table, row) : 0;
  table.due[row] &= ~Due.think;
}

/** One number that changes when a body is moved, turned or resized. No real move keeps the weights in balance. */
function anchorOf({ x, y, z, w, h, facingX, facingY }: EntityTable, row: number): number {
  const place = x[row] + Math.SQRT2 * y[row] + Math.LN2 * z[row];
  return place + Math.PI * facingX[row] + Math.E * facingY[row] + Math.LN10 * w[row] + Math.LOG10E * h[row];
}

function hasMail({ extras }: Mind<Character>): boolean {
  return (extras?.mail?.waiting.length ?? 0) > 0;
}

/** Whether any of a mind's slots, other than its clock, differs from before its tick. */
function hasMoved({ slots, program }: Mind<Character>): boolean {
  for (let slot = 0; slot < slots.length; slot++)
    if (slot !== program.clock && slots[slot] !== slotsBefore[slot]) return true;
  return false;
}

function obey(character: Character, { step, progress }: NonNullable<CharacterState['order']>): void {
  character.runtime.isAtWork = true;
  if (executeStep(character, step, progress) === 'running') character.state.doing = character.phase;
  else character.state.order = null;
  character.phase = null;
}

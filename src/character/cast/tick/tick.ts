import { clamp } from '../../../core/maths.ts';
import { drift } from '../../../rules/attempt.ts';
import type { Rules } from '../../../rules/rules.ts';
import { Driver, Move } from '../../locomotion/move-table.ts';
import type { Runtime } from '../../tasks/character.ts';
import { Due } from '../../world/entity-table.ts';
import type { Intent } from '../../world/intents.ts';
import { moveIntent } from '../../world/move-intent.ts';
import type { Row } from '../../world/row.ts';
import { refreshStats } from './stats.ts';
import { thinkAll } from './thinking.ts';

const NO_INTENTS: readonly Intent[] = [];

/** Starts the next tick: perceive, think, move. All see the same moment, so the order of characters gives none an edge. */
export function startTick(runtime: Runtime, sleeps: boolean): void {
  const { world, perception, ground, systems } = runtime;
  const { table, space } = world;
  endTick(runtime);
  world.compact();
  runtime.events = [];
  runtime.tickEnded = false;
  world.tick++;
  space.budget.beginTick();
  table.hasTurned.fill(0);
  refreshStats(runtime);
  // One whom the host moves still looks round, so that it has things to talk of and act on.
  perception.run();
  ground.review();
  for (const system of systems.values()) system.beforeThinking?.();
  thinkAll(runtime, sleeps);
  for (const system of systems.values()) system.afterThinking?.();
  world.compact();
  ground.advance();
  space.budget.endTick();
  table.clearMoves();
}

/** What the characters want done. With `moves` false, plain moves are left out, for `moveAll` to make. */
export function gatherIntents(runtime: Runtime, moves: boolean): Intent[] {
  const { world, minds, ground, perception } = runtime;
  const { hz, frame } = world;
  const { count, id, due, velocityX, velocityY, facingX, facingY, hasTurned } = world.table;
  const { wasMoving, driver, state } = ground.movers.moves;
  const { thinks } = minds;
  const intents: Intent[] = [];
  for (let row = 0; row < count; row++) {
    if (thinks[row] === 0) continue;
    const isOwn = driver[row] !== Driver.other && state[row] !== Move.crossing;
    const isMoving = isOwn && (velocityX[row] !== 0 || velocityY[row] !== 0);
    if (moves && (isMoving || wasMoving[row])) {
      const animation = isMoving ? (ground.animationOf(row) ?? ground.walking) : 'idle';
      intents.push(
        moveIntent(world, row, isMoving ? velocityX[row] / hz : 0, isMoving ? velocityY[row] / hz : 0, animation),
      );
    }
    wasMoving[row] = isMoving ? 1 : 0;
    if (moves && !isMoving && hasTurned[row])
      intents.push({ type: 'face', id: id[row], ...frame.facingToGame({ x: facingX[row], y: facingY[row] }) });
    if (!(due[row] & Due.intents)) continue;
    due[row] &= ~Due.intents;
    for (const intent of minds.character[row]?.takeIntents() ?? NO_INTENTS) {
      intents.push(intent);
      if (intent.type === 'use') perception.senses.attempted[row] = 1;
    }
  }
  return intents;
}

/** Lets the tick's time act on attributes, and removes what is gone. It does nothing the second time. */
export function endTick(runtime: Runtime): void {
  if (runtime.tickEnded) return;
  runtime.tickEnded = true;
  tidyUp(runtime, !runtime.world.scenario.isByTurns);
}

/** Quicker than `drift`, where every rate is a plain number. Says whether anything has changed. */
function driftSteadily({ drifts }: Rules, thing: Row, hz: number): boolean {
  let changed: Row['attributes'] | undefined;
  for (let index = 0; index < drifts.length; index++) {
    const { attribute, steady = 0 } = drifts[index];
    const value = thing.values[attribute.name];
    if (typeof value !== 'number') continue;
    const next = clamp(value + steady / hz, attribute.min, attribute.max);
    if (next !== value && Number.isFinite(next)) (changed ??= thing.attributes)[attribute.name] = next;
  }
  return changed !== undefined;
}

function hasDrift({ drifts }: Rules, { values }: Row): boolean {
  for (const { attribute } of drifts) if (typeof values[attribute.name] === 'number') return true;
  return false;
}

/**
 * An expression that reads a drifting attribute keeps its brain awake, and a planner's words wait for the levels that
 * matter to them. A game's own code and a kind's stats may read one unseen.
 */
function sleepsThroughDrift({ minds, rulesAskGame, world }: Runtime, row: number): boolean {
  const kind = minds.character[row]?.kind;
  if (!kind?.plans || kind.runsGameCode || kind.stats.speed || kind.stats.range) return false;
  return !rulesAskGame && !world.scenario.hasGamePlugins;
}

/** Brings held things to their holders, and removes what is gone. By turns, time passes only as a round ends. */
export function tidyUp(runtime: Runtime, passesTime: boolean): void {
  const { world } = runtime;
  const { rules } = world;
  if (passesTime) for (const system of runtime.systems.values()) system.endTick?.();
  world.compact();
  const { table, archetypes } = world;
  const isTimeless = rules.drifts.length === 0 && archetypes.every(({ kind }) => !kind.gone);
  const isSteady = passesTime && rules.drifts.every(({ steady, isCeaseless }) => steady !== undefined && isCeaseless);
  const mayRest = isSteady && !world.scenario.isByTurns;
  const { count, due } = table;
  for (let row = 0; row < count; row++) {
    const isTouched = due[row] & Due.carry;
    if (isTouched && !world.carry(world.rows[row])) due[row] &= ~Due.carry;
    if (isTimeless) continue;
    const { gone } = archetypes[table.archetype[row]].kind;
    // Drift touches what it changes, so it changed nothing here last time, and would not now.
    if (!isTouched && !gone && mayRest) continue;
    const thing = world.rows[row];
    const isWoken = due[row] & Due.think;
    if (!gone && isSteady) {
      if (driftSteadily(rules, thing, world.hz) && !isWoken && sleepsThroughDrift(runtime, row)) due[row] &= ~Due.think;
      continue;
    }
    if (!gone && !hasDrift(rules, thing)) continue;
    const situation = world.situationOf(thing);
    if (passesTime && !gone?.(situation)) drift(rules, situation);
    if (gone?.(situation)) runtime.remove(thing);
    else if (!isWoken && sleepsThroughDrift(runtime, row)) due[row] &= ~Due.think;
  }
  if (passesTime) world.attributes?.drift();
  runtime.changed();
}

import { BrainError } from '../../decide/errors.ts';
import { giveUpTurn } from '../../nav/follow/turns.ts';
import { drift } from '../../rules/attempt.ts';
import { setVector } from '../../rules/thing.ts';
import type { Character, CharacterState } from '../tasks/character.ts';
import { goOnCrossing } from '../locomotion/links.ts';
import { runErrand } from '../tasks/action-execution.ts';
import type { Intent } from '../world/intents.ts';
import { settleStrides } from '../locomotion/local-avoidance.ts';
import { perceive } from '../perception/perception.ts';
import type { Stage } from './runtime.ts';

/** Starts the next tick. All see the same moment, so the order of characters gives none an edge. */
export function startTick(stage: Stage, errors: BrainError[]): Intent[] {
  const { world, characters } = stage;
  endTick(stage);
  stage.events = [];
  stage.tickEnded = false;
  world.tick++;
  const minds: Character[] = [];
  for (const character of characters.values()) {
    // One whom the host moves still looks round, so that it has things to talk of and act on.
    perceive(character);
    if (character.mind) minds.push(character);
  }
  for (const activity of stage.activities.values()) activity.beforeThinking?.();
  for (const character of minds) think(character, errors);
  for (const activity of stage.activities.values()) activity.afterThinking?.();
  settleStrides(stage);
  const intents: Intent[] = [];
  for (const character of minds) addIntents(character, intents);
  for (const thing of world.things.values()) {
    setVector(thing.velocity, 0, 0);
    thing.acting = false;
  }
  return intents;
}

function think(character: Character, errors: BrainError[]): void {
  const { self, state, stage, view, kind, mind, legs } = character;
  const { x: facedX, y: facedY } = self.facing;
  const before = state.journey?.walkedAt === view.tick - 1 ? state.journey.step : null;
  state.doing = state.trouble = character.stride = null;
  if (character.intents.length > 0) character.intents = [];
  legs?.beforeBrain();
  try {
    if (state.order) obey(character, state.order);
    else if (state.driver === 'keys' || view.tick % kind.thinkEvery === state.turn % kind.thinkEvery)
      mind?.tick(1 / view.hz);
    else mind?.coast(1 / view.hz);
    legs?.afterBrain();
  } catch (error) {
    if (!(error instanceof BrainError)) throw error;
    errors.push(error);
    stage.events.push({ type: 'error', by: self.id, node: error.node, message: error.message });
    character.fail(error.message);
    if (legs) character.intents.push({ type: 'drive', id: self.id, keys: [] });
  }
  goOnCrossing(character, before);
  if (!character.stride && (facedX !== self.facing.x || facedY !== self.facing.y)) {
    character.intents.unshift({ type: 'face', id: self.id, ...self.facing });
  }
  if (state.journey?.walkedAt !== view.tick) giveUpTurn(stage.turns, self.id);
}

function obey(character: Character, { step, progress }: NonNullable<CharacterState['order']>): void {
  if (runErrand(character, step, progress) === 'running') character.state.doing = character.phase;
  else character.state.order = null;
  character.phase = null;
}

function addIntents({ self: { id }, state, stride, intents: own, stage }: Character, intents: Intent[]): void {
  const { hz, frame } = stage.world.scenario;
  const dx = stride ? stride.x * frame.cellWidth : 0;
  const dy = stride ? stride.y * frame.cellHeight : 0;
  if (stride || state.striding)
    intents.push({ type: 'move', id, dx, dy, vx: dx * hz, vy: dy * hz, animation: stride?.animation ?? 'idle' });
  state.striding = stride !== null;
  state.attempted = false;
  for (let index = 0; index < own.length; index++) {
    intents.push(own[index]);
    state.attempted ||= own[index].type === 'use';
  }
}

/** Lets the tick's time act on attributes, and removes what is gone. It does nothing the second time. */
export function endTick(stage: Stage): void {
  if (stage.tickEnded) return;
  stage.tickEnded = true;
  const { world } = stage;
  const { rules } = world.scenario;
  for (const activity of stage.activities.values()) activity.endTick?.();
  for (const thing of world.things.values()) {
    const { gone } = world.kindOf(thing);
    world.carry(thing);
    if (!gone && rules.drifts.length === 0) continue;
    const situation = world.situationOf(thing);
    if (!gone?.(situation)) drift(rules, situation);
    if (gone?.(situation)) stage.remove(thing);
  }
  world.updateAllShut();
}

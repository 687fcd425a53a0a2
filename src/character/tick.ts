import { BrainError } from '../decide/errors.ts';
import { giveUpTurn } from '../nav/follow/turns.ts';
import { attempt, drift } from '../rules/attempt.ts';
import { STILL } from '../rules/thing.ts';
import type { Character } from './character.ts';
import { goOnCrossing } from './crossing.ts';
import type { ActionEvent, Intent, UseIntent } from './intents.ts';
import { settleStrides } from './jostle.ts';
import { perceive } from './perceive.ts';
import type { Stage } from './stage.ts';

/** Starts the next tick. All see the same moment, so the order of characters gives none an edge. */
export function startTick(stage: Stage, errors: BrainError[]): Intent[] {
  const { world, characters } = stage;
  endTick(stage);
  stage.events = [];
  stage.tickEnded = false;
  world.tick++;
  const minds = [...characters.values()].filter(({ mind }) => mind !== null);
  for (const character of minds) perceive(character);
  for (const activity of stage.activities.values()) activity.beforeThinking?.();
  for (const character of minds) think(character, errors);
  for (const activity of stage.activities.values()) activity.afterThinking?.();
  settleStrides(stage);
  const intents: Intent[] = [];
  for (const character of minds) addIntents(character, intents);
  for (const thing of world.things.values()) {
    thing.velocity = STILL;
    thing.acting = false;
  }
  return intents;
}

function think(character: Character, errors: BrainError[]): void {
  const { self, state, stage, view, kind, mind, legs } = character;
  const { facing } = self;
  const before = state.journey?.walkedAt === view.tick - 1 ? state.journey.step : null;
  state.doing = state.trouble = character.stride = null;
  character.intents.length = 0;
  legs?.beforeBrain();
  try {
    if (state.driver === 'keys' || view.tick % kind.thinkEvery === state.turn) mind?.tick(1 / view.hz);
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
  if (!character.stride && (facing.x !== self.facing.x || facing.y !== self.facing.y)) {
    character.intents.unshift({ type: 'face', id: self.id, ...self.facing });
  }
  if (state.journey?.walkedAt !== view.tick) giveUpTurn(stage.turns, self.id);
}

function addIntents({ self: { id }, state, stride, intents: own, stage }: Character, intents: Intent[]): void {
  const { hz, frame } = stage.world.scenario;
  const [dx, dy] = [(stride?.x ?? 0) * frame.cellWidth, (stride?.y ?? 0) * frame.cellHeight];
  if (stride || state.striding)
    intents.push({ type: 'move', id, dx, dy, vx: dx * hz, vy: dy * hz, animation: stride?.animation ?? 'idle' });
  state.striding = stride !== null;
  for (const intent of own) intents.push(intent);
}

/** Checks an action against the truth, and applies it if it passes. */
export function perform(stage: Stage, { id, action: name, target, tool }: UseIntent): ActionEvent {
  const { world } = stage;
  const { rules } = world.scenario;
  const action = rules.actions.get(name);
  if (!action) throw new RangeError(`"${name}" is not an action of these rules.`);
  const self = world.thing(id);
  const absent = [id, target, tool].find((one) => one !== undefined && !world.things.has(one));
  const outcome =
    self && absent === undefined
      ? attempt(rules, action, world.situationOf(self, world.thing(target ?? ''), world.thing(tool ?? '')))
      : { ok: false as const, message: `${absent} is no longer there.` };
  const event = answer(
    stage,
    { type: 'use', id, action: name, target, tool },
    outcome.ok,
    outcome.ok ? undefined : outcome.message,
  );
  if (outcome.ok) {
    for (const thing of outcome.removed) stage.remove(thing);
    world.updateAllShut();
  }
  return event;
}

/** Tells a character how its action went. */
export function answer(
  stage: Stage,
  { id, action, target, tool }: UseIntent,
  ok: boolean,
  message?: string,
): ActionEvent {
  const character = stage.characters.get(id);
  if (character) character.state.answer = { ok, message };
  const event: ActionEvent = { type: 'action', by: id, name: action, target, tool, ok, message };
  stage.events.push(event);
  for (const activity of stage.activities.values()) activity.acted?.(event);
  return event;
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
    if (!gone && rules.drifts.length === 0) continue;
    const situation = world.situationOf(thing);
    if (!gone?.(situation)) drift(rules, situation);
    if (gone?.(situation)) stage.remove(thing);
  }
  world.updateAllShut();
}

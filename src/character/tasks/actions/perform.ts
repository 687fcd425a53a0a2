import { boxOf, placeOf } from '../../../core/geometry.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { attempt, type Doing } from '../../../rules/attempt.ts';
import { type Kind, USUAL_SIZE } from '../../../rules/rules.ts';
import type { ActionEvent, UseIntent } from '../../world/intents.ts';
import { livesOf } from './action-life.ts';
import type { Runtime } from '../character.ts';
import { noteFailure } from './failed-attempts.ts';

/** Checks an action against the truth, and applies it if it passes. */
export function perform(runtime: Runtime, intent: UseIntent): ActionEvent {
  const { id, action: name, target, tool } = intent;
  const { world } = runtime;
  const { rules } = world.scenario;
  const action = rules.actions.get(name);
  if (!action) throw new RangeError(`"${name}" is not an action of these rules.`);
  const self = world.thing(id);
  const absent = [id, target, tool].find((one) => one !== undefined && !world.things.has(one));
  if (!self || absent !== undefined) return report(runtime, intent, false, `${absent} is no longer there.`);
  const doing = world.situationOf(self, world.thing(target ?? ''), world.thing(tool ?? ''));
  const outcome = attempt(rules, action, doing);
  if (!outcome.ok) return report(runtime, intent, false, outcome.message);
  const event = report(runtime, intent, true, undefined, make(runtime, action, doing));
  if (action.throws && doing.tool && doing.target) {
    world.place(doing.tool, boxOf(doing.tool, doing.target));
    runtime.events.push({ type: 'land', by: id, id: doing.tool.id, ...world.scenario.frame.toGame(doing.tool) });
  }
  for (const thing of outcome.removed) runtime.remove(thing);
  runtime.changed();
  return event;
}

/** Gives the id of the first thing that is made. */
function make(runtime: Runtime, { makes }: RuleAction, { self }: Doing): string | undefined {
  if (!makes) return undefined;
  const { size, attributes } = runtime.world.scenario.rules.kinds.get(makes.kind) as Kind;
  const box = { ...placeOf(self), w: USUAL_SIZE, h: USUAL_SIZE, ...size };
  const add = (): string => runtime.add(makes.kind, box, { ...attributes, ...(makes.held && { holder: self.id }) }).id;
  return Array.from({ length: makes.count ?? 1 }, add)[0];
}

/** The host has carried an action out by its own rules, or says that it is over. */
export function answer(runtime: Runtime, intent: UseIntent, ok: boolean, message?: string): void {
  if (livesOf(runtime).finished(intent, ok)) report(runtime, intent, ok, message);
}

/** Tells a character how its action went. */
function report(
  runtime: Runtime,
  { id, action, target, tool }: UseIntent,
  ok: boolean,
  message?: string,
  made?: string,
): ActionEvent {
  const character = runtime.characters.get(id);
  if (character) character.state.answer = { ok, message, made };
  if (character && ok) runtime.ground.forgetFailures(character.self);
  if (character?.kind.plans && !ok && !livesOf(runtime).timings.has(action)) {
    const { requires = [], verify = [] } = runtime.world.scenario.rules.actions.get(action) ?? {};
    const wasGuess = [...requires, ...verify].some((check) => check.isGuess && check.message === message);
    noteFailure(character, [action, target, tool], wasGuess);
  }
  const event: ActionEvent = { type: 'action', by: id, name: action, target, tool, ok, message, made };
  runtime.events.push(event);
  for (const system of runtime.systems.values()) system.acted?.(event);
  return event;
}

import type { RuleAction } from '../../rules/actions.ts';
import { attempt, type Doing } from '../../rules/attempt.ts';
import { type Kind, USUAL_SIZE } from '../../rules/rules.ts';
import type { ActionEvent, UseIntent } from '../world/intents.ts';
import type { Stage } from '../cast/runtime.ts';
import { noteFailure } from '../plugins/planning/tried.ts';

/** Checks an action against the truth, and applies it if it passes. */
export function perform(stage: Stage, intent: UseIntent): ActionEvent {
  const { id, action: name, target, tool } = intent;
  const { world } = stage;
  const { rules } = world.scenario;
  const action = rules.actions.get(name);
  if (!action) throw new RangeError(`"${name}" is not an action of these rules.`);
  const self = world.thing(id);
  const absent = [id, target, tool].find((one) => one !== undefined && !world.things.has(one));
  if (!self || absent !== undefined) return answer(stage, intent, false, `${absent} is no longer there.`);
  const doing = world.situationOf(self, world.thing(target ?? ''), world.thing(tool ?? ''));
  const outcome = attempt(rules, action, doing);
  if (!outcome.ok) return answer(stage, intent, false, outcome.message);
  const event = answer(stage, intent, true, undefined, make(stage, action, doing));
  if (action.throws && doing.tool && doing.target) {
    world.place(doing.tool, { ...doing.tool, x: doing.target.x, y: doing.target.y });
    stage.events.push({ type: 'land', by: id, id: doing.tool.id, ...world.scenario.frame.toGame(doing.tool) });
  }
  for (const thing of outcome.removed) stage.remove(thing);
  world.updateAllShut();
  return event;
}

function make(stage: Stage, { makes }: RuleAction, { self }: Doing): string | undefined {
  if (!makes) return undefined;
  const { size, attributes } = stage.world.scenario.rules.kinds.get(makes.kind) as Kind;
  const box = { x: self.x, y: self.y, w: USUAL_SIZE, h: USUAL_SIZE, ...size };
  return stage.add(makes.kind, box, { ...attributes, ...(makes.held && { holder: self.id }) }).id;
}

/** Tells a character how its action went. */
export function answer(
  stage: Stage,
  { id, action, target, tool }: UseIntent,
  ok: boolean,
  message?: string,
  made?: string,
): ActionEvent {
  const character = stage.characters.get(id);
  if (character) character.state.answer = { ok, message, made };
  if (character?.kind.plans && !ok) {
    const { requires = [], verify = [] } = stage.world.scenario.rules.actions.get(action) ?? {};
    const wasGuess = [...requires, ...verify].some((check) => check.isGuess && check.message === message);
    noteFailure(character, [action, target, tool], wasGuess);
  }
  const event: ActionEvent = { type: 'action', by: id, name: action, target, tool, ok, message, made };
  stage.events.push(event);
  for (const activity of stage.activities.values()) activity.acted?.(event);
  return event;
}

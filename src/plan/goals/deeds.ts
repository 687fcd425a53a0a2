import { placeOf } from '../../core/geometry.ts';
import type { Check, RuleAction } from '../../rules/actions.ts';
import { type Doing, inReach, storedValue } from '../../rules/attempt.ts';
import { type Kind, type Rules, USUAL_SIZE } from '../../rules/rules.ts';
import { createThing, type Thing, type Value } from '../../rules/thing.ts';
import type { Role } from '../../rules/vocabulary.ts';
import { nameOf, type Scene, type Step, type Walk } from './scene.ts';
import { EXISTS, PLACE, type Sketch, WORLD } from './sketch.ts';

/** Something that must hold, with the phrase that says so. */
export interface Need {
  text: string;
  test(): boolean;
}

/** One action with its target and tool, or one walk. */
export interface Deed {
  step: Step;
  cost: number;
  needs: Need[];
  /** Undefined stands for a value that the attribute cannot hold. */
  changes: { thing: string; name: string; value(): Value | undefined }[];
}

export const THERE = 'I must be there';
export const TRIED = 'I have tried that, and it failed';

/** A plan can make this many of each kind. */
export const MOST_MADE = 4;

export function actionsOf({ rules, self }: Scene): RuleAction[] {
  return (rules.kinds.get(self.kind)?.can ?? []).map((name) => rules.actions.get(name)).filter((one) => !!one);
}

export function imagine(rules: Rules, kind: string, number: number, at: Thing): Thing {
  const { size, attributes } = rules.kinds.get(kind) as Kind;
  const box = { ...placeOf(at), w: USUAL_SIZE, h: USUAL_SIZE, ...size };
  return createThing(`new ${kind}${number > 1 ? ` ${number}` : ''}`, kind, box, { ...attributes });
}

/** Stand-ins for the things that the planner could make. */
export function unmadeThings({ rules, self }: Scene, actions: readonly RuleAction[]): Thing[] {
  const things: Thing[] = [];
  for (const kind of new Set(actions.map(({ makes }) => makes?.kind)))
    for (let number = 1; kind && number <= MOST_MADE; number++) things.push(imagine(rules, kind, number, self));
  return things;
}

/** The parts that a thing can have in an action for it to change something about that thing. */
export function rolesThatChange({ effects, removes, throws }: RuleAction, name: string): Role[] {
  if (name === EXISTS) return [...removes];
  const moves = name === PLACE || name === 'holder';
  const roles = effects.filter(({ attribute }) => attribute.name === (moves ? 'holder' : name)).map(({ on }) => on);
  return moves && throws ? [...roles, 'tool'] : roles;
}

/** `earlier` is the thing that must have been made before this step's. */
export function actionDeed(scene: Scene, sketch: Sketch, action: RuleAction, step: Step, earlier?: string): Deed {
  const { target, tool, made } = step;
  const ids = { self: scene.self.id, target, tool };
  const doing: Doing = sketch.situation(ids.self, target, tool);
  const name = (id: string | null): string => nameOf(sketch.known.get(id ?? ''));
  const needOf = ({ holds, need }: Check): Need => ({
    text: need.replace(/\{(target|tool)\}/g, (_, role: 'target' | 'tool') => name(ids[role])),
    test: () => holds(doing),
  });
  const needs: Need[] = [{ text: TRIED, test: () => !scene.isBarred?.(action.name, target, tool) }];
  for (const id of [target, tool, earlier])
    if (id) needs.push({ text: `there must be ${name(id)}`, test: () => sketch.thing(id) !== null });
  if (made) needs.push({ text: 'it must be new', test: () => sketch.thing(made) === null });
  needs.push(...action.requires.map(needOf), ...action.verify.map(needOf));
  const { self, target: subject } = doing;
  if (subject && action.reach !== Infinity) {
    const isThere = (): boolean => {
      const [there, here] = [sketch.siteOf(subject), sketch.siteOf(self)];
      return there.id === here.id || (here.thing !== null && here.thing === there.thing) || inReach(action, doing);
    };
    needs.push({ text: THERE, test: isThere });
  }

  const changes: Deed['changes'] = [];
  const change = (thing: string | null, what: string, value: () => Value | undefined): unknown =>
    thing !== null && changes.push({ thing, name: what, value });
  for (const effect of action.effects) {
    const owner = doing[effect.on] as Thing;
    change(owner.id, effect.attribute.name, () => storedValue(effect, doing).value);
    // What is let go lies where its holder was.
    if (effect.attribute.name === 'holder')
      change(owner.id, PLACE, () =>
        effect.value(doing) === null ? sketch.siteOf(owner).id : sketch.read(owner.id, PLACE),
      );
  }
  for (const effect of action.worldEffects)
    change(WORLD, effect.attribute.name, () => storedValue(effect, doing).value);
  for (const role of action.removes) change(ids[role], EXISTS, () => false);
  if (action.throws && subject) {
    change(tool, 'holder', () => null);
    change(tool, PLACE, () => sketch.siteOf(subject).id);
  }
  change(made, EXISTS, () => true);
  if (action.makes?.held) change(made, 'holder', () => self.id);
  else change(made, PLACE, () => sketch.siteOf(self).id);
  return { step, cost: Math.max(0, sketch.run(() => action.cost(doing)).value || 0), needs, changes };
}

export function walkDeed({ rules, self }: Scene, sketch: Sketch, from: string, { to, cost, through }: Walk): Deed {
  const needs: Need[] = [{ text: THERE, test: () => sketch.read(self.id, PLACE) === from }];
  const door = sketch.known.get(through ?? '');
  if (door) {
    const test = (): boolean =>
      !sketch.thing(door.id) || !rules.kinds.get(door.kind)?.blocks?.(sketch.situation(door.id));
    needs.push({ text: 'it must be open', test });
  }
  const step = { action: null, target: to.thing, tool: null, to: placeOf(to), through, made: null };
  return { step, cost, needs, changes: [{ thing: self.id, name: PLACE, value: () => to.id }] };
}

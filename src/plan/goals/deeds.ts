import { boxOf } from '../../core/geometry.ts';
import type { Check, Effect, RuleAction } from '../../rules/actions.ts';
import { type Doing, inReach, storedValue } from '../../rules/attempt.ts';
import { asSum, forLedger } from '../counts/linear.ts';
import { type Kind, type Rules, USUAL_SIZE } from '../../rules/rules.ts';
import { addSums, constantSum, type Sum } from '../counts/sum.ts';
import { createThing, type Thing, type Value } from '../../rules/thing.ts';
import type { Variable } from './draft.ts';
import { nameOf, type Scene, type Step } from './scene.ts';
import { EXISTS, PLACE, type Sketch, TALLY, WORLD } from './sketch.ts';

/** Something that must hold, with the phrase that says so. */
export interface Need {
  text: string;
  test(): boolean;
}

/** A variable's new value; and the same for a count. Undefined stands for a value that the attribute cannot hold. */
export interface Change {
  value(): Value | undefined;
  sum(): Sum;
}

/** The expressions of one action with its target and tool, or of one walk. */
export interface Deed {
  cost(): number;
  needs: Need[];
  changeOf(variable: Variable): Change | undefined;
}

export const THERE = 'I must be there';
export const TRIED = 'I have tried that, and it failed';

export function imagine(rules: Rules, kind: string, number: number, at: Thing): Thing {
  const { size, attributes } = rules.kinds.get(kind) as Kind;
  const box = boxOf({ ...boxOf(at), w: USUAL_SIZE, h: USUAL_SIZE, ...size });
  return createThing(`new ${kind}${number > 1 ? ` ${number}` : ''}`, kind, box, { ...attributes });
}

function needsOf(scene: Scene, sketch: Sketch, action: RuleAction, step: Step, doing: Doing, earlier?: string): Need[] {
  const { target, tool, made } = step;
  const name = (id: string | null): string => nameOf(sketch.known.get(id ?? ''));
  const needOf = ({ holds, need }: Check): Need => ({
    text: need.replace(/\{(target|tool)\}/g, (_, role: 'target' | 'tool') => name(step[role])),
    test: () => forLedger(holds)(doing),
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
  return needs;
}

/** With no `made`, what it makes is only counted. It can then be done once every stand-in among `unmade` has been made. */
export function actionDeed(
  scene: Scene,
  sketch: Sketch,
  action: RuleAction,
  step: Step,
  unmade: readonly Thing[],
): Deed {
  const { makes } = action;
  const ids = { self: scene.self.id, target: step.target, tool: step.tool };
  const doing: Doing = sketch.situation(ids.self, ids.target, ids.tool);
  const { self, target: subject } = doing;
  const supply = unmade.filter(({ kind }) => kind === makes?.kind);
  const first = step.made === null ? supply.length : supply.findIndex(({ id }) => id === step.made);

  const changes: (Change & { thing: string | null; name: string })[] = [];
  const change = (thing: string | null, name: string, value: Change['value']): unknown =>
    changes.push({ thing, name, value, sum: () => constantSum(value() as number) });
  const apply = (thing: string, effect: Omit<Effect, 'on'>): unknown =>
    changes.push({
      thing,
      name: effect.attribute.name,
      value: () => storedValue({ ...effect, value: forLedger(effect.value) }, doing).value,
      sum: () => asSum(effect.value)(doing),
    });
  for (const effect of action.effects) {
    const owner = doing[effect.on] as Thing;
    apply(owner.id, effect);
    // What is let go lies where its holder was.
    if (effect.attribute.name === 'holder')
      change(owner.id, PLACE, () =>
        forLedger(effect.value)(doing) === null ? sketch.siteOf(owner).id : sketch.read(owner.id, PLACE),
      );
  }
  for (const effect of action.worldEffects) apply(WORLD, effect);
  for (const role of action.removes) change(ids[role], EXISTS, () => false);
  if (action.throws && subject) {
    change(ids.tool, 'holder', () => null);
    change(ids.tool, PLACE, () => sketch.siteOf(subject).id);
  }
  for (const { id, attributes } of supply.slice(first, first + (makes?.count ?? 1))) {
    // A stand-in may have been made and used up before.
    for (const [name, value] of Object.entries(attributes)) change(id, name, () => value);
    change(id, EXISTS, () => true);
    if (makes?.held) change(id, 'holder', () => self.id);
    else change(id, PLACE, () => sketch.siteOf(self).id);
  }

  const tally = (sort: string): Change => {
    const isOne = (kind = ''): number => Number(scene.rules.declared.isA(kind, sort));
    const made = isOne(makes?.kind) * (makes?.count ?? 1);
    const gain = action.removes.reduce((left, role) => left - isOne(doing[role]?.kind), made);
    return { value: () => undefined, sum: () => addSums(sketch.tallyOf(sort) as Sum, constantSum(gain)) };
  };
  return {
    cost: () => Math.max(0, sketch.peek(() => action.cost(doing)) || 0),
    needs: needsOf(scene, sketch, action, step, doing, supply[first - 1]?.id),
    changeOf: ({ thing, name }) =>
      thing === TALLY ? tally(name) : changes.filter((one) => one.thing === thing && one.name === name).at(-1),
  };
}

/** What a walk needs. Its start, its end and its cost are known without running anything. */
export function walkDeed({ rules }: Scene, sketch: Sketch, { through }: Step): Deed {
  const needs: Need[] = [{ text: THERE, test: () => true }];
  const door = sketch.known.get(through ?? '');
  const blocks = rules.kinds.get(door?.kind ?? '')?.blocks;
  if (door && blocks)
    needs.push({
      text: 'it must be open',
      test: () => !sketch.thing(door.id) || !forLedger(blocks)(sketch.situation(door.id)),
    });
  return { cost: () => 0, needs, changeOf: () => undefined };
}

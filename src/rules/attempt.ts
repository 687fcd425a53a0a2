import { distance } from '../core/geometry.ts';
import type { Effect, RuleAction } from './actions.ts';
import { bounded, storable, valueFault } from './attributes.ts';
import { holdersOf } from './holding.ts';
import type { Rules } from './rules.ts';
import type { Situation, Thing, Value } from './thing.ts';
import { touches } from './vocabulary.ts';

/** A situation in which someone acts. */
export interface Doing extends Situation {
  readonly self: Thing;
}

export type Outcome = { ok: true; removed: Thing[] } | { ok: false; message: string };

/** Why the action is not on offer, wherever the actor stands; undefined if it is. */
export function whyNotOffered(rules: Rules, action: RuleAction, doing: Doing): string | undefined {
  const { self, target, tool } = doing;
  if (!rules.kinds.get(self.kind)?.can.includes(action.name)) return `${self.id} cannot ${action.name}.`;
  if (action.targets.length > 0 && !(target && action.targets.includes(target.kind))) {
    return `It needs a target of kind ${action.targets.join(' or ')}.`;
  }
  if (action.tools.length > 0 && !(tool && action.tools.includes(tool.kind))) {
    return `It needs a tool of kind ${action.tools.join(' or ')}.`;
  }
  return action.requires.find((check) => !check.holds(doing))?.message;
}

/** An action's reach, with any expression for it evaluated. */
export function reachOf({ reach, stats }: RuleAction, doing: Doing): RuleAction['reach'] {
  return stats?.reach?.value(doing) ?? reach;
}

/** In seconds. */
export function cooldownOf({ cooldown, stats }: RuleAction, doing: Doing): number {
  return stats?.cooldown?.value(doing) ?? cooldown;
}

/** Whether an action's target is near enough. True if it has none. */
export function inReach(action: RuleAction, doing: Doing): boolean {
  const { self, target } = doing;
  if (target === null) return true;
  const reach = reachOf(action, doing);
  if (reach === 'touch') return touches(self, target, doing);
  return (doing.view.grid?.apart(self, target) ?? distance(self, target)) <= reach;
}

/** Whether the action's cooldown is over. */
export function isReady({ name }: RuleAction, { self, view }: Doing): boolean {
  return view.tick >= (self.readyAt[name] ?? 0);
}

/** The message with which an attempt that is on offer would fail; undefined if it would not. */
export function whyItFails(action: RuleAction, doing: Doing): string | undefined {
  return action.verify.find((check) => !check.holds(doing))?.message;
}

/** What an effect would store, or else why it cannot. */
export function storedValue(
  { attribute, value: evaluate, on }: Omit<Effect, 'on'> & Partial<Effect>,
  doing: Doing,
): { value?: Value; fault?: string } {
  const result = evaluate(doing);
  const thing = result as Thing | null;
  const value = storable(attribute, result);
  const isRing =
    attribute.name === 'holder' &&
    on &&
    thing &&
    [thing, ...holdersOf(thing, doing.view)].some(({ id }) => id === doing[on]?.id);
  const fault = isRing ? 'Nothing can be inside itself.' : valueFault(attribute, value);
  return fault === undefined ? { value: value as Value } : { fault };
}

/**
 * Makes every check, then applies all of the effects or none. The caller takes away what is `removed`, adds what the
 * action `makes`, and moves what it `throws`.
 */
export function attempt(rules: Rules, action: RuleAction, doing: Doing): Outcome {
  const message =
    whyNotOffered(rules, action, doing) ??
    (inReach(action, doing) ? undefined : 'It is out of reach.') ??
    (isReady(action, doing) ? undefined : 'It is too soon to do that again.') ??
    whyItFails(action, doing);
  if (message !== undefined) return { ok: false, message };

  // The cooldown, and every effect, sees the values from before the action.
  const cooldown = cooldownOf(action, doing);
  const values: Value[] = [];
  for (const effect of [...action.effects, ...action.worldEffects]) {
    const { value = null, fault } = storedValue(effect, doing);
    if (fault !== undefined) return { ok: false, message: fault };
    values.push(value);
  }
  action.effects.forEach(({ on, attribute }, index) => {
    const thing = doing[on];
    if (thing) thing.attributes[attribute.name] = values[index];
  });
  const { self, view, tool } = doing;
  action.worldEffects.forEach(({ attribute }, index) =>
    view.setWorldValue?.(attribute.name, values[action.effects.length + index]),
  );
  if (action.throws && tool) tool.attributes.holder = null;
  self.acting = true;
  if (cooldown > 0) self.readyAt[action.name] = view.tick + Math.round(cooldown * view.hz);
  return { ok: true, removed: action.removes.flatMap((role) => doing[role] ?? []) };
}

/** Lets one tick's time act on the attributes that `self` has. */
export function drift({ drifts }: Rules, doing: Doing): void {
  const { attributes } = doing.self;
  for (const { attribute, perSecond, while: applies } of drifts) {
    const value = attributes[attribute.name];
    if (typeof value !== 'number' || !applies(doing)) continue;
    const next = bounded(attribute, value + perSecond(doing) / doing.view.hz);
    if (Number.isFinite(next)) attributes[attribute.name] = next as number;
  }
}

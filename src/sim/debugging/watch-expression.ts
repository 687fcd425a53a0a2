import type { Cast } from '../../character/cast/cast.ts';
import { partsOf } from './brain-places.ts';

/** A text in quotes, or a name that may hold hyphens as ids do, with the field after it. */
const TOKEN = /"[^"]*"|'[^']*'|(?<![\w.])([A-Za-z_]\w*(?:-\w+)*)(?:\.(\w+))?/g;
const STATE_TEST = /\bstate\s*[!=]=\s*["']([^"']+)/g;

function literal(value: unknown): string {
  if (typeof value === 'number') return `(${value.toFixed(9)})`;
  return JSON.stringify(value ?? '');
}

function evaluates(cast: Cast, expression: string, self?: string): boolean {
  try {
    cast.evaluate(expression, self);
    return true;
  } catch {
    return false;
  }
}

/** What the Character panel shows under a name that expressions lack. Its own attribute of that name wins. */
function shownValue(cast: Cast, id: string, name: string): { value: unknown } | undefined {
  const { rules, isCharacter } = cast.scenario;
  const entity = cast.entity(id);
  if (!entity || !isCharacter(entity.kind) || Object.hasOwn(entity.attributes, name) || rules.kinds.has(name))
    return undefined;
  if (name === 'state' || name === 'action') return { value: entity[name] };
  const blackboard = cast.blackboard(id);
  return Object.hasOwn(blackboard, name) ? { value: blackboard[name] } : undefined;
}

/** Puts what is on the screen, such as `ogre-1.energy` and `state`, in the terms of the scenario's expressions. */
function translate(cast: Cast, text: string, self?: string): string {
  // The first thing that is named by its id is looked up as `it`.
  let sought: string | undefined;
  const isItFree = !/\bit\b/.test(text);
  const body = text.replace(TOKEN, (whole, name?: string, field?: string) => {
    if (name === undefined) return whole;
    const isId = cast.kindOf(name) !== undefined && (name.includes('-') || !evaluates(cast, name, self));
    const isThing = isId || name === 'self' || cast.kindOf(name) || cast.scenario.rules.kinds.has(name);
    const owner = !field ? self : isId ? name : isThing ? String(cast.evaluate(name, self)) : undefined;
    const shown = owner === undefined ? undefined : shownValue(cast, owner, field ?? name);
    if (shown) return literal(shown.value);
    if (!isId) return whole;
    if (name === self) return whole.replace(name, 'self');
    if (isItFree && (sought ??= name) === name) return whole.replace(name, 'it');
    if (field) return literal(cast.evaluate(`self.${field}`, name));
    throw new Error(`To ask about ${name} here, pick it first.`);
  });
  return sought ? `some(${cast.kindOf(sought)}, it.id == ${JSON.stringify(sought)} and (${body}))` : body;
}

function checkStates({ scenario }: Cast, text: string): void {
  const attribute = scenario.rules.attributes.get('state');
  if (attribute && !attribute.values) return;
  const parts = [...scenario.brains.keys()].flatMap((brain) => partsOf(scenario, brain));
  const states = [...new Set(parts.filter(({ role }) => role === 'state').map((part) => part.text))];
  for (const [, name] of text.matchAll(STATE_TEST))
    if (!states.includes(name) && !attribute?.values?.includes(name))
      throw new Error(
        `"${name}" is not a state. ${states.length > 0 ? `There are ${states.join(', ')}.` : 'No brain has any.'}`,
      );
}

function valueOf(cast: Cast, text: string, self?: string): boolean {
  return Boolean(cast.evaluate(translate(cast, text, self), self));
}

function characters(cast: Cast): string[] {
  const { world, scenario } = cast.runtime;
  return [...world.things.values()].flatMap(({ id, kind }) => (scenario.isCharacter(kind) ? id : []));
}

/**
 * Makes a test that gives those of whom an expression holds: `self`, or with none, each character. One that is about
 * nobody in particular gives `''`. A faulty expression throws.
 */
export function watchExpression(cast: Cast, text: string, self: string | null): (cast: Cast) => string[] {
  checkStates(cast, text);
  const faultFor = (id?: string): unknown => {
    try {
      return void valueOf(cast, text, id);
    } catch (error) {
      return error;
    }
  };
  const isAboutEach = self === null && faultFor() !== undefined;
  const subjects = (now: Cast): string[] => (isAboutEach ? characters(now) : [self ?? '']);
  const some = subjects(cast);
  if (some.every((id) => faultFor(id || undefined) !== undefined)) throw faultFor(some[0] || undefined);
  return (now) =>
    subjects(now).filter((id) => {
      try {
        // One that does not need its character outlives it.
        return valueOf(now, text, now.kindOf(id) ? id : undefined);
      } catch {
        // What it names may have been removed since.
        return false;
      }
    });
}

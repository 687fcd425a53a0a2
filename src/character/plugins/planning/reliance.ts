// What a plan relies on, and whether that still holds by a character's beliefs.
import { clamp } from '../../../core/maths.ts';
import { amountsAlong } from '../../../plan/counts/outlook.ts';
import { isCounted } from '../../../plan/counts/ranges.ts';
import type { Fact, GoalTask, Stated } from '../../../plan/goals/goal-task.ts';
import { EXISTS, PLACE, TALLY, WORLD } from '../../../plan/goals/sketch.ts';
import type { Counts, Literal, Operator } from '../../../plan/task.ts';
import { type Sum, totalOf } from '../../../plan/counts/sum.ts';
import { isSameValue, type Value } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { claimsOf } from '../../tasks/reservations.ts';

/** Facts, each with what was believed of it. */
export type Relied = [...Fact, Value][];

/** A sum of counts, and whether the plan has it 0 or more at that point. */
type Expected = [sum: Sum, isMet: boolean];

/** What one step asks of the counts, and does to them. */
export interface StepCounts {
  tests: Expected[];
  sets: NonNullable<Operator['sets']>;
  /** Whether it is there for the counts alone. */
  isPlain: boolean;
  /** Whether it makes or delivers something, and takes no stock from its target or its tool. */
  isAtStation?: boolean;
}

/** The counts of a plan. They may change under it, so long as it still adds up. */
export interface PlanCounts {
  facts: Fact[];
  bounds: Counts['bounds'];
  /** The amounts with which it was last known to add up, and which of them are looked at. */
  seen: number[];
  watched: number[];
  /** How much of each was promised to others when it planned. */
  claimed: number[];
  /** Null when it is not all watched, so that nothing can be known to be needless. */
  goal: Expected[] | null;
}

function believed({ self, view }: Character, id: string, name: string): Value {
  if (id === WORLD) return view.worldValue(name) as Value;
  if (id === TALLY) return view.ofKind(name).length;
  if (id === self.id && name !== EXISTS) return self.values[name] ?? null;
  const thing = view.thing(id);
  return name === EXISTS ? thing !== null : (thing?.attributes[name] ?? null);
}

function amountOf(character: Character, { facts, claimed }: PlanCounts, count: number): number {
  const { self, runtime } = character;
  const [id, name] = facts[count];
  if (id === self.id && drifts(character, facts[count])) character.stayAwake();
  const amount = believed(character, id, name) ?? runtime.world.rules.attributes.get(name)?.default;
  return Number(amount) - claimed[count];
}

export function drifts({ runtime }: Character, [id, name]: Fact): boolean {
  const { rules } = runtime.world;
  return (id === WORLD ? rules.worldDrifts : rules.drifts).some(({ attribute }) => attribute.name === name);
}

/** What changes by itself is not watched value by value. */
export function relyOn(character: Character, facts: readonly Fact[]): Relied {
  const watched = new Map(
    facts.filter((fact) => fact[1] !== PLACE && !drifts(character, fact)).map((fact) => [fact.join(' '), fact]),
  );
  return [...watched.values()].map(([id, name]) => [id, name, believed(character, id, name)]);
}

export function hasChanged(character: Character, relied: Relied): boolean {
  for (const [id, name, value] of relied)
    if (!Array.isArray(value) && !isSameValue(believed(character, id, name), value)) return true;
  return false;
}

/** The counts of a plan, and of each of its steps. A part of a goal is not held to, as others may do some of it. */
export function countsOf(
  character: Character,
  task: GoalTask,
  operators: readonly number[],
  isPart: boolean,
): { plan: PlanCounts; steps: StepCounts[] } | undefined {
  if (!isCounted(task)) return undefined;
  const { tests, bounds, amounts: seen } = task.counts;
  const facts = (task.counted ?? []).map((one) => task.variables[one]);
  const amounts = amountsAlong(task, operators);
  const expected = (stated: Stated[], literals: Literal[], at: number): Expected[] =>
    tests
      .filter(
        ({ fact }, index) =>
          stated.some((one) => one.tests?.includes(index)) || literals.some((one) => one >> 1 === fact),
      )
      .map(({ sum }) => [sum, totalOf(sum, amounts[at]) >= 0]);
  const steps = operators.map((operator, index) => {
    const { step, reasons, needs, sets = [], effects } = task.operators[operator];
    const isPlain = sets.length > 0 && effects.length === 0;
    const gainIn = (count: number): number => amounts[index + 1][count] - amounts[index][count];
    const isTaken = (count: number): boolean => gainIn(count) < 0 && [step.target, step.tool].includes(facts[count][0]);
    const isAtStation =
      isPlain &&
      sets.some(([count]) => gainIn(count) > 0) &&
      !sets.some(([count]) => isTaken(count) || drifts(character, facts[count]));
    return { tests: expected(reasons, needs, index), sets, isPlain, ...(isAtStation && { isAtStation }) };
  });
  const asked = new Set(steps.flatMap((step) => step.tests.flatMap(([{ terms }]) => terms.map((term) => term[0]))));
  // A motive's level goes on rising, which is no reason to stop seeing to it.
  const isLeft = (count: number): boolean =>
    !asked.has(count) && facts[count][0] === character.self.id && drifts(character, facts[count]);
  const goal = expected([task.aim], [], operators.length);
  const isWhole = !isPart && !goal.some(([{ terms }]) => terms.some(([count]) => isLeft(count)));
  const watched = [...facts.keys()].filter((count) => !isLeft(count));
  const claimed = facts.map(([id, name]) => claimsOf(character.runtime).claimedStock(id, name, character.self.id));
  return { plan: { facts, bounds, seen: [...seen], watched, claimed, goal: isWhole ? goal : null }, steps };
}

export function lookAtCounts(character: Character, counts: PlanCounts): void {
  for (const count of counts.watched) counts.seen[count] = amountOf(character, counts, count);
}

/** Whether each step's tests come out as planned, and then the goal's. */
function addsUp({ seen, bounds, goal }: PlanCounts, steps: readonly StepCounts[]): boolean {
  const amounts = [...seen];
  const pass = (tests: Expected[]): boolean => tests.every(([sum, isMet]) => totalOf(sum, amounts) >= 0 === isMet);
  for (const { tests, sets } of steps) {
    if (!pass(tests)) return false;
    const results = sets.map(([, sum]) => totalOf(sum, amounts));
    sets.forEach(
      ([count], index) =>
        (amounts[count] = clamp(results[index], bounds[count][0] ?? -Infinity, bounds[count][1] ?? Infinity)),
    );
  }
  return pass(goal ?? []);
}

/** Whether the counts have changed so that the steps no longer add up, or so that the next or the last is needless. */
export function haveCountsTurned(
  character: Character,
  counts: PlanCounts,
  planned: readonly { counts?: StepCounts }[],
): boolean {
  const { facts, seen, goal, watched } = counts;
  if (watched.every((count) => amountOf(character, counts, count) === seen[count])) return false;
  const before = [...seen];
  lookAtCounts(character, counts);
  const steps = planned.flatMap((step) => step.counts ?? []);
  if (!addsUp(counts, steps)) return true;
  if (!goal)
    return facts.some(
      (fact, count) => fact[0] === character.self.id && seen[count] !== before[count] && !drifts(character, fact),
    );
  const changing = steps.filter(({ sets }) => sets.length > 0);
  return [changing[0], changing[changing.length - 1]].some((step) => {
    const rest = steps.filter((one) => one !== step);
    return step?.isPlain && addsUp(counts, rest) && !addsUp({ ...counts, seen: before }, rest);
  });
}

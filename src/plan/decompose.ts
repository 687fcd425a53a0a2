import { placeOf, type Point } from '../core/geometry.ts';
import type { RuleAction } from '../rules/actions.ts';
import { attempt } from '../rules/attempt.ts';
import { holdersOf } from '../rules/holding.ts';
import { type AttributeValue, compareNearness, type Thing, type View } from '../rules/thing.ts';
import { imagine } from './goals/deeds.ts';
import { explainPlan, OVER_BUDGET } from './goals/explain.ts';
import { advance, goalTask } from './goals/goal-task.ts';
import { nameOf, NO_STEP, sayStep, type Scene, type Step } from './goals/scene.ts';
import type { Subtask, Tasks } from './methods.ts';
import { startPlanning } from './plan.ts';

/** The most subtasks that are looked at, and states expanded for each goal among them. */
const MOST_SUBTASKS = 1000;
const GOAL_BUDGET = 5000;
/** What it costs to copy a thing for a rehearsal, and to try a subtask, in the units of a scene's `spend`. */
const WORK = { thing: 6, subtask: 40 };

export type Decomposition = { steps: { step: Step; reasons: string[] }[] } | { whyNot: string };

/** A copy of a scene, on which steps are tried out. */
class Rehearsal {
  readonly scene: Scene;
  readonly view: View;
  private readonly things: Map<string, Thing>;

  constructor(scene: Scene) {
    const { rules, view } = scene;
    const copies = [scene.self, ...scene.things].map((thing) => ({
      ...thing,
      attributes: { ...thing.attributes },
      readyAt: {},
    }));
    const things = (this.things = new Map<string, Thing>(copies.map((thing) => [thing.id, thing])));
    const ofKind = (kind: string): Thing[] =>
      [...things.values()].filter((thing) => rules.declared.isA(thing.kind, kind));
    const world = new Map(
      [...rules.world].map(([name, own]) => [name, view.worldValue ? view.worldValue(name) : own.default]),
    );
    this.view = Object.assign(Object.create(view), {
      thing: (id: string) => things.get(id) ?? null,
      worldValue: (name: string) => world.get(name) ?? null,
      setWorldValue: (name: string, value: AttributeValue) => void world.set(name, value),
      ofKind,
      nearest: (kind: string, from: Thing) =>
        ofKind(kind)
          .filter((one) => one !== from)
          .sort((a, b) => compareNearness(from, a, b))[0] ?? null,
    });
    this.scene = { ...scene, self: copies[0], things: copies.slice(1), ...(world.size > 0 && { view: this.view }) };
  }

  /** Gives the message with which a step fails, if it does. What is unknown is taken to allow it. */
  take(step: Step): string | undefined {
    const { scene, view, things } = this;
    const { rules, self } = scene;
    const [target, tool] = [step.target, step.tool].map((id) => view.thing(id ?? ''));
    const real = rules.actions.get(step.action ?? '');
    if (target && real?.reach !== Infinity) this.moveTo(step.to ?? target);
    if (!real) return undefined;
    if (scene.isBarred?.(real.name, step.target, step.tool)) return 'It has been tried.';
    const [requires, verify] = [real.requires, real.verify].map((checks) => checks.filter(({ isGuess }) => !isGuess));
    const action: RuleAction = { ...real, requires, verify, cooldown: 0, reach: Infinity, stats: {} };
    const outcome = attempt(rules, action, { view, self, target, tool });
    if (!outcome.ok) return outcome.message;
    for (const { id } of outcome.removed) things.delete(id);
    if (action.makes) {
      const made = imagine(rules, action.makes.kind, 1, self);
      made.id = step.made ??= `${made.id} ${things.size}`;
      if (action.makes.held) made.attributes.holder = self.id;
      things.set(made.id, made);
    }
    scene.things = [...things.values()].filter((thing) => thing !== self);
    return undefined;
  }

  private moveTo(place: Point): void {
    const { self } = this.scene;
    for (const thing of this.things.values())
      if (thing === self || holdersOf(thing, this.view).includes(self)) Object.assign(thing, placeOf(place));
  }
}

interface Pending {
  subtask: Subtask;
  /** What `target` means in it, and the tasks that it is part of. */
  target: string | null;
  reasons: string[];
}

/** Breaks a task down into steps, depth first. When a method leads nowhere, the next is tried. */
export function decompose(tasks: Tasks, scene: Scene, name: string, target: string | null): Decomposition {
  let [looked, whyNot] = [0, ''];
  const solve = (before: Scene, agenda: Pending[]): { step: Step; reasons: string[] }[] | null => {
    const rehearsal = new Rehearsal(before);
    const { view, scene: now } = rehearsal;
    scene.spend?.(WORK.thing * (now.things.length + 1));
    const found: { step: Step; reasons: string[] }[] = [];
    for (const [index, { subtask, target: id, reasons }] of agenda.entries()) {
      const fail = (why: string): null => ((whyNot ||= [...reasons, why].join('; ')), null);
      if (++looked > MOST_SUBTASKS) return ((whyNot = `${name} takes more than ${MOST_SUBTASKS} subtasks`), null);
      scene.spend?.(WORK.subtask);
      const situation = { view, self: now.self, target: view.thing(id ?? ''), tool: null };
      let steps: Step[];
      if ('goal' in subtask) {
        const task = goalTask(now, { ...subtask.goal, target: id });
        const result = advance(scene, startPlanning(task), GOAL_BUDGET);
        if (result?.status !== 'found') return fail(result ? explainPlan(task, result) : OVER_BUDGET);
        steps = result.operators.map((operator) => task.operators[operator].step);
      } else {
        const [subject, tool] = [subtask.target, subtask.tool].map((who) => who?.(situation)?.id ?? null);
        const methods = tasks.get(subtask.name);
        for (const { when, condition, subtasks } of methods ?? []) {
          const own = subtask.target ? subject : id;
          if (!when({ ...situation, target: view.thing(own ?? '') })) continue;
          const within = [...reasons, `to ${subtask.name}${condition === null ? '' : `, as ${condition}`}`];
          const parts = subtasks.map((one) => ({ subtask: one, target: own, reasons: within }));
          const rest = solve(now, [...parts, ...agenda.slice(index + 1)]);
          if (rest) return [...found, ...rest];
        }
        if (methods) return fail(`no method of ${subtask.name} applies`);
        steps = [{ ...NO_STEP, action: subtask.name, target: subject, tool }];
      }
      for (const step of steps) {
        const phrase = sayStep(step, (one) => nameOf(view.thing(one)));
        const fault = rehearsal.take(step);
        if (fault !== undefined) return fail(`it cannot ${phrase}: ${fault}`);
        found.push({ step, reasons });
      }
    }
    return found;
  };
  const steps = solve(scene, [{ subtask: { name, target: null, tool: null }, target, reasons: [] }]);
  return steps ? { steps } : { whyNot };
}

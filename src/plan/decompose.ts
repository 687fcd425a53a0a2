import { placeOf, type Point } from '../core/geometry.ts';
import type { RuleAction } from '../rules/actions.ts';
import { attempt } from '../rules/attempt.ts';
import { holdersOf } from '../rules/holding.ts';
import { type AttributeValue, compareNearness, type Thing, type View } from '../rules/thing.ts';
import { imagine } from './goals/deeds.ts';
import { type MayGoOn, nameOf, NO_STEP, sayStep, type Scene, type Step } from './goals/scene.ts';
import { type Choice, reasonHolds, type Subtask, type Tasks } from './methods.ts';
import { solveGoal, type Subgoal } from './subgoal.ts';

/** The most subtasks that are looked at. */
const MOST_SUBTASKS = 1000;
/** What it costs to copy a thing for a rehearsal, and to try a subtask, in the units of a scene's `spend`. */
const WORK = { thing: 6, subtask: 40, condition: 5 };

/** Each step has the methods whose conditions should hold while it is carried out. */
export type Decomposition = { steps: { step: Step; reasons: string[]; choices: Choice[] }[] } | { whyNot: string };

/** The work on each goal, by how many subtasks had been looked at when it came up. */
export type Subgoals = Record<number, Subgoal>;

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
    this.scene = {
      ...scene,
      tally: undefined,
      self: copies[0],
      things: copies.slice(1),
      ...(world.size > 0 && { view: this.view }),
    };
  }

  holds(tasks: Tasks, choice: Choice): boolean {
    return reasonHolds(tasks, choice, this.view, this.scene.self);
  }

  /** Goes to where a step is done. */
  approach(step: Step): void {
    const target = this.view.thing(step.target ?? '');
    if (target && this.scene.rules.actions.get(step.action ?? '')?.reach !== Infinity) this.moveTo(step.to ?? target);
  }

  /** Gives the message with which a step fails, if it does. What is unknown is taken to allow it. */
  take(step: Step): string | undefined {
    const { scene, view, things } = this;
    const { rules, self } = scene;
    const [target, tool] = [step.target, step.tool].map((id) => view.thing(id ?? ''));
    const real = rules.actions.get(step.action ?? '');
    this.approach(step);
    if (!real) return undefined;
    if (scene.isBarred?.(real.name, step.target, step.tool)) return 'It has been tried.';
    const [requires, verify] = [real.requires, real.verify].map((checks) => checks.filter(({ isGuess }) => !isGuess));
    const action: RuleAction = { ...real, requires, verify, cooldown: 0, reach: Infinity, stats: {} };
    const outcome = attempt(rules, action, { view, self, target, tool });
    if (!outcome.ok) return outcome.message;
    for (const { id } of outcome.removed) things.delete(id);
    for (let number = 0; action.makes && number < (action.makes.count ?? 1); number++) {
      const made = imagine(rules, action.makes.kind, 1, self);
      made.id = `${made.id} ${things.size}`;
      if (number === 0) made.id = step.made ??= made.id;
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
  /** What `target` means in it, and the methods that it is part of. */
  target: string | null;
  within: Choice[];
}

/** A step and the methods that it is part of; or, with no step, the point at which the last of them was chosen. */
interface Entry {
  step?: Step;
  within: Choice[];
}

function sayChoice(tasks: Tasks, [name, method]: Choice, holds = true): string {
  const condition = tasks.get(name)?.[method].condition ?? null;
  return `to ${name}${condition === null || !holds ? '' : `, as ${condition}`}`;
}

/**
 * Rehearses the steps once more, to find which conditions to watch. A method's own steps may undo its condition, and
 * earlier ones may bring it about, so it is watched only where it holds in the rehearsal.
 */
function withReasons(tasks: Tasks, scene: Scene, entries: readonly Entry[]): Decomposition {
  const all = new Map(entries.flatMap(({ within }) => within.slice(-1)).map((choice) => [String(choice), choice]));
  const conditional = [...all].filter(
    ([, [name, method, , goal]]) => goal !== undefined || tasks.get(name)?.[method].condition !== null,
  );
  const rehearsal = new Rehearsal(scene);
  const holding = (): string[] =>
    conditional.filter(([, choice]) => rehearsal.holds(tasks, choice)).map(([key]) => key);
  const truths = entries.map(({ step }) => {
    if (!step || conditional.length === 0) return [];
    scene.spend?.(WORK.condition * conditional.length);
    const before = holding();
    rehearsal.approach(step);
    const both = holding().filter((key) => before.includes(key));
    return (rehearsal.take(step), both);
  });
  const isReal = ([, , id]: Choice): boolean =>
    id === null || id === scene.self.id || scene.things.some((thing) => thing.id === id);
  const steps: Extract<Decomposition, { steps: unknown }>['steps'] = [];
  let ahead: string[] = [];
  for (let index = entries.length - 1; index >= 0; index--) {
    const { step, within } = entries[index];
    const holds = (key: string): boolean => truths[index].includes(key);
    ahead = step ? ahead.filter(holds) : [...new Set([...ahead, String(within.at(-1))])];
    if (!step) continue;
    const choices = [...new Set([...within.map(String).filter(holds), ...ahead])].map((key) => all.get(key) as Choice);
    const reasons = [
      ...new Set(
        within.filter((choice) => choice.length === 3).map((choice) => sayChoice(tasks, choice, holds(String(choice)))),
      ),
    ];
    steps.unshift({ step, reasons, choices: choices.filter(isReal) });
  }
  return { steps };
}

/**
 * Breaks a task down into steps, depth first. When a method leads nowhere, the next is tried. Undefined when a goal
 * among them needs more work than `mayGoOn` allows: call it again with the same `subgoals`, and the same things.
 */
export function decompose(
  tasks: Tasks,
  scene: Scene,
  name: string,
  target: string | null,
  subgoals: Subgoals,
  mayGoOn: MayGoOn,
): Decomposition | undefined {
  let [looked, whyNot, isPaused] = [0, '', false];
  let first: Rehearsal | undefined;
  const solve = (before: Scene, agenda: Pending[]): Entry[] | null => {
    const rehearsal = new Rehearsal(before);
    const { view, scene: now } = rehearsal;
    scene.spend?.(WORK.thing * (now.things.length + 1));
    const found: Entry[] = [];
    for (const [index, { subtask, target: id, within }] of agenda.entries()) {
      const fail = (why: string): null => {
        if (whyNot) return null;
        // A later method was chosen for how things would be by then.
        const chosen = within.map((choice) =>
          sayChoice(tasks, choice, (first ??= new Rehearsal(scene)).holds(tasks, choice)),
        );
        whyNot = [...new Set(chosen), why].join('; ');
        return null;
      };
      if (++looked > MOST_SUBTASKS) return ((whyNot = `${name} takes more than ${MOST_SUBTASKS} subtasks`), null);
      scene.spend?.(WORK.subtask);
      const situation = { view, self: now.self, target: view.thing(id ?? ''), tool: null };
      let steps: Step[];
      let reasons = within;
      if ('goal' in subtask) {
        if (subtask.goal.holds(situation)) continue;
        const answer = solveGoal(now, { ...subtask.goal, target: id }, (subgoals[looked] ??= {}), mayGoOn);
        if (answer === undefined) return ((isPaused = true), null);
        if (typeof answer === 'string') return fail(answer);
        steps = answer.map((step) => ({ ...step }));
        const [task, method] = within[within.length - 1];
        reasons = [...within, [task, method, id, tasks.get(task)?.[method].subtasks.indexOf(subtask)]];
      } else {
        const [subject, tool] = [subtask.target, subtask.tool].map((who) => who?.(situation)?.id ?? null);
        const methods = tasks.get(subtask.name);
        for (const [method, { when, subtasks }] of methods?.entries() ?? []) {
          const own = subtask.target ? subject : id;
          if (!when({ ...situation, target: view.thing(own ?? '') })) continue;
          const inner: Choice[] = [...within, [subtask.name, method, own]];
          const parts = subtasks.map((one) => ({ subtask: one, target: own, within: inner }));
          const rest = solve(now, [...parts, ...agenda.slice(index + 1)]);
          if (rest) return [...found, { within: inner }, ...rest];
          if (isPaused) return null;
        }
        if (methods) return fail(`no method of ${subtask.name} applies`);
        const { targets = [], tools = [] } = scene.rules.actions.get(subtask.name) ?? {};
        const taken = scene.whyTaken?.([...(subject === null ? targets : []), ...(tool === null ? tools : [])]);
        if (taken) return fail(`it cannot ${subtask.name}, as ${taken}`);
        steps = [{ ...NO_STEP, action: subtask.name, target: subject, tool }];
      }
      for (const step of steps) {
        const phrase = sayStep(step, (one) => nameOf(view.thing(one)));
        const fault = rehearsal.take(step);
        if (fault !== undefined) return fail(`it cannot ${phrase}: ${fault}`);
        found.push({ step, within: reasons });
      }
    }
    return found;
  };
  const entries = solve(scene, [{ subtask: { name, target: null, tool: null }, target, within: [] }]);
  if (isPaused) return undefined;
  return entries ? withReasons(tasks, scene, entries) : { whyNot };
}

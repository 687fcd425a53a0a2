import type { RuleAction } from '../../rules/actions.ts';
import { isPlace, isSameValue, type Thing, type Value } from '../../rules/thing.ts';
import {
  actionDeed,
  actionsOf,
  type Deed,
  type Need,
  rolesThatChange,
  THERE,
  unmadeThings,
  walkDeed,
} from './deeds.ts';
import { type Goal, type Scene, type Site, siteAt } from './scene.ts';
import { type Assignment, PLACE, type Reading, Sketch, type Variable, WORLD } from './sketch.ts';

/** The most values of one number or place, and the most evaluations in all. */
const MOST_VALUES = 256;
const MOST_READINGS = 200_000;

/** In place of a value's number: one for which there was no room. */
export const BEYOND = -1;

/** A need, and the assignments under which it has been found to hold. */
export interface Condition extends Need {
  cases: Assignment[];
  canFail: boolean;
  reads: Set<Variable>;
  lacking: Set<string>;
}

export interface Grounded extends Deed {
  /** Each need is looked into once those before it can hold. */
  conditions: Condition[];
  isPossible: boolean;
  effects: Map<Variable, { when: Assignment; value: number }[]>;
}

/**
 * Works backwards from a goal. A variable matters once something that matters has read it, and only the deeds that
 * change such a variable are looked at. Each expression is run under every assignment that its own reads call for.
 */
export class Grounding {
  readonly sketch: Sketch;
  readonly goal: Condition;
  readonly deeds = new Map<string, Grounded>();
  /** For each variable that matters: the deeds that change it, and the actions that would if a tool or target were known. */
  readonly changers = new Map<
    Variable,
    { deeds: Grounded[]; wanting: { action: RuleAction; kinds: readonly string[] }[] }
  >();
  isCutShort = false;
  /** How many expressions it has run. */
  readings = 0;
  private readonly scene: Scene;
  private readonly unmade: Thing[];
  private readonly actions: RuleAction[];
  private readonly queue: (() => void)[] = [];

  constructor(scene: Scene, goal: Goal) {
    this.scene = scene;
    this.actions = actionsOf(scene);
    this.unmade = unmadeThings(scene, this.actions);
    this.sketch = new Sketch(scene, this.unmade);
    const situation = this.sketch.situation(scene.self.id, goal.target);
    this.goal = this.condition({ text: goal.text, test: () => goal.holds(situation) });
    const walked = new Map<Value, number>();
    const { queue } = this;
    do {
      while (this.readings < Math.min(queue.length, MOST_READINGS)) queue[this.readings++]();
      this.isCutShort = this.readings < queue.length;
    } while (!this.isCutShort && this.addWalks(walked));
  }

  private explore<Result>(
    evaluate: () => Result,
    take: (when: Assignment, reading: Reading<Result>) => void,
    given: Assignment = [],
  ): void {
    this.queue.push(() => {
      const reading = this.sketch.run(evaluate, given);
      let when = given;
      for (const variable of reading.fresh) {
        const before = when;
        const branch = (value: number): void => this.explore(evaluate, take, [...before, [variable, value]]);
        for (let value = 1; value < variable.values.length; value++) branch(value);
        variable.watchers.push(branch);
        when = [...when, [variable, 0]];
      }
      take(when, reading);
      for (const variable of reading.fresh) this.matters(variable);
    });
  }

  /** What rests on something unknown is taken to hold, until it has been tried. */
  private condition({ text, test }: Need, onPossible?: () => void): Condition {
    const condition: Condition = { text, test, cases: [], canFail: false, reads: new Set(), lacking: new Set() };
    this.explore(test, (when, { value, fresh, guessed, lacking }) => {
      for (const variable of fresh) condition.reads.add(variable);
      for (const kind of lacking) condition.lacking.add(kind);
      if (!value && !(guessed && onPossible)) condition.canFail = true;
      else if (condition.cases.push(when) === 1) onPossible?.();
    });
    return condition;
  }

  private matters(variable: Variable): void {
    if (this.changers.has(variable)) return;
    const { scene, sketch } = this;
    const isWorld = variable.thing === WORLD;
    const kind = sketch.known.get(variable.thing)?.kind ?? '';
    const changers: NonNullable<ReturnType<Grounding['changers']['get']>> = { deeds: [], wanting: [] };
    this.changers.set(variable, changers);
    const idsOf = (kinds: readonly string[]): (string | null)[] =>
      kinds.length === 0
        ? [null]
        : [...sketch.known.values()]
            .filter((one) => one !== scene.self && kinds.includes(one.kind))
            .map(({ id }) => id);
    for (const action of this.actions) {
      const supply = this.unmade.filter((thing) => thing.kind === action.makes?.kind).map(({ id }) => id);
      const roles: string[] = isWorld ? [] : rolesThatChange(action, variable.name);
      if (isWorld && action.worldEffects.some(({ attribute }) => attribute.name === variable.name)) roles.push('world');
      if (supply.includes(variable.thing)) roles.push('made');
      if (roles.length === 0) continue;
      for (const role of new Set(roles)) {
        const fits = {
          world: true,
          self: variable.thing === scene.self.id,
          target: action.targets.includes(kind),
          tool: action.tools.includes(kind),
        };
        if (role !== 'made' && !fits[role as keyof typeof fits]) continue;
        const [targets, tools] = [
          role === 'target' ? [variable.thing] : idsOf(action.targets),
          role === 'tool' ? [variable.thing] : idsOf(action.tools),
        ];
        if (targets.length * tools.length === 0)
          changers.wanting.push({ action, kinds: tools.length === 0 ? action.tools : action.targets });
        for (const made of role === 'made' ? [variable.thing] : supply.length > 0 ? supply : [null]) {
          for (const target of targets) {
            for (const tool of tools.filter((one) => one === null || one !== target)) {
              const step = { action: action.name, target, tool, to: null, through: null, made };
              const make = (): Deed => actionDeed(scene, sketch, action, step, supply[supply.indexOf(made ?? '') - 1]);
              this.enlist(`${action.name}\n${target}\n${tool}\n${made}`, make, variable);
            }
          }
        }
      }
    }
  }

  private enlist(key: string, make: () => Deed, variable: Variable): void {
    let deed = this.deeds.get(key);
    if (!deed) {
      const { step, cost, needs, changes } = make();
      this.deeds.set(
        key,
        (deed = { step, cost, needs, changes, conditions: [], isPossible: false, effects: new Map() }),
      );
      this.lookFurther(deed);
    }
    if (deed.effects.has(variable)) return;
    deed.effects.set(variable, []);
    this.changers.get(variable)?.deeds.push(deed);
    if (deed.isPossible) this.exploreEffect(deed, variable);
  }

  private lookFurther(deed: Grounded): void {
    const need = deed.needs[deed.conditions.length];
    if (need) return void deed.conditions.push(this.condition(need, () => this.lookFurther(deed)));
    deed.isPossible = true;
    for (const variable of deed.effects.keys()) this.exploreEffect(deed, variable);
  }

  private exploreEffect(deed: Grounded, variable: Variable): void {
    const change = deed.changes.filter(({ thing, name }) => thing === variable.thing && name === variable.name).at(-1);
    if (!change) return;
    // A number is not followed to values that the deed's own needs rule out.
    const isNumber = typeof variable.values[0] === 'number';
    const guards = deed.conditions.filter(({ reads, text }) => isNumber && text !== THERE && reads.has(variable));
    const evaluate = (): [Value | undefined, boolean] => [change.value(), guards.every(({ test }) => test())];
    this.explore(evaluate, (when, { value: [value, isAllowed], guessed }) => {
      if (value !== undefined && (isAllowed || guessed))
        deed.effects.get(variable)?.push({ when, value: this.numberOf(variable, value) });
    });
  }

  private numberOf({ values, watchers }: Variable, value: Value): number {
    const known = isPlace(value) ? values.findIndex((one) => isSameValue(one, value)) : values.indexOf(value);
    if (known >= 0) return known;
    if ((typeof value === 'number' || isPlace(value)) && values.length === MOST_VALUES) return BEYOND;
    values.push(value);
    for (const watcher of watchers) watcher(values.length - 1);
    return values.length - 1;
  }

  /** Adds the walks from each site that can be reached. `walked` has how many things were wanted when each was last asked. */
  private addWalks(walked: Map<Value, number>): boolean {
    const { scene, sketch, queue } = this;
    const [place, before] = [sketch.variable(scene.self.id, PLACE), queue.length];
    for (const id of this.changers.has(place) ? (place.values as string[]) : []) {
      if (walked.get(id) === sketch.wanted.size) continue;
      walked.set(id, sketch.wanted.size);
      const from: Site = sketch.sites.get(id) ?? siteAt(sketch.known.get(id) as Thing);
      for (const walk of scene.walks(from, [...sketch.wanted])) {
        if (walk.to.id === id) continue;
        sketch.sites.set(walk.to.id, walk.to);
        this.enlist(`${id}\n${walk.to.id}\n${walk.through}`, () => walkDeed(scene, sketch, id, walk), place);
      }
    }
    return queue.length > before;
  }
}

import { sideTable } from '../../core/side-table.ts';
import { placeOf } from '../../core/geometry.ts';
import type { RuleAction } from '../../rules/actions.ts';
import { forLedger } from '../counts/linear.ts';
import { addSums, countSum, type Sum } from '../counts/sum.ts';
import { isPlace, isSameValue, type Thing, type Value } from '../../rules/thing.ts';
import { rangeOf } from '../counts/ranges.ts';
import { actionsOf, changersOf, unmadeThings } from './changers.ts';
import { actionDeed, type Deed, type Need, THERE, walkDeed } from './deeds.ts';
import { addOnce, type Assignment, BEYOND, type Condition, type Draft, GOAL, type Job, type Result } from './draft.ts';
import { type Goal, nameOf, type Scene, type Site, siteAt, type Step, type Walk } from './scene.ts';
import { PLACE, type Reading, Sketch, WORLD } from './sketch.ts';

/** The most values of one place, or of a number that is no count; and the most evaluations in all. */
const MOST_VALUES = 256;
const MOST_READINGS = 200_000;

/** What each part costs, as measured, in the units of a scene's `spend`. */
const WORK = { thing: 3, reading: 30, walk: 20 };

const deedNumbers = sideTable<Draft['deeds'], Map<string, number>>();

function keyOf({ action, target, tool, made }: Step): string {
  return `${action}\n${target}\n${tool}\n${made}`;
}

/**
 * Works backwards from a goal. A variable matters once something that matters has read it, and only the deeds that
 * change such a variable are looked at. Each expression is run under every assignment that its own reads call for.
 */
export class Grounding {
  readonly sketch: Sketch;
  readonly draft: Draft;
  readonly scene: Scene;
  private readonly goal: Need;
  private readonly unmade: Thing[];
  private readonly actions: RuleAction[];
  private readonly deeds = new Map<number, Deed>();

  /** Takes a draft up where it was left. */
  constructor(scene: Scene, goal: Goal, draft: Draft) {
    this.scene = scene;
    this.draft = draft;
    this.actions = actionsOf(scene);
    this.unmade = unmadeThings(scene, this.actions);
    this.sketch = new Sketch(scene, this.unmade, this.actions, draft);
    const [situation, holds] = [this.sketch.situation(scene.self.id, goal.target), forLedger(goal.holds)];
    this.goal = { text: goal.text, test: () => holds(situation) };
    draft.goal ??= this.condition(GOAL, 0, goal.text);
    scene.spend?.(WORK.thing * scene.things.length);
  }

  readonly nameOf = (id: string): string => (id === WORLD ? 'the world' : nameOf(this.sketch.known.get(id)));

  get isCutShort(): boolean {
    return this.draft.jobs.length > 0;
  }

  /** Does at least one job. It is `spoilt` when a number that was taken for a count has turned out not to be one. */
  run(mayGoOn: () => boolean): 'done' | 'paused' | 'spoilt' {
    const { draft, sketch } = this;
    let [done, isDone] = [0, false];
    do {
      if (draft.readings >= MOST_READINGS) isDone = true;
      else if (done < draft.jobs.length) this.read(draft.jobs[done++]);
      else isDone = !this.addWalks();
    } while (!isDone && !sketch.isSpoilt && mayGoOn());
    draft.jobs = draft.jobs.slice(done);
    return sketch.isSpoilt ? 'spoilt' : isDone ? 'done' : 'paused';
  }

  /** A deed's expressions, which are made afresh whenever a draft is taken up. */
  deedAt(index: number, step = this.draft.deeds[index].step): Deed {
    let deed = this.deeds.get(index);
    if (!deed) {
      const { scene, sketch, unmade } = this;
      const action = scene.rules.actions.get(step.action ?? '');
      deed = action ? actionDeed(scene, sketch, action, step, unmade) : walkDeed(scene, sketch, step);
      this.deeds.set(index, deed);
    }
    return deed;
  }

  private read(job: Job): void {
    this.draft.readings++;
    this.scene.spend?.(WORK.reading);
    if (job.variable === undefined) this.readNeed(job);
    else this.readEffect(job, job.variable);
  }

  /** Runs a job, and has it run again for each other value of whatever it reads. */
  private explore<Read>(
    job: Job,
    evaluate: () => Read,
    take: (when: Assignment, reading: Reading<Read>) => void,
  ): void {
    const reading = this.sketch.run(evaluate, job.given);
    let when = job.given;
    for (const number of reading.fresh) {
      const { values, watchers } = this.draft.variables[number];
      for (let value = 1; value < values.length; value++)
        this.draft.jobs.push({ ...job, given: [...when, [number, value]] });
      watchers.push({ ...job, given: when });
      when = [...when, [number, 0]];
    }
    take(when, reading);
    for (const number of reading.fresh) this.matters(number);
  }

  private condition(deed: number, need: number, text: string): Condition {
    this.draft.jobs.push({ deed, need, given: [] });
    return { text, cases: [], canFail: false, reads: [], lacking: [] };
  }

  /** What rests on something unknown is taken to hold, until it has been tried. */
  private readNeed(job: Job): void {
    const { deed, need = 0 } = job;
    const isGoal = deed === GOAL;
    const condition = isGoal ? (this.draft.goal as Condition) : this.draft.deeds[deed].conditions[need];
    this.explore(job, (isGoal ? this.goal : this.deedAt(deed).needs[need]).test, (when, reading) => {
      for (const variable of reading.fresh) addOnce(condition.reads, variable);
      for (const kind of reading.lacking) addOnce(condition.lacking, kind);
      if (!reading.value && !(reading.guessed && !isGoal)) condition.canFail = true;
      else if (condition.cases.push(when) === 1 && !isGoal) this.lookFurther(deed);
    });
  }

  private matters(number: number): void {
    const { draft, scene, sketch } = this;
    const variable = draft.variables[number];
    if (variable.changers) return;
    const { steps, wanting } = changersOf(scene, sketch, this.actions, this.unmade, variable);
    variable.changers = { deeds: [], wanting };
    for (const step of steps) this.enlist(step, number);
    for (const [count] of variable.sum?.terms ?? []) {
      draft.variables[count].count?.tests.push(number);
      this.matters(count);
    }
    if (variable.sum) this.reconsider(number);
  }

  private enlist(step: Step, variable: number): void {
    const { deeds, variables, jobs } = this.draft;
    let numbers = deedNumbers.get(deeds);
    if (!numbers) deedNumbers.set(deeds, (numbers = new Map(deeds.map((one, index) => [keyOf(one.step), index]))));
    const key = keyOf(step);
    const index = numbers.get(key) ?? deeds.length;
    if (index === deeds.length) {
      numbers.set(key, index);
      deeds.push({ step, cost: this.deedAt(index, step).cost(), conditions: [], isPossible: false, effects: [] });
      this.lookFurther(index);
    }
    const { effects, isPossible } = deeds[index];
    if (effects.some((effect) => effect[0] === variable)) return;
    effects.push([variable, []]);
    variables[variable].changers?.deeds.push(index);
    if (isPossible) jobs.push({ deed: index, variable, given: [] });
  }

  private lookFurther(index: number): void {
    const deed = this.draft.deeds[index];
    const need = this.deedAt(index).needs[deed.conditions.length];
    if (need) return void deed.conditions.push(this.condition(index, deed.conditions.length, need.text));
    deed.isPossible = true;
    for (const [variable, results] of deed.effects)
      if (deed.to === undefined) this.draft.jobs.push({ deed: index, variable, given: [] });
      else results.push({ when: [], value: this.numberOf(variable, deed.to) });
  }

  private readEffect(job: Job, number: number): void {
    const { conditions, effects } = this.draft.deeds[job.deed];
    const variable = this.draft.variables[number];
    const { needs, changeOf } = this.deedAt(job.deed);
    const [change, results] = [changeOf(variable), effects.find((effect) => effect[0] === number)?.[1] as Result[]];
    if (!change) return void results.push(...(variable.count ? [{ when: [], value: countSum(number) }] : []));
    if (variable.count)
      return this.explore(job, change.sum, (when, { value }) => this.takeSum(number, results, when, value));
    // A number is not followed to values that the deed's own needs rule out.
    const isNumber = typeof variable.values[0] === 'number';
    const guards = needs.filter(
      ({ text }, index) => isNumber && text !== THERE && conditions[index].reads.includes(number),
    );
    const evaluate = (): [Value | undefined, boolean] => [change.value(), guards.every(({ test }) => test())];
    this.explore(job, evaluate, (when, { value: [value, isAllowed], guessed }) => {
      if (value !== undefined && (isAllowed || guessed)) results.push({ when, value: this.numberOf(number, value) });
    });
  }

  private takeSum(number: number, results: Result[], when: Assignment, value: Sum): void {
    const { count } = this.draft.variables[number];
    if (!count || !Number.isFinite(value.terms.reduce((total, term) => total + term[1], value.constant))) return;
    results.push({ when, value });
    const { terms, constant } = addSums(value, countSum(number), -1);
    count.rises ||= terms.length > 0 || constant > 0;
    count.falls ||= terms.length > 0 || constant < 0;
    for (const test of count.tests) this.reconsider(test);
    for (const [other] of value.terms) this.matters(other);
  }

  /** Gives a test its other value, once one of its counts can move that way. */
  private reconsider(test: number): void {
    const { variables } = this.draft;
    const { values, sum } = variables[test];
    const mustRise = !values[0];
    const moves = sum?.terms.some(
      ([count, factor]) => variables[count].count?.[factor > 0 === mustRise ? 'rises' : 'falls'],
    );
    if (values.length > 1 || !sum || !moves) return;
    const ranges: [number, number][] = [];
    for (const [count] of sum.terms) ranges[count] = this.sketch.boundsOf(count);
    const [low, high] = rangeOf(sum, ranges);
    if (mustRise ? high >= 0 : low < 0) this.numberOf(test, mustRise);
  }

  private numberOf(variable: number, value: Value): number {
    const { values, watchers } = this.draft.variables[variable];
    const known = isPlace(value) ? values.findIndex((one) => isSameValue(one, value)) : values.indexOf(value);
    if (known >= 0) return known;
    if ((typeof value === 'number' || isPlace(value)) && values.length === MOST_VALUES) return BEYOND;
    for (const job of watchers) this.draft.jobs.push({ ...job, given: [...job.given, [variable, values.length]] });
    return values.push(value) - 1;
  }

  /** Adds the walks from one site that has not been walked from since more things were wanted. False when there is none. */
  private addWalks(): boolean {
    const { scene, sketch, draft } = this;
    const place = sketch.variable(scene.self.id, PLACE);
    const { values, changers } = draft.variables[place];
    const from = changers ? values.findIndex((_, index) => draft.walked[index] !== draft.wanted.length) : -1;
    if (from < 0) return false;
    const id = values[from] as string;
    const earlier = from < draft.walked.length ? draft.deeds.filter(({ from: start }) => start === from) : [];
    const isNew = ({ to, through }: Walk): boolean =>
      to.id !== id && !earlier.some((deed) => deed.to === to.id && deed.step.through === through);
    draft.walked[from] = draft.wanted.length;
    const site: Site = sketch.sites.get(id) ?? siteAt(sketch.known.get(id) as Thing);
    const wanted = draft.wanted.map((one) => sketch.known.get(one) as Thing);
    for (const walk of scene.walks(site, wanted).filter(isNew)) this.addWalk(place, from, walk);
    return true;
  }

  /** Where it starts needs no exploring: it is that one value. */
  private addWalk(place: number, from: number, { to, cost, through }: Walk): void {
    const { deeds, variables } = this.draft;
    this.sketch.addSite(to);
    this.scene.spend?.(WORK.walk);
    const step = { action: null, target: to.thing, tool: null, to: placeOf(to), through, made: null };
    const conditions: Condition[] = [
      { text: THERE, cases: [[[place, from]]], canFail: true, reads: [place], lacking: [] },
    ];
    variables[place].changers?.deeds.push(deeds.length);
    this.draft.readings++;
    this.lookFurther(
      deeds.push({ step, cost, from, to: to.id, conditions, isPossible: false, effects: [[place, []]] }) - 1,
    );
  }
}

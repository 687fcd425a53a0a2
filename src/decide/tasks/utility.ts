import { suggest } from '../../core/suggest.ts';
import type { Compiler } from '../compile.ts';
import { CURVES, respond } from '../curves.ts';
import type { Mind } from '../mind.ts';
import type { PartOf, Place } from '../outline.ts';
import { COASTING, type Lane, NONE, positionIn, type Step, type Task } from '../program.ts';
import { haltLane, runLane } from '../run.ts';
import type { Consideration, Input, Status, Targets, UtilityNode } from '../tree.ts';
import type { Factor } from '../why/journal.ts';

interface Choice {
  place: Place;
  index: number;
  weight: number;
  considerations: (Consideration & { input: Input<unknown> })[];
  targets: Targets<unknown> | null;
  lane: Lane;
}

/** The candidates of one tick. Its lists are kept and written over, so that scoring allocates nothing. */
interface Sheet {
  count: number;
  scores: number[];
  choices: Choice[];
  targets: unknown[];
}

const NO_TARGET: readonly unknown[] = [undefined];

/** What a save holds of a target. */
function idOf(target: unknown): string | number | undefined {
  const id = typeof target === 'object' && target !== null ? (target as { id?: unknown }).id : target;
  if (target === undefined || typeof id === 'string' || typeof id === 'number')
    return id as string | number | undefined;
  throw new TypeError(`A target is text, a number, or an object whose "id" is one, but this one's is ${String(id)}.`);
}

export class Utility implements Task {
  private readonly choices: Choice[];
  private readonly boost: number;
  /** The slot that holds the option that last ran without failing. */
  private readonly chosen: number;
  private readonly targetNote: string;
  /** Null while it is in use: an action may tick another mind of this brain. */
  private spare: Sheet | null = null;

  constructor({ inertia = 0 }: UtilityNode, step: Step, compiler: Compiler) {
    const { place } = step;
    compiler.checkAmount(inertia, 'the inertia', place);
    this.boost = 1 + inertia;
    this.choices = place.children.map((option, index) => compileChoice(option, index, step, compiler));
    const paths = place.children.map(({ path }) => path);
    const twin = place.children.find(({ path }, index) => paths.indexOf(path) !== index);
    if (twin) compiler.outline.report(twin, `two options have the name at ${twin.path}. Rename one.`);
    this.chosen = compiler.slot('option', place, paths);
    this.targetNote = `target:${place.path}`;
    for (const choice of this.choices) choice.lane.onClaim = (mind) => this.dropRival(choice, mind);
  }

  currentLane(mind: Mind): Lane | null {
    return this.choiceOf(mind)?.lane ?? null;
  }

  tick(agent: unknown, dt: number, mind: Mind): Status {
    const current = this.choiceOf(mind);
    if (mind.mode & COASTING && current) {
      const target = this.targetOf(current, mind);
      if (target !== undefined || !current.targets) {
        const status = this.attempt(current, target, mind, dt);
        if (status !== 'failure') return status;
      }
    }
    mind.mode &= ~COASTING;
    const sheet = this.spare ?? { count: 0, scores: [], choices: [], targets: [] };
    this.spare = null;
    this.score(sheet, mind);
    let status: Status = 'failure';
    while (status === 'failure') {
      const best = takeBest(sheet);
      if (best === NONE) break;
      status = this.attempt(sheet.choices[best], sheet.targets[best], mind, dt);
    }
    this.spare = sheet;
    if (status === 'failure') this.halt(agent, mind);
    return status;
  }

  halt(_: unknown, mind: Mind): void {
    const current = this.choiceOf(mind);
    if (current) this.stop(current, mind);
    mind.slots[this.chosen] = NONE;
    mind.forget(this.targetNote);
  }

  private choiceOf(mind: Mind): Choice | null {
    const index = mind.slots[this.chosen];
    return index === NONE ? null : this.choices[index];
  }

  private score(sheet: Sheet, mind: Mind): void {
    const { agent, journal } = mind;
    const current = this.choiceOf(mind);
    const currentId = mind.recall(this.targetNote);
    sheet.count = 0;
    for (const choice of this.choices) {
      const targets = choice.targets ? choice.targets(agent, mind) : NO_TARGET;
      if (targets.length === 0) journal?.passedOver(choice.place, 'it has no target');
      for (const target of targets) {
        const factors: Factor[] | null = journal && [];
        let score = choice.weight;
        for (const { name, input, curve, range } of choice.considerations) {
          const value = input(agent, target, mind);
          const response = respond(value, curve, range);
          factors?.push({ name, input: value, response });
          score *= response > 0 ? response : 0;
        }
        const favoured = choice === current && idOf(target) === currentId;
        if (favoured) score *= this.boost;
        journal?.scored(choice.place, idOf(target), score, favoured && this.boost > 1, factors ?? []);
        sheet.scores[sheet.count] = score;
        sheet.choices[sheet.count] = choice;
        sheet.targets[sheet.count++] = target;
      }
    }
  }

  private attempt(choice: Choice, target: unknown, mind: Mind, dt: number): Status {
    const id = idOf(target);
    if (choice === this.choiceOf(mind) && id !== mind.recall(this.targetNote)) this.stop(choice, mind);
    if (choice.targets) mind.aim(target);
    const status = runLane(choice.lane, mind, dt);
    if (status === 'failure') return status;
    this.dropRival(choice, mind);
    mind.slots[this.chosen] = choice.index;
    if (id === undefined) mind.forget(this.targetNote);
    else mind.note(this.targetNote, id);
    return status;
  }

  private dropRival(choice: Choice, mind: Mind): void {
    const current = this.choiceOf(mind);
    if (current && current !== choice) this.stop(current, mind);
  }

  /** What is halted sees the target that it had, if that is still there. */
  private stop(choice: Choice, mind: Mind): void {
    if (positionIn(choice.lane, mind) < 0) return;
    const { target } = mind;
    if (choice.targets) mind.aim(this.targetOf(choice, mind));
    haltLane(choice.lane, mind);
    if (choice.targets) mind.aim(target);
  }

  private targetOf({ targets }: Choice, mind: Mind): unknown {
    const id = mind.recall(this.targetNote);
    for (const target of targets ? targets(mind.agent, mind) : NO_TARGET) if (idOf(target) === id) return target;
    return undefined;
  }
}

/** The first of the highest scores above 0, which is then struck out. */
function takeBest({ count, scores }: Sheet): number {
  let best = NONE;
  for (let index = 0; index < count; index++) if (scores[index] > (best === NONE ? 0 : scores[best])) best = index;
  if (best !== NONE) scores[best] = 0;
  return best;
}

function compileChoice(place: Place, index: number, step: Step, compiler: Compiler): Choice {
  const { weight = 1, considerations = [], targets = null } = place.node as PartOf<'option'>;
  const { outline, options } = compiler;
  compiler.checkAmount(weight, 'the weight', place);
  return {
    place,
    index,
    weight,
    considerations: considerations.map(({ name, input, curve, range }) => {
      const fault = faultOf({ name, curve, range });
      if (fault !== undefined) outline.report(place, `in "${name}", ${fault}`);
      return {
        name,
        curve,
        range,
        input: input ?? outline.lookUp(options.inputs, name, 'an input', place) ?? (() => 0),
      };
    }),
    targets:
      typeof targets === 'string'
        ? (outline.lookUp(options.targets, targets, 'a list of targets', place) ?? null)
        : targets,
    lane: compiler.lane(place.children[0], step),
  };
}

function faultOf({ curve, range }: Consideration): string | undefined {
  if (range && range[0] === range[1]) return 'the two ends of the range must differ.';
  if (typeof curve === 'string')
    return Object.hasOwn(CURVES, curve)
      ? undefined
      : `"${curve}" is not a curve. ${suggest(curve, Object.keys(CURVES))}`;
  const ordered =
    curve?.length !== 0 && (curve ?? []).every(([x], index, all) => index === 0 || x >= all[index - 1][0]);
  return ordered ? undefined : 'a curve needs points, in order of x.';
}

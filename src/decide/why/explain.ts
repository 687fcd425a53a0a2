import type { Mind } from '../mind.ts';
import { isAction, isInHook, nameOf, titleOf, triggerOf } from '../names.ts';
import { childIn, machineAt, type Place, placesUnder } from '../outline.ts';
import { endedOn, type Lane, NONE, positionIn, type Step } from '../program.ts';
import { Machine } from '../tasks/machine.ts';
import { type Account, accountFor, type Sourced } from './account.ts';
import type { Cause, Entry, Factor } from './journal.ts';
import { clausesOf, FAILED, sayCondition, sentence, type Wording } from './sentence.ts';

/** One thing that led to the latest tick's choice. */
export type Reason =
  | { type: 'state'; state: string; entered?: { from: string; trigger: string; when?: string } }
  | ({ type: 'condition'; name: string; held: boolean; values?: Record<string, unknown> } & Cause)
  | ({ type: 'passedOver'; name: string; because?: string } & Cause);

export interface Score {
  option: string;
  /** The target's id. */
  target?: string | number;
  score: number;
  /** Whether the score was raised for being the current choice. */
  inertia: boolean;
  factors: Factor[];
}

export interface Explanation extends Partial<Account> {
  /** The action that the latest tick ended on; null when it ended on none. */
  action: string | null;
  /** What the brain calls that action, if it has a name of its own, as `as` gives it. */
  label?: string;
  /** That action's path in the brain. */
  path: string | null;
  /** False for a watched tick in which it only went on with what was running. */
  thought: boolean;
  /** In the order in which they came up. */
  reasons: Reason[];
  scores: Score[];
  interrupted: { action: string; by: string | null }[];
  /** All of it as a sentence. */
  text: string;
}

/** Without a journal, the reasons follow from where the chosen step sits, so a tick need record only that step. */
export function explain(mind: Mind, word: Wording = sayCondition, purposes: readonly string[] = []): Explanation {
  const chosen = chosenSteps(mind.program.root, mind);
  const { journal } = mind;
  const entries = journal?.entries;
  const thought = !entries || journal.thought;
  const place = chosenAction(mind, chosen);
  const inferred = (): Sourced[] => chosen.flatMap((step) => inferReasons(step, mind));
  // A tick with no thought of its own is explained by the thought that it follows.
  const { entries: decided, ticksAgo = 0 } = journal?.lastThought ?? {};
  const { because, passedOver } = accountFor(
    decided?.flatMap((entry) => reasonIn(entry).map((reason) => ({ reason, place: entry.place }))) ?? inferred(),
    (decided ?? entries ?? []).flatMap((entry) => scoreIn(entry).map((score) => ({ ...score, place: entry.place }))),
    [...chosen.map((step) => step.place), ...(entries ?? []).filter(isRunning).map((entry) => entry.place)],
    word,
    { grounds: groundsIn(entries, place) ?? groundsIn(decided, place), purposes },
  );
  const halts = entries ? interruptions(entries) : [];
  const sinceThought = decided
    ? `it decided this ${ticksAgo} tick${ticksAgo === 1 ? '' : 's'} ago`
    : 'it went on without thinking again';
  const parts = {
    action: place ? titleOf(place) : null,
    ...(place?.node.label !== undefined && { label: place.node.label }),
    path: place?.path ?? null,
    thought,
    reasons: entries && thought ? entries.flatMap(reasonIn) : inferred().map(({ reason }) => reason),
    scores: entries?.flatMap(scoreIn) ?? [],
    interrupted: halts.map(([halted, by]) => ({
      action: titleOf(halted),
      by: by && by !== halted ? titleOf(by) : null,
    })),
    because,
    passedOver: [...halts.map(sayHalt), ...passedOver, ...(thought ? [] : [sinceThought])],
  };
  return { ...parts, text: sentence(parts.label ?? parts.action ?? 'nothing', clausesOf(parts)) };
}

/** The action that the latest tick ended on. */
export function chosenAction(mind: Mind, chosen: Step[] = chosenSteps(mind.program.root, mind)): Place | undefined {
  return mind.program.body?.running(mind)?.place ?? chosen.filter(({ place }) => isAction(place)).at(-1)?.place;
}

function groundsIn(entries: readonly Entry[] | null | undefined, action?: Place): string | undefined {
  return entries?.flatMap((entry) => (entry.type === 'ran' && entry.place === action && entry.grounds) || []).at(-1);
}

function isRunning(entry: Entry): boolean {
  return entry.type === 'ran' && entry.status === 'running';
}

export function currentStates(mind: Mind): string[] {
  const states: string[] = [];
  for (const { task } of chosenSteps(mind.program.root, mind))
    if (task instanceof Machine) states.push((task.stateOf(mind) ?? task.initial).name);
  return states;
}

export function chosenSteps(root: Lane, mind: Mind): Step[] {
  const chosen: Step[] = [];
  for (let lane: Lane | null | undefined = root; lane;) {
    const position: number = positionIn(lane, mind);
    // A brain that is one machine is in its initial state before it has ticked.
    const at: number = lane === root && machineAt(root.root) ? 0 : position >= 0 ? position : endedOn(position);
    if (at === NONE) break;
    const step: Step = lane.steps[at];
    chosen.push(step);
    lane = step.task?.currentLane
      ? step.task.currentLane(mind)
      : (step.lanes.find((inner) => positionIn(inner, mind) >= 0) ??
        step.lanes.find((inner) => positionIn(inner, mind) !== NONE));
  }
  return chosen;
}

function stateReason(state: Place, wayIn: ReturnType<Machine['wayIn']>): Reason {
  if (!wayIn) return { type: 'state', state: titleOf(state) };
  const condition = childIn(wayIn.transition, 'if');
  const entered = { from: wayIn.from, trigger: triggerOf(wayIn.transition), when: condition && titleOf(condition) };
  return { type: 'state', state: titleOf(state), entered };
}

function causeIn({ cause, check }: Cause): Cause {
  return cause === undefined ? (check ? { check } : {}) : { cause };
}

export function reasonIn(entry: Entry): Reason[] {
  const { place } = entry;
  if (entry.type === 'state') return [stateReason(place, entry.wayIn)];
  if (entry.type === 'passedOver')
    return [{ type: 'passedOver', name: nameOf(place), because: entry.because, ...causeIn(entry) }];
  if (entry.type === 'ran' && entry.status === 'failure')
    return [{ type: 'passedOver', name: nameOf(place), because: FAILED, ...causeIn(entry) }];
  if (entry.type !== 'asked') return [];
  return [{ type: 'condition', name: titleOf(place), held: entry.held, values: entry.values, ...causeIn(entry) }];
}

export function scoreIn(entry: Entry): Score[] {
  if (entry.type !== 'scored') return [];
  const { place, target, score, inertia, factors } = entry;
  return [{ option: titleOf(place), target, score, inertia, factors }];
}

type Halt = [halted: Place, by?: Place];

function sayHalt([halted, by]: Halt): string {
  if (by === halted) return `${nameOf(halted)} was started again`;
  return by ? `${nameOf(by)} interrupted ${nameOf(halted)}` : `${nameOf(halted)} was halted`;
}

/** Each is put down to the next action that did not fail, or else to the one before. */
function interruptions(entries: readonly Entry[]): Halt[] {
  const wentOn = (entry: Entry): boolean =>
    entry.type === 'ran' && entry.status !== 'failure' && !isInHook(entry.place);
  return entries.flatMap(({ type, place }, index): Halt[] => {
    if (type !== 'halted') return [];
    const by = entries.slice(index).find(wentOn) ?? entries.slice(0, index).reverse().find(wentOn);
    return [[place, by?.place]];
  });
}

function answered(place: Place, held: boolean): Sourced {
  return { place, reason: { type: 'condition', name: titleOf(place), held } };
}

function inferReasons({ place, lane, task }: Step, mind: Mind): Sourced[] {
  const reasons = wayTo(place, lane.root);
  const { node, children } = place;
  if (task instanceof Machine)
    reasons.push({ place, reason: stateReason((task.stateOf(mind) ?? task.initial).place, task.wayIn(mind)) });
  if (node.type === 'while' || node.type === 'until') reasons.push(answered(children[0], node.type === 'while'));
  return reasons;
}

function wayTo(place: Place, root: Place): Sourced[] {
  const { parent } = place;
  if (parent === null || place === root) return [];
  const reasons = wayTo(parent, root);
  const { node, children } = parent;
  if (node.type === 'branch') reasons.push(answered(children[0], place.role === 'then'));
  if (node.type !== 'sel' && node.type !== 'seq') return reasons;
  for (const earlier of children.slice(0, children.indexOf(place))) {
    if (earlier.node.type === 'con') reasons.push(answered(earlier, node.type === 'seq'));
    else if (node.type === 'sel')
      reasons.push({ place: earlier, reason: { type: 'passedOver', name: earlier.node.label ?? firstLeaf(earlier) } });
  }
  return reasons;
}

function firstLeaf(place: Place): string {
  return titleOf(placesUnder(place).find(({ children }) => children.length === 0) ?? place);
}

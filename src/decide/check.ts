import type { Problem } from '../core/errors.ts';
import { isAction, nameOf, titleOf } from './names.ts';
import { childIn, type PartOf, type Place, placesUnder, positionOf } from './outline.ts';
import type { Program } from './program.ts';
import { Machine } from './tasks/machine.ts';
import type { CompiledState, Way } from './tasks/states.ts';
import type { ConditionNode, Outcome, Status } from './tree.ts';

/** Something to say of a place in a brain. */
export interface Finding extends Problem {
  path: string;
}

export function finding(place: Place, message: string): Finding {
  return { ...positionOf(place), path: place.path, message };
}

/** The answers that steady conditions are known to give, by name. */
type Facts = ReadonlyMap<string, boolean>;

/** What is known after each way in which a node can end; null where it cannot end so. */
type Endings = Record<Outcome, Facts | null>;

const NO_FACTS: Facts = new Map();
const EITHER: Endings = { success: NO_FACTS, failure: NO_FACTS };
const NEVER: Endings = { success: null, failure: null };

function common(a: Facts | null, b: Facts | null): Facts | null {
  return a && b ? new Map([...a].filter(([name, held]) => b.get(name) === held)) : (a ?? b);
}

function either(a: Endings, b: Endings): Endings {
  return { success: common(a.success, b.success), failure: common(a.failure, b.failure) };
}

/** It reports only what is certain: whatever it cannot see into may end in any way. */
export function checkProgram(program: Program): Finding[] {
  const checker = new Checker(program);
  const { root, body } = program.outline;
  checker.follow(root, NO_FACTS);
  for (const place of body) for (const child of place.children) checker.follow(child, NO_FACTS);
  return checker.findings;
}

class Checker {
  readonly findings: Finding[] = [];
  private readonly tasks: Map<Place, Program['root']['steps'][0]['task']>;
  /** The states that an outer machine's transitions lead straight into. */
  private readonly doors = new Set<CompiledState>();

  constructor({ lanes }: Program) {
    this.tasks = new Map(
      lanes.flatMap(({ steps }) => steps.flatMap(({ place, task }) => (task ? [[place, task]] : []))),
    );
  }

  follow(place: Place, facts: Facts): Endings {
    const { node, children } = place;
    const inner = (): Endings => this.follow(children[children.length - 1], NO_FACTS);
    switch (node.type) {
      case 'con':
        return answers(node, facts);
      case 'act':
        return this.action(place);
      case 'wait':
        return node.seconds === Infinity ? NEVER : { success: NO_FACTS, failure: null };
      case 'sel':
      case 'tries':
        return this.list(place, facts, 'failure', 'success');
      case 'seq':
      case 'steps':
        return this.list(place, facts, 'success', 'failure');
      case 'branch': {
        const { success, failure } = this.follow(children[0], facts);
        return either(
          this.after(success, children[1], children[0], 'success'),
          this.after(failure, children[2], children[0], 'failure'),
        );
      }
      case 'while':
      case 'until': {
        const [keep, stop] =
          node.type === 'while' ? (['success', 'failure'] as const) : (['failure', 'success'] as const);
        const test = this.follow(children[0], facts);
        const own = this.after(test[keep] && NO_FACTS, children[1], children[0], keep);
        const isConstant = typeof node.condition.answer === 'boolean' && !test[stop];
        return isConstant ? own : either(own, { ...NEVER, [node.ends]: NO_FACTS });
      }
      case 'subtree':
        return this.follow(children[0], facts);
      case 'invert':
      case 'succeed':
      case 'fail': {
        const { success, failure } = this.follow(children[0], facts);
        if (node.type === 'invert') return { success: failure, failure: success };
        return { ...NEVER, [node.type === 'fail' ? 'failure' : 'success']: common(success, failure) };
      }
      case 'repeat':
      case 'retry': {
        const again = node.type === 'repeat' ? 'success' : 'failure';
        return { ...inner(), [again]: node.times === undefined ? null : NO_FACTS };
      }
      case 'timeout':
        return { ...inner(), [node.ends]: NO_FACTS };
      case 'cooldown':
        return { ...inner(), failure: NO_FACTS };
      case 'machine':
        return this.machine(place);
      default:
        children.forEach((child, index) => {
          const weight = node.type === 'pick' ? node.weights[index] : (child.node as PartOf<'option'>).weight;
          if (weight === 0) this.findings.push(finding(child, `"${nameOf(child)}" can never run: its weight is 0.`));
          else this.follow(child, NO_FACTS);
        });
        return EITHER;
    }
  }

  private action(place: Place): Endings {
    const task = this.tasks.get(place);
    const can = (status: Status): Facts | null => (task?.returns?.includes(status) === false ? null : NO_FACTS);
    return { success: can('success'), failure: task?.available ? NO_FACTS : can('failure') };
  }

  /** Follows a place that is reached only when `before` ends in one way, or reports that it never does. */
  private after(facts: Facts | null, place: Place, before: Place, needs: Outcome): Endings {
    if (facts) return this.follow(place, facts);
    if (!placesUnder(place).some(isAction)) return NEVER;
    const why =
      before.node.type === 'con'
        ? `"${titleOf(before)}" is ${needs === 'success' ? 'never' : 'always'} true here`
        : `"${nameOf(before)}" before it never ${needs === 'success' ? 'succeeds' : 'fails'}`;
    this.findings.push(finding(place, `"${nameOf(place)}" can never run: ${why}.`));
    return NEVER;
  }

  private list({ node, children }: Place, known: Facts, onward: Outcome, out: Outcome): Endings {
    const endings: Endings = { ...NEVER, [onward]: known };
    let before = children[0];
    for (const child of children) {
      const facts = endings[onward];
      const own = this.after(facts, child, before, onward);
      if (facts) before = child;
      endings[out] = common(endings[out], own[out]);
      endings[onward] = own[onward];
      // A list that resumes reaches its later children on ticks on which it has not asked the earlier ones.
      if ((node.type === 'steps' || node.type === 'tries') && own[onward]) endings[onward] = common(facts, own[onward]);
    }
    return endings;
  }

  private machine(place: Place): Endings {
    const machine = this.tasks.get(place);
    if (!(machine instanceof Machine)) return EITHER;
    const open = new Map(machine.states.map((state) => [state, openWays(state)]));
    const reached = new Set([machine.initial, ...machine.states.filter((state) => this.doors.has(state))]);
    for (const state of reached) {
      for (const { to } of open.get(state) ?? []) {
        if (to.length > 0) reached.add(to[0]);
        for (const nested of to.slice(1)) this.doors.add(nested);
      }
    }
    const endings = { ...NEVER };
    for (const state of machine.states) {
      const say = (what: string): number =>
        this.findings.push(finding(state.place, `the state "${state.name}" ${what}`));
      if (!reached.has(state)) say(`can never be reached from "${machine.initial.name}".`);
      else if (state.ends) endings[state.ends] = NO_FACTS;
      else if (machine.states.length > 1 && open.get(state)?.length === 0 && isTrap(state.place))
        say('can never be left. Add a transition from it, or mark it "final".');
      if (reached.has(state)) for (const child of state.place.children) this.follow(child, NO_FACTS);
    }
    const used = new Set([...open.values()].flat().map((way) => way.place));
    for (const transition of place.children.slice(machine.states.length).filter((one) => !used.has(one))) {
      const why = 'its condition is never true, its state ends the machine, or an earlier one always goes first';
      this.findings.push(finding(transition, `the transition "${nameOf(transition)}" can never be taken: ${why}.`));
    }
    return endings;
  }
}

function answers({ name, answer }: ConditionNode, facts: Facts): Endings {
  if (answer === undefined) return { success: facts, failure: facts };
  const known = answer === 'steady' ? facts.get(name) : answer;
  const given = (held: boolean): Facts | null => (known === !held ? null : new Map(facts).set(name, held));
  return { success: given(true), failure: given(false) };
}

/** The ways out of a state that an earlier one does not always beat. */
function openWays({ ways, ends }: CompiledState): Way[] {
  const conditionOf = ({ place }: Way): ConditionNode | undefined => childIn(place, 'if')?.node as ConditionNode;
  const beats = (earlier: Way, way: Way): boolean => {
    if (earlier.from.length > 1 || earlier.to.length === 0 || earlier.after) return false;
    const { answer, name } = conditionOf(earlier) ?? { answer: true };
    const asked = answer === true || (answer === 'steady' && name === conditionOf(way)?.name);
    return asked && !way.atOnce && earlier.on === way.on && (earlier.done === null || earlier.done === way.done);
  };
  const isOpen = (way: Way, index: number): boolean =>
    conditionOf(way)?.answer !== false && !ways.slice(0, index).some((earlier) => beats(earlier, way));
  return ends ? [] : ways.filter(isOpen);
}

/** Whether nothing round a state could take the mind out of it either, and it is not meant to be so. */
function isTrap(state: Place): boolean {
  if ((state.node as PartOf<'state'>).final) return false;
  for (let place = state.parent; place?.parent; place = place.parent) {
    const { node, children } = place.parent;
    const isFirstChoice = (node.type === 'sel' || node.type === 'seq') && children[0] === place;
    if (!isFirstChoice && !['subtree', 'steps', 'tries', 'repeat', 'retry'].includes(node.type)) return false;
  }
  return true;
}

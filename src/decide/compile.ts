import { InputError, type Problem, suggest } from '../core/errors.ts';
import { type Action, con, type Condition, type ConditionNode, type MachineNode, type TreeNode } from './nodes.ts';
import { FAILED, type Lane, type Place, type Slot, type Step, SUCCEEDED, type Task } from './program.ts';
import { actionTask, machineTask, repeatTask, timeoutTask } from './tasks.ts';

export interface BrainOptions<Agent> {
  conditions?: Record<string, Condition<Agent>>;
  actions?: Record<string, Action<Agent>>;
  /** Called when any machine in the brain changes state, after the old state's action is halted. */
  onTransition?(agent: Agent, from: string, to: string): void;
}

export interface Program<Agent> {
  root: Lane<Agent>;
  slots: Slot[];
}

/** Throws an InputError that lists every unknown name, also those in branches that would never run. */
export function compile<Agent>(tree: TreeNode<Agent>, options: BrainOptions<Agent>): Program<Agent> {
  const compiler = new Compiler(options);
  const root = compiler.lane(tree, '');
  if (compiler.problems.length > 0) throw new InputError(compiler.problems);
  return { root, slots: compiler.slots };
}

/** A step whose exit is not known until the rest of its parent has been laid out. */
type Exit<Agent> = [Step<Agent>, 'onSuccess' | 'onFailure'];

interface Exits<Agent> {
  success: Exit<Agent>[];
  failure: Exit<Agent>[];
}

function join<Agent>(exits: Exit<Agent>[], target: number): void {
  for (const [step, side] of exits) step[side] = target;
}

class Compiler<Agent> {
  readonly slots: Slot[] = [];
  readonly problems: Problem[] = [];
  private readonly options: BrainOptions<Agent>;

  constructor(options: BrainOptions<Agent>) {
    this.options = options;
  }

  lane(tree: TreeNode<Agent>, prefix: string): Lane<Agent> {
    const steps: Step<Agent>[] = [];
    const { success, failure } = this.layOut(tree, prefix, null, steps);
    join(success, SUCCEEDED);
    join(failure, FAILED);
    const paths = steps.map((step) => step.place.path);
    return { steps, running: this.slot(`${prefix}running`, paths), last: this.slot(`${prefix}last`, paths) };
  }

  private slot(name: string, values: string[] | null): number {
    return this.slots.push({ name, values }) - 1;
  }

  private layOut(
    node: TreeNode<Agent>,
    prefix: string,
    parent: Place<Agent> | null,
    steps: Step<Agent>[],
  ): Exits<Agent> {
    const path = prefix + ('name' in node ? node.name : node.type);
    const place: Place<Agent> = { node, path, parent, first: steps.length, end: 0 };
    const child = (tree: TreeNode<Agent>, label: string | number): Exits<Agent> =>
      this.layOut(tree, `${path}/${label}/`, place, steps);
    const add = (work: Partial<Step<Agent>>): Exits<Agent> => {
      const step = { test: null, task: null, resume: null, onSuccess: 0, onFailure: 0, place, ...work };
      steps.push(step);
      return { success: [[step, 'onSuccess']], failure: [[step, 'onFailure']] };
    };

    let exits: Exits<Agent>;
    if (node.type === 'con') {
      exits = add({ test: this.condition(node, path) });
    } else if (node.type === 'branch') {
      const test = child(node.condition, 'if');
      join(test.success, steps.length);
      const yes = child(node.yes, 'then');
      join(test.failure, steps.length);
      const no = child(node.no, 'else');
      exits = { success: [...yes.success, ...no.success], failure: [...yes.failure, ...no.failure] };
    } else if ('children' in node) {
      const [onward, out] = node.type === 'sel' ? (['failure', 'success'] as const) : (['success', 'failure'] as const);
      const firsts: number[] = [];
      exits = { success: [], failure: [] };
      if (node.type === 'steps') exits[onward] = add({ resume: firsts }).success;
      else if (node.children.length === 0) exits[onward] = add({}).success;
      node.children.forEach((tree, index) => {
        join(exits[onward], steps.length);
        firsts.push(steps.length);
        const own = child(tree, index);
        exits[onward] = own[onward];
        exits[out].push(...own[out]);
      });
    } else {
      exits = add({ task: this.task(node, path) });
    }
    place.end = steps.length;
    return exits;
  }

  private task(
    node: Extract<TreeNode<Agent>, { type: 'act' | 'timeout' | 'repeat' | 'machine' }>,
    path: string,
  ): Task<Agent> {
    if (node.type === 'machine') return this.machine(node, path);
    if (node.type === 'act') {
      return actionTask(
        node.action ?? this.lookUp(this.options.actions, node.name, 'an action', path) ?? (() => 'failure'),
      );
    }
    if (node.type === 'repeat') return repeatTask(this.lane(node.child, `${path}/`));
    const { seconds, child, ends } = node;
    const ask = typeof seconds === 'number' ? (): number => seconds : seconds;
    return timeoutTask(this.lane(child, `${path}/`), ask, this.slot(`${path}/timeLeft`, null), ends);
  }

  private machine(node: MachineNode<Agent>, path: string): Task<Agent> {
    const names = Object.keys(node.states);
    const numbers = Object.fromEntries(names.map((name, index) => [name, index]));
    const state = (name: string): number => this.lookUp(numbers, name, 'a state', path) ?? 0;
    if (names.length === 0) this.report(`the machine at ${path} has no states.`);
    const transitions = node.transitions.map(({ from, to, when }) => {
      const condition = typeof when === 'string' ? con<Agent>(when) : when;
      return { from: state(from), to: state(to), when: condition.name, test: this.condition(condition, path) };
    });
    const ways = transitions.map(({ from, to, when }) => `${names[from]} to ${names[to]} when ${when}`);
    return machineTask({
      states: Object.entries(node.states).map(([name, body]) => ({
        name,
        body: typeof body === 'string' ? body : this.lane(body, `${path}/${name}/`),
      })),
      transitions,
      initial: node.initial === undefined ? 0 : state(node.initial),
      current: this.slot(`${path}/state`, names),
      entered: this.slot(`${path}/entered`, ways),
      onTransition: this.options.onTransition,
    });
  }

  private condition({ name, test }: ConditionNode<Agent>, path: string): Condition<Agent> {
    return test ?? this.lookUp(this.options.conditions, name, 'a condition', path) ?? (() => false);
  }

  private lookUp<T>(known: Record<string, T> = {}, name: string, what: string, path: string): T | undefined {
    if (Object.hasOwn(known, name)) return known[name];
    this.report(`"${name}" at ${path} is not ${what}. ${suggest(name, Object.keys(known))}`);
    return undefined;
  }

  private report(message: string): void {
    this.problems.push({ file: '<brain>', line: 1, column: 1, message });
  }
}

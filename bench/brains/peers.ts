// The guard in each peer, written as its own documents teach, with all that can be shared between characters shared.
import behaviortree from 'behaviortree';
import { BehaviourTree, convertMDSLToJSON, State } from 'mistreevous';
import { createActor, enqueueActions, setup } from 'xstate';
import * as yuka from 'yuka';
import { inBehavior3 } from './behavior3.ts';
import { CONDITIONS, DEEDS, type Entrant, type Guard, LEAVES, LEGS, TREE } from './guard.ts';

type Deed = keyof typeof DEEDS;
type Leg = keyof typeof LEGS;
const LEG_NAMES = Object.keys(LEGS) as Leg[];
const { hurt, sees, near, armed, inRange, heard } = CONDITIONS;
const isAlarmed = (guard: Guard): boolean => hurt(guard) || sees(guard) || heard(guard);

/** The guard's tree, built of another package's nodes. */
function rebuild<Node>(make: Record<string, (name: never, children: Node[]) => Node>, node = TREE): Node {
  const children = 'children' in node ? node.children.map((child) => rebuild(make, child)) : [];
  const name = 'name' in node ? node.name : '';
  return make[name in LEGS ? 'leg' : node.type](name as never, children);
}

// Its selectors resume, so a running leg must give up by itself, and the tree is then stepped again.
const { Selector, Sequence, Task } = behaviortree;
const taskTree = rebuild<unknown>({
  sel: (_, nodes) => new Selector({ nodes }),
  seq: (_, nodes) => new Sequence({ nodes }),
  steps: (_, nodes) => new Sequence({ nodes }),
  con: (name: keyof typeof CONDITIONS) => new Task({ run: CONDITIONS[name] }),
  act(name: Deed) {
    const deed = DEEDS[name];
    return new Task({ run: (guard: Guard) => (deed(guard), behaviortree.SUCCESS) });
  },
  leg(name: Leg) {
    const { start, tick } = LEGS[name];
    const run = (guard: Guard): unknown =>
      isAlarmed(guard) ? behaviortree.FAILURE : tick(guard) === 'running' ? behaviortree.RUNNING : behaviortree.SUCCESS;
    return new Task({ start, run });
  },
});

const behaviorTree: Entrant = (guards) => {
  const trees = guards.map((blackboard) => new behaviortree.BehaviorTree({ tree: taskTree, blackboard }));
  return () => {
    for (let index = 0; index < trees.length; index++) {
      const { deeds } = guards[index];
      trees[index].step();
      if (guards[index].deeds === deeds) trees[index].step();
    }
  };
};

// Its selectors resume too, so the patrol has a guard, and the tree is stepped again when that has ended it.
const mistreevousTree = convertMDSLToJSON(
  `root { ${rebuild<string>({
    sel: (_, children) => `selector { ${children.join(' ')} }`,
    seq: (_, children) => `sequence { ${children.join(' ')} }`,
    steps: (_, children) => `sequence until(isAlarmed) { ${children.join(' ')} }`,
    con: (name) => `condition [${name}]`,
    act: (name) => `action [${name}]`,
    leg: (name) => `action [${name}] entry(${name}Start)`,
  })} }`,
);
const register = (name: string, call: (guard: Guard) => unknown): void => BehaviourTree.register(name, call as never);
for (const [name, test] of Object.entries({ ...CONDITIONS, isAlarmed })) register(name, test);
for (const [name, deed] of Object.entries(DEEDS)) register(name, (guard) => (deed(guard), State.SUCCEEDED));
for (const [name, { start, tick }] of Object.entries(LEGS)) {
  register(`${name}Start`, start);
  register(name, (guard) => (tick(guard) === 'running' ? State.RUNNING : State.SUCCEEDED));
}

const mistreevous: Entrant = (guards) => {
  const trees = guards.map((guard) => new BehaviourTree(mistreevousTree, guard as never));
  return () => {
    for (const tree of trees) {
      tree.step();
      if (tree.getState() === State.FAILED) tree.step();
    }
  };
};

/** The deeds that come before the patrol, in order, with when each is done. */
const URGES: [Deed, (guard: Guard) => boolean][] = [
  ['flee', hurt],
  ['strike', (guard) => sees(guard) && near(guard)],
  ['shoot', (guard) => sees(guard) && armed(guard) && inRange(guard)],
  ['chase', sees],
  ['investigate', heard],
];

interface InContext {
  context: { guard: Guard };
}

const urges = URGES.map(([name, test]) => ({
  guard: ({ context }: InContext) => test(context.guard),
  target: 'ready',
  actions: ({ context }: InContext) => DEEDS[name](context.guard),
}));
// A plain action is put off until after `always` has been tested; these must come before it.
const legStates = LEG_NAMES.map((name, index) => {
  const { start, tick } = LEGS[name];
  const state = {
    entry: enqueueActions(({ context }: InContext) => (start(context.guard), tick(context.guard))),
    on: { tick: [...urges, { actions: enqueueActions(({ context }: InContext) => tick(context.guard)) }] },
    always: { guard: ({ context }: InContext) => context.guard.left === 0, target: LEG_NAMES[index + 1] ?? 'ready' },
  };
  return [name, state];
});
const chart = setup({ types: { context: {} as InContext['context'], input: {} as Guard } }).createMachine({
  context: ({ input }) => ({ guard: input }),
  initial: 'ready',
  states: { ready: { on: { tick: [...urges, { target: 'walk' }] } }, ...Object.fromEntries(legStates) },
});

const xstate: Entrant = (guards) => {
  const actors = guards.map((input) => createActor(chart, { input }).start());
  const event = { type: 'tick' };
  return () => {
    for (const actor of actors) actor.send(event);
  };
};

type Owner = yuka.GameEntity & { guard: Guard; machine: yuka.StateMachine<Owner> };

/** The state `ready` has no leg. */
class Patrolling extends yuka.State<Owner> {
  private readonly leg: (typeof LEGS)[Leg] | undefined;
  private readonly next: string;

  constructor(index: number) {
    super();
    this.leg = LEGS[LEG_NAMES[index]];
    this.next = LEG_NAMES[index + 1] ?? 'ready';
  }

  override enter(owner: Owner): void {
    this.leg?.start(owner.guard);
    if (this.leg) this.goOn(owner);
  }

  override execute(owner: Owner): void {
    for (const [name, test] of URGES) {
      if (!test(owner.guard)) continue;
      DEEDS[name](owner.guard);
      if (this.leg) owner.machine.changeTo('ready');
      return;
    }
    this.goOn(owner);
  }

  private goOn({ guard, machine }: Owner): void {
    if (this.leg?.tick(guard) !== 'running') machine.changeTo(this.next);
  }
}

const yukaStates = ['ready', ...LEG_NAMES].map((name, index) => [name, new Patrolling(index - 1)] as const);

const yukaMachine: Entrant = (guards) => {
  const machines = guards.map((guard) => {
    const owner = { guard } as Owner;
    owner.machine = new yuka.StateMachine(owner);
    for (const [name, state] of yukaStates) owner.machine.add(name, state);
    return owner.machine.changeTo('ready');
  });
  return () => {
    for (let index = 0; index < machines.length; index++) machines[index].update();
  };
};

export const TREE_PACKAGES = ['behavior3js', 'behaviortree', 'mistreevous'];

export const PEERS: Record<string, Entrant> = {
  behavior3js: inBehavior3(TREE, LEAVES),
  behaviortree: behaviorTree,
  mistreevous,
  XState: xstate,
  'Yuka (state machine)': yukaMachine,
};

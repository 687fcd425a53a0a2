import * as nodes from './nodes.ts';
import type { BrainOptions } from './options.ts';
import type {
  Action,
  Args,
  Condition,
  ConditionNode,
  Consideration,
  Control,
  Input,
  MachineNode,
  Option,
  Outcome,
  Targets,
  Transition,
  TreeNode,
  UtilityNode,
} from './tree.ts';

type NameIn<Options, Part extends string> = Part extends keyof Options
  ? keyof NonNullable<Options[Part]> & string
  : never;

type Question<Agent, Options> = NameIn<Options, 'conditions'> | ConditionNode<Agent>;

/** What follows a dot is a state of a machine inside, which `createBrain` checks. */
type Path<State extends string> = State | `${State}.${string}`;

interface CheckedMachine<Agent, Options, State extends string, Message extends string> extends Omit<
  MachineNode<Agent>,
  'type' | 'initial' | 'states' | 'transitions'
> {
  initial?: NoInfer<Path<State>>;
  states: Record<State, MachineNode<Agent>['states'][string]>;
  transitions: readonly (Omit<Transition<Agent>, 'from' | 'to' | 'when' | 'on'> & {
    from: NoInfer<Path<State> | readonly Path<State>[] | '*'>;
    to?: NoInfer<Path<State>>;
    when?: Question<Agent, Options>;
    on?: Message;
  })[];
}

type CheckedOption<Agent, Options> = Omit<Option<Agent>, 'targets' | 'considerations'> & {
  targets?: NameIn<Options, 'targets'> | Targets<Agent>;
  considerations?: readonly (Consideration<Agent> & ({ name: NameIn<Options, 'inputs'> } | { input: Input<Agent> }))[];
};

/** The nodes that name something. A name must be among the options, unless its code is given beside it. */
export interface CheckedNodes<Agent, Options, Message extends string = string> {
  con(name: string, test: Condition<Agent>): ConditionNode<Agent>;
  con(name: NameIn<Options, 'conditions'>, args?: Args): ConditionNode<Agent>;
  act(name: string, action: Action<Agent>): TreeNode<Agent>;
  act(name: NameIn<Options, 'actions'>, args?: Args): TreeNode<Agent>;
  control(name: string, children: readonly TreeNode<Agent>[], control: Control<Agent>): TreeNode<Agent>;
  control(name: NameIn<Options, 'controls'>, children: readonly TreeNode<Agent>[], args?: Args): TreeNode<Agent>;
  ask(name: NameIn<Options, 'body'>): TreeNode<Agent>;
  subtree(name: NameIn<Options, 'trees'>, params?: Args): TreeNode<Agent>;
  heard(message: Message): ConditionNode<Agent>;
  branch(condition: Question<Agent, Options>, yes: TreeNode<Agent>, no: TreeNode<Agent>): TreeNode<Agent>;
  asLongAs(condition: Question<Agent, Options>, child: TreeNode<Agent>, ends?: Outcome): TreeNode<Agent>;
  until(condition: Question<Agent, Options>, child: TreeNode<Agent>, ends?: Outcome): TreeNode<Agent>;
  machine<State extends string>(definition: CheckedMachine<Agent, Options, State, Message>): TreeNode<Agent>;
  utility(
    definition: Omit<UtilityNode<Agent>, 'type' | 'options'> & { options: readonly CheckedOption<Agent, Options>[] },
  ): TreeNode<Agent>;
}

/** The usual nodes, typed by the options that `createBrain` will get, and by a list of messages if one is given. */
export const nodesFor: <Agent, Options, const Message extends string = string>(
  options: Options & BrainOptions<Agent>,
  messages?: readonly Message[],
) => CheckedNodes<Agent, Options, NoInfer<Message>> = () => nodes as never;

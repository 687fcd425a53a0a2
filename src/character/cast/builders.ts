import type { BrainNode, MachineDefinition, Modifiers, UtilityDefinition } from '../../decide/file/brain-node.ts';
import type { ActionDefinition, AttributeDefinition, Expression } from '../../rules/schema.ts';
import type { BASIC_WORDS } from '../tasks/built-in.ts';
import type { KindDefinition, ScenarioDefinition } from './schema.ts';

type BuiltIn = typeof BASIC_WORDS;

/** A built-in word's arguments by name, or its first alone. Any other word takes what it takes. */
type Arguments<Name extends string> =
  | Expression
  | (Name extends keyof BuiltIn
      ? { [Key in keyof BuiltIn[Name]['parameters']]?: Expression }
      : Record<string, Expression>);

/** These make the same plain data that a file holds, with the compiler checking its shape. */
export const define = {
  scenario: (definition: ScenarioDefinition): ScenarioDefinition => definition,
  attribute: (definition: AttributeDefinition): AttributeDefinition => definition,
  action: (definition: ActionDefinition): ActionDefinition => definition,
  kind: (definition: KindDefinition): KindDefinition => definition,
};

/** The nodes of a brain, as a file has them. */
export const brain = {
  priority: (...choices: BrainNode[]): BrainNode => ({ priority: choices }),
  seq: (...children: BrainNode[]): BrainNode => ({ seq: children }),
  steps: (...children: BrainNode[]): BrainNode => ({ steps: children }),
  tries: (...choices: BrainNode[]): BrainNode => ({ tries: choices }),
  parallel: (...children: BrainNode[]): BrainNode => ({ parallel: children }),
  race: (...children: BrainNode[]): BrainNode => ({ race: children }),
  random: (...choices: [weight: Expression, node: BrainNode][]): BrainNode => ({
    random: choices.map(([weight, node]) => ({ weight, do: node })),
  }),
  with: (modifiers: Modifiers, node: BrainNode): BrainNode => ({ ...modifiers, do: node }),
  subtree: (name: string, given?: Record<string, Expression>): BrainNode => ({ subtree: name, with: given }),
  ask: (action: string): BrainNode => ({ ask: action }),
  utility: (definition: UtilityDefinition): BrainNode => ({ utility: definition }),
  con: (condition: Expression): BrainNode => ({ con: condition }),
  when: (condition: Expression, node: BrainNode): BrainNode => ({ when: condition, do: node }),
  until: (condition: Expression, node: BrainNode): BrainNode => ({ until: condition, do: node }),
  for: (time: Expression, node: BrainNode): BrainNode => ({ for: time, do: node }),
  timeout: (time: Expression, node: BrainNode): BrainNode => ({ timeout: time, do: node }),
  if: (condition: Expression, yes: BrainNode, no?: BrainNode): BrainNode => ({
    if: condition,
    then: yes,
    ...(no && { else: no }),
  }),
  machine: (definition: MachineDefinition): BrainNode => ({ machine: definition }),
  do: <Name extends keyof BuiltIn | (string & {})>(word: Name, given?: Arguments<Name>): BrainNode =>
    given === undefined ? word : ({ [word]: given } as BrainNode),
};

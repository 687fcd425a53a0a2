import type { BrainNode, MachineDefinition, Modifiers, UtilityDefinition } from '../../decide/file/brain-node.ts';
import type { AttributeDefinition, Expression } from '../../rules/schema.ts';
import type { BASIC_WORDS } from '../tasks/words/built-in.ts';
import type { Closure, CodeAction, CodeDefinition, CodeKind, CodeNode, CodeTree } from './compile/code-definition.ts';
import type { CastActionDefinition, KindDefinition, ScenarioDefinition } from './compile/schema.ts';
import { defineWords } from './typed/words.ts';

type BuiltIn = typeof BASIC_WORDS;

/** A built-in word's arguments by name, or its first alone. Any other word takes what it takes. */
type Arguments<Name extends string> =
  | Expression
  | (Name extends keyof BuiltIn
      ? { [Key in keyof BuiltIn[Name]['parameters']]?: Expression }
      : Record<string, Expression>);

/** The loader turns closures and trees into names, so what holds them is typed as the data that it becomes. */
const asData = (node: CodeNode): BrainNode => node as BrainNode;

type Condition = Expression | Closure;

/** These make the same plain data that a file holds, with the compiler checking its shape. */
export const define = {
  scenario: (definition: CodeDefinition): ScenarioDefinition => definition as ScenarioDefinition,
  attribute: (definition: AttributeDefinition): AttributeDefinition => definition,
  action: (definition: CodeAction): CastActionDefinition => definition as CastActionDefinition,
  kind: (definition: CodeKind): KindDefinition => definition as KindDefinition,
  words: defineWords,
};

/** The nodes of a brain, as a file has them. */
export const brain = {
  priority: (...choices: CodeNode[]): BrainNode => asData({ priority: choices }),
  seq: (...children: CodeNode[]): BrainNode => asData({ seq: children }),
  steps: (...children: CodeNode[]): BrainNode => asData({ steps: children }),
  tries: (...choices: CodeNode[]): BrainNode => asData({ tries: choices }),
  parallel: (...children: CodeNode[]): BrainNode => asData({ parallel: children }),
  race: (...children: CodeNode[]): BrainNode => asData({ race: children }),
  random: (...choices: [weight: Expression, node: CodeNode][]): BrainNode =>
    asData({ random: choices.map(([weight, node]) => ({ weight, do: node })) }),
  with: (modifiers: Modifiers<Closure>, node: CodeNode): BrainNode => asData({ ...modifiers, do: node }),
  subtree: (name: string, given?: Record<string, Expression>): BrainNode => ({ subtree: name, with: given }),
  ask: (action: string): BrainNode => ({ ask: action }),
  utility: (definition: UtilityDefinition<Closure, CodeTree>): BrainNode => asData({ utility: definition }),
  con: (condition: Condition): BrainNode => asData({ con: condition }),
  when: (condition: Condition, node: CodeNode): BrainNode => asData({ when: condition, do: node }),
  until: (condition: Condition, node: CodeNode): BrainNode => asData({ until: condition, do: node }),
  for: (time: Expression, node: CodeNode): BrainNode => asData({ for: time, do: node }),
  timeout: (time: Expression, node: CodeNode): BrainNode => asData({ timeout: time, do: node }),
  if: (condition: Condition, yes: CodeNode, no?: CodeNode): BrainNode =>
    asData({ if: condition, then: yes, ...(no && { else: no }) }),
  machine: (definition: MachineDefinition<Closure, CodeTree>): BrainNode => asData({ machine: definition }),
  do: <Name extends keyof BuiltIn | (string & {})>(word: Name, given?: Arguments<Name>): BrainNode =>
    given === undefined ? word : ({ [word]: given } as BrainNode),
};

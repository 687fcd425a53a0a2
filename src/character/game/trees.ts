import { compileNode } from '../../decide/file/node.ts';
import type { BrainScope } from '../../decide/file/scope.ts';
import { compileScore } from '../../decide/file/utility.ts';
import { compileCondition } from '../../decide/file/values.ts';
import { mapTree } from '../../decide/map-tree.ts';
import type { Mind } from '../../decide/mind.ts';
import type { ActionHooks, Amount, Control, Option, Status, TreeNode } from '../../decide/tree.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Character } from '../tasks/character.ts';
import type { Actor } from '../tasks/game-words.ts';
import type { Deed } from '../tasks/runtime.ts';
import type { Word } from '../tasks/word.ts';
import { atOnce, type Consultation, GameActor } from './actor.ts';
import { systemOf } from './lookup.ts';

/** A tree made with `gumption/decide`. Its functions are given an actor, and its leaves that have none are words. */
export type CodeTree = TreeNode<Actor>;

/** The word that stands for such a tree in a definition. */
export function treeWord(name: string, tree: CodeTree, kinds: readonly string[]): Word {
  return {
    summary: "A tree in the game's own code.",
    parameters: {},
    isHidden: true,
    create: () => () => 'failure',
    expand(_, scope, key, { at }) {
      // Nothing says which kinds a function reads.
      const binder = new Binder(name, scope, key, at, () => kinds.forEach((kind) => scope.vocabulary.name(kind)));
      return mapTree(
        tree as TreeNode<unknown>,
        (node) => binder.bind(node as CodeTree) as TreeNode,
      ) as TreeNode<Character>;
    },
  };
}

type Call = (actor: Actor, ...values: never[]) => unknown;

/** Makes each node of a game's tree one that a character can run. */
class Binder {
  private readonly name: string;
  private readonly scope: BrainScope<Character>;
  private readonly key: string;
  private readonly at: Cursor;
  private readonly onCode: () => void;
  private count = 0;

  constructor(name: string, scope: BrainScope<Character>, key: string, at: Cursor, onCode: () => void) {
    [this.name, this.scope, this.key, this.at, this.onCode] = [name, scope, key, at, onCode];
  }

  /** Its children have been bound already. */
  bind(node: CodeTree): object {
    const { scope, at } = this;
    const written = (file: unknown): object => ({
      ...compileNode(file, { ...scope, use: `${this.key}>${++this.count}` }, at),
      ...(node.label !== undefined && { label: node.label }),
    });
    switch (node.type) {
      case 'con': {
        const { test, hears, name, label } = node;
        if (hears !== undefined) return node;
        if (!test) return { ...compileCondition(name, scope, at), label };
        return {
          ...node,
          probe: undefined,
          test: this.call(name, (...all) => Boolean(atOnce(name, (test as Call)(...all))), false),
        };
      }
      case 'act':
        return node.action
          ? { ...node, commits: 'maybe', action: this.action(node.name, node.action) }
          : written({ [node.name]: node.args ?? null });
      case 'subtree':
        return node.tree ? node : written({ subtree: node.name, with: node.params });
      case 'control':
        return { ...node, control: node.control && this.control(node.name, node.control) };
      case 'utility':
        return { ...node, options: node.options.map((option) => this.option(option)) };
      case 'machine':
        return { ...node, transitions: node.transitions?.map((one) => ({ ...one, after: this.amount(one.after) })) };
      case 'pick':
        return { ...node, weights: node.weights.map((weight) => this.amount(weight)) };
      default:
        if ('seconds' in node) return { ...node, seconds: this.amount(node.seconds) };
        return 'times' in node ? { ...node, times: this.amount(node.times) } : node;
    }
  }

  private about(leaf: string, blank: unknown, user: string | null = null): Consultation {
    this.onCode();
    return { name: `${this.name} ${++this.count} ${leaf}`, user, blank };
  }

  /** `keyed` is how many of its arguments tell one question from another. */
  private call(leaf: string, code: Call, blank: unknown, user: string | null = null, keyed = 0) {
    const about = this.about(leaf, blank, user);
    return (character: Character, ...values: never[]): unknown => {
      const actor = GameActor.of(character);
      character.stayAwake();
      return GameActor.consult(actor, about, values.slice(0, keyed), () => code(actor, ...values));
    };
  }

  private amount(amount: Amount<Actor> | undefined): unknown {
    return typeof amount === 'function' ? this.call('amount', amount, 0) : amount;
  }

  private option(option: Option<Actor>): object {
    const { targets, considerations = [] } = option;
    return {
      ...option,
      targets:
        typeof targets === 'string'
          ? this.scope.targets(targets, this.at)
          : targets && this.call(option.name, targets, []),
      considerations: considerations.map((one) => ({
        ...one,
        input: one.input
          ? this.call(one.name, one.input, 0, null, 1)
          : compileScore(one.name, targets !== undefined, this.scope, this.at).input,
      })),
    };
  }

  private action(name: string, action: NonNullable<(CodeTree & { type: 'act' })['action']>): unknown {
    const user = `${this.key}>${++this.count} ${name}`;
    const own: ActionHooks<Actor> = typeof action === 'function' ? { tick: action } : action;
    const hook = (which: 'available' | 'start' | 'halt'): ReturnType<Binder['call']> | undefined => {
      const code = own[which]?.bind(own) as Call | undefined;
      const answer: Call = (...values) => Boolean(code?.(...values));
      return code && this.call(`${name}.${which}`, answer, false, which === 'available' ? null : user);
    };
    const answer = this.call(name, (...all) => atOnce(name, (own.tick as Call)(...all)), 'failure', user);
    const tick = (character: Character, ...values: never[]): Status => {
      const status = answer(character, ...values) as Status;
      if (status !== 'failure') character.state.doing = name;
      if (status === 'running') character.runtime.isAtWork = true;
      else systemOf(character).release(character, user);
      return status;
    };
    if (typeof action === 'function') return tick;
    const halt = hook('halt');
    return {
      ...{ available: hook('available'), start: hook('start'), tick, returns: action.returns },
      halt: (character: Character, ...values: never[]) => (
        halt?.(character, ...values),
        systemOf(character).release(character, user)
      ),
    };
  }

  /** A recording holds which children it ticked and halted. */
  private control(name: string, control: Control<Actor>): Control<Character> {
    const abouts = (['available', 'start', 'tick', 'halt'] as const).map(
      (hook) => [hook, this.about(`${name}.${hook}`, 'failure')] as const,
    );
    return (parts) => {
      const logged =
        (index: number, what: 'tick' | 'once' | 'halt') =>
        (mind: Mind, dt = 0) => {
          GameActor.log(GameActor.of(mind.agent as Character), what, index, dt);
          return parts.children[index][what](mind, dt) as Status;
        };
      const children = parts.children.map((_, index) => ({
        tick: logged(index, 'tick'),
        once: logged(index, 'once'),
        halt: logged(index, 'halt'),
      }));
      const own: Partial<ActionHooks<Actor>> = control({ ...parts, children }) ?? {};
      const hooks = abouts.map(([hook, about]) => {
        const run = (character: Character, ...values: never[]): unknown => {
          const actor = GameActor.of(character);
          const redo = ([what, index, dt]: Deed): void => {
            if (what === 'tick' || what === 'once' || what === 'halt')
              parts.children[index as number][what](character.board, dt as number);
          };
          character.stayAwake();
          const code = (): unknown => (own[hook] ? (own[hook] as Call)(actor, ...values) : true);
          return GameActor.consult(actor, { ...about, redo }, [], code);
        };
        return [hook, run];
      });
      return { ...Object.fromEntries(hooks), returns: own.returns } as ActionHooks<Character>;
    };
  }
}

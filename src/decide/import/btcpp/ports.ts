import { inputError } from '../../../core/errors.ts';
import { describe } from '../../../level/parse/entry.ts';
import type { Mind } from '../../mind.ts';
import { con } from '../../nodes.ts';
import type { Amount, Args, TreeNode } from '../../tree.ts';
import type { Result } from '../flow.ts';
import { settingsOf, type SourceNode } from '../source.ts';
import { getInput, inScope, type Key, pointerIn, type Scope, updatesOf } from './blackboard.ts';
import { compileScript, type Script, type ScriptContext } from './script.ts';
import { asNumber, truthOf } from './values.ts';

export type Port<Value> = (mind: Mind) => Value;

const RESULTS: readonly string[] = ['success', 'failure', 'running', 'skipped'];

/** A node's ports. One that is written out is checked at once; one that points to an entry, when it is read. */
export class Ports {
  readonly args: Args;
  readonly context: ScriptContext;
  private readonly node: SourceNode;

  constructor(node: SourceNode, scope: Scope, enums: ScriptContext['enums']) {
    this.node = node;
    this.args = inScope(node.args, scope);
    this.context = { scope, enums, at: node.at };
  }

  has(port: string): boolean {
    return this.args[port] !== undefined && String(this.args[port]).trim() !== '';
  }

  text(port: string): string {
    return settingsOf(this.node).text(port);
  }

  /** The entry that a port names, with or without braces. */
  key(port: string): Key {
    return this.context.scope(pointerIn(this.args, port) ?? this.text(port));
  }

  /** The entry that a port names. `{k}` is the one whose name is in `k`, or, while `k` holds no name, `k` itself. */
  namedKey(port: string): Port<Key> {
    const key = this.key(port);
    if (pointerIn(this.args, port) === undefined) return () => key;
    const note = `holds no name:${key.name}`;
    return (mind) => {
      const name = mind.get(key);
      if (typeof name === 'string' && mind.recall(note) !== updatesOf(mind, key)) return this.context.scope(name);
      // What is about to be written there is a value, and must not be taken for a name the next time.
      mind.note(note, updatesOf(mind, key) + 1);
      return key;
    };
  }

  whole(port: string, least: number, most = Infinity, fallback?: number): Port<number> {
    const wanted = `a whole number from ${least} ${most === Infinity ? 'up' : `to ${most}`}`;
    return this.read(port, wanted, fallback, (value) => {
      const number = asNumber(value) ?? NaN;
      return Number.isInteger(number) && number >= least && number <= most ? number : undefined;
    });
  }

  /** A port in milliseconds. `zero` is the seconds that 0 stands for. */
  seconds(port: string, zero = 0): Amount<unknown> {
    const milliseconds = this.whole(port, 0);
    if (pointerIn(this.args, port) === undefined) return Number(asNumber(this.args[port])) / 1000 || zero;
    return (_, mind) => milliseconds(mind) / 1000 || zero;
  }

  flag(port: string, fallback: boolean): Port<boolean> {
    return this.read(port, 'true or false', fallback, (value) =>
      asNumber(value) === undefined ? undefined : truthOf(value),
    );
  }

  result(port: string, fallback: Result): Port<Result> {
    return this.read(port, 'SUCCESS, FAILURE, RUNNING or SKIPPED', fallback, (value) => {
      const result = String(value).trim().toLowerCase();
      return RESULTS.includes(result) ? (result as Result) : undefined;
    });
  }

  script(port: string): Script {
    const script = this.read(port, 'a script', undefined, (text) => compileScript(String(text), this.context));
    return (mind) => script(mind)(mind);
  }

  /** A script as a condition, so that `why` shows it with the entries that it read. */
  condition(port: string): TreeNode {
    const script = this.script(port);
    return con(this.text(port).trim(), (_, mind) => truthOf(script(mind)));
  }

  private read<Value>(
    port: string,
    wanted: string,
    fallback: Value | undefined,
    convert: (value: unknown) => Value | undefined,
  ): Port<Value> {
    const checked = (given: unknown): Value => {
      const value = given === undefined ? undefined : convert(given);
      if (value !== undefined) return value;
      const fault = given === undefined ? 'has no value' : `is ${describe(given)}`;
      throw inputError(this.node.at, `"${port}" of ${this.node.name} ${fault}. It must be ${wanted}.`);
    };
    if (pointerIn(this.args, port) !== undefined) return (mind) => checked(getInput(mind, this.args, port));
    const value = this.has(port) ? checked(this.args[port]) : (fallback ?? checked(undefined));
    return () => value;
  }
}

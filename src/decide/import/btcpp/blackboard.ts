import { type BoardKey, boardKey, checkValue } from '../../blackboard.ts';
import type { Mind } from '../../mind.ts';
import type { Args } from '../../tree.ts';

/** An entry of a mind's blackboard. Null stands for no value. */
export type Key = BoardKey<unknown>;

/** Says which entry a name means in one use of a tree. */
export type Scope = (name: string) => Key;

/** Holds, in a node's arguments, the scope in which its ports are read. */
const SCOPE = Symbol('scope');

const rootScope: Scope = (name) => boardKey(name.replace(/^@/, ''), null);

export function inScope(ports: Args, scope: Scope): Args {
  return Object.defineProperty({ ...ports }, SCOPE, { value: scope });
}

export function scopeOf(args: Args): Scope {
  return (args as { [SCOPE]?: Scope })[SCOPE] ?? rootScope;
}

/** The entry's name in a port that is written `{name}`, or `{=}` for the port's own. */
export function pointerIn(args: Args, port: string): string | undefined {
  const written = String(args[port]).trim();
  if (written === '{=}' || written === '=') return port;
  return written.length > 2 && written.startsWith('{') && written.endsWith('}') ? written.slice(1, -1) : undefined;
}

/** A subtree has entries of its own, under `prefix`, apart from those that its ports share with its parent. */
export function innerScope(
  ports: Args,
  parent: Scope,
  prefix: string,
  sharesAll: boolean,
  constantOf: (written: unknown) => unknown,
): Scope {
  return (name) => {
    if (name.startsWith('@')) return rootScope(name);
    if (!Object.hasOwn(ports, name))
      return sharesAll && !name.startsWith('_') ? parent(name) : boardKey(prefix + name, null);
    const outer = pointerIn(ports, name);
    return outer === undefined ? boardKey(prefix + name, constantOf(ports[name])) : parent(outer);
  };
}

/** How often an entry has been written. A subtree's constant counts as once. */
export function updatesOf(mind: Mind, { name, initial }: Key): number {
  return (mind.recall(`updates:${name}`) as number | undefined) ?? (initial === null ? 0 : 1);
}

export function write(mind: Mind, key: Key, value: unknown): void {
  checkValue({ ...key, initial: null }, value);
  mind.note(`updates:${key.name}`, updatesOf(mind, key) + 1);
  mind.note(key.note, value);
}

/** A BehaviorTree.CPP port's text, or the value of the entry that it points to. Undefined when it has neither. */
export function getInput(mind: Mind, args: Args, port: string): unknown {
  if (!Object.hasOwn(args, port)) return undefined;
  const name = pointerIn(args, port);
  return name === undefined ? args[port] : (mind.get(scopeOf(args)(name)) ?? undefined);
}

/** Writes plain data to the entry that a port points to. False when it points to none. */
export function setOutput(mind: Mind, args: Args, port: string, value: unknown): boolean {
  const name = pointerIn(args, port);
  if (name !== undefined) write(mind, scopeOf(args)(name), value);
  return name !== undefined;
}

/** An entry of the main tree's blackboard. */
export function getEntry(mind: Mind, name: string): unknown {
  return mind.get(rootScope(name)) ?? undefined;
}

/** Writes plain data to the main tree's blackboard, as an update that its nodes can notice. */
export function setEntry(mind: Mind, name: string, value: unknown): void {
  write(mind, rootScope(name), value);
}

import type { MachineDefinition } from 'gumption';
import { type Edit, insertAt, type Path, removeAt, renameKey, setAt, valueAt } from '../../files/edits.ts';
import { keysOf, listOf } from '../../ui/values.ts';

// Each `machine` is the path of the machine's own fields.

type Transition = NonNullable<MachineDefinition['transitions']>[number];

function transitionsOf(data: unknown, machine: Path): Transition[] {
  return listOf(valueAt(data, [...machine, 'transitions'])).map((one) => ({ ...(one as Transition) }));
}

function stateName(data: unknown, machine: Path, typed: string): string {
  const name = typed.trim();
  if (name === '' || name.includes('.') || name === 'any' || name === '*')
    throw new Error('A state needs a name with no dot, and not "any".');
  if (keysOf(valueAt(data, [...machine, 'states'])).includes(name)) throw new Error(`"${name}" is taken.`);
  return name;
}

/** `A.b` is the state b inside A. */
function isIn(end: unknown, state: string): boolean {
  return String(end).split('.')[0] === state;
}

export function addState(data: unknown, machine: Path, typed: string): Edit[] {
  return [setAt([...machine, 'states', stateName(data, machine, typed)], 'idle')];
}

export function renameState(data: unknown, machine: Path, name: string, typed: string): Edit[] {
  const to = stateName(data, machine, typed);
  const mentions = transitionsOf(data, machine).flatMap(({ from }, index) => {
    const at = [...machine, 'transitions', index];
    return [...(Array.isArray(from) ? from.map((_, one) => [...at, 'from', one]) : [[...at, 'from']]), [...at, 'to']];
  });
  const renamed = [...mentions, [...machine, 'initial']].flatMap((path) => {
    const end = valueAt(data, path);
    return end !== undefined && isIn(end, name) ? [setAt(path, to + String(end).slice(name.length))] : [];
  });
  return [renameKey([...machine, 'states'], name, to), ...renamed];
}

/** With the transitions that lead to it, or only from it. */
export function removeState(data: unknown, machine: Path, name: string): Edit[] {
  const ways = transitionsOf(data, machine).flatMap(({ from, to }, index) => {
    const [at, starts] = [[...machine, 'transitions', index], listOf(from)];
    const left = starts.filter((one) => !isIn(one, name));
    if (isIn(to, name) || (left.length === 0 && starts.length > 0)) return [removeAt(at)];
    return left.length < starts.length ? [setAt([...at, 'from'], left)] : [];
  });
  const initial = [...machine, 'initial'];
  return [
    ...ways.reverse(),
    removeAt([...machine, 'states', name]),
    ...(isIn(valueAt(data, initial), name) ? [removeAt(initial)] : []),
  ];
}

export function startAt(machine: Path, name: string): Edit[] {
  return [setAt([...machine, 'initial'], name)];
}

/** It has `when: false`, so that it is not taken before it has been given a trigger. */
export function addTransition(data: unknown, machine: Path, from: string, to: string): Edit[] {
  return [insertAt([...machine, 'transitions', transitionsOf(data, machine).length], { from, to, when: false })];
}

export function removeTransition(path: Path): Edit[] {
  return [removeAt(path)];
}

/** A trigger takes the place of `when: false`, and `to` and `pop` take each other's. */
export function setTransition(data: unknown, path: Path, key: string, value: unknown): Edit[] {
  const has = (other: string): boolean => valueAt(data, [...path, other]) !== undefined;
  if (value === undefined) return has(key) ? [removeAt([...path, key])] : [];
  const isFirstTrigger = ['on', 'after', 'done'].includes(key) && valueAt(data, [...path, 'when']) === false;
  const rival = isFirstTrigger ? 'when' : key === 'to' ? 'pop' : key === 'pop' && value === true ? 'to' : '';
  return [setAt([...path, key], value), ...(has(rival) ? [removeAt([...path, rival])] : [])];
}

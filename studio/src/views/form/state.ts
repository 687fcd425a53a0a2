import type { Problem } from 'gumption';
import published from 'gumption/scenario.schema.json';
import { isWithin, type Path } from '../../files/edits.ts';
import { useWorkspace } from '../../files/workspace.ts';
import { useRun } from '../../run/run.ts';
import type { Offers } from '../../ui/offers.ts';
import { keysOf } from '../../ui/values.ts';
import { type Fault, faultsOf } from './faults.ts';
import { idOf } from './hints.ts';
import { expressionOffers } from './names.ts';
import type { Schema } from './shape.ts';

export const SCHEMA = published as Schema & { $defs: { brain: Schema } };

/** With the fields of the game's plugins. */
export function useSchema(): Schema {
  return useRun(({ setting }) => setting?.schema) ?? SCHEMA;
}

export function useData(): unknown {
  return useWorkspace(({ definitions }) => definitions?.data);
}

const located = new WeakMap<readonly Problem[], Fault[]>();

/** The faults at a path, or inside it. */
export function useFaults(path: Path): Fault[] {
  const problems = useWorkspace((workspace) => workspace.problems);
  const faults = located.get(problems) ?? faultsOf(problems, useWorkspace.getState().texts);
  located.set(problems, faults);
  return faults.filter((fault) => isWithin(fault.path, path));
}

export function completeExpression(before: string, choices: readonly string[] = []): Offers {
  const { functions = [], ownWords } = useRun.getState().setting ?? {};
  return expressionOffers(before, useWorkspace.getState().definitions?.data, [
    ...choices.map((name) => ({ name })),
    ...[ownWords?.conditions, ownWords?.values].flatMap(keysOf).map((name) => ({ name, detail: 'the game’s word' })),
    ...functions.map((name) => ({ name, detail: 'function' })),
  ]);
}

let awaited: string | undefined;

function forget(): void {
  awaited = undefined;
}

/** What was just added is opened, and its first box gets the focus, unless the user has gone on. */
export function awaitField(path: Path): void {
  awaited = `${idOf(path)}/`;
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, forget, { capture: true, once: true });
}

export function isAwaited(path: Path, isItself = false): boolean {
  const id = `${idOf(path)}/`;
  return awaited !== undefined && (isItself ? id === awaited : id.startsWith(awaited));
}

export function focusIfAwaited(path: Path): (box: HTMLElement | null) => void {
  return (box) => {
    if (!box || !isAwaited(path)) return;
    forget();
    box.focus();
    if (box instanceof HTMLInputElement) box.select();
  };
}

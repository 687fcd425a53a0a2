import { boxOf } from '../../../core/geometry.ts';
import { USUAL_SIZE } from '../../../rules/rules.ts';
import type { Runtime } from '../../tasks/character.ts';
import type { ActionEvent } from '../../world/intents.ts';
import type { Row } from '../../world/row.ts';
import type { Assignment } from './job.ts';

type Drops = Readonly<Record<string, string>>;

/** What a worker had picked up for a job that it did not finish, and the things that now lie where it stood. */
export interface Cargo {
  carried?: Record<string, number>;
  dropped?: string[];
}

function itemsOf({ world }: Runtime, drops: Drops): string[] {
  return [...new Set([...(world.rules.declared.items ?? []), ...Object.keys(drops)])];
}

export function stockOf(runtime: Runtime, { values }: Row, drops: Drops): Record<string, number> {
  const stock: Record<string, number> = {};
  for (const item of itemsOf(runtime, drops)) if (values[item]) stock[item] = Number(values[item]);
  return stock;
}

export function heldAfter({ world }: Runtime, { by, target, tool, made }: ActionEvent): string[] {
  return [target, tool, made].flatMap((id) => (id !== undefined && world.thing(id)?.values.holder === by ? id : []));
}

/** Whether an action moves items from its target to the actor. */
export function fetches({ world }: Runtime, { name }: ActionEvent): boolean {
  const { takes = [], gives = [] } = world.rules.actions.get(name) ?? {};
  return takes.some(({ on }) => on === 'target') && gives.some(({ on }) => on === 'self');
}

/** Puts down the things that it picked up, and the items that the job `drops`. It keeps other items. */
export function putDown(runtime: Runtime, worker: Row, { had, held }: Assignment, drops: Drops): Cargo {
  const { world } = runtime;
  const carried: Record<string, number> = {};
  const dropped: string[] = [];
  for (const id of held) {
    const thing = world.thing(id);
    if (thing?.values.holder !== worker.id) continue;
    thing.attributes.holder = null;
    dropped.push(id);
  }
  for (const item of itemsOf(runtime, drops)) {
    const gain = Number(worker.values[item] ?? 0) - (had[item] ?? 0);
    if (!(gain > 0)) continue;
    carried[item] = gain;
    const heap = world.rules.kinds.get(drops[item]);
    if (!heap) continue;
    worker.attributes[item] = had[item] ?? 0;
    const box = { ...boxOf(worker), w: USUAL_SIZE, h: USUAL_SIZE, ...heap.size };
    // A heap has only what was put down, whatever stock its kind starts with.
    const none = itemsOf(runtime, drops).flatMap((other) => (heap.attributes[other] ? [[other, 0]] : []));
    dropped.push(runtime.add(heap.name, box, { ...heap.attributes, ...Object.fromEntries(none), [item]: gain }).id);
  }
  return { ...(Object.keys(carried).length > 0 && { carried }), ...(dropped.length > 0 && { dropped }) };
}

import type { Runtime } from '../../tasks/character.ts';

/** The fields of intents, events and entities that hold ids. */
const ID_FIELDS = ['id', 'by', 'to', 'target', 'tool', 'made', 'after'];

/** An id is text inside. One that the game gave as a number is handed back as that number. */
export function asGiven({ numbered }: Runtime, id: string): string {
  return numbered.size > 0 && numbered.has(id) ? (Number(id) as unknown as string) : id;
}

export function withGivenIds<Data extends object>(runtime: Runtime, data: Data): Data {
  if (runtime.numbered.size === 0) return data;
  return mapIds(data, (id) => (typeof id === 'string' ? asGiven(runtime, id) : id));
}

export function withTextIds<Data extends object>(data: Data): Data {
  const hasNumber = ID_FIELDS.some((field) => typeof (data as Record<string, unknown>)[field] === 'number');
  return hasNumber ? mapIds(data, (id) => (typeof id === 'number' ? String(id) : id)) : data;
}

function mapIds<Data extends object>(data: Data, change: (id: unknown) => unknown): Data {
  const entries = Object.entries(data).map(([field, value]) => [
    field,
    ID_FIELDS.includes(field) ? change(value) : value,
  ]);
  return Object.fromEntries(entries);
}

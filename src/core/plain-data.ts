/** A deep copy of arrays, maps, sets and plain objects. Anything else is shared. */
export function clone<Data>(data: Data): Data {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(clone) as Data;
  if (data instanceof Map) return new Map(clone([...data])) as Data;
  if (data instanceof Set) return new Set(clone([...data])) as Data;
  if (!isPlainObject(data)) return data;
  const copy = { ...data };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = clone(copy[key]);
  return copy;
}

function isPlainObject(data: object): boolean {
  const prototype = Object.getPrototypeOf(data);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The first part of some data that JSON would lose or change, as "`path` is …". Undefined if there is none. */
export function findUnstorable(data: unknown, path: string, within: unknown[] = []): string | undefined {
  if (typeof data === 'number') return Number.isFinite(data) ? undefined : `${path} is ${data}`;
  if (data === null || typeof data === 'string' || typeof data === 'boolean') return undefined;
  if (typeof data !== 'object') return `${path} is ${data === undefined ? data : `a ${typeof data}`}`;
  if (within.includes(data)) return `${path} holds itself`;
  const isList = Array.isArray(data);
  if (!isList && !isPlainObject(data)) return `${path} is a ${data.constructor.name}`;
  for (const [key, part] of isList ? data.entries() : Object.entries(data)) {
    if (part === undefined && !isList) continue;
    const found = findUnstorable(part, isList ? `${path}[${key}]` : `${path}.${key}`, [...within, data]);
    if (found !== undefined) return found;
  }
  return undefined;
}

import { type Edit, removeAt, setAt, valueAt } from '../../files/edits.ts';
import { setField } from '../form/commands.ts';

/** The seed adds to what the level holds until there are so many. Undefined leaves it to the level. */
export function setCount(data: unknown, kind: string, count: unknown): Edit[] {
  const at = (key: string): string[] => ['place', kind, key];
  const { count: old, atLeast, ...rest } = (valueAt(data, ['place', kind]) ?? {}) as Record<string, unknown>;
  if (count === undefined)
    return Object.keys(rest).length === 0
      ? setField(data, ['place', kind], undefined, 0)
      : Object.entries({ count: old, atLeast }).flatMap(([key, one]) => (one === undefined ? [] : [removeAt(at(key))]));
  if (typeof count !== 'number' || !Number.isInteger(count) || count < 0) throw new Error('Type a whole number.');
  // Without `atLeast`, one in the level would be enough, and the seed would add none.
  return [setAt(at('count'), count), ...(count > 1 || atLeast !== undefined ? [setAt(at('atLeast'), count)] : [])];
}

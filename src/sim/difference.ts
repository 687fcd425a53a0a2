export interface Difference {
  /** Such as `characters[ogre-1].journey.follower.leg`. An item of a list goes by its id, if it has one. */
  field: string;
  a: unknown;
  b: unknown;
}

/** Where two saves' states, or two ticks of a trace, first differ. Undefined when they do not. */
export function firstDifference(a: unknown, b: unknown, field = ''): Difference | undefined {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null)
    return a === b ? undefined : { field, a, b };
  const [left, right] = [a, b] as Record<string, { id?: unknown } | undefined>[];
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const step = Array.isArray(a) ? `[${(left[key] ?? right[key])?.id ?? key}]` : `${field && '.'}${key}`;
    const found = firstDifference(left[key], right[key], field + step);
    if (found) return found;
  }
  return undefined;
}

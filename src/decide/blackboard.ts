/** An entry of a blackboard. Its values are plain data, of the same type as its first. */
export interface BoardKey<Value> {
  readonly name: string;
  readonly initial: Value;
  /** A group's entry is shared by its members. A mind in no group has its own. */
  readonly scope: 'character' | 'group';
  /** @internal */
  readonly note: string;
}

/** Declares a blackboard entry: its name, its starting value, and whose it is. */
export function boardKey<Value>(
  name: string,
  initial: Value,
  scope: BoardKey<Value>['scope'] = 'character',
): BoardKey<Value> {
  return Object.freeze({ name, initial, scope, note: `${scope}:${name}` });
}

function typeOf(value: unknown): string {
  if (typeof value === 'number') return Number.isFinite(value) ? 'number' : String(value);
  return Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
}

/** A key whose first value is null takes any plain data, and one of an object takes null too. */
export function checkValue<Value>({ name, initial }: BoardKey<Value>, value: Value): void {
  const wanted = typeOf(initial);
  const given = typeOf(value);
  const isPlain = given === 'string' || given === 'number' || given === 'boolean' || typeof value === 'object';
  if (wanted === 'null' ? isPlain : given === wanted || (wanted === 'object' && given === 'null')) return;
  throw new TypeError(`"${name}" on the blackboard takes ${wanted === 'null' ? 'plain data' : wanted}, not ${given}.`);
}

/** Whether one of a mind's notes is an entry of its blackboard. */
export function isBoardNote(name: string): boolean {
  return name.startsWith('character:');
}

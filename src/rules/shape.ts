import * as z from 'zod/mini';
import { listNames, suggest } from '../core/suggest.ts';
import { type Cursor, isMap, type Path } from './cursor.ts';
import { describe } from './wording.ts';

/**
 * Reports each way in which the data is not of the schema's shape, and returns a copy without those parts, so that
 * the rest can still be checked. Lists keep their numbering: walk them with `forEach`, which skips the holes.
 */
export function soundPart<Schema extends z.core.$ZodType>(
  schema: Schema,
  data: unknown,
  at: Cursor,
): z.input<Schema> | undefined {
  const holder: { data?: unknown } = { data: copy(data, at) };
  const dropped = new Set<string>();
  for (let first = true; 'data' in holder; first = false) {
    const found = (z.safeParse(schema, holder.data, { reportInput: true }).error?.issues ?? []).flatMap((issue) =>
      faults(issue, []),
    );
    if (first) for (const { path, message, onKey } of found) at.at(...path).report(message, onKey ? 'key' : 0);
    const before = dropped.size;
    for (const { path, names } of found) {
      drop(holder, ['data', ...path], dropped);
      if (names)
        Object.assign(holder.data as object, { [path[0]]: Object.fromEntries(names.map((name) => [name, {}])) });
    }
    if (dropped.size === before) break;
  }
  return holder.data as z.input<Schema> | undefined;
}

/** Aliases share objects, and data made in code is the caller's, so neither may be changed in place. */
function copy(data: unknown, at: Cursor): unknown {
  if (Array.isArray(data)) return data.map((item, index) => copy(item, at.at(index)));
  if (!isMap(data)) return data;
  // A schema passes over this key without looking at its value.
  if (Object.hasOwn(data, '__proto__')) at.at('__proto__').report('"__proto__" cannot be a name.', 'key');
  const entries = Object.entries(data).filter(([key]) => key !== '__proto__');
  return Object.fromEntries(entries.map(([key, value]) => [key, copy(value, at.at(key))]));
}

/** Deletes the value at a path, or the map that lacks it. */
function drop(root: object, path: Path, dropped: Set<string>): void {
  const parent = path
    .slice(0, -1)
    .reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
  if (typeof parent !== 'object' || parent === null) return;
  const key = path[path.length - 1];
  if (Object.hasOwn(parent, key)) {
    Reflect.deleteProperty(parent, key);
    dropped.add(JSON.stringify(path));
  } else if (!Array.isArray(parent)) {
    drop(root, path.slice(0, -1), dropped);
  }
}

interface Fault {
  path: Path;
  message: string;
  onKey?: boolean;
  /** What a section that was written as a list meant to declare. They stay declared, so that each use is no fault too. */
  names?: string[];
}

function faults(issue: z.core.$ZodIssue, within: Path): Fault[] {
  const path = [...within, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys') {
    const messages = issue.message.split('\n');
    return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index], onKey: true }));
  }
  const key = path.at(-1);
  if (issue.code === 'invalid_key') return [{ path, message: `"${key}" ${issue.issues[0].message}`, onKey: true }];
  if (issue.code === 'invalid_union') {
    const meant = issue.errors.filter((errors) => errors.some((error) => error.path.length > 0 || !isMismatch(error)));
    if (meant.length === 1) return meant[0].flatMap((error) => faults(error, path));
  }
  const subject = typeof key === 'string' ? `"${key}"` : 'this';
  if (issue.input === undefined) return [{ path, message: `${subject} is missing.` }];
  const branches =
    issue.code === 'invalid_union' ? issue.errors.flat().filter((one) => one.path.length === 0) : [issue];
  const listed = branches.find((one) => one.code === 'invalid_value');
  const hint =
    listed && typeof issue.input === 'string' && listed.values.length > 2
      ? ` ${suggest(issue.input, listed.values.map(String))}`
      : '';
  const message = `${subject} must be ${expected(issue)}, not ${describe(issue.input)}.${hint}`;
  const names = path.length === 1 ? namesListed(issue) : undefined;
  return [{ path, message: names ? `${message} Write each name as a key, such as "${names[0]}:".` : message, names }];
}

function namesListed(issue: z.core.$ZodIssue): string[] | undefined {
  const { input } = issue;
  if (issue.code !== 'invalid_type' || issue.expected !== 'record' || !Array.isArray(input)) return undefined;
  return input.length > 0 && input.every((name) => typeof name === 'string') ? input : undefined;
}

function isMismatch({ code }: z.core.$ZodIssue): boolean {
  return code === 'invalid_type' || code === 'invalid_value' || code === 'invalid_union';
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
};

function expected(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return TYPE_NAMES[issue.expected] ?? 'a map of fields';
    case 'invalid_value':
      return issue.values.length > 1 ? `one of ${listNames(issue.values.map(String))}` : describe(issue.values[0]);
    case 'too_small':
      return `${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}${issue.origin === 'number' ? '' : ' long'}`;
    case 'too_big':
      return `at most ${issue.maximum}${issue.origin === 'number' ? '' : ' long'}`;
    case 'invalid_union':
      return [...new Set(issue.errors.map(([first]) => expected(first)))].join(' or ');
    default:
      return issue.message;
  }
}

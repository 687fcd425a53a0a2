export type Path = readonly (string | number)[];

type Operation =
  | { op: 'set'; path: Path; value: unknown }
  | { op: 'insert'; path: Path; value: unknown; source?: string }
  | { op: 'order'; path: Path; before?: string }
  | { op: 'move'; path: Path; to: Path }
  | { op: 'rename'; path: Path; to: string };

/** A change to a scenario's data. With no `file`, it is made in the file that holds its path. */
export type DataEdit = Operation & { file?: string };

/** Forms, graph commands and level tools all give these, and nothing else changes a file. */
export type Edit = DataEdit | { op: 'write'; file: string; text: string };

/**
 * Undefined removes. Maps and lists that are missing on the way are made. The value is compared with what is there, and
 * what they share keeps its text, so this is also how a node is wrapped, unwrapped or retyped.
 */
export function setAt(path: Path, value: unknown): DataEdit {
  return { op: 'set', path, value };
}

export function removeAt(path: Path): DataEdit {
  return setAt(path, undefined);
}

/** The path ends in a new key or index. What the value shares with the YAML in `source` is written as there, with its comments. */
export function insertAt(path: Path, value: unknown, source?: string): DataEdit {
  return { op: 'insert', path, value, source };
}

/** `to` ends in a new key, or in the index of the item that it goes before. Both paths are as before the move. */
export function moveTo(path: Path, to: Path): DataEdit {
  return { op: 'move', path, to };
}

/** Puts a map's entry before the key `before`, or last. */
export function orderKey(path: Path, before?: string): DataEdit {
  return { op: 'order', path, before };
}

/** Refused if the map has that key already. */
export function renameKey(map: Path, from: string, to: string): DataEdit {
  return { op: 'rename', path: [...map, from], to };
}

/** Gives a file that is not YAML, such as a text level, its whole text; or makes a new file. */
export function writeFile(file: string, text: string): Edit {
  return { op: 'write', file, text };
}

/** Whether a path is `outer`, or leads through it. */
export function isWithin(path: Path, outer: Path): boolean {
  return outer.length <= path.length && outer.every((key, depth) => String(key) === String(path[depth]));
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key)
        ? (inner as Record<string, unknown>)[key]
        : undefined,
    data,
  );
}

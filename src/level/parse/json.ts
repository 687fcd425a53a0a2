import { printParseErrorCode, visit } from 'jsonc-parser';
import { inputError, type SourcePosition } from '../../core/errors.ts';
import { checkNesting } from '../limits.ts';
import { describe, Entry } from './entry.ts';

/** Reads a JSON object, in which every object is an `Entry`. */
export function parseJson(text: string, file: string): Entry {
  const value = parseJsonValue(text, file);
  if (!(value instanceof Entry)) throw inputError(file, 'this JSON is not a level: it must be an object.');
  return value;
}

export function parseJsonValue(text: string, file: string): unknown {
  const top: unknown[] = [];
  const open: (Entry | unknown[])[] = [top];
  let key = '';
  const at = (line: number, column: number): SourcePosition => ({ file, line: line + 1, column: column + 1 });
  const add = (value: unknown, line: number, column: number): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) return void parent.push(value);
    parent.values.set(key, value);
    (parent.places ??= []).push(key, line, column);
  };
  const begin = (value: Entry | unknown[], position: SourcePosition): void => {
    checkNesting(open.length, position);
    add(value, position.line, position.column);
    open.push(value);
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin(new Entry(at(line, column)), at(line, column)),
      onArrayBegin: (_offset, _length, line, column) => begin([], at(line, column)),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: (value, _offset, _length, line, column) => add(value, line + 1, column + 1),
      onError(code, offset, length, line, column) {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        const isAtEnd = offset + length >= text.trimEnd().length;
        const found = describe(text.slice(offset, offset + length));
        const ending = isAtEnd ? ' at the end. The file may have been cut short.' : ` at ${found}.`;
        throw inputError(at(line, column), `this is not valid JSON: ${cause.toLowerCase()}${ending}`);
      },
    },
    { allowTrailingComma: true },
  );
  return top[0];
}

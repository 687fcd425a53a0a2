import { Option } from 'commander';

/** Exit codes besides 0. */
export const CLEAR_NO = 1;
export const BAD_INPUT = 2;

export interface JsonOption {
  json?: boolean;
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document');
}

/** Names from files must not be able to send a terminal its control codes. */
function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line.replace(/\p{Cc}/gu, '\uFFFD')}\n`).join('');
}

export function print(lines: readonly string[]): void {
  process.stdout.write(asText(lines));
}

export function warn(lines: readonly string[]): void {
  process.stderr.write(asText(lines));
}

export function printNotes(notes: readonly string[]): void {
  warn(notes.map((note) => `note: ${note}`));
}

export function printJson(data: unknown): void {
  process.stdout.write(`${JSON.stringify(data)}\n`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

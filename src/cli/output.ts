import { fstatSync, writeFileSync } from 'node:fs';
import { Option } from 'commander';
import { reasonOf } from './files.ts';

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

/** Taken now, since a game's module is given standard error in its place. */
export const { stdout } = process;

let hasFailed = false;

/** The command goes on to write its files, and then exits as for bad input. */
function onOutputError(error: unknown): void {
  // A reader that has seen enough, such as `head`, is no fault.
  if (hasFailed || (error as NodeJS.ErrnoException).code === 'EPIPE') return;
  hasFailed = true;
  warn([`cannot write to standard output: ${reasonOf(error)}.`]);
  process.once('exit', () => (process.exitCode = BAD_INPUT));
}

export function watchStandardStreams(): void {
  stdout.on('error', onOutputError);
  // There is nowhere left to tell of this, and the exit code still gives the answer.
  process.stderr.on('error', () => undefined);
}

function send(text: string): void {
  try {
    // Node's stream for a file would take a disk that fills up half-way for a success.
    if (fstatSync(1).isFile()) writeFileSync(1, text);
    else stdout.write(text);
  } catch (error) {
    onOutputError(error);
  }
}

/** Exits once all has been written, whatever timers or sockets a game's module has left open. */
export function exitWhenWritten(): void {
  stdout.write('', () => process.stderr.write('', () => process.exit()));
}

export function print(lines: readonly string[]): void {
  send(asText(lines));
}

export function warn(lines: readonly string[]): void {
  process.stderr.write(asText(lines));
}

export function printNotes(notes: readonly string[]): void {
  warn(notes.map((note) => `note: ${note}`));
}

export function printJson(data: unknown): void {
  send(`${JSON.stringify(data)}\n`);
}

import { SourceMap, type SourceMapping } from 'node:module';
import { InputError, inputError, type Problem, type SourcePosition } from '../../core/errors.ts';
import { type GameBundle, shownPath } from './bundle.ts';

/** What stack traces call a bundle, in Node and in the studio. */
export const BUNDLE_NAME = 'gumption-game.js';
const FRAME = /gumption-game\.js[^:\s]*:(\d+):(\d+)/g;

/** The innermost line of the game's code in a stack trace. Its own files come before the packages that they call. */
export function placeInGame({ file, map }: GameBundle, stack: string): SourcePosition | undefined {
  const sourceMap = new SourceMap(JSON.parse(map));
  const places = [...stack.matchAll(FRAME)].flatMap(([, line, column]) => {
    const entry = sourceMap.findEntry(Number(line) - 1, Number(column) - 1) as Partial<SourceMapping>;
    const { originalSource = '', originalLine = 0, originalColumn = 0, generatedLine } = entry;
    // The bundler's own lines have no source.
    if (generatedLine !== Number(line) - 1 || /^(<|lent:)/.test(decodeURIComponent(originalSource))) return [];
    return {
      file: shownPath(decodeURIComponent(originalSource), file),
      line: originalLine + 1,
      column: originalColumn + 1,
    };
  });
  return places.find((place) => !place.file.includes('node_modules')) ?? places[0];
}

function causesOf(error: unknown, most = 8): unknown[] {
  return error instanceof Error && error.cause !== undefined && most > 0
    ? [error, ...causesOf(error.cause, most - 1)]
    : [error];
}

function sayThrown(error: unknown): string {
  if (error instanceof InputError) return error.problems.map(({ message }) => message).join(' ');
  const { message } = Object(error) as Partial<Error>;
  return message ?? (typeof error === 'object' ? JSON.stringify(error) : String(error));
}

/** The library knows no module, so it puts the faults of a game's undeclared words and plugins at the top of the scenario. */
export function inModule(problems: readonly Problem[], file: string): Problem[] {
  const isGames = ({ line, column, message }: Problem): boolean =>
    line === 1 && column === 1 && /^the game's (word|plugin) /.test(message);
  return problems.map((problem) => (isGames(problem) ? { ...problem, file } : problem));
}

/**
 * An error as bad input, at the line of the game's code from which it came. `when` is such as "at tick 3, ". One that
 * shows no such line is put at the top of the module, unless it names a place of its own.
 */
export function blameGame(bundle: GameBundle, error: unknown, when = ''): InputError {
  const stacks = causesOf(error).map((one) => (one instanceof Error ? one.stack : ''));
  const place = placeInGame(bundle, stacks.reverse().join('\n'));
  if (!place && error instanceof InputError) return new InputError(inModule(error.problems, bundle.file));
  return inputError(place ?? bundle.file, when + sayThrown(error));
}

const UNKNOWN_WORD = /"[^"]+" is not (a name that can be used here|a function|a word|an action|a condition)\b/;

/** For a command that was given no `--game`. */
export function hintsAtGame(problems: readonly Problem[]): string[] {
  if (!problems.some(({ message }) => UNKNOWN_WORD.test(message))) return [];
  return [`If that is one of your game's own words, give its module with --game FILE, or declare it under "words".`];
}

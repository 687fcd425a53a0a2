import { InputError, type Problem } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import { isMap } from '../rules/cursor.ts';

/** These keys are down from this tick until the next input's. */
export interface Input {
  tick: number;
  keys: readonly string[];
}

/** Every scenario takes these, whether or not its player has a use for them. */
export const USUAL_KEYS = ['up', 'down', 'left', 'right', 'strike', 'jump'];

/** Reads JSON Lines. `ownKeys` are those that the scenario has besides the usual ones. */
export function parseInputs(text: string, file: string, ownKeys: readonly string[] = []): Input[] {
  const knownKeys = [...USUAL_KEYS, ...ownKeys];
  const inputs: Input[] = [];
  const problems: Problem[] = [];
  text.split(/\r\n|\r|\n/).forEach((line, index) => {
    if (line.trim() === '') return;
    const input = parseLine(line, inputs.at(-1)?.tick ?? 0, knownKeys);
    if (typeof input === 'string') problems.push({ file, line: index + 1, column: 1, message: input });
    else inputs.push(input);
  });
  if (problems.length > 0) throw new InputError(problems);
  return inputs;
}

/** The input, or why the line is none. */
function parseLine(line: string, earliest: number, knownKeys: readonly string[]): Input | string {
  let data: unknown;
  try {
    data = JSON.parse(line);
  } catch (error) {
    return `this line is not JSON: ${(error as Error).message}`;
  }
  const { tick, keys } = isMap(data) ? data : { tick: undefined, keys: undefined };
  if (
    typeof tick !== 'number' ||
    !Number.isInteger(tick) ||
    tick < 0 ||
    !Array.isArray(keys) ||
    keys.some((key) => typeof key !== 'string')
  ) {
    return 'expected a whole tick from 0 and a list of keys, such as {"tick":10,"keys":["right"]}.';
  }
  if (tick < earliest) return `tick ${tick} comes after tick ${earliest}. Put the lines in order.`;
  const slip = (keys as string[]).find((key) => !knownKeys.includes(key));
  return slip === undefined ? { tick, keys } : `"${slip}" is not a key. ${suggest(slip, knownKeys)}`;
}

/** The keys that are down on a tick. */
export function keysAt(inputs: readonly Input[], tick: number): readonly string[] {
  let [low, high] = [0, inputs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (inputs[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return inputs[low - 1]?.keys ?? [];
}

import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { type Save, SAVE_VERSION } from '../../character/save/format.ts';
import { stateOfSave } from '../../character/save/save.ts';
import { inputError } from '../../core/errors.ts';
import { checkFormat } from '../../core/format.ts';
import { type Difference, firstDifference } from '../../sim/difference.ts';
import { TRACE_VERSION } from '../../sim/trace.ts';
import { CLEAR_NO, jsonOption, type JsonOption, print, printJson } from '../output.ts';

interface Moment {
  tick: number;
}

/** Each tick of a trace, or the one tick of a save. */
async function* momentsOf(file: string): AsyncGenerator<Moment, undefined> {
  let line = 0;
  try {
    for await (const text of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
      line++;
      if (text.trim() === '') continue;
      const data = JSON.parse(text.trim());
      if (line > 1) yield data;
      else if (data?.gumptionSave === undefined) checkFormat(data?.trace, TRACE_VERSION, 'trace', file);
      else yield (checkFormat(data.gumptionSave, SAVE_VERSION, 'save', file), stateOfSave(data as unknown as Save));
    }
  } catch (cause) {
    if ((cause as Error).name === 'InputError') throw cause;
    throw inputError(
      { file, line: line || 1, column: 1 },
      `this is not a whole trace or save: ${(cause as Error).message}`,
      { cause },
    );
  }
}

async function firstParting(files: string[]): Promise<(Difference & Moment) | undefined> {
  const [left, right] = files.map(momentsOf);
  const next = async (moments: typeof left): Promise<Moment | undefined> => (await moments.next()).value;
  let [a, b] = [await next(left), await next(right)];
  // A run that was loaded begins later.
  while (a && b && a.tick !== b.tick) [a, b] = a.tick < b.tick ? [await next(left), b] : [a, await next(right)];
  if (!a || !b) throw inputError(files[1], `it has no tick in common with ${files[0]}.`);
  for (; a && b; [a, b] = [await next(left), await next(right)]) {
    const difference = firstDifference(a, b);
    if (difference) return { tick: a.tick, ...difference };
  }
  return undefined;
}

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('name the first tick and field at which two runs part')
    .argument('<a>', 'a trace or a save')
    .argument('<b>', 'another')
    .addOption(jsonOption())
    .action(async (a: string, b: string, { json }: JsonOption) => {
      const parting = await firstParting([a, b]);
      if (parting) process.exitCode = CLEAR_NO;
      const say = (value: unknown): string => JSON.stringify(value) ?? 'nothing';
      if (json) printJson({ same: !parting, ...parting });
      else
        print(
          parting
            ? [
                `They part at tick ${parting.tick}, in ${parting.field}:`,
                `  ${a}: ${say(parting.a)}`,
                `  ${b}: ${say(parting.b)}`,
              ]
            : ['They are the same on every tick that both have.'],
        );
    });
}

import type { Command } from 'commander';
import type { Cast } from '../../character/cast/cast.ts';
import { inputError } from '../../core/errors.ts';
import { clausesOf, sayScore } from '../../decide/why/sentence.ts';
import type { WhyNot } from '../../decide/why/why-not.ts';
import { castAt, charactersOf } from '../moment.ts';
import { wholeNumber } from '../options.ts';
import { jsonOption, type JsonOption, print, printJson } from '../output.ts';
import { SCENARIO_OR_RECORDING, type StartOptions, takeStart } from '../start.ts';

interface Options extends JsonOption, StartOptions {
  tick: number;
  not?: string;
}

export function addWhy(program: Command): void {
  takeStart(
    program.command('why').description('tell why characters did what they did on a tick'),
    SCENARIO_OR_RECORDING,
  )
    .argument('[character]', 'an id or a kind (default: every character)')
    .requiredOption('--tick <n>', 'the tick', wholeNumber(1))
    .option('--not <name>', 'tell why this action, state, option or label was not taken')
    .addOption(jsonOption())
    .action(why);
}

async function why(given: string, who: string | undefined, options: Options, command: Command): Promise<void> {
  const { tick, not } = options;
  const cast = await castAt(given, tick, command);
  const ids = charactersOf(cast, who, given);
  if (not !== undefined) {
    const answers = askWhyNot(cast, ids, not, given);
    return options.json
      ? printJson({ tick, characters: answers })
      : print(
          answers.flatMap(({ id, text, inWords = text }) => [
            `${id}: ${inWords}`,
            ...(inWords === text ? [] : [`  as written: ${text}`]),
          ]),
        );
  }
  const answers = ids.map((id) => ({ id, ...cast.explain(id) }));
  if (options.json) return printJson({ tick, characters: answers });
  print(
    answers.flatMap((answer) => {
      // Every score is listed, each with its parts.
      const briefly = answer.scores.map((score) => sayScore(score));
      const clauses = clausesOf(answer).filter((clause) => !briefly.includes(clause));
      const lines = [...new Set([...clauses, ...answer.scores.map((score) => sayScore(score, true))])];
      return [`${answer.id}: ${answer.label ?? answer.action ?? 'nothing'}`, ...lines.map((line) => `  ${line}`)];
    }),
  );
}

/** Those whose brains have no such branch are left out, unless that is all of them. */
function askWhyNot(cast: Cast, ids: string[], name: string, file: string): (WhyNot & { id: string })[] {
  const refusals: string[] = [];
  const answers = ids.flatMap((id) => {
    try {
      return { id, ...cast.whyNot(id, name) };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      refusals.push(`${id}: ${error.message}`);
      return [];
    }
  });
  if (answers.length === 0 && refusals.length > 0) throw inputError(file, refusals.slice(0, 4).join(' '));
  return answers;
}

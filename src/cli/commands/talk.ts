import type { Command } from 'commander';
import { inputError } from '../../core/errors.ts';
import { wholeNumber } from '../options.ts';
import { jsonOption, type JsonOption, print, printJson } from '../output.ts';
import { start, type StartOptions, takeScenario } from '../start.ts';

export function addTalk(program: Command): void {
  takeScenario(program.command('talk').description("build a sentence piece by piece, as the scenario's player"))
    .argument('[choice...]', 'the ids of the pieces so far')
    .option('--seed <n>', 'the seed (default: 1)', wholeNumber(-Infinity))
    .option('--to <id>', "whom to talk to (default: the scenario's partner)")
    .addOption(jsonOption())
    .action(async (given: string, chosen: string[], options: StartOptions & JsonOption & { to?: string }) => {
      const { cast } = await start(given, options);
      const { player, partner, isCharacter } = cast.scenario;
      const to =
        options.to ?? partner ?? cast.entities().find(({ id, kind }) => id !== player && isCharacter(kind))?.id;
      if (player === null || to === undefined)
        throw inputError(given, 'talking takes a "player", and another character.');
      try {
        const { choices, complete } = cast.draft(player, to, chosen);
        const said = complete ? cast.say(player, to, chosen) : { sentence: null, reply: null };
        const width = Math.max(0, ...choices.map(({ id }) => id.length));
        if (options.json) printJson({ choices, complete, ...said });
        else
          print(
            complete
              ? [`You: ${said.sentence}`, `${cast.nameOf(to)}: ${said.reply}`]
              : choices.map(({ id, text }) => `${id.padEnd(width)}  ${text}`),
          );
      } catch (cause) {
        throw cause instanceof RangeError ? inputError(given, cause.message, { cause }) : cause;
      }
    });
}

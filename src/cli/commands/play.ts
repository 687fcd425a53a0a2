import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { inputError } from '../../core/errors.ts';
import { write } from '../files.ts';
import { print, stdout } from '../output.ts';
import { Game } from '../play/game.ts';
import { start, type StartOptions, takeScenario } from '../start.ts';
import { wholeNumber } from '../options.ts';

export function addPlay(program: Command): void {
  takeScenario(program.command('play').description('play a scenario in the terminal, by numbered choices'))
    .option('--seed <n>', 'the seed (default: 1)', wholeNumber(-Infinity))
    .option('--load <file>', 'go on from a save')
    .option('--save <file>', 'save the game on leaving')
    .action(async (given: string, options: StartOptions & { save?: string }) => {
      const simulator = await start(given, options, [{ flag: '--save', path: options.save, updates: options.load }]);
      if (simulator.cast.scenario.characterKinds.size === 0) throw inputError(given, 'the scenario has no characters.');
      const game = new Game(simulator);
      print([simulator.cast.scenario.summary].filter(Boolean));
      const lines = createInterface({ input: process.stdin, output: process.stdin.isTTY ? stdout : undefined });
      const ask = (): void => (print(game.show()), game.isOver ? undefined : lines.prompt());
      ask();
      for await (const line of game.isOver ? [] : lines) {
        print([...(process.stdin.isTTY ? [] : [`> ${line}`]), ...game.answer(line.trim())]);
        if (!game.hasQuit) ask();
        if (game.isOver) break;
      }
      lines.close();
      if (options.save !== undefined) write(options.save, `${JSON.stringify(simulator.cast.save())}\n`);
    });
}

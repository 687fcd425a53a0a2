import type { Command } from 'commander';
import open from 'open';
import { gameOption, wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { serveStudio } from '../studio/server.ts';

export function addStudio(program: Command): void {
  program
    .command('studio')
    .description('play, rewind and edit scenarios in the browser')
    .argument('[folder]', 'the folder of your scenarios', '.')
    .addOption(gameOption())
    .option('--port <n>', 'the port (default: the same each time for this folder, if it is free)', wholeNumber(0))
    .option('--no-open', 'do not open a browser')
    .action(async (folder: string, options: { game?: string; port?: number; open: boolean }) => {
      const { page, games } = await serveStudio(folder, { ...options, say: (line) => print([line]) });
      print([
        `The studio is at ${page}`,
        `To watch a running game, import { attach } from 'gumption/attach', and add:`,
        `  attach(cast, '${games}');`,
        'Press Ctrl+C to stop it.',
      ]);
      if (options.open) await open(page).catch(() => print(['Open that address in a browser.']));
    });
}

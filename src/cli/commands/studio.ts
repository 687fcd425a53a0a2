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
    .option('--port <n>', 'the port (default: any that is free)', wholeNumber(0))
    .option('--no-open', 'do not open a browser')
    .action(async (folder: string, options: { game?: string; port?: number; open: boolean }) => {
      const url = await serveStudio(folder, options.port ?? 0, options.game);
      print([`The studio is at ${url}`, 'Press Ctrl+C to stop it.']);
      if (options.open) await open(url).catch(() => print(['Open that address in a browser.']));
    });
}

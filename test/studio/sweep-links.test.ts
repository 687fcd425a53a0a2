import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { inStudio } from './support.ts';

/** Each run is lost on a tick that depends on the flags, so the studio shows "lost" there only if it has them and no others. */
const FILES = {
  'maps/long.txt': 'S..........X',
  'play/short.txt': 'S..X',
  'play/walk.yaml': `level: { file: short.txt, spawn: { S: walker, X: pit } }
lost: some(walker, it.x > 9)
kinds: { pit: {}, walker: { knows: pit, brain: { goTo: pit } } }`,
  'play/floor.obj': 'v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3\nf 1 3 4\n',
  'play/house.yaml': `level: floor.obj
lost: touches(ann, trap)
things: { ann: { kind: walker, at: [2, 0, 2] }, trap: { kind: pit, at: [7, 0, 2] } }
kinds: { pit: {}, walker: { knows: pit, brain: { goTo: pit } } }`,
  'game.ts': `export const rules = { onTick({ cast }) { if (cast.tick === 30) cast.remove(cast.kindOf('hero') ? 'hero' : cast.entities()[0].id); } };`,
};

chromiumTest('a sweep with an outside level, 3D flags or a game opens in the studio where it ended', () =>
  inStudio(
    FILES,
    async ({ page, folder, url, shows }) => {
      const sweeps = [
        ['play', 'walk.yaml --level ../maps/long.txt', /studio \.\. --port/],
        ['.', 'play/house.yaml --tile 0.5', /studio --port/],
        ['.', 'dungeon/tree --game game.ts --level maps/long.txt', /studio --game game\.ts --port/],
      ];
      for (const [index, [where, words, command]] of sweeps.entries()) {
        const out = join(folder, `sweep${index}`);
        const flags = ['--runs', '1', '--ticks', '400', '--workers', '1', '--out', out, '--studio', url];
        execFileSync(
          process.execPath,
          [join(projectRoot, 'dist/cli/main.js'), 'sweep', ...words.split(' '), ...flags],
          {
            cwd: join(folder, where),
          },
        );
        await page.goto(String(pathToFileURL(join(out, 'report.html'))));
        await shows(command);
        const link = page.locator('tr', { has: page.getByText('lost', { exact: true }) }).getByRole('link');
        const [, end] = /at (\d+)/.exec(await link.innerText());
        await page.goto(await link.getAttribute('href'));
        await page
          .getByLabel('Tick', { exact: true })
          .filter({ hasText: `${end} lost` })
          .waitFor();
        await page.waitForURL(/who=\w/);
        await page.keyboard.press(',');
        await page.getByLabel('Tick', { exact: true }).filter({ hasNotText: 'lost' }).waitFor();
        await screenshot(page, `sweep-${index}`);
      }
    },
    ['--game', 'game.ts'],
  ),
);

import { once } from 'node:events';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { chromiumTest, launchChromium, screenshot } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { openPage, until } from '../attach/support.ts';
import { YARD } from '../support/own-words.ts';
import { inStudio, withStudio } from './support.ts';

const KEEP = `level: { spawn: { G: guard, '@': thief } }
kinds:
  thief: {}
  guard:
    brain:
      priority:
        - { when: isNight, do: { wait: 1000s, as: sleep } }
        - { roam: , as: stroll }
`;

/** A game in a page of its own, whose word reads its own clock. */
async function serveGame(address) {
  const contents = `import { createCast, createHost, loadScenario, textLevel } from 'gumption';
    import { attach } from 'gumption/attach';
    import { showWhy } from 'gumption/overlay';
    const clock = { hour: 12 };
    const words = { conditions: { isNight: { test: () => clock.hour > 20, why: () => '<i>' + clock.hour + ' hours</i>' } } };
    const read = () => new TextEncoder().encode(${JSON.stringify(KEEP)});
    const cast = createCast({ scenario: await loadScenario('/keep.yaml', { read, words, level: textLevel(${JSON.stringify(YARD)}) }) });
    const host = createHost(cast);
    Object.assign(window, { clock, cast, link: attach(cast, '${address}'), why: showWhy(cast, 'guard-1') });
    setInterval(() => host.advance(1 / 30), 100);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: projectRoot },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const server = createServer(({ url }, response) =>
    url === '/game.js'
      ? response.writeHead(200, { 'content-type': 'text/javascript' }).end(outputFiles[0].text)
      : response
          .writeHead(200, { 'content-type': 'text/html' })
          .end('<body><script type="module" src="game.js"></script>'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

chromiumTest('a game in another tab is watched, stopped, rewound and edited', () =>
  inStudio({ 'keep.yaml': KEEP }, async ({ page, address, put, shows, button, field, enter, tab, tick }) => {
    await shows('Watch your own game as it runs');
    const server = await serveGame(address);
    const game = await page.context().browser().newPage();
    const overlay = (text) => game.locator('.gumption-why', { hasText: text }).waitFor();
    try {
      await game.goto(`http://127.0.0.1:${server.address().port}/`);
      await overlay(/stroll.*<i>12 hours<\/i>/s);
      await shows(/^Live$/, 'The game');
      await button('guard-1', page.getByLabel('Timeline', { exact: true }))
        .first()
        .click();
      await page.getByRole('tabpanel').getByText('<i>12 hours</i>').first().waitFor();

      await enter('Break when', 'action == "sleep"');
      await shows('action == "sleep"', 'Timeline');
      // Requests keep their order, so the breakpoint is there once the game has paused.
      await button('Pause').click();
      await shows('The game’s cast is paused.');
      await game.evaluate(() => (window.clock.hour = 23));
      const pausedAt = await game.evaluate(() => window.cast.tick);
      await button('Play').click();
      await shows(/Stopped at: action == "sleep"/, 'The game');
      await page.getByRole('tabpanel').getByText('<i>23 hours</i>').first().waitFor();
      await screenshot(page, 'studio-live');
      expect([await tick(), await game.evaluate(() => window.cast.tick)]).toEqual([pausedAt + 1, pausedAt + 1]);

      await field('Go to tick').fill(String(pausedAt - 1));
      await page.getByRole('tabpanel').getByText('<i>12 hours</i>').first().waitFor();
      await button('Go live').click();
      await shows(/^Live$/, 'The game');

      put('keep.yaml', KEEP.replace('isNight', 'isNigth'));
      await shows(/keep.yaml:7.*isNight/, 'Problems');
      put('keep.yaml', KEEP.replace('sleep', 'doze'));
      await overlay(/doze/);
      await tab('Text');
      await page.locator('.cm-content', { hasText: 'doze' }).waitFor();
      await page.locator('.cm-content').fill(KEEP.replace('sleep', 'nap'));
      await overlay(/nap/);

      // The unsaved edit outlives a reload of the game.
      await game.reload();
      await game.waitForFunction(() => window.clock && (window.clock.hour = 23));
      await overlay(/nap/);
      await game.evaluate(() => window.why.remove());
      expect(await game.locator('.gumption-why').count()).toBe(0);
      await game.close();
      await shows(/^Gone$/, 'The game');
    } finally {
      server.close();
    }
  }),
);

/** Runs the game in a browser, and gathers what it warns of. */
async function withGame(address, use) {
  const [server, browser, warnings] = [await serveGame(address), await launchChromium(), []];
  try {
    const game = await browser.newPage();
    game.on('console', (message) => message.text().startsWith('gumption:') && warnings.push(message.text()));
    await game.goto(`http://127.0.0.1:${server.address().port}/`);
    await use(game, warnings);
  } finally {
    await browser.close();
    server.close();
  }
}

async function untilAttached(url) {
  const page = await openPage(url);
  await until(() => page.runs.some(({ state }) => state === 'attached'));
  page.close();
}

chromiumTest('a game in a browser finds a studio that is started again, and does not warn', () =>
  withStudio({ 'keep.yaml': KEEP }, ({ url, address, server, startAgain }) =>
    withGame(address, async (game, warnings) => {
      await untilAttached(url);
      const knock = game.waitForEvent('requestfailed', { timeout: 60_000 });
      server.kill();
      await knock;
      await startAgain();
      await untilAttached(url);
      expect(warnings).toEqual([]);
    }),
  ),
);

chromiumTest('a game in a browser with a wrong token plays on, and warns once', () =>
  withStudio({ 'keep.yaml': KEEP }, ({ address }) =>
    withGame(address.replace(/\w+$/, 'stale'), async (game, warnings) => {
      const isKnock = (request) => request.url().endsWith('/stale');
      for (let tries = 0; tries < 2; tries++) await game.waitForRequest(isKnock, { timeout: 60_000 });
      await game.waitForFunction(() => window.cast.tick > 5);
      expect(warnings).toEqual([expect.stringContaining('this is not the address that it printed')]);
      expect(await game.evaluate(() => window.link.ready)).toBe(false);
    }),
  ),
);

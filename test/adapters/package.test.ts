import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { chromiumTest } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { bundle, sharedPage } from './page.ts';
import { versionOf } from './peers.ts';

const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
const modules = Object.entries(manifest.exports).filter(([, file]) => /(?<!\.min)\.js$/.test(file));

test('every subpath has its types where `moduleResolution: node10` looks', () => {
  const found = { '': [manifest.types], ...manifest.typesVersions['*'] };
  expect(found).toEqual(
    Object.fromEntries(modules.map(([path, file]) => [path.slice(2), [file.replace(/js$/, 'd.ts')]])),
  );
});

test.each(
  Object.entries({
    phaser: 'phaser-oldest',
    excalibur: 'excalibur-oldest',
    three: 'three-oldest',
    inkjs: 'inkjs-oldest',
    '@babylonjs/core': 'babylon-oldest',
    '@colyseus/core': 'colyseus-core-oldest',
    '@colyseus/schema': 'colyseus-schema-oldest',
  }),
)('the range of %s starts at the version that is tested', (peer, alias) => {
  expect(manifest.peerDependencies[peer].match(/[\d.]+/)[0]).toBe(versionOf(alias));
});

test.each([
  "export { loadScenario } from './index.ts';",
  "export * from './rules/index.ts';",
  "export * from './plan/index.ts';",
  "export * from './character/index.ts';",
  "export * from './sim/index.ts';",
  "export * from './typed.ts';",
  "export * from './adapters/phaser.ts';",
  "import { z } from './plugin.ts'; z.object({}).parse({});",
])('a bundle of `%s` makes no code from text', async (entry) => {
  let calls = 0;
  const counted = new Proxy(Function, { construct: (target, words) => (calls++, new target(...words)) });
  runInNewContext(await bundle(entry), { Function: counted, TextDecoder, TextEncoder });
  expect(calls).toBe(0);
});

chromiumTest('under a strict Content-Security-Policy, a game plays, saves and reports nothing', async () => {
  const game = `import { createCast, createHost, loadScenario, textLevel } from './index.ts';
    export const played = loadScenario({ kinds: { guard: { brain: 'wander' } } }, { level: textLevel(['....']) }).then((scenario) => {
      const cast = createCast({ scenario });
      cast.add('guard', { x: 1, y: 0.5 });
      createHost(cast).advance(0.25);
      cast.load(cast.save());
      // Reports come in order, so any of the game's come before this one.
      new Image().src = 'data:,';
      return cast.tick;
    });`;
  const listen = `window.reports = new Promise((done) => {
    const seen = [];
    addEventListener('securitypolicyviolation', ({ blockedURI }) => seen.push(blockedURI) && blockedURI === 'data' && done(seen));
  });`;
  const inPage = sharedPage(async (page) => {
    const body = listen + (await bundle(game));
    const headers = { 'content-security-policy': "default-src 'none'; script-src 'self'", 'content-type': 'text/html' };
    await page.route('**/game.js', (route) => route.fulfill({ body, contentType: 'text/javascript; charset=utf-8' }));
    await page.route('**/', (route) => route.fulfill({ body: '<script src="game.js"></script>', headers }));
    await page.reload();
  });
  expect(await inPage(async () => [(await window.G.played) > 0, await window.reports])).toEqual([true, ['data']]);
});

import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { bundledScenarios } from '../src/cli/bundled.ts';
import { createSimulator } from '../src/index.ts';
import { projectRoot } from './support/corpus.ts';
import { chromiumTest, launchChromium } from './support/chromium.ts';
import { bundled } from './support/runs.ts';

const PAGE_SCRIPT = `
import { createSimulator, loadScenario } from './src/index.ts';
window.hashOf = async (name) => {
  const read = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  const { cast, run } = createSimulator({ scenario: await loadScenario('/scenarios/' + name + '.yaml', { read }) });
  run(600);
  return cast.hash();
};`;

chromiumTest('in a browser, each bundled scenario loads by fetch and ends with the same hash as in Node', async () => {
  const bundle = await build({
    stdin: { contents: PAGE_SCRIPT, resolveDir: projectRoot },
    bundle: true,
    write: false,
    platform: 'browser',
  });
  const server = createServer(({ url }, response) =>
    response.end(url.startsWith('/scenarios/') ? readFileSync(join(projectRoot, url)) : '<!doctype html>'),
  );
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.addScriptTag({ content: bundle.outputFiles[0].text });
    for (const name of bundledScenarios().keys()) {
      const { cast, run } = createSimulator({ scenario: await bundled(name) });
      run(600);
      expect(await page.evaluate((one) => window.hashOf(one), name), name).toBe(cast.hash());
    }
  } finally {
    await browser.close();
    server.close();
  }
});

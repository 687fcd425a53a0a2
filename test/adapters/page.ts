import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { afterAll, expect } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';

let browser;
const server = createServer((_, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end('<body></body>'),
);
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
afterAll(async () => {
  await (await browser)?.close();
  server.close();
});

/** The source of a script that puts what `entry` exports in the global `G`. */
export async function bundle(entry, alias = {}) {
  const stdin = { contents: entry, resolveDir: resolve(projectRoot, 'src') };
  const options = { stdin, alias, bundle: true, write: false, globalName: 'G', logLevel: 'error' };
  return (await build(options)).outputFiles[0].text;
}

/** Gives a function that runs another in one blank page, made on first use by `prepare`. Nothing may throw there. */
export function sharedPage(prepare) {
  const faults = [];
  let opening;
  const open = async () => {
    const page = await (await (browser ??= launchChromium())).newPage();
    page.on('pageerror', (error) => faults.push(error.stack));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await prepare(page);
    return page;
  };
  return async (run, argument) => {
    const result = await (await (opening ??= open())).evaluate(run, argument);
    expect(faults.splice(0)).toEqual([]);
    return result;
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onPage } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';

/** Runs `gumption studio` on a new folder that holds some files. */
export async function withStudio(files, use, flags = []) {
  const root = mkdtempSync(join(tmpdir(), 'gumption '));
  const folder = join(root, 'game');
  const put = (name, text) => (
    mkdirSync(dirname(join(folder, name)), { recursive: true }),
    writeFileSync(join(folder, name), text)
  );
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) put(name, text);
  const command = [join(projectRoot, 'dist/cli/main.js'), 'studio', folder, '--no-open', ...flags];
  let server;
  const start = async () =>
    String(await once((server = spawn(process.execPath, command, { cwd: folder })).stdout, 'data'));
  try {
    const printed = await start();
    const [[url], [address]] = [/http\S+/.exec(printed), /ws:[^']+/.exec(printed)];
    const get = (name) => readFileSync(join(folder, name), 'utf8');
    await use({ url, address, server, startAgain: start, folder, put, get });
  } finally {
    server.kill();
    rmSync(root, { recursive: true });
  }
}

export function handlesOf(page) {
  const button = (name, within = page) => within.getByRole('button', { name, exact: typeof name === 'string' });
  const field = (name) => page.getByLabel(name, { exact: true }).and(page.locator('input, select'));
  const tick = async () => parseInt(await page.getByLabel('Tick', { exact: true }).innerText());
  return {
    page,
    button,
    field,
    tick,
    tab: (name) => page.getByRole('tab', { name, exact: true }).click(),
    shows: (text, label) => (label ? page.getByLabel(label, { exact: true }) : page).getByText(text).first().waitFor(),
    async open(name) {
      await page.getByText(name, { exact: true }).click();
      await page.getByLabel('Tick', { exact: true }).waitFor();
    },
    async enter(name, text) {
      await field(name).fill(text);
      await field(name).press('Enter');
    },
    async playTo(goal, speed = '16') {
      await field('Speed').first().selectOption(speed);
      await button('Play').click();
      await page.waitForFunction(
        (least) => parseInt(document.querySelector('output').innerText) >= least || document.querySelector('.stop'),
        goal,
      );
      await page.keyboard.press('.');
      await button('Play').waitFor();
    },
  };
}

export const inStudio = (files, visit, flags) =>
  withStudio(files, (studio) => onPage(studio.url, (page) => visit({ ...studio, ...handlesOf(page) })), flags);

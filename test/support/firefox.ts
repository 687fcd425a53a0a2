import { launch } from 'puppeteer-core';
import { expect } from 'vitest';
import { findProgram, needs } from './needs.ts';

const executablePath = process.env.GUMPTION_FIREFOX ?? findProgram('firefox-esr', 'firefox');
export const firefoxTest = needs(executablePath !== undefined, 'Firefox (on PATH, or set GUMPTION_FIREFOX)');

/** Opens a page in a stock Firefox, over WebDriver BiDi. It must throw no error. */
export async function onFirefoxPage(url, visit) {
  const timeout = Number(process.env.GUMPTION_PATIENCE ?? 60_000);
  const browser = await launch({ browser: 'firefox', executablePath, timeout: 2 * timeout });
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.setDefaultTimeout(timeout);
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on('dialog', (dialog) => dialog.accept().catch(() => undefined));
    await page.setViewport({ width: 1366, height: 650 });
    await page.goto(url);
    await visit(page);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
}

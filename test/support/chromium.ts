import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { findProgram, needs } from './needs.ts';

const executablePath = process.env.GUMPTION_CHROMIUM ?? findProgram('chromium', 'chromium-browser');
export const chromiumTest = needs(executablePath !== undefined, 'Chromium (on PATH, or set GUMPTION_CHROMIUM)');

export const launchChromium = () => chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });

/** Opens a page on a laptop's screen. It must log no error, and ask nothing of any other address. */
export async function onPage(url, visit) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    const faults = [];
    page.setDefaultTimeout(Number(process.env.GUMPTION_PATIENCE ?? 60_000));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    await page.route(
      (address) => address.protocol.startsWith('http') && address.hostname !== '127.0.0.1',
      (route) => (faults.push(route.request().url()), route.abort()),
    );
    await page.goto(url);
    try {
      await visit(page);
    } catch (error) {
      await screenshot(page, `failure-${expect.getState().currentTestName.replace(/\W+/g, '-').slice(0, 20)}`);
      throw faults.length > 0 ? new Error(faults.join('\n'), { cause: error }) : error;
    }
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
}

/** Only when GUMPTION_SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  if (!process.env.GUMPTION_SCREENSHOTS) return;
  await page.waitForTimeout(400);
  await page.screenshot({ path: join(process.env.GUMPTION_SCREENSHOTS, `${name}.png`) });
}

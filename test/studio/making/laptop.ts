import { expect } from 'vitest';
import { screenshot } from '../../support/chromium.ts';
import { inStudio } from '../support.ts';

export const PATIENT = { timeout: 60_000 };

/** On a small laptop, with what a user can do from the keys alone. */
export const onLaptop = (files, colorScheme, visit, flags) =>
  inStudio(
    files,
    async (studio) => {
      const { page, get } = studio;
      await page.setViewportSize({ width: 1366, height: 650 });
      await page.emulateMedia({ colorScheme });
      const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
      const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      };
      const type = async (text, ...keys) => (await page.keyboard.type(text), press(...keys));
      async function tabTo(name, key = 'Tab') {
        for (let stops = 0; (await focused()) !== name; stops++) {
          if (stops > 120) throw new Error(`Tab never reaches "${name}".`);
          await page.keyboard.press(key);
        }
      }
      const hasFocus = (name) => expect.poll(focused, PATIENT).toBe(name);
      const saved = (file, read = (text) => text) =>
        expect.poll(async () => (await press('Control+s'), read(get(file))), { ...PATIENT, interval: 500 });
      await visit({ ...studio, press, type, tabTo, hasFocus, saved });
      const spills = await page.evaluate(() =>
        [document.documentElement, document.querySelector('[role=tabpanel]')].map(
          (one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight,
        ),
      );
      expect(spills).toEqual([false, false]);
    },
    flags,
  );

export async function drag(page, from, onto, height) {
  const [start, end] = [await from.boundingBox(), await onto.boundingBox()];
  await page.mouse.move(start.x + 30, start.y + start.height / 2);
  await page.mouse.down();
  await page.mouse.move(end.x + 30, end.y + end.height * height, { steps: 6 });
  await screenshot(page, 'drag');
  await page.mouse.up();
}

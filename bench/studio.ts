// The studio's frames, while it bakes a wide platformer and while it runs 1,000 guards who roam or fight.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { printTable, verdict } from './support/report.ts';

const SECONDS = 4;

/** The times of the screen's frames, and how often the stage was drawn anew in them. */
const FRAMES = `new Promise((done) => {
  const [times, { prototype }] = [[], CanvasRenderingContext2D];
  const { clearRect } = prototype;
  let drawn = 0;
  prototype.clearRect = function (...box) {
    drawn += this.canvas.role === 'application';
    clearRect.apply(this, box);
  };
  const frame = (now) => {
    times.push(now);
    if (now - times[0] < ${SECONDS * 1000}) return requestAnimationFrame(frame);
    prototype.clearRect = clearRect;
    done({ times, drawn });
  };
  requestAnimationFrame(frame);
})`;

function scenarios(): Record<string, string> {
  const cliffs = readFileSync('scenarios/platformer/cliffs.txt', 'utf8').trimEnd().split('\n');
  return {
    'bake.txt': cliffs.map((row) => row + row.replace(/[@GM]/g, '.').repeat(30)).join('\n'),
    'bake.yaml':
      "hz: 60\nlevel: { file: bake.txt, spawn: { '@': frog, G: goal } }\nkinds: { goal: {}, frog: { physics: { high: 3, wide: 4 }, knows: goal, brain: { goTo: goal } } }",
    'crowd.txt': `${'.......S'.repeat(25)}\n${'..##....'.repeat(25)}\n${`${'.'.repeat(200)}\n`.repeat(2)}`.repeat(40),
    'crowd.yaml':
      'level: { file: crowd.txt, spawn: { S: guard } }\nattributes: { health: { max: 10 } }\nkinds: { guard: { solid: true, attributes: { health: 7 }, brain: roam } }',
    'battle.yaml': `level: { file: crowd.txt, spawn: { S: guard } }
attributes: { health: { max: 100 } }
actions: { shoot: { target: guard, reach: 6, cooldown: 1s, effects: { target.health: target.health - 1 }, hit: {} } }
kinds:
  guard:
    can: shoot
    sight: { range: 5 }
    attributes: { health: 80 }
    brain: { priority: [{ when: sees(guard), do: { steps: [{ shoot: guard }, { roam: { steps: 3 } }] } }, { do: roam }] }`,
  };
}

async function measure(page: Page, work: string): Promise<Record<string, string | number>> {
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable');
  const busy = async (): Promise<number> =>
    (await tools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  const tick = async (): Promise<number> => parseInt(await page.getByLabel('Tick', { exact: true }).innerText());
  const [firstTick, before] = [await tick(), await busy()];
  const { times, drawn } = (await page.evaluate(FRAMES)) as { times: number[]; drawn: number };
  const used = (await busy()) - before;
  const gaps = times.slice(1).map((one, index) => one - times[index]);
  return {
    work,
    'drawn a second': (1000 * drawn) / (times[times.length - 1] - times[0]),
    'longest gap, ms': Math.max(...gaps),
    "page's CPU ms a frame": (1000 * used) / (drawn || gaps.length),
    ticks: String((await tick()) - firstTick),
  };
}

export default async function (): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'gumption-'));
  for (const [name, text] of Object.entries(scenarios())) writeFileSync(join(folder, name), text);
  const server = spawn(process.execPath, ['dist/cli/main.js', 'studio', folder, '--no-open']);
  const browser = await chromium.launch({ executablePath: process.env.GUMPTION_CHROMIUM ?? '/usr/bin/chromium' });
  try {
    const [url = ''] = /http\S+/.exec(String(await once(server.stdout, 'data'))) ?? [];
    const rows = [];
    for (const name of ['bake', 'crowd', 'battle']) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      const press = (label: string): Promise<void> => page.getByRole('button', { name: label, exact: true }).click();
      await page.goto(url);
      await page.getByText(name, { exact: true }).click();
      await press('Play');
      if (name === 'bake') rows.push(await measure(page, 'a bake'));
      else {
        await page
          .getByLabel('Tick', { exact: true })
          .filter({ hasText: /^\d{3}/ })
          .waitFor({ timeout: 300_000 });
        const who = name === 'crowd' ? '1,000 guards' : '1,000 fighters';
        rows.push(await measure(page, `${who}, all in view`));
        await press('Follow');
        await page.waitForTimeout(1000);
        rows.push(await measure(page, `${who}, following one`));
      }
      await page.close();
    }
    printTable(rows);
    for (const row of rows.slice(1))
      verdict(`the stage with ${row.work}`, Math.round(Number(row['drawn a second'])), ' frames a second', {
        least: 60,
      });
  } finally {
    await browser.close();
    server.kill();
    rmSync(folder, { recursive: true });
  }
}

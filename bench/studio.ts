// How long the studio's page goes without drawing, while it bakes a wide platformer and while it runs 1,000 guards.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { printTable } from './support/report.ts';

const GAPS = `new Promise((done) => {
  const times = [];
  const frame = (now) => (times.push(now), now - times[0] < 5000 ? requestAnimationFrame(frame) : done(times.slice(1).map((one, index) => one - times[index])));
  requestAnimationFrame(frame);
})`;

export default async function (): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'gumption-'));
  const cliffs = readFileSync('scenarios/platformer/cliffs.txt', 'utf8').trimEnd().split('\n');
  const files = {
    'bake.txt': cliffs.map((row) => row + row.replace(/[@GM]/g, '.').repeat(30)).join('\n'),
    'bake.yaml':
      "hz: 60\nlevel: { file: bake.txt, spawn: { '@': frog, G: goal } }\nkinds: { goal: {}, frog: { physics: { high: 3, wide: 4 }, knows: goal, brain: { goTo: goal } } }",
    'crowd.txt': `${'.......S'.repeat(25)}\n${'..##....'.repeat(25)}\n${`${'.'.repeat(200)}\n`.repeat(2)}`.repeat(40),
    'crowd.yaml': 'level: { file: crowd.txt, spawn: { S: guard } }\nkinds: { guard: { solid: true, brain: roam } }',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const server = spawn(process.execPath, ['dist/cli/main.js', 'studio', folder, '--no-open']);
  const browser = await chromium.launch({ executablePath: process.env.GUMPTION_CHROMIUM ?? '/usr/bin/chromium' });
  try {
    const [url = ''] = /http\S+/.exec(String(await once(server.stdout, 'data'))) ?? [];
    const rows = [];
    for (const name of ['bake', 'crowd']) {
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      await page.goto(url);
      await page.locator('.thumbnail canvas').nth(15).waitFor();
      await page.getByText(name, { exact: true }).click();
      await page.getByRole('button', { name: 'Play', exact: true }).click();
      const gaps = ((await page.evaluate(GAPS)) as number[]).sort((a, b) => a - b);
      rows.push({
        work: name,
        'median ms between frames': gaps[gaps.length >> 1],
        longest: gaps[gaps.length - 1],
        ticks: await page.locator('output b').innerText(),
      });
      await page.close();
    }
    printTable(rows);
  } finally {
    await browser.close();
    server.kill();
    rmSync(folder, { recursive: true });
  }
}

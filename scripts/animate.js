// Films keep/heist in the studio, as docs/heist.gif. It needs a build, and Chromium on the PATH or at GUMPTION_CHROMIUM.
import { Buffer } from 'node:buffer';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import gifenc from 'gifenc';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

const [WIDTH, HEIGHT] = [1366, 720];
/** The night that `npm start` plays, from the rumour of the theft to the chase. */
const FILM = { seed: 27, who: 'alys', from: 395, to: 575, ticksPerFrame: 3, delay: 180 };
/** The last colour stands for a pixel that has not changed. */
const UNCHANGED = 255;

async function shoot(address) {
  const executablePath =
    process.env.GUMPTION_CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    const reach = (tick) => page.getByLabel('Tick', { exact: true }).getByText(`${tick}`, { exact: true }).waitFor();
    await page.goto(`${address}#scenario=keep/heist&seed=${FILM.seed}&tick=${FILM.from}&who=${FILM.who}`);
    await reach(FILM.from);
    const frames = [];
    for (let tick = FILM.from; tick < FILM.to; tick++) {
      if ((tick - FILM.from) % FILM.ticksPerFrame === 0) frames.push(PNG.sync.read(await page.screenshot()).data);
      await page.keyboard.press('.');
      await reach(tick + 1);
    }
    return frames;
  } finally {
    await browser.close();
  }
}

function encode(frames) {
  const samples = frames.filter((_, index) => index % 10 === 0);
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(samples)), UNCHANGED);
  const gif = gifenc.GIFEncoder();
  let before = null;
  for (const [index, frame] of frames.entries()) {
    const colours = gifenc.applyPalette(new Uint8Array(frame), palette);
    const changes = colours.map((colour, pixel) => (before?.[pixel] === colour ? UNCHANGED : colour));
    gif.writeFrame(changes, WIDTH, HEIGHT, {
      ...{ palette: index === 0 ? [...palette, ...Array(UNCHANGED + 1 - palette.length).fill([0, 0, 0])] : undefined },
      ...{ transparent: index > 0, transparentIndex: UNCHANGED, dispose: 1 },
      delay: index === frames.length - 1 ? 2000 : FILM.delay,
    });
    before = colours;
  }
  gif.finish();
  return gif.bytes();
}

const folder = mkdtempSync(join(tmpdir(), 'gumption-'));
const studio = spawn(process.execPath, ['dist/cli/main.js', 'studio', folder, '--no-open']);
try {
  const [address] = /http\S+/.exec(String(await once(studio.stdout, 'data')));
  writeFileSync('docs/heist.gif', encode(await shoot(address)));
} finally {
  studio.kill();
  rmSync(folder, { recursive: true });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createSimulator, record } from '../../src/index.ts';
import { chromiumTest, screenshot } from '../support/chromium.ts';
import { projectRoot } from '../support/corpus.ts';
import { bundled } from '../support/runs.ts';
import { inStudio } from './support.ts';

const upload = (page, files) =>
  page
    .locator('input[type=file]')
    .first()
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    );

chromiumTest('an empty folder opens on the gallery, and each scenario plays with every overlay', () =>
  inStudio({}, async ({ page, open, playTo, button, field, tab, tick }) => {
    await page.locator('.thumbnail canvas').nth(11).waitFor();
    await screenshot(page, 'gallery');
    for (const name of bundledScenarios().keys()) {
      await open(name);
      await field('Character').selectOption({ index: 1 });
      await playTo(60);
      const overlays = await page.getByLabel('Overlays').getByRole('checkbox').all();
      for (const overlay of overlays) await overlay.check();
      await tab('Brain');
      // A large brain is shown as a list.
      const tree = page.getByLabel('Tree', { exact: true });
      await tree.getByRole('button').or(tree.getByRole('treeitem')).first().waitFor();
      if (name === 'guards/patrol') await page.locator('[aria-current=true].word').waitFor();
      await screenshot(page, `play-${name.replace('/', '-')}`);
      expect(await tick(), name).toBeGreaterThan(30);
      expect(await page.getByLabel('Problems').count()).toBe(0);
      for (const overlay of overlays) await overlay.uncheck();
      await button('‹ Gallery').click();
    }
  }),
);

chromiumTest('rewind, read why an ogre retreated, give him energy and see another future', () =>
  inStudio({}, async ({ page, open, playTo, button, field, shows, enter, tick, tab }) => {
    await open('dungeon/machine');
    await playTo(1200);
    await field('Go to tick').fill('200');
    await expect.poll(tick, { timeout: 30_000 }).toBe(200);
    await button(/ATTACK → RETREAT/)
      .first()
      .click();
    await shows(/in RETREAT, entered from ATTACK when energy was below 50/, 'Why');
    await field('Why not').selectOption('ATTACK');
    await shows(/it is in RETREAT, and no transition leads from there to ATTACK/);
    await screenshot(page, 'why');
    await tab('Brain');
    await page.locator('[aria-current=true]', { hasText: /^RETREAT$/ }).waitFor();
    await screenshot(page, 'brain');
    await tab('Character');
    const retreat = await tick();
    await button('Back').click();
    await shows('ATTACK', 'Character');
    await enter('energy', '100');
    await button('Step').click();
    await expect.poll(() => field('Go to tick').getAttribute('max')).toBe(String(retreat));
    expect(await page.getByLabel('Why', { exact: true }).innerText()).toMatch(/in ATTACK/);
  }),
);

chromiumTest('it breaks on a transition, a node and an expression', () =>
  inStudio({}, async ({ open, button, field, shows, enter, tab, page }) => {
    await open('dungeon/machine');
    await field('Speed').selectOption('16');
    await tab('Brain');
    await button('energy < 50').click();
    await button('Break here').click();
    await button(/^ATTACK$/).click();
    await button('shoot hero').click();
    await button('Break here').click();
    await enter('Break when', 'hero.health < 490');
    for (const stop of ['shoot hero', 'ATTACK → RETREAT', 'hero.health < 490']) {
      await button('Play').click();
      await shows(`Stopped at: ${stop}`);
      await page.getByLabel(`Remove breakpoint ${stop}`).click();
    }
  }),
);

chromiumTest('the keys steer the hero, and make the player run and jump', () =>
  inStudio({}, async ({ page, open, field, shows }) => {
    await open('platformer/player');
    await field('Character').selectOption('player');
    await page.getByRole('application').focus();
    await page.keyboard.down('ArrowRight');
    await page.locator('[title^="move, from tick"]').first().waitFor({ state: 'attached' });
    await page.keyboard.up('ArrowRight');
    await page.keyboard.down('Space');
    await page.locator('[title^="jump, from tick"]').first().waitFor({ state: 'attached' });
    await shows('onSurface');
  }),
);

chromiumTest('a conversation, from a greeting to goodbye, and the ties that it changes', () =>
  inStudio({}, async ({ page, open, button, field, shows, tab }) => {
    await open('village/intrigue');
    await field('Talk to').selectOption({ label: 'Mara' });
    for (const piece of ['Ask', 'where … is', '‹ Take back', 'who has …']) await button(piece).click();
    await button('the iron key').click();
    await shows('Mara: “I have the iron key.”', 'Conversation');
    await button('Insult').click();
    await shows(/How dare you/, 'Conversation');
    await tab('Society');
    await field('Character').selectOption({ label: 'Mara' });
    await shows('half-brother', 'Families');
    await screenshot(page, 'talk');
    await tab('Chains of command');
    await shows('captain, watch');
    await screenshot(page, 'command');
    await tab('Liking');
    await shows('dislikes -30');
    await screenshot(page, 'liking');
    await button('Leave').click();
    await shows(/Farewell/, 'Events');
    await field('Do').selectOption({ label: 'open the inn door' });
    await shows(/: open the inn door$/, 'Events');
    await tab('Character');
    await screenshot(page, 'beliefs');
  }),
);

chromiumTest("a host's recording and a save open, and can be rewound", async () => {
  const { cast, run } = createSimulator({ scenario: await bundled('dungeon/machine') });
  const take = record(cast);
  run(400);
  await inStudio({}, async ({ page, button, shows, field, tick, tab }) => {
    await upload(page, { 'game.json': JSON.stringify(take()) });
    await button(/REST → ATTACK/)
      .first()
      .click();
    await shows(/entered from REST/, 'Why');
    expect(await field('Go to tick').getAttribute('max')).toBe('400');
    await tab('Brain');
    await page.locator('[aria-current=true]', { hasText: /^ATTACK$/ }).waitFor();
    await button('‹ Gallery').click();
    await shows('Bundled scenarios');
    await upload(page, { 'save.json': JSON.stringify(cast.save()) });
    await expect.poll(tick, { timeout: 30_000 }).toBe(400);
  });
});

chromiumTest('a Tiled level is dropped in, and its walls are chosen from a preview', () =>
  inStudio({}, async ({ page, open, button, shows, tab, get }) => {
    await open('dungeon/tree');
    await upload(page, { 'keep.tmx': readFileSync(join(projectRoot, 'scenarios/guards/keep.tmx')) });
    await page.getByRole('img', { name: 'The level keep' }).waitFor();
    expect(await page.getByRole('dialog').getByRole('checkbox', { checked: true }).count()).toBe(1);
    await screenshot(page, 'import');
    await button('Use this level').click();
    await tab('Level');
    await shows('dungeon/levels/keep.tmx');
    await button('Save').click();
    await shows(/^Saved/);
    expect(get('dungeon/tree.yaml')).toMatch(/file: levels\/keep\.tmx\s+terrain:\s+solid: \[/);
    expect(get('dungeon/levels/keep.tmx')).toContain('<map');
  }),
);

import { expect } from 'vitest';
import { parse } from 'yaml';
import { chromiumTest, screenshot } from '../../support/chromium.ts';
import { firefoxTest, onFirefoxPage } from '../../support/firefox.ts';
import { withStudio } from '../support.ts';
import { drag, onLaptop, PATIENT } from './laptop.ts';

chromiumTest('a hunter is made from nothing with the keys alone, in the dark, and catches the player', () =>
  onLaptop({}, 'dark', async ({ page, press, type, tabTo, hasFocus, shows, saved }) => {
    await shows('Bundled scenarios');
    await tabTo('New scenario…');
    await press('Enter');
    await hasFocus('Blank');
    await screenshot(page, 'new-scenario');
    await press('Tab');
    await type('hunt', 'Enter');
    await page.getByLabel('Tick', { exact: true }).waitFor();

    await tabTo('Character');
    await press('ArrowRight', 'ArrowRight', 'ArrowRight', 'Tab', 'Tab');
    await press('ArrowRight', 'ArrowRight', 'ArrowRight');
    await tabTo('Lost when');
    await type('touches(cha', 'Tab');
    await type(', plyer)', 'Enter');
    await shows(/Did you mean "player"/, 'General');
    await press('ArrowLeft', 'Control+Backspace');
    await type('pl');
    await screenshot(page, 'completion');
    await press('ArrowDown', 'Enter', 'Enter');
    await page.getByLabel('Problems').waitFor({ state: 'detached' });

    await tabTo('Scenario', 'Shift+Tab');
    await press('ArrowRight', 'ArrowRight', 'Tab', 'ArrowDown');
    await tabTo('Sight');
    await type('15', 'Enter');
    await screenshot(page, 'senses');
    await tabTo('Edit Brain', 'Shift+Tab');
    await press('Enter');
    await hasFocus('priority');
    await press('Space');
    await tabTo('Add');
    await type('chase', 'Enter');
    await hasFocus('target');
    await type('player', 'Enter');
    await tabTo('Add a condition');
    await press('Enter');
    await hasFocus('when');
    await type('sees(player)', 'Enter', 'Escape', 'Alt+ArrowUp');
    await hasFocus('when sees(player)');
    await screenshot(page, 'hunter');
    await press('p');
    await shows('The scenario is lost.');
    await press('Control+s');
    await shows(/^Saved/);
    await saved('hunt.yaml', parse).toMatchObject({
      lost: 'touches(character, player)',
      kinds: {
        character: {
          sight: { range: 15 },
          brain: { priority: [{ when: 'sees(player)', do: { chase: 'player' } }, 'idle'] },
        },
      },
    });
  }),
);

const PACK = `level: { file: den.txt, spawn: { w: wolf } }
actions: { bite: {}, howl: {} }
kinds:
  wolf:
    is: beast
    can: howl
    brain:
      machine:
        states:
          REST: idle
          PROWL:
            priority:
              - wait: 1 # a breath
              - steps:
                  - roam
              - howl
  beast:
    can: bite
    sight: { range: 12, angle: 90 }
`;
const DEN = { 'pack.yaml': PACK, 'den.txt': '..........\n.w.w.w....\n..........\n' };

chromiumTest(
  'a form marks what is inherited, says why there are more than were asked for, and keeps a refused name',
  () =>
    onLaptop(DEN, 'light', async ({ page, open, tab, field, enter, shows, saved }) => {
      await open('pack');
      await tab('Rules');
      const wolf = page.getByLabel('Done by').getByRole('checkbox', { name: 'wolf from beast' });
      expect([await wolf.isChecked(), await wolf.isDisabled()]).toEqual([true, true]);
      await enter('New action', 'howl');
      await page.getByRole('alert').getByText(/howl/).waitFor();
      expect(await field('New action').inputValue()).toBe('howl');
      await page.keyboard.press('Escape');
      await tab('Objects');
      await shows('bitefrom beast', 'Can');
      expect(await field('Angle').inputValue()).toBe('90');
      await enter('How many', '2');
      await shows('There are 3, because the level');
      await screenshot(page, 'inherited');
      await enter('How many', '5');
      await expect
        .poll(() => field('Character').first().locator('option', { hasText: /wolf/ }).count(), PATIENT)
        .toBe(5);
      await enter('Sight', '4');
      await saved('pack.yaml', (text) => Object.values(parse(text).kinds).map(({ sight }) => sight)).toEqual([
        { range: 4, angle: 90 },
        { range: 12, angle: 90 },
      ]);
    }),
);

chromiumTest(
  'nodes are dragged in the graph with their comments, the pick follows, and a transition needs only "after"',
  () =>
    onLaptop(DEN, 'light', async ({ page, open, tab, button, field, enter, saved }) => {
      const prowl = (text) => parse(text).kinds.wolf.brain.machine.states.PROWL.priority;
      await open('pack');
      await tab('Brain');
      await button('PROWL').click();
      await button('howl').click();
      for (let times = 0; times < 2; times++) await button('Earlier').click();
      await saved('pack.yaml', prowl).toEqual(['howl', { wait: 1 }, { steps: ['roam'] }]);
      await drag(page, button('wait 1'), button('roam'), 0.2);
      await saved('pack.yaml', prowl).toEqual(['howl', { steps: [{ wait: 1 }, 'roam'] }]);
      await saved('pack.yaml').toContain('- wait: 1 # a breath\n');
      expect(await button('wait 1').getAttribute('aria-pressed')).toBe('true');
      await button('PROWL').click();
      await field('Add a transition to').selectOption('REST');
      await enter('after', '5s');
      await screenshot(page, 'transition');
      await saved('pack.yaml', (text) => parse(text).kinds.wolf.brain.machine.transitions).toEqual([
        { from: 'PROWL', to: 'REST', after: '5s' },
      ]);
    }),
);

const branch = (number) => `        - when: time > ${number}
          do:
            steps:
${[1, 2, 3, 4, 5, 6, 7, 8].map((step) => `              - wait: ${number}.${step} # note ${number}.${step}\n`).join('')}`;
const LARGE = `level: { file: den.txt, spawn: { w: wolf } }
kinds:
  wolf:
    brain:
      priority:
${Array.from({ length: 20 }, (_, index) => branch(index + 1)).join('')}`;

const LARGE_FILES = { ...DEN, 'pack.yaml': LARGE };

chromiumTest('a brain of 200 nodes is folded, searched, cut, pasted and dragged', () =>
  onLaptop(LARGE_FILES, 'dark', async ({ page, open, tab, button, press, type, hasFocus, shows, saved }) => {
    const rows = page.getByRole('treeitem');
    const row = (name) => page.getByRole('treeitem', { name, exact: true });
    const branches = (text) => parse(text).kinds.wolf.brain.priority;
    const ends = (text) =>
      branches(text)[19]
        .do.steps.slice(-3)
        .map(({ wait }) => wait);
    await open('pack');
    await tab('Brain');
    await expect.poll(() => rows.count(), PATIENT).toBe(201);
    await button('Fold all').click();
    await expect.poll(() => rows.count(), PATIENT).toBe(21);
    await press('Control+f');
    await type('17.3');
    await shows('1 of 1');
    await press('Escape');
    await hasFocus('wait 17.3');
    await press('Control+x', 'End', 'ArrowRight', 'ArrowDown', 'Control+v');
    await hasFocus('wait 17.3');
    await press('ArrowUp', 'Control+c', 'ArrowDown', 'Control+v');
    await saved('pack.yaml', ends).toEqual([20.8, 17.3, 20.8]);
    await saved('pack.yaml').toContain('20.8 # note 20.8\n              - wait: 17.3 # note 17.3\n');
    await screenshot(page, 'large-list');
    await press('Delete', 'Home');
    await drag(page, row('when time > 3'), row('when time > 1'), 0.2);
    await saved('pack.yaml', (text) => branches(text)[0].when).toBe('time > 3');
    await button('Unfold all').click();
    await button('‹ Widen').click();
    await button('As a graph').click();
    await page.getByLabel('Find in the brain').fill('12.5');
    await expect.poll(async () => (await button('wait 12.5').boundingBox()).y, PATIENT).toBeLessThan(600);
    expect((await button('wait 12.5').boundingBox()).height).toBeGreaterThan(20);
    await screenshot(page, 'large-graph');
  }),
);

firefoxTest('in Firefox, a node is dragged, copied and pasted, and a name is completed', () =>
  withStudio(LARGE_FILES, ({ url, get }) =>
    onFirefoxPage(url, async (page) => {
      const { keyboard, mouse } = page;
      const named = (name) => page.waitForSelector(`[aria-label="${name}"]`);
      const withControl = async (key) => (
        await keyboard.down('Control'),
        await keyboard.press(key),
        keyboard.up('Control')
      );
      await (await page.waitForSelector('section[aria-label^="In "] .card')).click();
      await named('Tick');
      await (await page.waitForSelector('[role=tab]::-p-text(Brain)')).click();
      const [from, onto] = [
        await (await named('wait 1.3')).boundingBox(),
        await (await named('wait 1.1')).boundingBox(),
      ];
      await mouse.move(from.x + 40, from.y + 10);
      await mouse.down();
      await mouse.move(onto.x + 40, onto.y + 4, { steps: 4 });
      await mouse.up();
      await page.waitForSelector('[aria-label="wait 1.3"]:focus');
      await withControl('c');
      await withControl('v');
      await page.waitForSelector('[aria-label="wait 1.3"] + [aria-label="wait 1.3"]:focus');
      await keyboard.press('Enter');
      await withControl('a');
      await keyboard.type('ti');
      await named('Names');
      for (const key of ['Tab', 'Enter']) await keyboard.press(key);
      await named('wait time');
      await withControl('s');
      const waits = () => parse(get('pack.yaml')).kinds.wolf.brain.priority[0].do.steps.map(({ wait }) => wait);
      await expect.poll(() => waits().slice(0, 4), PATIENT).toEqual([1.3, 'time', 1.1, 1.2]);
    }),
  ),
);

import { expect } from 'vitest';
import { parse } from 'yaml';
import { chromiumTest, screenshot } from '../../support/chromium.ts';
import { drag, onLaptop, PATIENT } from './laptop.ts';

const HEAD = `level: { file: den.txt, spawn: { w: wolf } }
blackboard: { howls: { default: 0 } }
kinds:
  wolf:
    sight: &eyes { range: 9 }
    brain:
`;
const MACHINE = `${HEAD}      machine:
        states:
          REST: idle # by day
          HUNT: roam
          EAT: { wait: 2 }
        transitions:
          - { from: REST, to: HUNT, after: 5s }
          - { from: HUNT, to: EAT, after: 6s }
          - { from: EAT, to: REST, done: true }
`;
const NAP = `        # rests first
        - when: time > 90 # late
          do: idle
`;
const [PROWL, HOWL] = [
  '              # by night\n              prowl: { weight: 0.5, do: roam }\n',
  '              howl: # loud\n                do: { wait: 1 }\n',
];
const UTILITY = `${HEAD}      priority:
${NAP}        - utility:
            options:
${PROWL}${HOWL}  owl: { sight: *eyes }
`;
const den = (text) => ({ 'pack.yaml': text, 'den.txt': '......\n.w....\n......\n' });

for (const [scheme, style] of [
  ['light', 'graph'],
  ['dark', 'list'],
])
  chromiumTest(`a machine is edited with the keys alone, as a ${style} in the ${scheme}, and can be read`, () =>
    onLaptop(den(MACHINE), scheme, async ({ page, open, press, type, tabTo, hasFocus, shows, saved }) => {
      const machine = (text) => parse(text).kinds.wolf.brain.machine;
      const picks = (title) => page.getByRole('heading', { name: title, exact: true }).waitFor();
      await open('pack');
      await press('2');
      await tabTo('As a list');
      await press(...(style === 'list' ? ['Enter'] : []), 'Tab', 'Space', 'ArrowDown');
      await picks('REST → HUNT');
      await press('ArrowRight');
      await picks('HUNT');
      await press('Enter', 'Control+a');
      await type('PROWL', 'Enter');
      await picks('PROWL');
      await hasFocus("State's name");
      await tabTo('Add a transition to');
      await type('REST', 'Enter');
      await hasFocus('when');
      await type('time > 60', 'Enter');
      await shows('time > 60', 'States');
      await press('Escape', 'Alt+ArrowUp');
      await saved('pack.yaml', (text) => machine(text).transitions[2].when).toBe('time > 60');
      const heightOfText = () =>
        page
          .getByLabel('States')
          .getByText('PROWL', { exact: true })
          .evaluate((one) => one.getBoundingClientRect().height);
      await expect.poll(heightOfText, PATIENT).toBeGreaterThan(12.5);
      await screenshot(page, `machine-${style}`);
      await press('ArrowDown');
      await picks('EAT');
      await press('Delete');
      await picks('REST');
      await press('ArrowRight');
      await hasFocus('idle');
      await saved('pack.yaml', machine).toEqual({
        states: { REST: 'idle', PROWL: 'roam' },
        transitions: [
          { from: 'REST', to: 'PROWL', after: '5s' },
          { from: 'PROWL', to: 'REST', when: 'time > 60' },
        ],
      });
    }),
  );

chromiumTest(
  'options are dragged, and they and nodes are copied with their comments, and the place outlives Undo and a reload',
  () =>
    onLaptop(den(UTILITY), 'light', async (studio) => {
      const { page, open, tab, button, field, enter, press, type, hasFocus, shows, saved } = studio;
      const isPicked = (name) => expect.poll(() => button(name).getAttribute('aria-pressed'), PATIENT).toBe('true');
      await open('pack');
      await tab('Brain');
      await drag(page, button('howl'), button('prowl'), 0.2);
      await saved('pack.yaml').toBe(UTILITY.replace(PROWL + HOWL, HOWL + PROWL));
      await press('Alt+ArrowDown');
      await saved('pack.yaml').toBe(UTILITY);
      await press('ArrowUp', 'ArrowUp', 'Control+d');
      await saved('pack.yaml').toBe(UTILITY.replace(PROWL, PROWL + PROWL.replace('prowl', 'prowl1')));
      await press('Control+z');
      await saved('pack.yaml').toBe(UTILITY);

      await button('howl').click();
      await press('Control+c', 'Control+v');
      await saved('pack.yaml').toBe(UTILITY.replace(HOWL, HOWL + HOWL.replace('howl', 'howl1')));
      await press('Control+z');
      await button('prowl').click();
      await press('Control+x');
      await button('utility').click();
      await press('Control+v');
      await saved('pack.yaml').toBe(UTILITY.replace(PROWL + HOWL, HOWL + PROWL));
      await isPicked('prowl');
      await press('Control+z');
      await saved('pack.yaml').toBe(UTILITY);

      await button('when time > 90').click();
      await press('Control+c', 'Control+v');
      await saved('pack.yaml').toBe(UTILITY.replace(NAP, NAP + NAP));
      await button('utility').click();
      await press('Control+z');
      await saved('pack.yaml').toBe(UTILITY);
      await isPicked('utility');
      await field('Add').selectOption('set');
      await hasFocus('Add entry');
      await type('howls', 'Enter');
      await hasFocus('entry howls');
      await type('howls + 1', 'Enter');
      await saved('pack.yaml').toContain('- set: { howls: howls + 1 }');

      await tab('Rules');
      await tab('Objects');
      await shows('A change to wolf.sight also changes owl.sight');
      await enter('Sight', '4');
      await saved('pack.yaml').toMatch(/&eyes { range: 4 }[^]*owl: { sight: \*eyes }/);
      await button('Stop sharing').click();
      await enter('Sight', '2');
      await saved('pack.yaml').toMatch(/sight: { range: 2 }[^]*owl: { sight: &eyes { range: 4 } }/);
      await button('owl').click();
      await page.waitForURL(/panel=rules/);
      await page.reload();
      await page.getByLabel('The object owl').waitFor();
      await tab('Brain');
      await isPicked(/^set/);
    }),
);

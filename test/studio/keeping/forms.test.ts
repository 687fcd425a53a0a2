import { expect } from 'vitest';
import { chromiumTest, screenshot } from '../../support/chromium.ts';
import { inStudio } from '../support.ts';

const RULES = `won: time >= 60
level: { file: den.txt, spawn: { w: wolf } }
attributes:
  hunger: { min: 0 }
  thirst: { min: 0 }
actions:
  howl:
    requires:
      - that: hunger > 1 # only when hungry
        need: hunger # as plans say it
  bite: {}
kinds:
  owl:
    sight: &eyes { range: 9, angle: 90 } # shared
    brain: idle
  wolf:
    sight: *eyes
    attributes: { hunger: 0, thirst: 0 }
    can:
      - howl # loudly
    brain:
      priority:
        # rests first
        - wait: 1 # a breath
        - utility:
            options:
              prowl:
                score:
                  - of: hunger # the more, the likelier
                    range: [0, 100] # all of it
                do: roam
`;
const FILES = {
  'den.rules.yaml': RULES,
  'day.yaml': 'include: den.rules.yaml\n',
  'night.yaml': 'include: den.rules.yaml\nlost: wolf.hunger > 9 # starved\n',
  'den.txt': '......\n.w....\n......\n',
};

chromiumTest('the forms and the graph keep every comment, and a name is followed through the folder', () =>
  inStudio(FILES, async ({ page, open, button, field, enter, tab, shows, get }) => {
    const refuses = async (name, typed, reason) => {
      await enter(name, typed);
      await shows(reason);
      await page.keyboard.press('Escape');
    };
    await open('day');
    await tab('Brain');
    await field('Brain').selectOption('wolf: brain');
    await page.getByText(/^wait/).first().click();
    await enter('time', '2');
    await button('Add a condition').click();
    await page.getByText(/^wait/).first().click();
    await button('Put in a list').click();
    await page.getByText('prowl', { exact: true }).click();
    await page.getByRole('slider', { name: 'Point 3' }).press('ArrowUp');

    await tab('Rules');
    await shows('Writes to den.rules.yaml, shared with night.yaml.');
    await page.locator('input[value="hunger > 1"]').fill('hunger > 2');
    await page.keyboard.press('Enter');
    await button('bite').click();
    await page.getByLabel('Done by').getByLabel('wolf').click();
    await tab('Objects');
    await button('wolf').click();
    await enter('Sight', '4');
    await refuses('Name of attribute thirst', 'hunger', '"hunger" is there already.');
    await tab('Scenario');
    await shows('Writes to day.yaml; and to den.rules.yaml (won), shared with night.yaml.');
    await tab('Attributes');
    await refuses('Name', 'time', '"time" is reserved.');
    await enter('Name', 'need');
    await shows('Renamed in den.rules.yaml, night.yaml.');
    await button('Delete…').click();
    await shows('night.yaml:2');
    await screenshot(page, 'uses');
    await button('Cancel').click();
    await button('Save').click();
    await shows(/^Saved/);
    expect(get('night.yaml')).toBe(FILES['night.yaml'].replace('hunger', 'need'));
    expect(get('den.rules.yaml')).toBe(
      RULES.replace('hunger > 1', 'hunger > 2')
        .replace('*eyes', '{ <<: *eyes, range: 4 }')
        .replace('# loudly', '# loudly\n      - bite')
        .replace('wait: 1', 'when: true\n          do:\n            priority:\n              - wait: 2')
        .replace('# all of it', `$&\n${' '.repeat(20)}curve: [[0, 0], [0.25, 0.25], [0.5, 0.55], [0.75, 0.75], [1, 1]]`)
        .replaceAll(/(?<!need: )hunger/g, 'need'),
    );

    await tab('Text');
    await page.getByRole('textbox', { name: /The text of/ }).press('Control+End');
    await page.keyboard.type('summary: "oops');
    await tab('Rules');
    await refuses('Name', 'want', 'Mend the text first: day.yaml');
    await button('Delete…').click();
    await page.getByRole('dialog').getByText('Mend the text first').waitFor();
    expect(await button('Delete').isDisabled()).toBe(true);
  }),
);

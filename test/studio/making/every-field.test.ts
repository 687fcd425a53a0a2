import { expect } from 'vitest';
import { parse } from 'yaml';
import { chromiumTest, screenshot } from '../../support/chromium.ts';
import { at, pathsIn } from '../yaml/oracle.ts';
import { onLaptop } from './laptop.ts';
import { bundled } from './support.ts';

const TREES = /^(kinds\/\w+\/(brain|controls|body\/\w+\/do)|trees\/\w+|jobs\/\w+\/do)(\/|$)/;

/** Opens every fold of every page of the tab, and gives all that its boxes, menus and ticks hold. */
const readTab = (page) =>
  page.evaluate(async () => {
    const [held, drawn] = [[], () => new Promise((next) => setTimeout(next))];
    const all = (selector) => [...document.querySelectorAll(selector)];
    for (const link of all('.rules nav button')) {
      link.click();
      await drawn();
      for (let shut; (shut = all('.opener[aria-expanded=false]')).length > 0; await drawn())
        for (const one of shut) one.click();
      for (const box of all('.explained :is(input, select)'))
        held.push(box.type !== 'checkbox' ? box.value : box.checked ? box.nextSibling.textContent.split(',')[0] : '');
    }
    return held;
  });

for (const name of ['village/intrigue', 'colony/workshop'])
  chromiumTest(`the forms show every value that ${name} says outside its trees`, () =>
    onLaptop({}, 'light', async ({ page, open, tab }) => {
      await open(name);
      await tab('Rules');
      const held = [];
      for (const title of ['Attributes', 'Objects', 'Actions', 'World', 'Jobs', 'Scenario']) {
        await tab(title);
        held.push(...(await readTab(page)));
        await screenshot(page, `${name.split('/')[0]}-${title}`);
      }
      const shown = new Set(held.flatMap((text) => [text, ...(/^[[{]/.test(text) ? text.split(/[[\]{}, ]+/) : [])]));
      const data = parse(bundled(`${name}.yaml`));
      const values = pathsIn(data).filter((path) => typeof at(data, path) !== 'object' && !TREES.test(path.join('/')));
      expect(values.length).toBeGreaterThan(50);
      expect(values.filter((path) => !shown.has(String(at(data, path)))).map((path) => path.join('.'))).toEqual([]);
    }),
  );

const SMELL = {
  'smell.mjs': `import { z } from 'gumption/plugin';
export const plugins = [{ name: 'smell', compile: () => null, schema: { kind: { nose: z.number().describe('How far it smells.') } } }];`,
  'hunt.yaml': 'level: { file: wood.txt, spawn: { h: hound } }\nkinds:\n  hound:\n    brain: idle\n',
  'wood.txt': '.h..\n',
};

chromiumTest('a field that the game’s plugin adds has a box, with its description', () =>
  onLaptop(
    SMELL,
    'light',
    async ({ open, tab, button, enter, shows, saved }) => {
      await open('hunt');
      await tab('Rules');
      await tab('Objects');
      await button('Other fields').click();
      await enter('Nose', '3');
      await shows('How far it smells.');
      await saved('hunt.yaml').toBe(`${SMELL['hunt.yaml']}    nose: 3\n`);
    },
    ['--game', 'smell.mjs'],
  ),
);

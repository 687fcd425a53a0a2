import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { loadScenario } from '../../../src/sim/index.ts';
import { chromiumTest, onPage, screenshot } from '../../support/chromium.ts';
import { projectRoot } from '../../support/corpus.ts';
import { handlesOf, inStudio, withStudio } from '../support.ts';
import { FILES } from './cat.ts';

/** As the desktop does it, so that folders can be dropped too. */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 30,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

const ldtkLevel = (identifier, layerInstances) => ({
  ...{ identifier, iid: identifier, worldX: 0, worldY: 0, pxWid: 32, pxHei: 32, fieldInstances: [], layerInstances },
  externalRelPath: layerInstances ? null : `keep/${identifier}.ldtkl`,
});
const WALLS = {
  __identifier: 'Walls',
  __type: 'IntGrid',
  __cWid: 2,
  __cHei: 2,
  __gridSize: 16,
  intGridCsv: [1, 0, 0, 0],
};
const PLOT = `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
 <layer name="Walls" width="3" height="2"><data encoding="csv">1,1,1,0,0,0</data></layer>
</map>`;
const DESK = {
  '../art/hall.tmx': `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../../tiles/stone.tsx"/>
 <layer name="Walls" width="3" height="2"><data encoding="csv">1,1,1,0,0,0</data></layer>
</map>`,
  '../art/stone.tsx': `<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="../images/stone.svg" width="16" height="16"/>
</tileset>`,
  '../art/stone.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path d="M0 0h16v16H0z"/></svg>',
  '../castle/keep.ldtk': JSON.stringify({
    ...{ jsonVersion: '1.5.3', externalLevels: true, defs: { layers: [], entities: [], tilesets: [], enums: [] } },
    levels: ['A', 'B'].map((name) => ldtkLevel(name, null)),
  }),
  '../castle/keep/A.ldtkl': JSON.stringify(ldtkLevel('A', [WALLS])),
  '../castle/keep/B.ldtkl': JSON.stringify(ldtkLevel('B', [WALLS])),
  '../pets/cat.yaml': FILES['cat.yaml'].replaceAll('\n', '\r\n'),
  '../pets/yard.txt': FILES['yard.txt'],
  '../pets/dog.yaml': 'include: cat.yaml\n',
  '../pets/package.json': '{}',
  '../land/land.world': JSON.stringify({
    patterns: [{ regexp: 'at-(\\d+)-(\\d+)\\.tmx', multiplierX: 48, multiplierY: 32 }],
  }),
  ...Object.fromEntries(['0-0', '1-0'].map((place) => [`../land/at-${place}.tmx`, PLOT])),
  '../floor.obj': 'v 0 0 0\nv 0 0 12\nv 10 0 12\nv 10 0 0\nf 1 2 3 4\n',
};

chromiumTest('a level, its side files and a folder can be dropped on the gallery, and are saved whole', () =>
  inStudio(DESK, async ({ page, button, shows, get, folder }) => {
    const at = (path) => join(folder, '..', path);
    const saveAndLoad = async (main) => {
      await page.getByRole('heading', { name: main, level: 1 }).waitFor();
      await page.getByLabel('Tick', { exact: true }).waitFor();
      await button('Save').click();
      await shows(/^Saved/);
      await loadScenario(join(folder, main), { read: readFileSync });
      await button('‹ Gallery').click();
      await shows('Bundled scenarios');
    };
    await shows('Bundled scenarios');
    await drop(page, at('art/hall.tmx'));
    await shows(/stone\.tsx.*drop that file here too/);
    await drop(page, at('art/stone.tsx'));
    await shows('For its art, drop stone.svg');
    await screenshot(page, 'import');
    await drop(page, at('art/stone.svg'));
    await page.getByText('For its art').waitFor({ state: 'detached' });
    await button('Use this level').click();
    await saveAndLoad('hall.yaml');
    expect(get('levels/hall.tmx')).toBe(DESK['../art/hall.tmx'].replace('../../', ''));
    expect(get('levels/images/stone.svg')).toBe(DESK['../art/stone.svg']);

    await drop(page, at('castle'));
    await button('Use this level').click();
    await saveAndLoad('keep.yaml');
    expect(get('levels/keep/B.ldtkl')).toBe(DESK['../castle/keep/B.ldtkl']);

    await drop(page, at('pets'));
    await button('Open pets/dog.yaml').click();
    await saveAndLoad('pets/dog.yaml');
    expect([get('pets/cat.yaml'), existsSync(join(folder, 'pets/package.json'))]).toEqual([
      DESK['../pets/cat.yaml'],
      false,
    ]);
  }),
);

chromiumTest('a world of patterns and a 3D level each start a scenario, with a character to place', () =>
  inStudio(DESK, async ({ page, button, field, shows, get, folder }) => {
    const at = (path) => join(folder, '..', path);
    const use = async () => {
      await button('Use this level').click();
      await button('character').click();
    };
    await shows('Bundled scenarios');
    await drop(page, at('land/land.world'));
    await shows('names its maps by a pattern');
    await button('Cancel').click();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open a folder…').click()]);
    await chooser.setFiles(at('land'));
    expect(await field('Level').locator(':checked').innerText()).toBe('The whole world');
    await use();
    await button('Save').click();
    await shows(/^Saved/);
    const read = Object.assign((path) => readFileSync(path), { list: readdirSync });
    expect((await loadScenario(join(folder, 'land.yaml'), { read })).level.width).toBe(6);

    await button('‹ Gallery').click();
    await shows('Bundled scenarios');
    await drop(page, at('floor.obj'));
    await page.getByRole('dialog').getByRole('img', { name: 'The level floor' }).waitFor();
    await use();
    await page.getByRole('application').click();
    await shows('character1', 'Chosen thing');
    await button('Save').click();
    await shows(/^Saved floor/);
    expect([get('levels/floor.obj'), get('floor.yaml')]).toEqual([
      DESK['../floor.obj'],
      expect.stringMatching(/at: \[/),
    ]);
  }),
);

chromiumTest('the static studio opens the zip that it downloaded, and the YAML in it', async () => {
  const types = { js: 'text/javascript', css: 'text/css', html: 'text/html' };
  const server = createServer(({ url }, response) =>
    response
      .writeHead(200, { 'content-type': types[url.split('.').at(-1)] })
      .end(readFileSync(join(projectRoot, 'dist', url))),
  );
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const address = `http://127.0.0.1:${server.address().port}/studio/index.html#scenario=guards/patrol&panel=text`;
  await withStudio({}, ({ folder }) =>
    onPage(address, async (page) => {
      const { tab, button, shows } = handlesOf(page);
      const showsMine = async () => {
        await page.getByLabel('Tick', { exact: true }).waitFor();
        await tab('Text');
        await shows('# Mine.');
      };
      page.on('dialog', (dialog) => dialog.accept());
      await page.getByLabel('Tick', { exact: true }).waitFor();
      await page.getByRole('textbox', { name: /The text of/ }).press('Control+Home');
      await page.keyboard.type('# Mine.\n');
      const [download] = await Promise.all([page.waitForEvent('download'), button('Save').click()]);
      const [zip, yaml] = [join(folder, download.suggestedFilename()), join(folder, 'patrol.yaml')];
      await download.saveAs(zip);
      const files = unzipSync(readFileSync(zip));
      expect(Object.keys(files)).toContain('guards/stone.svg');
      await page.reload();
      await showsMine();

      await button('‹ Gallery').click();
      await shows('Bundled scenarios');
      await drop(page, zip);
      await showsMine();

      await button('‹ Gallery').click();
      await shows('Bundled scenarios');
      writeFileSync(yaml, files['guards/patrol.yaml']);
      await drop(page, yaml);
      await shows(/Not dropped.*keep\.tmx/);
      await screenshot(page, 'yaml-alone');
      await button('Open patrol.yaml').click();
      await showsMine();
    }),
  ).finally(() => server.close());
});

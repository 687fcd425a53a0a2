import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { ICON_NAMES } from '../../src/character/scenario/look-schema.ts';
import { createCast, createSimulator } from '../../src/index.ts';
import { ICONS } from '../../src/stage/index.ts';
import { get, gumption, put } from '../cli/support.ts';
import { projectRoot } from '../support/corpus.ts';
import { bundled, play, written } from './support.ts';

const yard = (kinds, more = '') => `level: { file: a.txt, spawn: { '@': a, E: b } }\n${more}\nkinds: { ${kinds} }`;

test('every name that a look may give has a drawing', () => expect(ICON_NAMES).toEqual(Object.keys(ICONS)));

test('a look is no edit to a save, even on a kind that had no fields', async () => {
  const plain = createSimulator({ scenario: await written(yard('a: { brain: roam }, b: ')) });
  plain.run(20);
  const dressed = createCast({ scenario: await written(yard('a: { brain: roam, look: dog }, b: { look: key }')) });
  expect(dressed.load(plain.cast.save())).toMatchObject({ edited: [], restarted: [], reset: [] });
  expect(dressed.hash()).toBe(plain.cast.hash());
});

test("an attribute, an action and a plugin's field called look keep their meaning", async () => {
  const rules = 'attributes: { look: {} }\nactions: { look: { effects: { look: look + 1 } } }';
  const own = play(await written(yard('a: { can: look, brain: look, look: { bars: look } }, b: {}', rules)), 3);
  expect(own.cast.entity('a-1').attributes.look).toBeGreaterThan(0);
  const plugins = [{ name: 'gaze', schema: { kind: { look: z.number() } }, compile: () => undefined }];
  const load = (value) => written(yard(`a: { brain: idle, look: ${value} }, b: {}`), undefined, { plugins });
  const { cast, figure } = play(await load(3), 1);
  expect(figure('a-1').icon).toBe('person');
  expect(createCast({ scenario: await load(4) }).load(cast.save()).edited).toEqual(['kinds.a']);
});

test('colour follows the team, also when that changes, unless the look has one', async () => {
  const kinds = `a: { team: [us, them], brain: idle }, b: { team: them, brain: idle },
    c: { team: us, brain: idle }, d: { team: us, brain: idle, look: { colour: '#123' } }`;
  const things = 'things: { ally: { kind: c, at: [2, 1] }, odd: { kind: d, at: [3, 1] } }';
  const { cast, watcher, figure } = play(await written(yard(kinds, things)), 0);
  expect([figure('ally').colour, figure('odd').colour]).toEqual([figure('a-1').colour, '#123']);
  expect(figure('b-1').colour).not.toBe(figure('a-1').colour);
  cast.observe('a-1', { attributes: { team: 'them' } });
  expect(watcher.scene(cast).figures.find(({ id }) => id === 'a-1').colour).toBe(figure('b-1').colour);
});

test('a kind inherits what its look leaves out, a case changes it, and a sprite is found from the file', async () => {
  const kinds = `beast: { attributes: { health: 8 }, look: { colour: pink, cases: [{ when: health < 3, icon: bat }] } },
    a: { is: beast, look: wolf }, b: { look: { sprite: ../art/b.png } }`;
  const { cast, watcher, figure } = play(await written(yard(kinds, 'attributes: { health: {} }')), 0);
  expect(figure('a-1')).toMatchObject({ icon: 'wolf', colour: '#c93c8c', bars: [{ name: 'health', share: 1 }] });
  expect(figure('b-1').sprite.file).toBe('art/b.png');
  cast.observe('a-1', { attributes: { health: 2 } });
  expect(watcher.scene(cast).figures[0]).toMatchObject({ icon: 'bat', bars: [{ share: 0.25 }] });
});

test('in the manor, each key has a name and the colour of the one locked door that it fits', async () => {
  const { cast, scenes } = play(await bundled('manor/keys'), 0);
  const { figures } = scenes[0];
  const codeOf = ({ id }) => cast.entity(id).attributes.code;
  const locked = figures.filter(({ isLocked }) => isLocked);
  expect(locked).toHaveLength(4);
  for (const key of figures.filter(({ kind }) => kind === 'key')) {
    expect(key).toMatchObject({ icon: 'key', isNamed: true });
    expect(locked.filter(({ colour }) => colour === key.colour)).toEqual(
      locked.filter((door) => codeOf(door) === codeOf(key)),
    );
  }
});

test('check places a fault in a look, and only a misshapen one stops the scenario', () => {
  put('a.txt', '@.E');
  const check = (look) =>
    gumption('check', put('a.yaml', yard(`a: { look: ${look} }, b: {}`, 'attributes: { health: {} }')));
  expect(check('gobiln')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/a.yaml:3:\d+ .*Did you mean "goblin"/),
  });
  expect(check('{ colour: "url(x)" }').stdout).toMatch(/"colour" must be/);
  const { status, stdout } = check('{ bars: helth, cases: [{ when: hp < 1, icon: key }] }');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/:3:\d+ +warning: .*"hp"[^]*Did you mean "health"/)]);
});

test('a picture has the icons, the sprites and the credit, and never takes the place of an image', () => {
  put('a.txt', '@.E');
  const image = put('b.svg', '<svg xmlns="http://www.w3.org/2000/svg"/>');
  put('a.yaml', yard('a: { brain: idle, look: wolf }, b: { look: { sprite: b.svg } }'));
  gumption('run', 'a.yaml', '--ticks', '1', '--picture', 'p.svg');
  for (const part of [ICONS.wolf, btoa(get(image)), 'game-icons.net']) expect(get('p.svg')).toContain(part);
  expect(get('p.svg')).not.toContain(ICONS.bat);
  expect(gumption('run', 'a.yaml', '--ticks', '1', '--picture', image).stderr).toContain('would write over');
});

test("a game's bundle holds no icon", async () => {
  const contents = "export * from 'gumption'; export * as sim from 'gumption/sim';";
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(projectRoot, 'test') },
    bundle: true,
    write: false,
    format: 'esm',
  });
  expect(outputFiles[0].text).toContain('createCast');
  expect(outputFiles[0].text.includes(ICONS.person)).toBe(false);
});

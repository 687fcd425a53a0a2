import { Compiler } from 'inkjs/full';
import { expect, test } from 'vitest';
import { createInkScene } from '../../src/adapters/ink.ts';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';

test('a story reads an attribute, and changes it once a choice is made', async () => {
  const scenario = await loadScenario(
    { attributes: { lit: { type: 'boolean' } }, kinds: { lamp: { attributes: { lit: false } } } },
    { level: textLevel(['.']) },
  );
  const cast = createCast({ scenario });
  cast.add('lamp', { id: 'lamp', x: 0.5, y: 0.5 });
  const story = new Compiler(`EXTERNAL value(expression, self)
EXTERNAL set(thing, attribute, to)
{value("lamp.lit", ""): Bright.|Dark.}
* [Light it]
  ~ set("lamp", "lit", true)
  {value("lamp.lit", ""): Bright.|Dark.}
  -> END`).Compile();
  const scene = createInkScene(cast, story);
  expect(scene.read()).toEqual({ lines: ['Dark.'], choices: ['Light it'] });
  expect(scene.choose(0).lines).toEqual(['Bright.']);
});

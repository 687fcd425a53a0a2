import { expect, test } from 'vitest';
import { createCast, loadScenario } from '../../src/index.ts';
import { reviewScenario } from '../../src/sim/load/load-scenario.ts';
import { filesOf, written } from '../support/runs.ts';

const KINDS = `kinds:
  thief: {}
  guard: { sight: { angle: 90 }, brain: { priority: [{ when: sees(thief), do: { wait: 9s } }, idle] } }`;
const ROWS = ['.....', 't.S..', '.....'];

function notices(scenario, id = 'guard-1') {
  const cast = createCast({ scenario });
  cast.step();
  return cast.entity(id).action === 'wait';
}

test.each([
  ['west', true],
  ['Left', true],
  [170, true],
  [-180, true],
  ['north', false],
  [0, false],
])('a sentry who starts facing %s sees a thief to his west: %s', async (facing, sees) => {
  const spawned = `level: { spawn: { t: thief, S: { kind: guard, facing: ${facing} } } }\n${KINDS}`;
  const named = `level: { spawn: { t: thief } }\nthings: { sam: { kind: guard, at: S, facing: ${facing} } }\n${KINDS}`;
  expect(notices(await written(spawned, ROWS))).toBe(sees);
  expect(notices(await written(named, ROWS), 'sam')).toBe(sees);
});

test("each object's own field can give its facing, and one without the field faces east", async () => {
  const object = (x, look) =>
    `<object id="${x}" type="Guard" x="${x}" y="4">${look ? `<properties><property name="look" value="${look}"/></properties>` : ''}</object>`;
  const read = filesOf({
    'a.yaml': `level: { file: a.tmx, spawn: { Guard: { kind: guard, facing: $look } } }\n${KINDS}`,
    'a.tmx': `<map width="3" height="1" tilewidth="8" tileheight="8"><layer name="Walls"><data encoding="csv">0,0,0</data></layer>
<objectgroup>${object(4, 'south')}${object(12, '270')}${object(20)}</objectgroup></map>`,
  });
  const cast = createCast({ scenario: await loadScenario('a.yaml', { read }) });
  expect(cast.entities().map(({ id }) => cast.evaluate('heading', id))).toEqual([90, 270, 0]);
});

test('a platformer body starts facing left', async () => {
  const yaml = `level: { spawn: { f: { kind: frog, facing: left } } }
kinds: { frog: { physics: { high: 1, wide: 1 }, brain: idle } }`;
  const cast = createCast({ scenario: await written(yaml, ['...', '.f.', '###']) });
  cast.step();
  expect(cast.entity('frog-1').attributes.faceRight).toBe(false);
});

test("a scenario's own attribute called facing is still an attribute", async () => {
  const yaml = `attributes: { facing: { values: [west, away] } }
level: { spawn: { t: thief, S: { kind: guard, facing: west } } }\n${KINDS}`;
  const scenario = await written(yaml, ROWS);
  expect(createCast({ scenario }).entity('guard-1').attributes.facing).toBe('west');
  expect(notices(scenario)).toBe(false);
});

test('a facing that is no direction is refused, even if the level has no such thing', async () => {
  const yaml = `level: { spawn: { X: { kind: guard, facing: wets } } }\n${KINDS}`;
  await expect(written(yaml, ROWS)).rejects.toThrow(/1:45 .*"facing" must be east, .* not "wets"/);
});

test('check warns of a letter that the level has only in the other case', async () => {
  const warningsOf = async (spawn) => {
    const read = filesOf({ 'a.yaml': `level: { file: a.txt, spawn: ${spawn} }\n${KINDS}`, 'a.txt': ROWS.join('\n') });
    return (await reviewScenario('a.yaml', { read })).warnings.map(({ message }) => message);
  };
  expect(await warningsOf('{ t: thief, s: guard }')).toEqual(['the level has no "s". Did you mean "S"?']);
  expect(await warningsOf('{ t: thief, s: guard, S: guard }')).toEqual([]);
});

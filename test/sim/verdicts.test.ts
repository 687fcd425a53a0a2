import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCast } from '../../src/character/index.ts';
import { BoxIndex } from '../../src/core/box-index.ts';
import { playtest } from '../../src/sim/index.ts';
import { gapOf, written } from '../support/runs.ts';

const KINDS = 'player: player\nkinds: { player: {}, guard: {}, captain: { is: guard } }';

async function isLost(lost, things, more = '') {
  const cast = createCast({ scenario: await written(`${KINDS}\nlost: ${lost}\n${more}`, ['.'.repeat(20)]) });
  for (const [kind, ...places] of things) for (const x of places) cast.add(kind, { x, y: 0.5 });
  return cast.outcome === 'lost';
}

test.each([
  ['touches(guard, player)', { guard: [1, 9], player: [9] }, true],
  ['touches(player, guard)', { guard: [1, 9], player: [5, 9.8] }, true],
  ['touches(guard, player)', { guard: [1, 9], player: [5, 9.9] }, false],
  ['touches(guard, player)', { guard: [1], captain: [9], player: [9] }, true],
  ['touches(guard, player)', { player: [9] }, false],
  ['not touches(guard, player)', { guard: [1, 9], player: [9] }, false],
  ['touches(guard, guard)', { guard: [1, 9] }, false],
  ['touches(guard, guard)', { guard: [1, 9, 9.5] }, true],
  ['touches(guard, captain)', { guard: [1], captain: [9] }, false],
  ['every(player, touches(it, guard))', { guard: [1, 9], player: [1, 9] }, true],
  ['some(guard, touches(it, guard))', { guard: [1, 9] }, false],
  ['touches(nearest(guard, player), player)', { guard: [1, 9], player: [9] }, true],
  ['touches(null, player)', { player: [9] }, false],
  ['distance(guard, player) < 1', { guard: [1, 9], player: [9] }, false],
])('"lost: %s" with %j is %s', async (lost, things, isSo) => {
  const rows = Object.entries(things).map(([kind, places]) => [kind, ...places]);
  expect(await isLost(lost, rows)).toBe(isSo);
});

test('a thing that is named as its kind is only itself', async () => {
  const things = [
    ['guard', 9],
    ['player', 9],
  ];
  expect(await isLost('touches(guard, player)', things, 'things: { guard: { kind: guard, at: [1, 0] } }')).toBe(false);
});

test('"won" and "expect" mean any guard too', async () => {
  const scenario = await written(
    `level: { spawn: { S: guard, G: gold } }
kinds: { gold: {}, guard: { sight: { range: 3 }, brain: { goTo: gold } } }
won: touches(guard, gold)
expect: [{ never: 'touches(gold, guard)' }, { within: 60, that: 'touches(guard, gold)' }]`,
    ['S#..S.G'],
  );
  const { outcome, unmet } = playtest(scenario);
  expect([outcome, ...unmet.map(({ expected }) => expected)]).toEqual(['won', 'never: touches(gold, guard)']);
});

test('the index of boxes finds what going through them all does', () => {
  const coordinate = fc.integer({ min: -300, max: 300 }).map((tenths) => tenths / 10);
  const side = fc.constantFrom(0.1, 0.8, 0.8, 0.8, 1, 1, 2, 4, 15);
  const box = fc.record({ x: coordinate, y: coordinate, w: side, h: side });
  fc.assert(
    fc.property(fc.array(box, { maxLength: 300, size: 'max' }), fc.constantFrom(0, 0.5, 3), (boxes, margin) => {
      const index = new BoxIndex(boxes);
      for (const one of boxes.slice(0, 20)) {
        const found = index.near(one, margin).map((other) => boxes.indexOf(other));
        const all = boxes.flatMap((other, place) => (other !== one && gapOf(one, other) <= margin ? place : []));
        expect(found.sort((a, b) => a - b)).toEqual(all);
      }
    }),
    { seed: 1 },
  );
});

import { describe, expect, test } from 'vitest';
import { createSimulator } from '../../src/sim/index.ts';
import { moveBody } from '../../src/sim/bodies.ts';
import { generateRows, reachableLetters } from '../support/generated-levels.ts';
import {
  apart,
  bundled,
  byId,
  everyTick,
  gapOf,
  meetsWall,
  ofKind,
  overlapsWall,
  solidIn,
  traceOf,
} from '../support/runs.ts';

const TILE = 32;

function checkHostRules(trace, label, rows) {
  everyTick(trace, label, (now, before) => {
    const [creature, earlier] = [byId(now, 'creature'), byId(before, 'creature')];
    return [
      overlapsWall(solidIn(rows), creature, TILE) && 'it is in a wall',
      apart(creature, earlier) > 2 && `it moved ${apart(creature, earlier)}`,
      (creature.w !== earlier.w || creature.h !== earlier.h) && 'it changed size',
      ...ofKind(before, 'treat').map((treat) => {
        const left = byId(now, treat.id);
        const eaten = now.events.some(({ name, target, ok }) => name === 'eat' && ok && target === treat.id);
        return left
          ? (eaten || apart(left, treat) > 0) && 'a treat moved'
          : (!eaten || gapOf(creature, treat) > 1e-3) && 'a treat vanished';
      }),
    ];
  });
}

test('the host keeps its rules whatever a brain asks', async () => {
  const { cast } = createSimulator({ scenario: await bundled('forager/wander', ['@#t', '...']) });
  const ask = (dx, dy) => moveBody(cast, { type: 'move', id: 'creature', dx, dy, vx: 0, vy: 0, animation: 'walk' });
  ask(500, 0);
  ask(NaN, Infinity);
  expect(cast.entity('creature')).toMatchObject({ x: 18, y: 16 });
  for (let tick = 0; tick < 9; tick++) ask(500, 0);
  expect(cast.entity('creature').x).toBeCloseTo(20);
  expect(cast.perform({ type: 'use', id: 'creature', action: 'eat', target: 'treat-1' })).toMatchObject({ ok: false });
  expect(cast.outcome).toBe('running');
});

describe('forager/wander', () => {
  test('it seeks the closest treat that its body can reach in a straight line, and otherwise wanders', async () => {
    const isHeading = (step, from, to) => Math.abs(step.x * (to.y - from.y) - step.y * (to.x - from.x)) < 1e-6;
    for (let seed = 0; seed < 12; seed++) {
      const rows = generateRows(seed, '@ttttt');
      const trace = traceOf(await bundled('forager/wander', rows), { seed, ticks: 1200 });
      checkHostRules(trace, `seed ${seed}`, rows);
      everyTick(trace, `seed ${seed}`, (now, before) => {
        const [creature, earlier] = [byId(now, 'creature'), byId(before, 'creature')];
        const step = { x: creature.x - earlier.x, y: creature.y - earlier.y };
        if (creature.action === 'eat' || (creature.action === 'seek' && earlier.action === 'seek')) return false;
        // A slightly larger body leaves out the lines that sampling could misjudge.
        const reachable = (margin) =>
          ofKind(before, 'treat')
            .filter(
              (treat) =>
                !meetsWall(solidIn(rows), { ...earlier, w: earlier.w + margin, h: earlier.h + margin }, treat, TILE),
            )
            .sort((a, b) => apart(earlier, a) - apart(earlier, b));
        if (creature.action === 'seek') {
          const chosen = reachable(0).find((treat) => isHeading(step, earlier, treat));
          return (
            (!chosen || reachable(2).some((treat) => apart(earlier, treat) < apart(earlier, chosen) - 1e-9)) &&
            'it seeks the wrong treat'
          );
        }
        if (creature.action === null) return reachableLetters(rows) !== '@' && 'it does nothing';
        return [
          now.tick % 10 === 0 && reachable(2).length > 0 && 'it wanders past a treat',
          (step.x * step.y !== 0 || Math.abs(apart(creature, earlier) - 1) > 1e-9) &&
            `it wanders by ${step.x}, ${step.y}`,
        ];
      });
    }
  });

  test('away from walls it draws a new direction on 2% of ticks', async () => {
    const rows = Array.from(
      { length: 101 },
      (_, y) => (y === 0 ? 't#' : y === 1 ? '##' : '..') + '.'.repeat(48) + (y === 50 ? '@' : '.') + '.'.repeat(50),
    );
    const path = traceOf(await bundled('forager/wander', rows), { ticks: 40_000 }).map((tick) =>
      byId(tick, 'creature'),
    );
    const headings = path.slice(1).map((now, index) => `${now.x - path[index].x},${now.y - path[index].y}`);
    expect(new Set(headings)).toEqual(new Set(['1,0', '-1,0', '0,1', '0,-1']));
    // One draw in four keeps the direction.
    expect(headings.filter((heading, index) => heading !== headings[index - 1]).length / headings.length).toBeCloseTo(
      0.02 * 0.75,
      2.4,
    );
  });
});

describe('forager/explore', () => {
  test('it keeps the rules, and opens doors', async () => {
    for (let seed = 0; seed < 9; seed++) {
      const rows = generateRows(seed, '@ttttt', '+');
      const trace = traceOf(await bundled('forager/explore', rows), { seed, ticks: 6000 });
      checkHostRules(trace, `seed ${seed}`, rows);
      expect(ofKind(trace.at(-1), 'treat')).toHaveLength(6 - reachableLetters(rows).split('t').length);
    }
  });

  test('it collects every reachable treat on 1,000 generated levels', async () => {
    const missed = [];
    for (let seed = 0; seed < 1000; seed++) {
      const rows = generateRows(seed, '@tttttt');
      const { cast, step } = createSimulator({ scenario: await bundled('forager/explore', rows), seed });
      let left = reachableLetters(rows).split('t').length - 1;
      while (left > 0 && cast.tick < 20_000) {
        step();
        left -= cast.events.filter(({ type }) => type === 'removed').length;
      }
      if (left > 0) missed.push(seed);
    }
    expect(missed).toEqual([]);
  });

  test('it is given no map: levels that differ only where it has not looked give the same moves', async () => {
    const firstMoves = async (hidden) => {
      const rows = ['...........@...........', '.#####################.', hidden];
      const trace = traceOf(await bundled('forager/explore', rows), { ticks: 140 });
      return trace.map((tick) => byId(tick, 'creature'));
    };
    expect(await firstMoves('..t#...................')).toEqual(await firstMoves('...................#t..'));
  });
});

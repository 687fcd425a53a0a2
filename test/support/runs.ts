import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from 'vitest';
import { createSimulator, loadScenario, traceTick } from '../../src/sim/index.ts';
import { projectRoot } from './corpus.ts';

/** Serves these texts by name, and other files from the disk. */
export const filesOf =
  (texts = {}) =>
  (path) =>
    Object.hasOwn(texts, path) ? Buffer.from(texts[path]) : readFileSync(path);

/** A bundled scenario, on its own level, on a level file, on text rows or on dungeon XML. */
export function bundled(name, level?: string | string[] | { xml: string }) {
  const texts = Array.isArray(level)
    ? { 'level.txt': level.join('\n') }
    : typeof level === 'object'
      ? { 'level.xml': level.xml }
      : {};
  const path = typeof level === 'string' ? level : Object.keys(texts)[0];
  return loadScenario(resolve(projectRoot, 'scenarios', `${name}.yaml`), { read: filesOf(texts), name, level: path });
}

/** A scenario written in a test, with a text level. It may include `doors.yaml`. */
export function written(yaml, rows, options = {}) {
  const doors = readFileSync(resolve(projectRoot, 'scenarios/common/doors.rules.yaml'));
  const read = filesOf({ 'test.yaml': yaml, 'doors.yaml': doors, 'level.txt': rows.join('\n') });
  return loadScenario('test.yaml', { read, level: 'level.txt', ...options });
}

export function traceOf(scenario, { ticks, ...options }) {
  const simulator = createSimulator({ scenario, ...options });
  const trace = [traceTick(simulator.cast)];
  simulator.run(ticks, () => trace.push(traceTick(simulator.cast)));
  return trace;
}

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const gapOf = (a, b) => Math.max(Math.abs(a.x - b.x) - (a.w + b.w) / 2, Math.abs(a.y - b.y) - (a.h + b.h) / 2);
export const byId = (tick, id) => tick.entities.find((entity) => entity.id === id);
export const ofKind = (tick, kind) => tick.entities.filter((entity) => entity.kind === kind);
export const solidIn = (rows) => (x, y) => (rows[y]?.[x] ?? '#') === '#';

export function overlapsWall(isSolid, { x, y, w, h }, tile = 1) {
  for (let row = Math.floor((y - h / 2) / tile + 1e-9); row < (y + h / 2) / tile - 1e-9; row++) {
    for (let column = Math.floor((x - w / 2) / tile + 1e-9); column < (x + w / 2) / tile - 1e-9; column++) {
      if (isSolid(column, row)) return true;
    }
  }
  return false;
}

/** By small steps along the line. */
export function meetsWall(isSolid, from, to, tile = 1) {
  const steps = Math.ceil((apart(from, to) / tile) * 40);
  for (let step = 0; step <= steps; step++) {
    const share = step / (steps || 1);
    if (
      overlapsWall(isSolid, { ...from, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }, tile)
    )
      return true;
  }
  return false;
}

/** Checks a rule between each tick and the one before. The rule gives what is wrong, or something falsy. */
export function everyTick(trace, label, rule) {
  const faults = trace.slice(1).flatMap((now, index) =>
    [rule(now, trace[index])]
      .flat()
      .filter(Boolean)
      .map((fault) => `${label}, tick ${now.tick}: ${fault}`),
  );
  expect(faults.slice(0, 3)).toEqual([]);
}

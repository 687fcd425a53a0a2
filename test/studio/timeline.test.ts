import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { bundledScenarios } from '../../dist/cli/bundled.js';
import { createSimulator, loadScenario } from '../../dist/index.js';
import { partsOf } from '../../dist/sim/debugging/index.js';
import { traceTick } from '../../dist/sim/index.js';
import { projectRoot } from '../support/corpus.ts';
import { openSession } from './session.ts';

const TICKS = { few: 1500, many: 600 };
const WINDOW = 300;

/** The trace of a run that the studio has no part in. */
async function traceOf(file, read) {
  const scenario = await loadScenario(file, { read, load3d: () => import('../../dist/3d/index.js') });
  const { cast, step } = createSimulator({ scenario });
  const line = () => {
    const { entities, events } = traceTick(cast);
    return {
      events,
      characters: new Map(entities.filter(({ kind }) => scenario.isCharacter(kind)).map((one) => [one.id, one])),
    };
  };
  const trace = [line()];
  while (cast.tick < (trace[0].characters.size > 4 ? TICKS.many : TICKS.few)) trace.push((step(), line()));
  return trace;
}

const doingIn = (line, id) => line.characters.get(id)?.state ?? line.characters.get(id)?.action ?? '';

/** Each tick of each lane at which the timeline and the trace differ. */
async function falsehoods(frame, trace, ticks) {
  const found = [];
  for (let [firstLane, count] = [0, 1]; firstLane < count; firstLane += 10) {
    const { timeline } = await frame(null, { firstLane, ticks });
    count = timeline.laneCount;
    for (const { id, spans } of timeline.lanes)
      for (let tick = timeline.from; tick <= Math.min(timeline.to, trace.length - 1); tick++) {
        const span = spans.find(({ from, to }) => from <= tick && tick <= to);
        const shown = (ticks === null && span?.mixed) || [span?.doing ?? ''];
        if (!shown.includes(doingIn(trace[tick], id))) found.push(`${id} at ${tick}: ${shown}`);
      }
    expect(count).toBe(new Set(trace.flatMap(({ characters }) => [...characters.keys()])).size);
  }
  return found;
}

test.for([...bundledScenarios()])(
  'the timeline, lit nodes and breakpoints of %s are as in its trace',
  async ([, path]) => {
    const file = relative(`${projectRoot}/scenarios`, path);
    const { session, frame, read, playTo, textAt } = await openSession(file);
    const trace = await traceOf(file, read);
    const last = trace.length - 1;

    // The character that changes most, and the last thing that it takes up.
    const changesOf = (id) =>
      [...trace.keys()].filter((tick) => tick > 0 && doingIn(trace[tick], id) !== doingIn(trace[tick - 1], id));
    const [id] = [...trace[0].characters.keys()].sort((a, b) => changesOf(b).length - changesOf(a).length);
    const begun = changesOf(id).filter((tick) => doingIn(trace[tick], id) !== '');
    const doing = doingIn(trace[begun.at(-1)], id);
    const field = trace[0].characters.get(id).state ? 'state' : 'action';
    session.setBreakpoints([{ type: 'expression', text: `${id}.${field} == "${doing}"`, self: null }]);
    const stops = await playTo(last);
    expect(stops.map(([tick]) => tick)).toEqual(begun.filter((tick) => doingIn(trace[tick], id) === doing));
    // With one on each transition of its brain, it stops just where one of its kind changes state.
    const { kind } = trace[0].characters.get(id);
    const transitions = partsOf(session.track.cast.scenario, kind).filter(({ role }) => role === 'transition');
    session.setBreakpoints(
      transitions.map(({ text, place }) => ({ type: 'transition', from: ['*'], to: '', text, place })),
    );
    if (transitions.length > 0) {
      session.seek(0);
      const isOwn = ({ type, by }, { characters }) => type === 'transition' && characters.get(by)?.kind === kind;
      const changes = [...trace.keys()].filter((tick) => trace[tick].events.some((one) => isOwn(one, trace[tick])));
      expect((await playTo(last)).map(([tick]) => tick)).toEqual(changes);
    }
    session.setBreakpoints([]);
    expect(await falsehoods(frame, trace, null)).toEqual([]);

    for (let tick = last; tick > 0; tick -= WINDOW - 3) {
      session.seek(tick);
      expect(await falsehoods(frame, trace, WINDOW)).toEqual([]);
      const { happenings } = await frame();
      expect(happenings.filter((one) => one.tick === tick).map(({ event }) => event)).toEqual(
        trace[tick].events.slice(-40),
      );
      for (const entity of [...trace[tick].characters.values()].slice(0, 6)) {
        const { portrait } = await frame(entity.id);
        expect(portrait.entity).toEqual(entity);
        const lit = portrait.lit.map(textAt);
        const states = lit.flatMap((text) => /^([A-Z_]+):/.exec(text)?.[1] ?? []);
        if (entity.state) expect(states[0]).toBe(entity.state);
        // Some words stand for others, which are not written in the brain.
        if (portrait.action)
          expect(lit.join('\n')).toMatch(new RegExp(`${portrait.action.split(' ')[0]}|schedule|work|at:|from:`));
        expect([...portrait.reasons, ...portrait.passedOver].join()).not.toMatch(
          /not available|\.available|undefined|\[object|NaN/,
        );
      }
    }
  },
);

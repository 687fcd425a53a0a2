import { expect, test } from 'vitest';
import { brain, createCast, createSimulator, define, loadScenario, textLevel } from '../../src/index.ts';
import { bundled, written } from '../support/runs.ts';

test("a host of a few lines drives the same brain, to the same places as the simulator's", async () => {
  const scenario = await bundled('dungeon/machine', ['O.............@..', '.................', '.................']);
  const cast = createCast({ scenario });
  const bodies = new Map(cast.entities().map(({ id, x, y }) => [id, { x, y }]));
  const simulator = createSimulator({ scenario, inputs: [] });
  const states = new Set();
  for (let tick = 0; tick < 400; tick++) {
    for (const intent of cast.step()) {
      const body = bodies.get(intent.id);
      if (intent.type === 'move')
        cast.observe(intent.id, Object.assign(body, { x: body.x + intent.dx, y: body.y + intent.dy }));
      if (intent.type === 'use') cast.perform(intent);
    }
    simulator.step();
    const [ours, theirs] = [cast, simulator.cast].map((one) => one.entity('ogre-1'));
    expect([ours.state, ours.x, ours.y]).toEqual([theirs.state, expect.closeTo(theirs.x), expect.closeTo(theirs.y)]);
    states.add(ours.state);
  }
  expect(states).toEqual(new Set(['ATTACK', 'RETREAT', 'REST']));
  expect(cast.entity('hero').attributes.health).toBeLessThan(500);
});

const GUARD = `
tile: 16
player: player
level: { spawn: { '@': player, S: guard } }
attributes: { gold: { min: 0, max: 9 }, disguised: { type: boolean, hidden: true } }
kinds:
  player: { brain: wander }
  guard:
    sight: { range: 5, angle: 90, forget: 1s }
    brain:
      priority:
        - { when: player.disguised, do: { idle: , as: fooled } }
        - { when: sees(player), do: { idle: , as: watch } }
        - { when: remembers(player), do: { idle: , as: miss } }
        - idle
`;
const YARD = ['..........', '..S.#.....', '..........', '.........@'];

test.each([
  ['ahead and in range', 5.5, 3.5, 'watch'],
  ['out of range', 8.5, 3.5, 'idle'],
  ['outside the angle', 3.5, 3.5, 'idle'],
  ['behind', 0.5, 1.5, 'idle'],
  ['behind a wall', 5.5, 1.5, 'idle'],
])('a player who is %s', async (_, x, y, action) => {
  const cast = createCast({ scenario: await written(GUARD, YARD) });
  cast.observe('player', { x: x * 16, y: y * 16, attributes: { disguised: true } });
  expect(cast.step()).toEqual([]);
  expect(cast.entity('guard-1').action).toBe(action);
});

test('a guard remembers where it last saw the player, for as long as it should', async () => {
  const cast = createCast({ scenario: await written(GUARD, YARD) });
  cast.observe('player', { x: 56, y: 24 });
  cast.step();
  cast.observe('player', { x: 88, y: 24 });
  cast.step();
  expect(cast.why('guard-1')).toContain('remembers(player)');
  expect(cast.shapes()).toContainEqual(
    expect.objectContaining({ role: 'remembered', x: expect.closeTo(3.1), y: expect.closeTo(1.1) }),
  );
  const actions = Array.from({ length: 31 }, () => (cast.step(), cast.entity('guard-1').action));
  expect(actions.indexOf('idle')).toBe(29);
});

test('a report with a fault is refused whole', async () => {
  const cast = createCast({ scenario: await written(GUARD, YARD) });
  const before = cast.hash();
  expect(() => cast.observe('playr', {})).toThrow('Did you mean "player"?');
  expect(() => cast.observe('player', { x: NaN })).toThrow('finite');
  expect(() => cast.observe('player', { x: 3, attributes: { gld: 1 } })).toThrow('Did you mean "gold"?');
  expect(() => cast.observe('player', { x: 3, attributes: { gold: 'lots' } })).toThrow('"gold" must be a number');
  expect(cast.hash()).toBe(before);
});

test('things can be added and removed while the game runs', async () => {
  const cast = createCast({ scenario: await written(GUARD, YARD) });
  cast.remove('guard-1');
  expect(cast.add('guard', { x: 120, y: 56 })).toBe('guard-2');
  cast.step();
  expect(cast.entities()).toMatchObject([{ id: 'player' }, { id: 'guard-2', x: 120, w: 12.8, action: 'watch' }]);
});

test("builders make a scenario with no files, and a game's own words run in it", async () => {
  const definition = define.scenario({
    level: { spawn: { S: 'dog' } },
    kinds: {
      dog: define.kind({
        brain: brain.priority(brain.when('after(0.05)', brain.do('bark', 'x * 2')), brain.do('idle')),
      }),
    },
  });
  const words = {
    conditions: { after: (dog, seconds) => dog.view.tick / dog.view.hz > seconds },
    actions: { bark: (dog, loudness) => (dog.emit('bark', loudness), 'success') },
  };
  const cast = createCast({ scenario: await loadScenario(definition, { level: textLevel(['.S']), words }) });
  expect([cast.step(), cast.step()]).toEqual([[], [{ type: 'custom', id: 'dog-1', name: 'bark', data: 3 }]]);
});

test('a game with its own rules answers an action, and the brain hears it', async () => {
  const yaml = `
level: { spawn: { S: thief } }
actions: { steal: {} }
kinds: { thief: { can: steal, brain: { steps: [{ priority: [steal, { wait: 1s, as: sulk }] }, { idle: , as: gloat }] } } }`;
  for (const [ok, action] of [
    [true, 'gloat'],
    [false, 'sulk'],
  ]) {
    const cast = createCast({ scenario: await written(yaml, ['S']) });
    cast.finish(cast.step()[0], ok, 'Caught.');
    cast.step();
    expect(cast.entity('thief-1').action).toBe(action);
    expect(cast.why('thief-1').includes('Caught.')).toBe(!ok);
  }
});

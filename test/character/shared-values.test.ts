// What the host and the brains share: the blackboard, place attributes and the world's attributes.
import { describe, expect, test } from 'vitest';
import { createCast, record } from '../../src/index.ts';
import { createTask, plan } from '../../src/plan/index.ts';
import { createRules, createThing } from '../../src/rules/index.ts';
import { openRecording, simulateTick, traceTick } from '../../src/sim/index.ts';
import { throughJson } from '../support/json.ts';
import { apart, written } from '../support/runs.ts';

const ROWS = ['############', '#@.........#', '#..........#', '#S..S....L.#', '############'];
const START = `tile: 16
player: player
level: { spawn: { '@': player, S: guard } }
`;
const castOf = async (yaml, options?) => createCast({ scenario: await written(START + yaml, ROWS, options) });
const run = (cast, ticks) => Array.from({ length: ticks }, () => simulateTick(cast));
const isAsleep = ({ runtime }, id) => runtime.minds.slept[runtime.world.thing(id).index] > 0;
const faultOf = (yaml) => castOf(yaml).then(() => 'it loaded', String);

async function expectReplay(cast, play) {
  const soFar = record(cast);
  play();
  const playback = await openRecording(throughJson(soFar()));
  while (playback.step());
  expect([playback.partedAt, playback.cast.hash()]).toEqual([null, cast.hash()]);
}

describe('the blackboard', () => {
  const YAML = `
blackboard: { post: { type: place }, foe: { type: thing }, nerve: { default: 3 }, rally: { default: false, shared: true } }
kinds:
  player: {}
  guard: { brain: { priority: [{ when: rally, do: { idle: , as: rally } }, { when: exists(post), do: { goTo: post } }, idle] } }
  dog: { brain: { priority: [{ when: nerve < 1, do: { idle: , as: cower } }, { when: exists(foe), do: { chase: foe } }, idle] } }`;

  test("a guard walks to the post that the host gives it, in the game's units", async () => {
    const cast = await castOf(YAML);
    expect(cast.blackboard('guard-1')).toEqual({ post: null, foe: null, nerve: 3, rally: false });
    cast.setBlackboard('guard-1', { post: { x: 136, y: 24 } });
    run(cast, 150);
    expect(apart(cast.entity('guard-1'), { x: 136, y: 24 })).toBeLessThan(2);
    expect([cast.blackboard('guard-1').post, cast.blackboard('guard-2').post]).toEqual([{ x: 136, y: 24 }, null]);
  });

  test('a shared entry is the whole group’s, and no other group’s', async () => {
    const cast = await castOf(YAML);
    const dog = cast.add('dog', { x: 100, y: 40 });
    run(cast, 5);
    cast.setBlackboard('guard-1', { rally: true });
    run(cast, 1);
    expect([cast.entity('guard-2').action, cast.blackboard(dog).rally]).toEqual(['rally', false]);
  });

  test('writing wakes a sleeping brain, reading does not, and null is the default', async () => {
    const cast = await castOf(YAML);
    const dog = cast.add('dog', { x: 100, y: 40 });
    for (const id of ['player', 'guard-1', 'guard-2']) cast.remove(id);
    run(cast, 5);
    cast.blackboard(dog);
    run(cast, 1);
    expect(isAsleep(cast, dog)).toBe(true);
    cast.setBlackboard(dog, { nerve: 0 });
    run(cast, 1);
    expect(cast.entity(dog).action).toBe('cower');
    cast.setBlackboard(dog, { nerve: null });
    expect(cast.blackboard(dog).nerve).toBe(3);
  });

  test('a thing goes by its id, also a numeric one', async () => {
    const cast = await castOf(YAML);
    const [dog, foe] = [cast.add('dog', { x: 100, y: 40 }), cast.add('guard', { id: 7, x: 160, y: 24 })];
    cast.setBlackboard(dog, { foe });
    run(cast, 2);
    expect([cast.blackboard(dog).foe, cast.entity(dog).action]).toEqual([7, 'chase']);
  });

  test.each([
    [{ nerv: 1 }, 'Did you mean "nerve"?'],
    [{ nerve: 'high' }, '"nerve" must be a number, not "high"'],
    [{ nerve: NaN }, 'not NaN'],
    [{ post: { x: 1 } }, 'with a finite x and y, not x 1, y nothing'],
    [{ foe: {} }, 'must be a thing'],
  ])('%j is refused, with all that came with it', async (entries, message) => {
    const cast = await castOf(YAML);
    const before = cast.hash();
    expect(() => cast.setBlackboard('guard-1', { rally: true, ...entries })).toThrow(message);
    expect(cast.hash()).toBe(before);
  });

  test('a recording holds the writes', async () => {
    const cast = await castOf(YAML);
    await expectReplay(cast, () => {
      cast.setBlackboard('guard-1', { post: { x: 136, y: 24 }, nerve: undefined });
      run(cast, 31);
      cast.wake();
      cast.setBlackboard('guard-1', { post: null });
      run(cast, 31);
    });
  });
});

test('wake has one sleeping brain ask the game again, or all', async () => {
  let isNight = false;
  const words = { conditions: { isNight: { dependsOn: [], test: () => isNight } } };
  const brain = '{ priority: [{ when: isNight, do: { idle: , as: doze } }, idle] }';
  const cast = await castOf(`kinds: { player: {}, guard: { brain: ${brain} } }`, { words });
  const actions = () => (run(cast, 1), ['guard-1', 'guard-2'].map((id) => cast.entity(id).action));
  run(cast, 5);
  isNight = true;
  expect(actions()).toEqual(['idle', 'idle']);
  cast.wake('guard-1');
  expect(actions()).toEqual(['doze', 'idle']);
  cast.wake();
  expect(actions()).toEqual(['doze', 'doze']);
});

test('a tree with a closure cannot take the place of a stored one', async () => {
  const cast = await castOf('trees: { duty: idle }\nkinds: { player: {}, guard: { brain: { subtree: duty } } }');
  expect(() => cast.replaceTree('duty', { when: () => false, do: 'roam' })).toThrow('tree.when is a function');
});

describe('place attributes', () => {
  const YAML = `
attributes: { post: { type: place }, camp: { default: [2, 1] } }
actions:
  mark: { target: player, effects: { post: target } }
  leave: { effects: { camp: null } }
things: { chief: { kind: guard, at: [5, 2], post: L, camp: { x: 1.25, y: 2 } } }
kinds:
  player: {}
  guard: { can: [mark, leave], attributes: { post: [8, 1] }, brain: { priority: [{ goTo: post }, idle] } }`;

  test("files give cells, points and the level's objects, and the host gets the game's units", async () => {
    const cast = await castOf(YAML);
    expect(cast.entity('guard-1').attributes.post).toEqual({ x: 136, y: 24 });
    expect(cast.entity('chief').attributes).toMatchObject({ post: { x: 152, y: 56 }, camp: { x: 20, y: 32 } });
    expect(cast.evaluate('camp.x + post.y', 'guard-1')).toBe(4);
    run(cast, 120);
    expect(apart(cast.entity('chief'), { x: 152, y: 56 })).toBeLessThan(2);
  });

  test('an effect stores where a thing is now, and null clears a place that has a default', async () => {
    const cast = await castOf(YAML);
    cast.perform({ type: 'use', id: 'guard-1', action: 'mark', target: 'player' });
    cast.perform({ type: 'use', id: 'guard-1', action: 'leave' });
    cast.observe('player', { x: 100 });
    expect(cast.entity('guard-1').attributes).toMatchObject({ post: { x: 24, y: 24 }, camp: null });
    expect(cast.evaluate('exists(camp)', 'guard-1')).toBe(false);
  });

  test("the host's own object is copied, believed and saved", async () => {
    const [cast, other] = [await castOf(YAML), await castOf(YAML)];
    const sprite = { x: 40, y: 40, texture: 'flag' };
    cast.observe('guard-1', { attributes: { post: sprite } });
    cast.tell('chief', 'guard-1', { attributes: { camp: sprite } });
    sprite.x = 0;
    const believed = cast.beliefs('chief').find(({ id }) => id === 'guard-1');
    expect(believed.attributes).toMatchObject({ post: { x: 40, y: 40 }, camp: { x: 40, y: 40 } });
    run(cast, 10);
    other.load(throughJson(cast.save()));
    for (const one of [cast, other]) run(one, 60);
    expect(other.hash()).toBe(cast.hash());
    expect(() => cast.observe('guard-1', { attributes: { post: 3 } })).toThrow('"post" must be a place');
  });

  test("a level's object gives one by a reference or a name", async () => {
    const object = (id, type, x, more = '') =>
      `<object id="${id}" name="o${id}" type="${type}" x="${x}" y="24"><point/>${more}</object>`;
    const post = (rest) => `<properties><property name="post" ${rest}/></properties>`;
    const objects = [
      object(1, 'flag', 56),
      object(2, 'guard', 8, post('type="object" value="1"')),
      object(3, 'guard', 24, post('value="o1"')),
      object(4, 'guard', 40),
    ];
    const map = `<map width="4" height="2" tilewidth="16" tileheight="16"><layer name="Walls"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer><objectgroup name="all">${objects.join('')}</objectgroup></map>`;
    const yaml =
      'level: { spawn: { guard: { kind: guard, post: $post } } }\nattributes: { post: { type: place } }\nkinds: { guard: {} }';
    const read = (path) => Buffer.from(path.endsWith('tmx') ? map : yaml);
    const cast = createCast({ scenario: await written(yaml, [], { read, level: 'level.tmx' }) });
    expect(cast.entities().map(({ attributes }) => attributes.post)).toEqual([
      { x: 56, y: 24 },
      { x: 56, y: 24 },
      null,
    ]);
  });

  test('a planner sets one, and stops when no step gives a new place', async () => {
    const cast = await castOf(YAML);
    expect(cast.tryGoal('guard-1', 'post == player').steps).toEqual(['mark player']);
    expect(cast.tryGoal('guard-1', 'post.x > 100').status).toBe('impossible');
  });

  test('a value that is no place is reported', async () => {
    expect(await faultOf(YAML.replace('post: [8, 1]', 'post: 8'))).toMatch(/test.yaml:\d+:\d+ +"post" must be a place/);
  });
});

describe("the world's attributes", () => {
  const YAML = `
world:
  alarm: { min: 0, max: 3, drift: { by: -1, while: "world.weather == 'rain'" } }
  weather: { values: [clear, rain] }
  lastSeen: { type: place }
  culprit: { type: thing }
actions:
  ring: { target: bell, reach: 1, requires: world.alarm < 3, effects: { world.alarm: world.alarm + 1, world.culprit: self } }
things: { bell: { kind: bell, at: [9, 1] } }
lost: world.alarm >= 3
kinds:
  player: { can: ring }
  bell: {}
  gate: { blocks: world.alarm > 0 }
  guard: { brain: { priority: [{ when: world.alarm > 0, do: { idle: , as: alert } }, idle] } }
  crier: { knows: player, brain: { steps: [{ set: { world.weather: rain, world.alarm: 9, world.lastSeen: player } }, idle] } }
  ringer: { can: ring, knows: bell, brain: { priority: [{ achieve: world.alarm >= 2 }, idle] } }
  foreman: { can: ring, knows: bell, brain: { steps: [{ task: rouse }, idle] } }
tasks:
  rouse:
    - { when: world.alarm < 2, do: [{ ring: bell }, rouse] }
    - { do: [] }`;

  test('the host sets them within their bounds, and they decide the game', async () => {
    const cast = await castOf(YAML);
    expect(cast.world).toEqual({ alarm: 0, weather: 'clear', lastSeen: null, culprit: null });
    cast.setWorld({ alarm: 7, lastSeen: { x: 40, y: 24 }, culprit: 'player' });
    expect(traceTick(cast).world).toEqual({
      alarm: 3,
      weather: 'clear',
      lastSeen: { x: 40, y: 24 },
      culprit: 'player',
    });
    expect([cast.outcome, cast.evaluate('distance(world.lastSeen, world.culprit)')]).toEqual(['lost', 1]);
    expect(() => cast.setWorld({ alarm: 0, wether: 'rain' })).toThrow('Did you mean "weather"?');
    expect(() => cast.setWorld({ alarm: 0, weather: 'ran' })).toThrow('Did you mean "rain"?');
    expect(cast.world.alarm).toBe(3);
  });

  test('a change wakes the brains that read it, and only those', async () => {
    const cast = await castOf(YAML.replace('guard: { brain', 'guard: { sight: { range: 0 }, brain'));
    run(cast, 5);
    cast.setWorld({ weather: 'rain' });
    run(cast, 1);
    expect(isAsleep(cast, 'guard-1')).toBe(true);
    cast.setWorld({ alarm: 1 });
    cast.watch('guard-2');
    run(cast, 1);
    expect(cast.entity('guard-1').action).toBe('alert');
    expect(cast.why('guard-2')).toContain('world.alarm');
    run(cast, 32);
    expect([cast.world.alarm, cast.entity('guard-1').action]).toEqual([0, 'idle']);
  });

  test('a brain sets them, and sleeping changes nothing', async () => {
    const [asleep, awake] = [await castOf(YAML), Object.assign(await castOf(YAML), { sleeps: false })];
    const hashes = [asleep, awake].map((cast) => {
      run(cast, 5);
      cast.add('crier', { x: 100, y: 40 });
      run(cast, 1);
      expect(cast.world).toMatchObject({ alarm: 3 - 1 / 30, weather: 'rain', lastSeen: { x: 24, y: 24 } });
      return Array.from({ length: 100 }, () => (simulateTick(cast), cast.hash()));
    });
    expect(hashes[0]).toEqual(hashes[1]);
  });

  test.each(['ringer', 'foreman'])('a %s plans with them', async (kind) => {
    const cast = await castOf(YAML);
    const id = cast.add(kind, { x: 100, y: 40 });
    run(cast, 2);
    expect([cast.intentions(id).plan.filter((step) => step.includes('ring')).length, cast.world.alarm]).toEqual([2, 0]);
    run(cast, 120);
    expect(cast.world).toMatchObject({ alarm: 2, culprit: id });
    expect(cast.tryGoal(id, "world.weather == 'rain'").why).toBe(
      'nothing that I can do changes the weather of the world',
    );
  });

  test('a plan is made again when one that it relies on changes', async () => {
    const cast = await castOf(YAML.replace(/, drift: .*? }/, ''));
    const id = cast.add('ringer', { x: 30, y: 40 });
    run(cast, 5);
    cast.setWorld({ alarm: 1 });
    run(cast, 3);
    expect(cast.intentions(id).plan).toEqual(['ring bell']);
  });

  test('rules alone plan with them', () => {
    const actions = { stoke: { effects: { 'world.heat': 'world.heat + 1' } } };
    const rules = createRules({ world: { heat: { max: 9 } }, actions, kinds: { cook: { can: 'stoke' } } });
    const self = createThing('cook', 'cook', { x: 0, y: 0, w: 1, h: 1 }, {});
    expect(plan(createTask({ rules, self, world: { heat: 2 }, goal: 'world.heat >= 5' })).steps).toHaveLength(3);
  });

  test('a gate shuts as soon as the alarm is raised', async () => {
    const cast = await castOf(YAML);
    cast.add('gate', { x: 56, y: 24, w: 16, h: 16 });
    cast.setWorld({ alarm: 1 });
    expect(cast.slide('player', 64, 0).x).toBeLessThan(48);
  });

  test('saves, snapshots, hashes and recordings hold them', async () => {
    const [cast, other] = [await castOf(YAML), await castOf(YAML)];
    run(cast, 5);
    const [snapshot, before] = [cast.snapshot(), cast.hash()];
    cast.setWorld({ alarm: 2 });
    expect(cast.hash()).not.toBe(before);
    other.load(throughJson(cast.save()));
    expect(other.world.alarm).toBe(2);
    run(cast, 5);
    cast.restore(snapshot);
    expect([cast.world.alarm, cast.hash()]).toEqual([0, before]);
    await expectReplay(cast, () => (cast.setWorld({ alarm: 1, weather: 'rain' }), run(cast, 40)));
  });

  test('a save loads after they are edited', async () => {
    const cast = await castOf(YAML);
    cast.setWorld({ alarm: 3, weather: 'rain' });
    const edited = await castOf(
      YAML.replace('max: 3', 'max: 2').replace('world:\n', 'world:\n  wind: { default: 4 }\n'),
    );
    expect(edited.load(cast.save())).toMatchObject({ edited: ['world.alarm', 'world.wind'], reset: ['world.alarm'] });
    expect(edited.world).toMatchObject({ alarm: 0, weather: 'rain', wind: 4 });
  });

  test.each([
    ['lost: world.alarm', 'lost: world.alram', 'Did you mean "alarm"?'],
    ['lost: world.alarm', 'lost: alarm', 'Write world.alarm'],
    ['world.culprit: self', 'world.culprt: self', 'Did you mean "culprit"?'],
    ['world.weather: rain', 'world.weather: snow', '"snow" is not a value of "weather"'],
    ['{ type: thing }', '{ type: thing, hidden: true }', '"hidden" is not a field here'],
  ])('%s as %s is reported', async (right, wrong, message) => {
    expect(await faultOf(YAML.replace(right, wrong))).toContain(message);
  });

  test.each([
    'things: { world: { kind: guard, at: [5, 1], heat: 4 } }\nkinds: { player: {}, guard: {} }',
    'kinds: { player: {}, guard: {}, world: { attributes: { heat: 4 } } }\nplace: { world: { count: 1 } }',
  ])("a scenario's own name world keeps its meaning", async (yaml) => {
    const cast = await castOf(`attributes: { heat: {} }\n${yaml}`);
    expect(cast.evaluate('world.heat')).toBe(4);
    expect(traceTick(cast)).not.toHaveProperty('world');
  });
});

import { expect, test } from 'vitest';
import { createSimulator, loadScenario } from '../../src/index.ts';
import { viewOf } from '../../src/sim/index.ts';
import { changedTerrain, layOutScene, tokenAt } from '../../src/stage/index.ts';
import { BUNDLED, bundled, play, written } from './support.ts';

const STAGE = { width: 730, height: 470 };

function fitted(level) {
  const view = viewOf(level);
  const cell = Math.min(STAGE.width / view.width, STAGE.height / view.height);
  return {
    ...STAGE,
    scaleAt: () => cell,
    project: (at) => ({ x: view.place(at).x * cell, y: view.place(at).y * cell }),
  };
}

const covers = (box, { x, y, radius, outline }) =>
  Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height)) <
  (outline ? 3 : radius) - 0.01;
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const fresh = (scenes, type) =>
  scenes.flatMap(({ effects }) => effects.filter((one) => one.type === type && one.age === 0));

test.each(BUNDLED)('%s can be read, and watching it changes nothing', async (name) => {
  const scenario = await bundled(name);
  const [projection, slots, faults] = [fitted(scenario.level), new Map(), new Set()];
  const { cast, watcher } = play(scenario, 240, (scene, { tick }) => {
    if (tick % 4 !== 0) return;
    const { tokens, labels } = layOutScene(scene, projection, { slots });
    const characters = tokens.filter(({ figure }) => figure.isCharacter);
    for (const { figure, radius } of tokens) {
      if (radius < 8) faults.add(`${figure.id} is small`);
      if (!figure.icon && figure.kind !== 'lift') faults.add(`${figure.id} has no icon`);
    }
    for (const token of characters) {
      if (tokenAt(tokens, token) !== token) faults.add(`${token.figure.id} cannot be picked`);
      if (characters.length <= 6 && !labels.some(({ key }) => key === token.figure.id))
        faults.add(`${token.figure.id} has no name`);
    }
    for (const { box, text } of labels) {
      if (tokens.some((token) => covers(box, token))) faults.add(`"${text}" hides a body`);
      if (labels.some((other) => other.box !== box && overlap(box, other.box))) faults.add(`"${text}" hides a label`);
      if (box.x < 0 || box.y < 0 || box.x + box.width > STAGE.width) faults.add(`"${text}" is cut off`);
    }
  });
  expect([...faults, ...watcher.warnings]).toEqual([]);
  const alone = createSimulator({ scenario, seed: 1 });
  alone.run(240);
  expect(cast.hash()).toBe(alone.cast.hash());
});

test("the dungeon's shots, blows and numbers are its events and its losses of health", async () => {
  const names = [];
  const { cast, scenes } = play(await bundled('dungeon/machine'), 500, (_, { events }) =>
    names.push(...events.filter(({ type, ok }) => type === 'action' && ok).map(({ name }) => name)),
  );
  expect(new Set(names)).toEqual(new Set(['shoot', 'strike']));
  const shown = [...fresh(scenes, 'shot'), ...fresh(scenes, 'blow')];
  expect(shown.map(({ text }) => text).sort()).toEqual(names.sort());
  expect(new Set(fresh(scenes, 'shot').map(({ text }) => text))).toEqual(new Set(['shoot']));
  const losses = fresh(scenes, 'change').filter(({ on }) => on === 'hero');
  const start = cast.scenario.spawns.find(({ id }) => id === 'hero').attributes.health;
  expect(losses.reduce((left, { text }) => left - Number(text.slice(1)), start)).toBe(
    cast.entity('hero').attributes.health,
  );
});

test('a wind-up fills and then misses one who has left, and a jump in time clears the air', async () => {
  const scenario = await written(
    `hz: 10
level: { file: a.txt, spawn: { '@': a, E: b } }
actions: { swing: { target: b, reach: 2, windup: 0.5s, hit: {} } }
kinds: { a: { can: swing, knows: b, brain: { swing: b } }, b: { brain: idle } }`,
    '@E......',
  );
  let save;
  const { cast, watcher, scenes } = play(scenario, 7, (_, now) => {
    save ??= now.save();
    if (now.tick === 3) now.observe('b-1', { x: 7.5 });
  });
  expect(scenes.flatMap(({ figures }) => figures[0].windup?.share ?? [])).toEqual([0.2, 0.4, 0.6, 0.8, 1]);
  expect(fresh(scenes, 'miss')).toMatchObject([{ by: 'a-1', on: 'b-1', text: 'swing misses' }]);
  cast.load(save);
  expect(watcher.scene(cast).effects).toEqual([]);
});

test('a noise shows where it was made, and who heard it', async () => {
  const { scenes } = play(
    await written(`level: { file: a.txt, spawn: { '@': a, E: b } }
actions: { shout: { noise: 9, cooldown: 9s } }
kinds: { a: { can: shout, brain: shout }, b: { hearing: 1, brain: idle } }`),
    60,
  );
  expect(fresh(scenes, 'noise')).toMatchObject([{ at: { x: 1.5, y: 1.5 }, radius: 9 }]);
  expect(fresh(scenes, 'heard')).toMatchObject([{ on: 'b-1', from: { x: 1.5, y: 1.5 } }]);
  expect(scenes.at(-1).effects).toEqual([]);
});

test('a grenade is seen in the air, as it lands and as it goes off', async () => {
  const { definition, level } = await bundled('assault/grenade');
  const { scenes } = play(await loadScenario({ ...definition, won: false }, { level }), 130);
  expect(scenes.some(({ figures }) => figures.some(({ aloft, y }) => aloft && y - aloft.y > 1))).toBe(true);
  expect(fresh(scenes, 'blast')[0]).toMatchObject({ radius: 2, at: fresh(scenes, 'land')[0].at });
});

test('what is said is in a bubble, whole', async () => {
  const scenario = await bundled('village/intrigue');
  let count = 0;
  play(scenario, 60, (scene, { events }) => {
    for (const { by, text } of events.filter(({ type }) => type === 'say')) {
      const bubble = layOutScene(scene, fitted(scenario.level)).labels.find(({ key }) => key === `says ${by}`);
      expect(bubble.lines.join(' ')).toContain(text);
      count++;
    }
  });
  expect(count).toBeGreaterThan(2);
});

test('in a crowd, a label says what a numbered character does, and a picture keeps its name', async () => {
  const scenario = await written(
    'level: { file: a.txt, spawn: { E: elf } }\nkinds: { elf: { brain: { wait: 9 } } }',
    'E...E...E...E...\n................\n................\n'.repeat(4),
  );
  const scene = play(scenario, 2).scenes.at(-1);
  const texts = (options) => layOutScene(scene, fitted(scenario.level), options).labels.map(({ text }) => text);
  expect(texts({ hovered: 'elf-3' })).toEqual(['elf-3 · wait', ...Array(15).fill('wait')]);
  expect(texts({ names: true })).toEqual(scene.figures.map(({ id }) => id));
});

test('when a battle has more effects than can be kept, all parts of it still show some', async () => {
  const { scenes } = play(
    await written(
      `level: { file: a.txt, spawn: { E: elf } }
actions: { shout: { cooldown: 9s } }
kinds: { elf: { can: shout, brain: shout } }`,
      `${'E'.repeat(50)}\n`.repeat(20),
    ),
    2,
  );
  const { effects } = scenes.at(-1);
  expect(effects).toHaveLength(400);
  expect(new Set(effects.map(({ at }) => at.y)).size).toBe(20);
});

test('a wall that the game has felled or raised is drawn as it is now', async () => {
  const { cast } = play(await written("level: { file: a.txt, spawn: { '@': a } }\nkinds: { a: { brain: idle } }"), 0);
  expect(changedTerrain(cast)).toEqual([]);
  cast.graph.setSolid(3, 0, false);
  cast.graph.setSolid(4, 1, true);
  expect(changedTerrain(cast).map(({ role, x, y }) => [role, x, y].join())).toEqual([
    'ground,3,0',
    'ground,4,1',
    'solid,4,1',
  ]);
});

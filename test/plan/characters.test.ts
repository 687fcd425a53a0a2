import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createSimulator, loadScenario } from '../../src/sim/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { bundled, filesOf, written } from '../support/runs.ts';

const start = async (yaml, rows) => createSimulator({ scenario: await written(`hz: 10\n${yaml}`, rows) });

/** Runs on, and gives the attempts. */
function deeds({ cast, run }, ticks, onTick = () => undefined) {
  const done = [];
  run(ticks, () => {
    done.push(
      ...cast.events
        .filter(({ type }) => type === 'action')
        .map(({ by, name, target, ok }) => `${by} ${name} ${target}${ok ? '' : '!'}`),
    );
    onTick();
  });
  return done;
}

const EATING = (brain, more = '') => `
level: { spawn: { S: eater, f: food } }
attributes: { fed: { default: false } }
actions:
  eat: { reach: touch, duration: 1s, effects: { fed: true }, removes: target }
kinds:
  food: { offers: eat }
  eater: { can: all, sight: { range: 30, forget: never }, ${more} brain: { priority: [${brain}, idle] } }`;

describe('carrying out', () => {
  test('with no food at tick 0 and some at tick 5, it eats', async () => {
    const simulator = await start(EATING('{ achieve: fed }'), ['S.....']);
    simulator.run(5);
    expect(simulator.cast.why('eater-1')).toContain('I need some food');
    simulator.cast.add('food', { x: 4.5, y: 0.5 });
    expect(deeds(simulator, 60)).toEqual(['eater-1 eat food-1']);
  });

  test('two reserve different things, and one whose food is taken plans again, but not on every tick', async () => {
    expect(deeds(await start(EATING('{ achieve: fed }'), ['SS..f.....f']), 80)).toEqual([
      'eater-1 eat food-1',
      'eater-2 eat food-2',
    ]);
    const simulator = await start(EATING('{ achieve: fed }'), ['S......f......f']);
    simulator.run(10);
    simulator.cast.remove('food-1');
    simulator.run(40);
    expect(JSON.stringify(simulator.cast.save())).toContain('"searches":2');
    expect(deeds(simulator, 90)).toEqual(['eater-1 eat food-2']);
  });

  test('the food that is nearest on foot is chosen', async () => {
    expect(
      deeds(await start(EATING('{ achieve: fed }', 'knows: food,'), ['f#S...f', '.#.....', '.#.....', '.......']), 60),
    ).toEqual(['eater-1 eat food-2']);
  });

  test('it acts on what it was told, which has a source and an age, and finds out when that is wrong', async () => {
    const simulator = await start(
      EATING('{ achieve: { goal: fed, explore: false } }').replace('range: 30', 'range: 2'),
      ['......S............f'],
    );
    const { cast } = simulator;
    cast.tell('eater-1', 'food-1', { x: 0.5 }, 'a liar');
    simulator.run(5);
    expect(cast.beliefs('eater-1')).toMatchObject([{ id: 'food-1', x: 0.5, source: 'a liar', age: 0.5 }]);
    simulator.run(40);
    expect([cast.entity('eater-1').x < 3, cast.beliefs('eater-1')]).toEqual([true, []]);
  });
});

test('it opens containers and inspects things to find what it needs, and kinds inherit', async () => {
  const simulator = await start(
    `
level: { spawn: { S: thief, c: chest, g: ruby } }
attributes: { open: { default: false }, real: { default: false, hidden: inspect } }
actions:
  raise: { target: chest, reach: touch, effects: { target.open: true } }
  take: { reach: touch, requires: target.real, effects: { target.holder: self } }
kinds:
  chest: { conceals: not open }
  gem: { size: 0.3, offers: take, attributes: { real: false } }
  ruby: { is: gem }
  thief: { can: all, sight: { forget: never }, brain: { priority: [{ achieve: 'some(gem, holds(it))' }, idle] } }`,
    ['g.S....c'],
  );
  const { cast } = simulator;
  const hidden = cast.add('ruby', { x: 7.5, y: 0.5, attributes: { holder: 'chest-1', real: true } });
  simulator.step();
  expect(cast.beliefs('thief-1').map(({ id, attributes }) => [id, attributes.real])).toEqual([
    ['chest-1', undefined],
    ['ruby-1', undefined],
  ]);
  expect(deeds(simulator, 200)).toEqual(['thief-1 raise chest-1', `thief-1 take ${hidden}`]);
  expect(cast.beliefs('thief-1').find(({ id }) => id === 'ruby-1').attributes.real).toBe(false);
});

test('a task takes the first method that works, and may hold goals, tasks and things that it makes', async () => {
  const yaml = `
level: { spawn: { S: cook, o: oven, w: wood } }
attributes: { lit: { default: false }, fed: { default: false } }
actions:
  burn: { target: wood, reach: touch, removes: target, effects: { lit: true } }
  bake: { target: oven, reach: touch, requires: lit, makes: { kind: loaf, held: true } }
  eat: { target: loaf, reach: touch, removes: target, effects: { fed: true } }
  sulk: {}
tasks:
  dine:
    - { when: exists(loaf), do: [{ eat: loaf }] }
    - { do: [{ achieve: lit }, { bake: oven }, dine] }
    - { do: [sulk] }
kinds:
  oven:
  wood:
  loaf:
  cook: { can: all, brain: { steps: [{ task: dine }, idle] } }`;
  expect(deeds(await start(yaml, ['w..S..o']), 100)).toEqual([
    'cook-1 burn wood-1',
    'cook-1 bake oven-1',
    'cook-1 eat loaf-1',
  ]);
  expect(deeds(await start(yaml, ['...S..o']), 100)).toEqual(['cook-1 sulk undefined']);
  await expect(start(yaml.replace('[sulk]', '[slk]'), ['S'])).rejects.toThrow('Did you mean "sulk"?');
});

test('the menu offers what requires allows, and an order walks there and fails with the message', async () => {
  const simulator = createSimulator({ scenario: await bundled('manor/keys', ['k.@..L.G']), inputs: [] });
  const { cast } = simulator;
  simulator.step();
  expect(cast.menu('hero').map(({ text }) => text)).toEqual(['take key-1', 'open door-1']);
  cast.order('hero', { action: 'open', target: 'door-1' });
  const messages = [];
  simulator.run(30, () => messages.push(...cast.events.map(({ message }) => message)));
  expect([messages, cast.isBusy('hero')]).toEqual([['This door is locked. Unlock it first.'], false]);
});

describe('motives', () => {
  const NEEDS = (hunger, thirst, weight = 1) => `
level: { spawn: { S: beast, f: food, w: well } }
attributes:
  hunger: { min: 0, max: 100, drift: 1 }
  thirst: { min: 0, max: 100, drift: 1 }
actions:
  eat: { target: food, reach: touch, effects: { hunger: 0 } }
  drink: { target: well, reach: touch, effects: { thirst: 0 } }
kinds:
  food:
  well:
  beast:
    speed: 1
    can: all
    knows: [food, well]
    attributes: { hunger: ${hunger}, thirst: ${thirst} }
    motives:
      fed: { keep: hunger < 90, start: 60, stop: 10 }
      slaked: { keep: thirst < 90, start: 60, stop: 10, weight: ${weight} }
    brain: { priority: [satisfy, idle] }`;

  test('with far to go it sets out early', async () => {
    const simulator = await start(NEEDS(0, 0).replace('thirst: { min: 0, max: 100, drift: 1 }', 'thirst: {}'), [
      `S${'.'.repeat(60)}f`,
    ]);
    let most = 0;
    expect(
      deeds(simulator, 900, () => (most = Math.max(most, simulator.cast.entity('beast-1').attributes.hunger))),
    ).toEqual(['beast-1 eat food-1']);
    expect(most).toBeLessThan(80);
  });

  test('between equal needs it does not dither, and weight decides which comes first', async () => {
    for (const [weight, order] of [
      [0.9, ['eat', 'drink']],
      [1.1, ['drink', 'eat']],
    ]) {
      const simulator = await start(NEEDS(60, 60, weight), ['f......S......w']);
      const places = [];
      expect(
        deeds(simulator, 250, () => places.push(simulator.cast.entity('beast-1').x)).map((deed) => deed.split(' ')[1]),
      ).toEqual(order);
      const ways = places
        .slice(1)
        .map((x, index) => Math.sign(x - places[index]))
        .filter(Boolean);
      expect(ways.filter((way, index) => way !== ways[index - 1])).toHaveLength(2);
    }
  });

  test('a need that cannot wait takes over from one that can', async () => {
    const simulator = await start(NEEDS(45, 0), [`w.S${'.'.repeat(15)}f`]);
    simulator.run(20);
    simulator.cast.observe('beast-1', { attributes: { thirst: 82 } });
    expect(deeds(simulator, 300)).toEqual(['beast-1 drink well-1', 'beast-1 eat food-1']);
  });
});

describe('village/life', () => {
  test('nobody reaches 90 in three days, and all eat and sleep on each', async () => {
    const simulator = createSimulator({ scenario: await bundled('village/life') });
    const done = deeds(simulator, 6000);
    expect([simulator.cast.tick, simulator.cast.outcome]).toEqual([6000, 'running']);
    for (let number = 1; number <= 20; number++) {
      const count = (name) => done.filter((deed) => deed.startsWith(`villager-${number} ${name}`)).length;
      expect([count('eat') >= 3, count('sleep') >= 2]).toEqual([true, true]);
    }
  });

  test('a new object and action, in data alone, are used', async () => {
    const life = resolve(projectRoot, 'scenarios/village/life.yaml');
    const yaml = `
include: ${JSON.stringify(life)}
place: { hammock: { from: villager, count: 10, steps: [1, 20] } }
actions:
  doze: { reach: touch, duration: 2s, effects: { tiredness: tiredness - 70 } }
kinds:
  hammock: { offers: doze }`;
    const scenario = await loadScenario('more.yaml', {
      read: (path) => (path === 'more.yaml' ? filesOf({ [path]: yaml })(path) : readFileSync(path)),
    });
    expect(
      deeds(createSimulator({ scenario }), 2000).filter((deed) => deed.includes('doze hammock')).length,
    ).toBeGreaterThan(5);
  });
});

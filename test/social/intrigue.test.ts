import { describe, expect, test } from 'vitest';
import { bundled } from '../support/runs.ts';
import { favour, playing } from './support.ts';

const scenario = await bundled('village/intrigue');
const openUp = favour('open', 'cellarDoor');

function walkIn({ cast, wait, act }) {
  wait(90, () => cast.entity('cellarDoor').attributes.state === 'open');
  act(null, 'mara');
  wait(1);
  act(null, 'cellar');
  return cast.outcome;
}

describe.each([1, 2, 3])('the cellar, with seed %i', (seed) => {
  test('stays shut to a stranger who only asks, orders and threatens', () => {
    const game = playing(scenario, seed);
    for (const act of ['request', 'order', 'threaten'])
      expect(game.talk('mara', { act, favour: openUp }).outcome).toBe('refused');
    expect(walkIn(game)).toBe('running');
  });

  test("opens to a friend of the keyholder's son", () => {
    const game = playing(scenario, seed);
    game.act(null, 'innDoor');
    game.act(null, 'pip');
    game.act('give', 'pip', 'honeyCake');
    game.act('give', 'pip', 'tinWhistle');
    expect(game.talk('pip', { act: 'request', favour: openUp }).outcome).toBe('accepted');
    expect(walkIn(game)).toBe('won');
    expect(game.said).toContainEqual(
      expect.objectContaining({ by: 'pip', to: 'mara', text: 'Would you open the cellar door, please?' }),
    );
  });

  test('opens on the order of her guild master', () => {
    const game = playing(scenario, seed);
    game.act('take', 'ledger');
    expect(game.talk('ned', { act: 'thinkOf', about: 'mara' }).reply).toMatch(/my wife/);
    expect(game.talk('rosa', { act: 'whoIs', about: 'rosa' }).reply).toMatch(/Guild/);
    game.act(null, 'guildDoor');
    game.act('open', 'guildDoor');
    game.wait(1);
    expect(game.talk('osric', { act: 'trade', offer: 'ledger', favour: openUp }).outcome).toBe('accepted');
    expect(walkIn(game)).toBe('won');
    expect(game.said).toContainEqual(
      expect.objectContaining({ by: 'osric', to: 'mara', text: 'I order you to open the cellar door.' }),
    );
  });

  test('opens to a lie, which costs her trust once she has seen for herself', () => {
    const game = playing(scenario, seed);
    const claim = { type: 'is', about: 'cellar', attribute: 'burning', value: true };
    expect(game.talk('mara', { act: 'tell', claim }).outcome).toBe('believed');
    expect(game.cast.evaluate('trust(visitor)', 'mara')).toBe(0);
    expect(walkIn(game)).toBe('won');
    expect(game.cast.evaluate('trust(visitor)', 'mara')).toBeLessThan(-40);
  });

  test('opens for her lost ring', () => {
    const game = playing(scenario, seed);
    game.act(null, 'rosa');
    game.act(null, 'market');
    game.act(null, 'kit');
    game.act(null, 'orchard');
    game.wait(1);
    game.act('take', 'silverRing');
    expect(game.talk('mara', { act: 'trade', offer: 'silverRing', favour: openUp }).outcome).toBe('accepted');
    expect(walkIn(game)).toBe('won');
    expect(game.cast.entity('silverRing').attributes.holder).toBe('mara');
  });
});

test('a blow angers the kin who see it, then those who hear of it, and nobody else', () => {
  const { cast, act, wait, talk } = playing(scenario);
  const liking = (id) => cast.society.opinion(id, 'visitor', 'liking').value;
  const others = ['osric', 'tilda', 'rosa', 'kit', 'brand', 'alys', 'dunstan'];
  const before = others.map(liking);
  act('hit', 'ned');
  expect(liking('ned')).toBeLessThan(-55);
  expect(liking('mara')).toBeLessThan(-30);
  expect(liking('edith')).toBe(10);
  const claim = { type: 'did', about: 'visitor', what: 'hit', to: 'ned', time: null };
  expect(talk('rosa', { act: 'tell', claim }).outcome).toBe('believed');
  expect(talk('edith', { act: 'tell', claim }).outcome).toBe('believed');
  wait(30);
  expect(liking('edith')).toBeLessThan(0);
  expect(others.map(liking)).toEqual(before);
  expect(talk('mara', { act: 'thinkOf', about: 'visitor' }).reply).toMatch(/You hit Ned\./);
});

test('nobody hurts a loved one on request', () => {
  expect(playing(scenario).say('mara', { act: 'request', favour: favour('hit', 'ned') })).toMatchObject({
    outcome: 'refused',
    reasons: [{ name: 'harm', amount: -96 }],
  });
});

test('when the guild master dies, his heir commands', () => {
  const { cast } = playing(scenario);
  cast.remove('osric');
  expect(cast.events).toContainEqual({
    type: 'succession',
    by: 'rosa',
    faction: 'guild',
    after: 'osric',
    rule: 'heir',
  });
  expect(cast.evaluate('commands(rosa, mara) and leader(guild) == rosa')).toBe(true);
});

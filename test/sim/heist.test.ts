// The showcase, judged by what a watcher would see over twenty nights.
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createSimulator } from '../../src/index.ts';
import { Narrator } from '../../src/sim/narrator.ts';
import { gumption } from '../cli/support.ts';
import { projectRoot } from '../support/corpus.ts';
import { bundled } from '../support/runs.ts';

const shown = Number(/--seed (\d+)/.exec(manifest.scripts.start)[1]);
const nights = [];

beforeAll(async () => {
  const scenario = await bundled('keep/heist');
  for (const seed of new Set([...Array.from({ length: 20 }, (_, index) => index + 1), shown])) {
    const { cast, run } = createSimulator({ scenario, seed });
    const [narrator, doings, approach] = [new Narrator(cast), new Set(), cast.evaluate('thief.approach')];
    run(undefined, () => {
      narrator.watch();
      for (const { kind, action, state } of cast.entities()) doings.add(`${kind} ${action}`).add(`${kind} ${state}`);
      for (const event of cast.events) if (event.ok) doings.add(`did ${event.name}`);
    });
    nights.push({
      seed,
      approach,
      outcome: cast.outcome,
      seconds: cast.tick / scenario.hz,
      doings,
      story: narrator.tell().join('\n'),
    });
  }
}, 180_000);

test('each night ends before dawn, in its own way', () => {
  expect(nights.filter(({ outcome, seconds }) => outcome === 'running' || seconds >= 240)).toEqual([]);
  expect(new Set(nights.map(({ outcome }) => outcome))).toEqual(new Set(['won', 'lost']));
  expect(new Set(nights.map(({ story }) => story)).size).toBe(nights.length);
});

test.each([
  ['sneak', /found the key that fits the postern/],
  ['fight', /Hobb (fell|threw down|senseless)[^]*Wren unlocked the gate/],
  ['talk', /Would you open the gate[^]*Hobb unlocked the gate/],
])('she gets in by the approach "%s"', (way, told) => {
  expect(nights.filter(({ approach }) => approach === way).map(({ story }) => story)).toContainEqual(
    expect.stringMatching(told),
  );
});

test.each(['sneak', 'fight', 'talk'])('the approach "%s" wins a fair share of its nights', (way) => {
  const tried = nights.filter(({ approach }) => approach === way);
  expect(tried.filter(({ outcome }) => outcome === 'won').length / tried.length).toBeGreaterThanOrEqual(0.4);
});

test('her fights open in three ways, and guards yield as well as fall', () => {
  const fights = nights.filter(({ approach }) => approach === 'fight').map(({ story }) => story);
  for (const told of ['shot Hobb', 'put a knife to Hobb', 'knocked Hobb senseless', 'threw down', ' fell.'])
    expect(fights).toContainEqual(expect.stringContaining(told));
});

test('the night that "npm start" plays shows every part', () => {
  const { story, doings } = nights.find(({ seed }) => seed === shown);
  const parts = {
    'a guard hears': /Who is there|What was that|I heard something/,
    'a guard sees': /She has the crown|There she is|I see her|Halt/,
    'the guards search': /the pillars|side of the hall|near the vault|Nobody came past|lost her/,
    'they cover each other': /Cover me|I have you covered/,
    'the ogre wakes': /GRUB SMASH/,
    'she finds the keys': /found the key that fits[^]*unlocked the vault door/,
    'a servant works': /bread from the oven/,
    'a servant eats': /sat down to supper/,
    'a servant tells a guard': /(Mara|Pip|Edith), to (\w+): “Wren robbed.*\n(.*\n){0,4}.*\2 sounded the alarm/,
    'she gets away': /rode off|into the saddle/,
  };
  expect(Object.keys(parts).filter((part) => !parts[part].test(story))).toEqual([]);
  expect(['guard takeCover', 'guard cover', 'guard advance'].filter((doing) => !doings.has(doing))).toEqual([]);
});

test('a rumour of the theft reaches a guard, who raises the alarm', () => {
  const passedOn = /to (Brand|Alys|Dunstan|Hobb): “Wren robbed[^\n]*\n(.*\n){0,2}.*\1: “(Find her|To arms)/;
  expect(nights.map(({ story }) => story)).toContainEqual(expect.stringMatching(passedOn));
});

test('the story names what was stolen, and nobody is told what he has just seen', () => {
  const stories = nights.map(({ story }) => story).join('\n');
  expect(stories).toContain('Wren robbed Osric of the vault key.');
  expect(stories).not.toMatch(/“(I know|That is no news to me)\.”/);
});

test('guards search and take cover, the ogre wakes, and the servants work and eat', () => {
  const seen = nights.flatMap(({ doings }) => [...doings]);
  const wanted = [
    'guard search',
    'guard takeCover',
    'guard cover',
    'guard advance',
    'ogre ATTACK',
    'ogre REST',
    'did bake',
    'did eat',
  ];
  expect(wanted.filter((doing) => !seen.includes(doing))).toEqual([]);
});

test('a scenario with no language tells what each character turns to, and why', () => {
  const { stdout } = gumption('run', join(projectRoot, 'starter/guard.yaml'), '--story');
  expect(stdout).toMatch(/guard-1: patrol.*\n[^]*guard-1: chase thief: it sees thief\n[^]*The game is lost/);
});

test('the command line tells it as a story, and says how to watch it', () => {
  const { stdout } = gumption('run', 'keep/heist', '--story');
  expect(stdout).toMatch(/^keep\/heist on keep, seed 1: (won|lost)[^]* 0:\d\d {2}Wren: “[^]*gumption studio/);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSociety, kinTerm } from '../../src/social/index.ts';
import { Rumours } from '../../src/social/rumours.ts';

function societyOf(parents, spouses = []) {
  const society = createSociety();
  for (const [child, own] of Object.entries(parents)) for (const parent of own) society.family.addParent(child, parent);
  for (const [a, b] of spouses) society.family.marry(a, b);
  return society;
}

/**
 * Kin terms from their dictionary definitions, each by way of a simpler one: a cousin is a child of a parent's
 * sibling, and so on. It knows nothing of shared ancestors.
 */
function termsByDefinition(parents, spouses, me) {
  const everyone = Object.keys(parents);
  const up = (ids) => [...new Set(ids.flatMap((id) => parents[id]))];
  const down = (ids) => everyone.filter((id) => parents[id].some((parent) => ids.includes(parent)));
  const wed = (ids) =>
    spouses
      .flatMap(([a, b]) => (ids.includes(a) ? [b] : []))
      .concat(spouses.flatMap(([a, b]) => (ids.includes(b) ? [a] : [])));
  const siblings = (ids, half) =>
    ids.flatMap((id) =>
      down(parents[id]).filter(
        (other) => other !== id && (String([...parents[id]].sort()) !== String([...parents[other]].sort())) === half,
      ),
    );
  const times = (move, count, ids) => (count === 0 ? ids : times(move, count - 1, move(ids)));
  const terms = [
    ['wife', wed([me])],
    ['mother', up([me])],
    ['daughter', down([me])],
    ['grandmother', times(up, 2, [me])],
    ['granddaughter', times(down, 2, [me])],
    ['great-grandmother', times(up, 3, [me])],
    ['great-granddaughter', times(down, 3, [me])],
    ['stepmother', wed(up([me]))],
    ['stepdaughter', down(wed([me]))],
    ['stepsister', down(wed(up([me])))],
    ['mother-in-law', up(wed([me]))],
    ['daughter-in-law', wed(down([me]))],
  ];
  const collateral = {
    '0 0': 'sister',
    '1 0': 'aunt',
    '0 1': 'niece',
    '2 0': 'great-aunt',
    '0 2': 'great-niece',
    '1 1': 'first cousin',
    '2 1': 'first cousin once removed',
    '1 2': 'first cousin once removed',
    '2 2': 'second cousin',
  };
  for (const half of [false, true]) {
    terms.push(['sister-in-law', [...siblings(wed([me]), half), ...wed(siblings([me], half))]]);
    for (const [steps, term] of Object.entries(collateral)) {
      const [ups, downs] = steps.split(' ').map(Number);
      terms.push([`${half ? 'half-' : ''}${term}`, times(down, downs, siblings(times(up, ups, [me]), half))]);
    }
  }
  return terms;
}

/** Four generations. Each marries outsiders, so no two people are related in two ways. */
const families = fc
  .array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 3 })), { minLength: 3, maxLength: 12 })
  .map((unions) => {
    const [parents, spouses, depths] = [{ p0: [] }, [], new Map([['p0', 0]])];
    const born = (own) => {
      const id = `p${Object.keys(parents).length}`;
      parents[id] = own;
      return id;
    };
    for (const [pick, children] of unions) {
      const able = [...depths].filter(([, depth]) => depth < 3);
      const [one, depth] = able[pick % able.length];
      const outsider = born([]);
      spouses.push([one, outsider]);
      for (let child = 0; child < children; child++) depths.set(born([one, outsider]), depth + 1);
    }
    return { parents, spouses };
  });

test('kin terms agree with their definitions on generated families', () => {
  const met = new Set();
  fc.assert(
    fc.property(families, ({ parents, spouses }) => {
      const society = societyOf(parents, spouses);
      for (const me of Object.keys(parents)) {
        const terms = termsByDefinition(parents, spouses, me);
        for (const other of Object.keys(parents).filter((id) => id !== me)) {
          const fitting = terms.filter(([, ids]) => ids.includes(other)).map(([term]) => term);
          const expected = fitting.find((term) => !/^step|in-law/.test(term)) ?? fitting[0];
          const kinship = society.kinship(me, other);
          if (expected) expect(kinTerm(kinship, 'f')).toBe(expected);
          else expect(kinship?.by ?? 'in-law').toBe('in-law');
          met.add(expected);
        }
      }
    }),
    { seed: 8, numRuns: 60 },
  );
  expect([...met]).toEqual(expect.arrayContaining(['second cousin', 'half-aunt', 'stepmother', 'sister-in-law']));
});

test('step-siblings, adoption and distant cousins', () => {
  const society = societyOf({ a: ['f'], b: ['m'] }, [['f', 'm']]);
  society.family.addParent('c', 'f', 'adoption');
  expect(['b', 'c'].map((id) => kinTerm(society.kinship('a', id), 'm'))).toEqual(['stepbrother', 'brother']);
  expect(kinTerm({ by: 'blood', up: 4, down: 7, half: false })).toBe('third cousin 3 times removed');
});

test("an elder child's line comes before a younger child", () => {
  const { family } = societyOf({ king: ['old'], duke: ['old'], first: ['king'], second: ['king'], baby: ['first'] });
  expect(family.heirsOf('king')).toEqual(['first', 'baby', 'second', 'duke']);
});

test('impossible trees are refused with the names', () => {
  expect(() => societyOf({ a: ['b'], b: ['c'], c: ['a'] })).toThrow(
    'c would be their own ancestor: c, child of a, child of b, child of c.',
  );
  expect(() => societyOf({ a: ['x', 'y', 'z'] })).toThrow('a cannot have three parents by birth: x, y and z.');
  expect(() => societyOf({}, [['a', 'a']])).toThrow('a cannot be their own spouse.');
});

test.each([
  ['rank', 'second'],
  ['heir', 'son'],
  ['liked', 'darling'],
])('by the rule of %s, the leader is followed by %s', (rule, leader) => {
  const society = societyOf({ son: ['chief'] });
  const members = [
    ['chief', 'high'],
    ['second', 'middle'],
    ['son', 'low'],
    ['darling', 'low'],
  ].map(([id, rank]) => ({ id, rank }));
  society.factions.found({ name: 'clan', ranks: ['high', 'middle', 'low'], members, succession: [rule] });
  society.setBaseline('second', 'darling', { liking: 50 });
  expect(society.factions.chainOf('son', 'clan')).toEqual(['second', 'chief']);
  expect(society.remove('chief')).toEqual([{ faction: 'clan', leader, by: rule }]);
  expect(society.factions.byRank('clan')[0]).toBe(leader);
});

test('feelings run one way, fade, and are the sum of their reasons', () => {
  const society = societyOf({ child: ['mother'] });
  society.setBaseline('friend', 'child', { liking: 40 });
  for (const who of ['child', 'mother', 'friend', 'passer', 'thug'])
    society.learn(who, { by: 'thug', what: 'hit', to: 'child' }, { liking: -50 });
  const likings = () =>
    ['child', 'mother', 'friend', 'passer'].map((who) => society.opinion(who, 'thug', 'liking').value);
  expect(likings()).toEqual([-50, -30, -30, 0]);
  expect(society.opinion('thug', 'child', 'liking').value).toBe(0);
  expect(society.opinion('mother', 'thug', 'liking').reasons).toEqual([
    { type: 'deed', by: 'thug', what: 'hit', to: 'child', amount: -30 },
  ]);
  society.time = society.weights.fades / 2;
  expect(likings()).toEqual([-25, -15, -15, 0]);
});

test('memories are bounded, and the strongest are kept', () => {
  const society = createSociety({ memories: 5 });
  society.learn('me', { by: 'foe', what: 'stab', to: 'me' }, { liking: -90 });
  for (let n = 0; n < 500; n++) society.learn('me', { by: `p${n}`, what: 'greet', to: 'me' }, { liking: 1 });
  expect(society.memoriesOf('me')).toHaveLength(5);
  expect(society.opinion('me', 'foe', 'liking').value).toBe(-90);
});

test('a rumour grows no surer by going round in a circle, but does by a second witness', () => {
  const { rumours } = createSociety();
  const claim = { type: 'has', about: 'key', holder: 'thief' };
  rumours.add('a', { claim, origin: 'witness', from: 'witness', sureness: 0.5, time: 0 });
  for (const [from, to] of Array(10).fill(['ab', 'bc', 'ca']).flat())
    rumours.add(to, Rumours.passed(rumours.of(from)[0], from, 100));
  expect([...'abc'].map((id) => [rumours.sureness(id, claim), rumours.of(id)[0].origin])).toEqual(
    Array(3).fill([0.5, 'witness']),
  );
  rumours.add('a', { claim, origin: 'other', from: 'other', sureness: 0.5, time: 0 });
  expect(rumours.sureness('a', claim)).toBe(0.75);
});

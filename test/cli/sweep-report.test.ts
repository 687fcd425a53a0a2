import { expect, test } from 'vitest';
import { openSession } from '../studio/session.ts';
import { get, gumption, put } from './support.ts';

const FILES = {
  'lane.txt': 'S.....@.........G',
  'lane.yaml': `level: { file: lane.txt, spawn: { '@': thief, S: { kind: guard, health: 7 }, G: gold } }
player: thief
won: touches(thief, gold)
lost: touches(guard, thief)
attributes: { health: {} }
place: { guard: {} }
kinds:
  gold: {}
  guard: { attributes: { health: 3 }, sight: { range: 20 }, brain: { chase: thief } }
  thief: { knows: gold, brain: { steps: [{ wait: 'random(0, 6)' }, { goTo: gold }] } }
expect: [{ never: 'time > 4' }]`,
  'vigil.yaml': `level: { file: lane.txt, spawn: { '@': thief, S: guard } }
kinds: { thief: { solid: true, brain: idle }, guard: { solid: true, sight: { range: 20 }, brain: { chase: thief } } }`,
};
for (const [name, text] of Object.entries(FILES)) put(name, text);

test("each value lists its own lost, unfinished and troubled runs, and each link opens that run's moment", async () => {
  const flags = ['--runs', '5', '--ticks', '180', '--set', 'kinds.thief.speed=3', '--vary', 'kinds.guard.speed=0.5,4'];
  const { json } = gumption(
    'sweep',
    'lane.yaml',
    ...flags,
    '--workers',
    '1',
    '--studio',
    'http://127.0.0.1:4000',
    '--out',
    'lane',
    '--json',
  );
  const seen = new Set();
  for (const [index, section] of get('lane/report.html').split('<h3>').slice(1).entries()) {
    const speed = [0.5, 4][index];
    const runs = json.runs.filter(({ values }) => values['kinds.guard.speed'] === speed);
    for (const [row, sort] of section.matchAll(/<tr><td class="what"><b>(\w+).*/g)) {
      seen.add(sort);
      const links = [...row.matchAll(/href="http:\/\/127.0.0.1:4000\/#(.*?)"/g)].map(
        ([, address]) => new URLSearchParams(address.replaceAll(/&(amp|#38);/g, '&')),
      );
      const isIn = ({ outcome, unmet }) =>
        sort === 'unmet' ? unmet > 0 : outcome === (sort === 'lost' ? sort : 'running');
      expect(links.map((link) => Number(link.get('seed')))).toEqual(runs.filter(isIn).map(({ seed }) => seed));

      const [link] = links;
      const set = Object.fromEntries(
        link
          .getAll('set')
          .map((one) => one.split('='))
          .map(([path, value]) => [path, JSON.parse(value)]),
      );
      const { session, frame } = await openSession(link.get('scenario'), FILES, {
        seed: Number(link.get('seed')),
        set,
      });
      const tick = Number(link.get('tick'));
      while (!session.runTowards(tick));
      expect([sort, (await frame()).outcome]).toEqual([sort, sort === 'lost' ? sort : 'running']);
      if (sort !== 'unmet')
        expect([link.get('who'), session.protagonist()]).toEqual(['*', sort === 'lost' ? 'guard-1' : 'thief']);
      session.seek(tick - 1);
      expect([(await frame()).outcome, sort === 'unmet' ? tick : 121]).toEqual(['running', 121]);
    }
  }
  expect([...seen].sort()).toEqual(['lost', 'unfinished', 'unmet']);
});

test('a part says that it is one, a scenario with no "won" has no win rate, and a futile chase is a finding', () => {
  const { stdout } = gumption(
    'sweep',
    'vigil.yaml',
    '--runs',
    '2',
    '--ticks',
    '1800',
    '--shard',
    '1/2',
    '--out',
    'vigil',
  );
  for (const report of [stdout, get('vigil/report.html')]) {
    expect(report).toContain('only a part of the sweep: 1 of its 2 runs');
    expect(report).toContain('guard-1 has stood beside thief-1 for 30 s');
    expect(report).not.toMatch(/won 0%|95%/);
  }
});

test('a value that the level overrides, or that nothing uses, gets a note', () => {
  const varied = ['kinds.guard.attributes.health=1,2', 'place.guard.count=2,3', 'kinds.gold.speed=1,2'].flatMap(
    (one) => ['--vary', one],
  );
  const { stderr } = gumption('sweep', 'lane.yaml', '--runs', '1', '--ticks', '5', '--workers', '1', ...varied);
  expect(stderr).toContain('kinds.guard.attributes.health does not reach guard-1');
  expect(stderr).toContain('place.guard.count has no effect');
  expect(stderr).toContain('kinds.gold.speed made no difference');
  expect(gumption('run', 'lane.yaml', '--ticks', '1', '--set', 'kinds.guard.attributes.health=1').stderr).toContain(
    'does not reach guard-1',
  );
});

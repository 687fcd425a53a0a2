import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'esbuild';
import { build as viteBuild } from 'vite';
import { expect, test, vi } from 'vitest';
import WebSocket from 'ws';
import { attach } from '../../src/adapters/attach.ts';
import { checkAddress } from '../../src/adapters/attach/connection.ts';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { createSimulator, simulateTick } from '../../src/sim/index.ts';
import { withStudio } from '../studio/support.ts';
import { projectRoot } from '../support/corpus.ts';
import { YARD } from '../support/own-words.ts';
import { bundled, filesOf } from '../support/runs.ts';
import { openPage, until, withLiveStudio } from './support.ts';

const KEEP = `include: ../common.yaml
level: { spawn: { G: guard, '@': thief } }
kinds:
  thief: {}
  guard:
    attributes: { stamina: 9 }
    brain:
      priority:
        - { when: isNight, do: { wait: 100s, as: sleep } }
        - { roam: , as: stroll }
`;
const COMMON = 'attributes: { stamina: { max: 9 } }\nkinds: { guard: { speed: 2 } }\n';
const FILES = { 'public/ai/keep.yaml': KEEP, 'public/common.yaml': COMMON, 'dist/ai/keep.yaml': KEEP };

/** It knows its files by other names than the folder does, as a game in a browser would. */
async function game(main = KEEP) {
  const clock = { isNight: false };
  const read = filesOf({ '/ai/keep.yaml': main, '/common.yaml': COMMON });
  const words = { conditions: { isNight: () => clock.isNight } };
  const cast = createCast({ scenario: await loadScenario('/ai/keep.yaml', { read, words, level: textLevel(YARD) }) });
  const doing = () => (simulateTick(cast), cast.entity('guard-1').action);
  return { cast, clock, doing };
}

test('an edit on disk reaches every game that uses the file, and each goes on from where it was', () =>
  withLiveStudio(FILES, async ({ page, watch, add, put }) => {
    const [one, other] = [await game(), await game()];
    const { mirror } = await watch(one.cast);
    await add(other.cast);
    one.cast.observe('guard-1', { attributes: { stamina: 4 } });
    for (let tick = 0; tick < 20; tick++) one.doing();
    put('public/ai/keep.yaml', KEEP.replace('stroll', 'amble').replaceAll('\n', '\r\n'));
    await until(() => one.doing() === 'amble' && other.doing() === 'amble');
    put('public/common.yaml', COMMON.replace('speed: 2', 'speed: 6'));
    await until(() => one.doing() && one.cast.speedOf('guard-1') === 6);
    expect(one.cast.entity('guard-1').attributes.stamina).toBe(4);
    await page.meets(one.cast);
    mirror.seek(10);
    expect([mirror.cast.entity('guard-1').action, page.partings]).toEqual(['stroll', 0]);
  }));

test.each([
  ['is no YAML', `${KEEP}  - [`, /keep.yaml:11/],
  ['is empty', '', /a map of fields/],
  ['uses a word that the game lacks', KEEP.replace('isNight', 'isNigth'), /keep.yaml:9 .*isNight/],
  ['includes a file that is not there', KEEP.replace('common', 'gone'), /no such file/],
  ['loses a kind', KEEP.replaceAll('thief', 'thie'), /cannot lose.*kinds.thief/],
  ['changes the rate', `hz: 60\n${KEEP}`, /cannot take a change to .*hz/],
])('an edit that %s never reaches the game, and the next sound one does', (_, text, cause) =>
  withLiveStudio(FILES, async ({ page, watch, put }) => {
    const { cast, doing } = await game();
    await watch(cast);
    doing();
    const [before, { scenario }] = [cast.hash(), cast];
    put('public/ai/keep.yaml', text);
    const { problems } = await until(() => page.verdicts[0]);
    expect(problems.map(({ file, line, message }) => `${file}:${line} ${message}`).join()).toMatch(cause);
    expect(cast.hash()).toBe(before);
    expect(cast.scenario).toBe(scenario);
    put('public/ai/keep.yaml', KEEP.replace('stroll', 'amble'));
    await until(() => doing() === 'amble');
  }),
);

test('a game that loaded an older copy of a file gets the one on disk', () =>
  withLiveStudio(FILES, async ({ watch }) => {
    const { cast, doing } = await game(KEEP.replace('stroll', 'stale'));
    await watch(cast);
    await until(() => doing() === 'stroll');
  }));

test('a scenario given as data is edited as text, or as the file that it was parsed from', () => {
  const data = (as) => ({ level: { spawn: { G: 'guard' } }, kinds: { guard: { brain: { roam: null, as } } } });
  return withLiveStudio({ 'rules.json': JSON.stringify(data('parsed'), null, 2) }, async ({ page, watch, put }) => {
    const start = async (as) =>
      createSimulator({ scenario: await loadScenario(data(as), { level: textLevel(YARD) }), rules: { onTick() {} } });
    const [parsed, coded] = [await start('parsed'), await start('coded')];
    const doing = ({ cast, step }) => (step(), cast.entity('guard-1').action);
    await watch(parsed.cast);
    expect(page.files).toMatchObject({ main: 'rules.json', absent: {} });
    put('rules.json', JSON.stringify(data('edited')));
    await until(() => doing(parsed) === 'edited');
    await watch(coded.cast);
    const { main, absent } = page.files;
    page.send({ type: 'drafts', files: { [main]: absent[main].replace('coded', 'drafted') } });
    await until(() => doing(coded) === 'drafted');
    expect(doing(parsed)).toBe('edited');
  });
});

test('a snapshot from before an edit goes on by the new rules', () =>
  withLiveStudio(FILES, async ({ page, watch, put }) => {
    const { cast, doing } = await game();
    await watch(cast);
    const snapshot = cast.snapshot();
    put('public/ai/keep.yaml', KEEP.replace('stroll', 'amble'));
    await until(() => page.verdicts[0]);
    cast.restore(snapshot);
    expect(doing()).toBe('amble');
    await page.meets(cast);
  }));

test.each([
  { type: 'node', text: 'sleep', place: 'public/ai/keep.yaml:9:32' },
  { type: 'expression', text: 'isNight', self: 'guard-1' },
])('a breakpoint on a $type pauses the cast on the very tick, and Step takes one more', (breakpoint) =>
  withLiveStudio(FILES, async ({ page, watch }) => {
    const { cast, clock, doing } = await game();
    const told = [];
    const { link } = await watch(cast, { onPause: () => told.push('pause'), onResume: () => told.push('resume') });
    page.send({ type: 'breakpoints', breakpoints: [breakpoint] });
    // It is armed once the cast is under watch.
    await until(() => doing() && cast.explain('guard-1').reasons.some(({ values }) => values));
    const last = cast.tick + 20;
    while (cast.tick < last - 1) doing();
    // The breakpoints are checked on what the last tick left.
    await page.meets(cast);
    clock.isNight = true;
    for (let frame = 0; frame < 50; frame++) doing();
    expect([cast.tick, link.isPaused]).toEqual([last, true]);
    expect(await until(() => page.status.stop)).toEqual({ text: breakpoint.text, id: 'guard-1', tick: last });
    page.send({ type: 'step' });
    await until(() => !link.isPaused);
    for (let frame = 0; frame < 50; frame++) doing();
    expect(cast.tick).toBe(last + 1);
    // With nobody left to press Play, the game goes on.
    page.close();
    await until(() => !link.isPaused);
    expect(told).toEqual(['pause', 'resume', 'pause', 'resume']);
  }),
);

test('a paused cast tells moving bodies to stop, and never hangs a loop that cannot wait', () =>
  withLiveStudio(FILES, async ({ page, watch }) => {
    const { cast, doing } = await game();
    const { link } = await watch(cast);
    for (let tick = 0; tick < 3; tick++) doing();
    page.send({ type: 'pause' });
    await until(() => link.isPaused);
    expect([cast.step(), cast.step()]).toMatchObject([[{ type: 'move', id: 'guard-1', vx: 0, vy: 0 }], []]);
    while (cast.tick < 10) doing();
    expect(link.isPaused).toBe(false);

    const byTurns = createCast({ scenario: await bundled('skirmish/hex'), standIn: true });
    const turns = await watch(byTurns);
    page.send({ type: 'pause' });
    await until(() => turns.link.isPaused);
    expect([...byTurns.takeTurn()].length).toBeGreaterThan(0);
    expect([turns.link.isPaused, byTurns.step()]).toEqual([true, []]);
  }));

test('a pause holds a pausable turn between its steps, and the turn then ends as it would have', () =>
  withLiveStudio({}, async ({ page, watch }) => {
    const scenario = await bundled('skirmish/hex');
    const [cast, twin] = [0, 1].map(() => createCast({ scenario, standIn: true }));
    const play = async (own, over) => {
      const intents = [];
      for (let turn = 0; turn < 6; turn++)
        for await (const intent of over(own.takeTurn()))
          intents.push(intent.type === 'use' ? own.perform(intent) : intent);
      return intents;
    };
    const { link } = await watch(cast);
    page.send({ type: 'pause' });
    await until(() => link.isPaused);
    const played = play(cast, (turn) => link.pausable(turn));
    for (let tick = 1; tick <= 3; tick++) {
      page.send({ type: 'step' });
      await until(() => cast.tick >= tick && link.isPaused);
      expect(cast.tick).toBe(tick);
    }
    page.send({ type: 'resume' });
    expect(await played).toEqual(await play(twin, attach(twin).pausable));
    expect(cast.hash()).toBe(twin.hash());
  }));

test('two games whose scenarios are data with no name do not share a file', () =>
  withLiveStudio({}, async ({ page, watch, put }) => {
    const start = async (as) => {
      const data = { level: { spawn: { G: 'guard' } }, kinds: { guard: { brain: { roam: null, as } } } };
      const cast = createCast({ scenario: await loadScenario(data, { level: textLevel(YARD) }) });
      await watch(cast);
      return { ...page.files, doing: () => (simulateTick(cast), cast.entity('guard-1').action) };
    };
    const one = await start('stroll');
    put(one.main, one.absent[one.main].replace('stroll', 'amble'));
    await until(() => one.doing() === 'amble');
    const other = await start('march');
    expect([other.doing(), Object.keys(other.absent)]).toEqual(['march', [other.main]]);
    const again = await start('stroll');
    await until(() => again.doing() === 'amble');
  }));

test('a value that is changed in the studio is changed in the game, and a wrong one is refused', () =>
  withLiveStudio(FILES, async ({ page, watch }) => {
    const { cast } = await game();
    await watch(cast);
    page.send({ type: 'call', call: ['observe', 'guard-1', { attributes: { stamina: 2 } }] });
    page.send({ type: 'call', call: ['observe', 'guard-1', { attributes: { stamna: 2 } }] });
    expect(await until(() => page.refusals[0])).toMatch(/not an attribute/);
    expect(cast.entity('guard-1').attributes.stamina).toBe(2);
    await page.meets(cast);
    expect(page.partings).toBe(0);
  }));

test('a game outlives the studio, and finds it again with the edits that it missed', () =>
  withLiveStudio(
    FILES,
    async ({ page, watch, server, folder, url, put }) => {
      const { cast, doing } = await game();
      const { link } = await watch(cast, { name: 'keep' });
      page.send({ type: 'pause' });
      await until(() => link.isPaused);
      server.kill();
      await until(() => !link.isConnected);
      expect([doing(), cast.tick]).toEqual(['stroll', 1]);
      put('public/ai/keep.yaml', KEEP.replace('stroll', 'amble'));
      const again = spawn(process.execPath, [join(projectRoot, 'dist/cli/main.js'), 'studio', folder, '--no-open']);
      try {
        await until(() => doing() === 'amble');
        const next = await openPage(url);
        await next.watch('keep');
        await next.meets(cast);
        next.close();
      } finally {
        again.kill();
      }
    },
    withStudio,
  ));

test('the studio takes only a game with its token, and only its own page', () =>
  withLiveStudio(
    FILES,
    async ({ page, address, url, server }) => {
      const said = once(server.stdout, 'data');
      const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
      const link = attach((await game()).cast, address.replace(/\w$/, 'z'));
      expect(await link.ready).toBe(false);
      link.detach();
      expect(warn.mock.calls).toEqual([[expect.stringContaining('refused this token')]]);
      warn.mockRestore();
      expect(String(await said)).toContain('A game was refused, as its token is wrong');
      for (const [origin, status] of [
        [undefined, 401],
        ['http://127.0.0.1:1', 403],
      ]) {
        const [error] = await once(new WebSocket(`${url.replace('http', 'ws')}live`, { origin }), 'error');
        expect(error.message).toContain(status);
      }
      const knock = async (at) => {
        const { status, headers } = await fetch(at.replace('ws', 'http'), {
          headers: { origin: 'http://127.0.0.1:1' },
        });
        return [status, headers.get('access-control-allow-origin')];
      };
      expect([await knock(address), await knock(`${address}z`)]).toEqual([
        [204, '*'],
        [403, null],
      ]);
      const stranger = new WebSocket(address);
      await once(stranger, 'open');
      stranger.send('hello');
      expect((await once(stranger, 'close'))[0]).toBe(1007);
      expect(page.runs).toEqual([]);
    },
    withStudio,
  ));

test('only an address on loopback, with a token, is taken', () => {
  for (const address of ['ws://game.invalid:80/abc', 'ws://127.0.0.1.invalid:80/abc', 'ws://127.0.0.1:80/', 'abc'])
    expect(() => checkAddress(address)).toThrow(/the address that "gumption studio" prints/);
});

test('with no address it is off', async () => {
  const { cast } = await game();
  const [prototype, link] = [Object.getPrototypeOf(cast), attach(cast, undefined)];
  expect([await link.ready, link.isConnected, Object.getPrototypeOf(cast) === prototype]).toEqual([false, false, true]);
});

test('a Node program that is attached still ends by itself', () =>
  withLiveStudio({}, async ({ address, page }) => {
    const program = `import { createCast, loadScenario, textLevel } from 'gumption';
      import { attach } from 'gumption/attach';
      const cast = createCast({ scenario: await loadScenario({ kinds: { guard: {} } }, { level: textLevel(['..']) }) });
      process.exitCode = (await attach(cast, '${address}', { name: 'brief' }).ready) ? 0 : 1;
      for (let tick = 0; tick < 50; tick++) cast.step();`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', program], { cwd: projectRoot });
    expect((await once(child, 'exit'))[0]).toBe(0);
    const mirror = await page.watch('brief', 'gone');
    await until(() => mirror.lastTick === 50);
  }));

const ENTRY = `import { createCast } from 'gumption'; import { attach } from 'gumption/attach';
  export const link = attach(createCast(window.options), window.address);`;

const BUNDLERS = {
  async esbuild(mode) {
    const options = { bundle: true, minify: mode === 'production', write: false, format: 'esm' };
    return (await build({ ...options, stdin: { contents: ENTRY, resolveDir: projectRoot } })).outputFiles[0].text;
  },
  async vite(mode) {
    const id = join(projectRoot, 'entry.js');
    vi.stubEnv('NODE_ENV', mode);
    const { output } = await viteBuild({
      ...{ root: projectRoot, mode, configFile: false, logLevel: 'silent' },
      plugins: [{ resolveId: (name) => (name === id ? id : null), load: (name) => (name === id ? ENTRY : null) }],
      build: { write: false, rolldownOptions: { input: id } },
    }).finally(() => vi.unstubAllEnvs());
    return output.map(({ code }) => code).join();
  },
};

test.each(Object.keys(BUNDLERS))('a production bundle by %s holds none of it', async (bundler) => {
  const signs = /WebSocket|restsUntil|\$host|gumption studio|setBaseline["'`]|-in-game|holdersOf/g;
  expect(new Set((await BUNDLERS[bundler]('development')).match(signs)).size).toBe(7);
  expect((await BUNDLERS[bundler]('production')).match(signs)).toBe(null);
});

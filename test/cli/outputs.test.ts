import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, linkSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/corpus.ts';
import { folder, get, gumption, linesOf, put } from './support.ts';

const at = (name) => join(folder, name);
put('l.txt', '#####\n#@..#\n#####\n');
put('kinds.yaml', 'kinds: { a: { brain: roam } }\n');
put('s.yaml', "include: kinds.yaml\nplayer: a\nlevel: { file: l.txt, spawn: { '@': a } }\n");
put('keys.jsonl', '{"tick":1,"keys":["right"]}\n');
put('stone.tsx', '<tileset name="stone" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>');
put(
  'm.tmx',
  `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="stone.tsx"/>
  <layer name="Walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>`,
);
gumption('run', 's.yaml', '--ticks', '2', '--save', 'save.json');
gumption('bake', 'l.txt');
gumption('sweep', 's.yaml', '--runs', '1', '--ticks', '2', '--out', 'swept');
for (const name of ['folder', 'clash', 'merged', 'odd/journal.jsonl']) mkdirSync(at(name), { recursive: true });
symlinkSync('s.yaml', at('soft'));
symlinkSync('.', at('here'));
symlinkSync('later', at('dangling'));
symlinkSync('loop', at('loop'));
symlinkSync('../s.yaml', at('clash/runs.csv'));
symlinkSync('../swept/journal.jsonl', at('merged/report.json'));
linkSync(at('l.txt'), at('hard'));

const contents = (name = '') =>
  readdirSync(at(name), { withFileTypes: true }).map((entry) => {
    const path = join(name, entry.name);
    return [path, entry.isDirectory() ? contents(path) : entry.isFile() ? get(path) : 'link'];
  });

// A refusal that came after the run would never come.
const RUN = 'run s.yaml --ticks 1000000000000';
const SWEEP = 'sweep s.yaml --runs 1 --ticks 1000000000000';
const PATH = 'path l.txt --from 1,1 --to 2,1';

test.each([
  [`${RUN} --trace s.yaml`, '--trace would write over "s.yaml"'],
  [`${RUN} --save kinds.yaml`, '--save would write over "kinds.yaml"'],
  [`${RUN} --picture ./folder/../l.txt`, '--picture would write over "l.txt"'],
  [`${RUN} --trace unmade/../s.yaml`, 'write over "s.yaml"'],
  [`${RUN} --trace soft`, 'write over "s.yaml"'],
  [`${RUN} --trace here/here/s.yaml`, 'write over "s.yaml"'],
  [`${RUN} --save hard`, 'write over "l.txt"'],
  [`${RUN} --inputs keys.jsonl --trace keys.jsonl`, 'write over "keys.jsonl"'],
  [`${RUN} --load save.json --trace save.json`, 'write over "save.json"'],
  ['play s.yaml --save s.yaml', 'write over "s.yaml"'],
  ['draw s.yaml --picture kinds.yaml', 'write over "kinds.yaml"'],
  ['level m.tmx --picture stone.tsx', 'write over "stone.tsx"'],
  ['bake l.txt --out l.txt', 'write over "l.txt"'],
  ['bake l.txt --out new.bake --picture l.txt', 'write over "l.txt"'],
  [`${PATH} --bake l.bake --picture l.bake`, 'write over "l.bake"'],
  [`${SWEEP} --out clash`, 'write over "s.yaml"'],
  ['merge swept --out merged', 'write over "swept/journal.jsonl"'],
  [`${RUN} --trace new --save here/new`, '--trace and --save would write the same file'],
  [`${RUN} --trace dangling --picture later`, 'the same file'],
  ['bake l.txt --picture l.bake', 'the same file'],
  [`${RUN} --trace new --save new/save.json`, 'both a file and a folder'],
  [`${RUN} --trace new/trace.jsonl --save l.txt/x`, 'cannot write this file: not a directory'],
  [`${RUN} --trace l.txt/x/y`, 'not a directory'],
  [`${RUN} --trace folder`, 'this is a folder'],
  [`${RUN} --save new/`, 'this is a folder'],
  [`${RUN} --save loop`, 'cannot write this file'],
  [`${RUN} --save ${'x'.repeat(300)}`, 'name too long'],
  [`${RUN} --save=`, 'give the name of a file'],
  [`${SWEEP} --out l.txt`, 'not a directory'],
  [`${SWEEP} --out odd`, 'this is a folder'],
  ['merge odd', 'cannot read this file'],
  ['init l.txt', 'not a directory'],
])('"%s" is refused in a sentence, and changes no file', (line, reason) => {
  const before = contents();
  const { status, stderr } = gumption(...line.split(' '));
  expect(stderr).toContain(reason);
  expect([status, stderr.trimEnd().split('\n').length]).toEqual([2, 1]);
  expect(contents()).toEqual(before);
});

test.runIf(process.getuid?.() !== 0)('a read-only file or folder is refused', () => {
  chmodSync(at(put('kept', 'mine')), 0o444);
  mkdirSync(at('shut'), 0o555);
  for (const path of ['kept', 'shut/new/save.json'])
    expect(gumption(...RUN.split(' '), '--save', path).stderr).toContain('permission denied');
});

test('a save can be brought up to date, and an old output replaced through its link', () => {
  symlinkSync(put('old.jsonl', 'old'), at('latest'));
  put('game.json', get('save.json'));
  const words = 'run s.yaml --ticks 5 --load game.json --save game.json --trace latest --picture made/here/run.svg';
  expect(gumption(...words.split(' ')).status).toBe(0);
  expect(gumption('why', 's.yaml', '--load', 'game.json', '--tick', '1').stderr).toContain('of tick 5');
  expect(linesOf('old.jsonl').at(-1).tick).toBe(5);
  expect(lstatSync(at('latest')).isSymbolicLink()).toBe(true);
  expect(get('made/here/run.svg')).toContain('<svg');
});

const shell = (line) =>
  spawnSync('sh', ['-c', `g() { "$NODE" "$MAIN" "$@"; }; ${line}`], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, NODE: process.execPath, MAIN: join(projectRoot, 'dist/cli/main.js') },
  });
const unix = test.runIf(process.platform !== 'win32');

unix('a pipe is written to, and stays a pipe', () => {
  expect(shell('mkfifo pipe; cat pipe > piped & g level l.txt --picture pipe; wait').status).toBe(0);
  expect(get('piped')).toContain('</svg>');
  expect(lstatSync(at('pipe')).isFIFO()).toBe(true);
});

unix.each([
  ['g scenarios 1< l.txt', 2, /^cannot write to standard output: bad file descriptor\.\n$/],
  ['g --help 1< l.txt', 2, /^cannot write to standard output: .*\n$/],
  ['ulimit -f 1; g schema > cut.json', 2, /^cannot write to standard output: file too large\.\n$/],
  ['g run s.yaml --trace both > both', 2, /standard output and --trace would write the same file/],
  ['g scenarios >&-', 0, /^$/],
  ['g schema | true', 0, /^$/],
  ['g run nowhere.yaml 2< l.txt', 2, /^$/],
])('"%s" exits with %i and no stack trace', (line, status, stderr) => {
  expect(shell(line)).toMatchObject({ status, stderr: expect.stringMatching(stderr) });
});

unix.each(['--picture', '--trace'])('when the disk fills up under %s, the old file stays whole', (flag) => {
  put('whole', 'old');
  expect(shell(`ulimit -f 1; g run s.yaml --ticks 200 ${flag} whole`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/whole:1:1 +cannot write this file: file too large\.\n$/),
  });
  expect(readdirSync(folder).filter((name) => name.startsWith('whole'))).toEqual(['whole']);
  expect(get('whole')).toBe('old');
});

test.runIf(existsSync('/dev/full'))('a full standard output gets a sentence', () => {
  expect(shell('g scenarios > /dev/full')).toMatchObject({
    status: 2,
    stderr: 'cannot write to standard output: no space left on device.\n',
  });
});

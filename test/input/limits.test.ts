import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { folder, put } from '../cli/support.ts';
import { tmx } from '../level/support.ts';
import { projectRoot } from '../support/corpus.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const bomb = deflateSync(Buffer.alloc(400 << 20), { level: 1 }).toString('base64');

const CASES = {
  'a level of a million by a million': () => [
    ['level', put('wide.map', 'type octile\nheight 1000000\nwidth 1000000\nmap\n.')],
    /limit/,
  ],
  'a layer that unpacks to 400 MB': () => [
    [
      'level',
      put('bomb.tmx', tmx(`<layer name="Walls"><data encoding="base64" compression="zlib">${bomb}</data></layer>`)),
    ],
    /tiles|bytes/,
  ],
  'XML nested 100,000 deep': () => [
    ['level', put('deep.tmx', tmx('<group>'.repeat(1e5) + '</group>'.repeat(1e5)))],
    /nested/,
  ],
  'JSON nested 100,000 deep': () => [
    ['level', put('deep.tmj', `{"layers":${'['.repeat(1e5)}${']'.repeat(1e5)}}`)],
    /nested/,
  ],
  'YAML nested 100,000 deep': () => [
    ['run', put('deep.yaml', `kinds: ${'['.repeat(1e5)}${']'.repeat(1e5)}`)],
    /nested/,
  ],
  'PDDL nested 100,000 deep': () => [
    ['plan', put('deep.pddl', `(define ${'('.repeat(1e5)}${')'.repeat(1e5)})`), 'deep.pddl'],
    /nested|deep/,
  ],
  'MDSL nested 100,000 deep': () => [
    ['import', put('deep.mdsl', `root { ${'flip { '.repeat(1e5)} action [A] ${'}'.repeat(1e5)} }`)],
    /nested|deep/,
  ],
  'aliases that multiply to a billion': () => [
    ['run', put('laughs.yaml', `a0: &a0 [x]\n${times(9, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(10)}]\n`)}`)],
    /alias/,
  ],
  'subtrees that multiply to a billion': () => [
    [
      'run',
      put(
        'trees.yaml',
        `trees:\n  t0: idle\n${times(9, (n) => `  t${n + 1}: { seq: [${`{ subtree: t${n} },`.repeat(10)}] }\n`)}kinds: { elf: { brain: { subtree: t9 } } }`,
      ),
    ],
    /nodes/,
  ],
  '300 includes': () => (
    times(300, (n) => put(`i${n}.yaml`, `include: i${n + 1}.yaml`)),
    [['run', 'i0.yaml'], /at most 256 files/]
  ),
  'an expression of a million characters': () => [
    ['run', put('long.yaml', `won: ${'1+'.repeat(5e5)}1 > 0`)],
    /longer than 1000/,
  ],
  'a trillion grounded actions': () => [
    [
      'plan',
      put(
        'big.pddl',
        '(define (domain d) (:predicates (p ?a ?b ?c ?d ?e ?f)) (:action a :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e ?f)))',
      ),
      put(
        'many.pddl',
        `(define (problem p) (:domain d) (:objects ${times(100, (n) => `o${n} `)}) (:init) (:goal (p o1 o2 o3 o4 o5 o6)))`,
      ),
    ],
    /more than \d+ grounded actions/,
  ],
  'a sweep of a trillion runs': () => [['sweep', 'dungeon/tree', '--runs', '1000000000000'], /may have/],
};

// The caps are far above what a refusal takes. They are there to stop one that would never come.
test.each(Object.entries(CASES))('%s is refused, in 400 MB and a minute', (_, make) => {
  const [words, cause] = make();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--max-old-space-size=400', join(projectRoot, 'dist/cli/main.js'), ...words],
    { cwd: folder, encoding: 'utf8', timeout: 60_000 },
  );
  expect([status, stderr.slice(0, 300)]).toEqual([
    2,
    expect.stringMatching(new RegExp(String.raw`^\S+:\d+:\d+ .*(${cause.source})`)),
  ]);
});

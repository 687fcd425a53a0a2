// Builds a game as its author would, and plays its first tick.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build as esbuild } from 'esbuild';
import { build as vite } from 'vite';
import { projectRoot } from '../support/corpus.ts';

/** Each builds `main.js` into `dist`, and gives the name of the entry. */
export const BUNDLERS = {
  async esbuild(root) {
    const options = { bundle: true, minify: true, splitting: true, format: 'esm' } as const;
    await esbuild({ ...options, entryPoints: [join(root, 'main.js')], outdir: join(root, 'dist/assets') });
    return 'main.js';
  },
  async Vite(root) {
    await vite({ root, configFile: false, logLevel: 'error' });
    return /src="\/assets\/(.*?)"/.exec(readFileSync(join(root, 'dist/index.html'), 'utf8'))[1];
  },
};

/** As much of a page as the bundles touch. It notes each script that is preloaded. */
const PAGE = `
import { readFileSync } from 'node:fs';
globalThis.fetched = [];
globalThis.fetch = async (path) => new Response(readFileSync(path === 'keep.yaml' ? process.argv[3] : path));
globalThis.document = {
  createElement: () => ({ relList: { supports: () => true }, setAttribute() {} }),
  getElementsByTagName: () => [],
  querySelector: () => null,
  querySelectorAll: () => [],
  head: { appendChild: ({ href }) => fetched.push(href) },
};
await import('./dist/assets/' + process.argv[2]);
console.log(JSON.stringify({ why: await globalThis.why, fetched }));
`;

/** Gives a function that plays the built game, with some file as its `keep.yaml`, and says what code it fetched. */
export async function buildGame(bundler, files) {
  const root = mkdtempSync(join(tmpdir(), 'game-'));
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(projectRoot, join(root, 'node_modules/gumption'), 'junction');
  const shell = {
    'package.json': '{ "type": "module" }',
    'index.html': '<script type="module" src="main.js"></script>',
    'page.js': PAGE,
  };
  for (const [name, text] of Object.entries({ ...shell, ...files })) writeFileSync(join(root, name), text);
  const entry = await BUNDLERS[bundler](root);

  const chunks = new Map();
  for (const name of readdirSync(join(root, 'dist/assets'))) {
    const file = join(root, 'dist/assets', name);
    chunks.set(name, readFileSync(file, 'utf8'));
    writeFileSync(file, `globalThis.fetched.push(${JSON.stringify(name)});${chunks.get(name)}`);
  }
  return (scenario = 'keep.yaml') => {
    const output = execFileSync(process.execPath, ['page.js', entry, scenario], { cwd: root, encoding: 'utf8' });
    const { fetched, why } = JSON.parse(output);
    const code = [...new Set(fetched.map((path) => basename(path)))].map((name) => chunks.get(name));
    const kilobytes = code.reduce((sum, text) => sum + gzipSync(text).length, 0) / 1000;
    return { why, kilobytes, chunks: code.length, has: (text) => code.some((one) => one.includes(text)) };
  };
}

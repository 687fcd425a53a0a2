import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { basename, dirname, extname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, Loader, Message, Plugin } from 'esbuild';
import { InputError, inputError, type Problem } from '../../core/errors.ts';
import { pathsRead, reasonOf } from '../files.ts';

/** A game's module with all that it imports, but for Gumption and Node. It is plain data, so a worker can be given it. */
export interface GameBundle {
  /** As the user gave it. */
  file: string;
  /** An async function of `require`. Each call runs the module afresh, and gives its exports. */
  code: string;
  /** The source map, as JSON. Its sources are relative to the current folder. */
  map: string;
  /** The parts of Gumption that it will ask `require` for. */
  parts: string[];
  /** Every file in it. */
  inputs: string[];
  /** Stands for the contents of those, wherever they lie. */
  fingerprint: string;
}

export type Platform = 'node' | 'browser';

const SCRIPT = /\.[cm]?[jt]sx?$/i;
const ENTRY = '<game>';
const LENT = 'lent';
const ownRequire = createRequire(import.meta.url);

/** The module gets the running Gumption, whatever its own folder has installed: a tree or a plugin from another would be a stranger. */
function lendGumption(parts: Set<string>, platform: Platform): Plugin {
  return {
    name: 'gumption',
    setup(build) {
      build.onResolve({ filter: /.*/ }, ({ path, namespace }) => {
        if (namespace === LENT) return { path, external: true };
        if (platform === 'node' && isBuiltin(path)) return { path, namespace: LENT };
        if (!/^gumption(\/|$)/.test(path)) return undefined;
        let file: string;
        try {
          file = ownRequire.resolve(path);
        } catch {
          return { errors: [{ text: `"${path}" is not a part of Gumption.` }] };
        }
        if (!file.endsWith('.js') || /[\\/]adapters[\\/]\w+\.js$/.test(file)) return { path: file };
        parts.add(path);
        return { path, namespace: LENT };
      });
      // By `require`, so that the bundle can be the body of a function. Our names are listed, so that a wrong one is caught.
      build.onLoad({ filter: /.*/, namespace: LENT }, async ({ path }) => {
        const target = parts.has(path) ? `export const { ${Object.keys(await import(path))} }` : 'module.exports';
        return { contents: `${target} = require(${JSON.stringify(path)});` };
      });
    },
  };
}

/** Each file still knows where it lies, so that it can read what is beside it. */
const keepPlaces: Plugin = {
  name: 'places',
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, async ({ path }) => {
      const text = readFileSync(path, 'utf8');
      if (!/import\.meta\.(url|dirname|filename)|__dirname|__filename/.test(text)) return undefined;
      const [url, file, folder] = [pathToFileURL(path).href, path, dirname(path)].map((one) => JSON.stringify(one));
      const define = {
        ...{ 'import.meta.url': url, 'import.meta.filename': file, 'import.meta.dirname': folder },
        ...{ __filename: file, __dirname: folder },
      };
      const loader = extname(path).replace(/^\.[cm]?/, '') as Loader;
      const options = { loader, define, sourcemap: 'inline', sourcefile: basename(path) } as const;
      // The build itself tells of a syntax error, with the file's whole path.
      return build.esbuild.transform(text, options).then(
        ({ code }) => ({ contents: code }),
        () => undefined,
      );
    });
  },
};

function problemOf({ text, location }: Message, file: string): Problem {
  const missing = /^Could not resolve "(.*)"/.exec(text)?.[1];
  const message =
    missing === undefined
      ? `the game's module cannot be read: ${text.replace(`"${LENT}:`, '"')}`
      : isBuiltin(missing)
        ? `"${missing}" is part of Node, and the studio runs the game's module in a browser.`
        : `cannot find "${missing}", which the game's module imports.`;
  if (!location || location.file === ENTRY) return { file, line: 1, column: 1, message };
  return { file: shownPath(location.file, file), line: location.line, column: location.column + 1, message };
}

/** The module itself is called what the user called it. */
export function shownPath(path: string, module: string): string {
  const isModule = statSync(module, { throwIfNoEntry: false }) && resolve(path) === realpathSync(module);
  return isModule ? module : relative('.', path);
}

function checkIsScript(file: string): void {
  let isFolder: boolean;
  try {
    isFolder = statSync(file).isDirectory();
  } catch (cause) {
    throw inputError(file || '--game', `cannot read the game's module: ${reasonOf(cause)}.`, { cause });
  }
  if (isFolder || !SCRIPT.test(file))
    throw inputError(file, '--game takes a JavaScript or TypeScript file, such as game.mjs or game.ts.');
}

/** Runs none of it. Throws an InputError for a file that is missing or cannot be parsed. */
export async function bundleGame(file: string, platform: Platform): Promise<GameBundle> {
  checkIsScript(file);
  const { build } = await import('esbuild');
  const parts = new Set<string>();
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: `import * as game from ${JSON.stringify(resolve(file))}; gumptionGame = game;`,
      resolveDir: '.',
      sourcefile: ENTRY,
    },
    banner: { js: "(async function (require) { 'use strict'; let gumptionGame;" },
    footer: { js: 'return { exports: gumptionGame }; })' },
    ...{ bundle: true, format: 'esm', platform, target: 'es2022', supported: { 'dynamic-import': false } },
    ...{ sourcemap: 'external', sourcesContent: false, outfile: 'game.js', write: false, metafile: true },
    define: { 'import.meta': '{ "env": {} }' },
    plugins: [lendGumption(parts, platform), ...(platform === 'node' ? [keepPlaces] : [])],
    logLevel: 'silent',
  }).catch((cause: Partial<BuildFailure>) => {
    if (!cause.errors) throw cause;
    throw new InputError(
      cause.errors.map((one) => problemOf(one, file)),
      { cause },
    );
  });
  const inputs = Object.keys(metafile.inputs).filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  for (const path of [file, ...inputs]) pathsRead.add(path);
  const digest = createHash('sha256');
  // A checkout with other line ends is the same game.
  for (const path of inputs) digest.update(`${readFileSync(path, 'latin1').replaceAll('\r\n', '\n')}\0`);
  const [map, code] = outputFiles.map(({ text }) => text);
  return { file, code, map, parts: [...parts], inputs, fingerprint: digest.digest('hex').slice(0, 16) };
}

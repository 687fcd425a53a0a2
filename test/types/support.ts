import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { folder, put } from '../cli/support.ts';
import { projectRoot } from '../support/corpus.ts';

/** Makes the tests' folder a copy of `project`, in which the package is installed. */
export function install() {
  cpSync(join(import.meta.dirname, 'project'), folder, { recursive: true });
  put('package.json', '{ "type": "module" }');
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(projectRoot, join(folder, 'node_modules/gumption'));
}

const PLANTED = /\/\/ @ts-expect-error (.*)/;

/**
 * Compiles some files together. It gives a function that lists a file's surprises: each error but those that are
 * expected and quoted, and each expectation that has no error. So an error for the wrong reason does not pass.
 */
export function compile(names, more = {}) {
  const options = {
    ...{ strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, lib: ['lib.es2022.d.ts'] },
    ...{ types: [], declaration: true, preserveSymlinks: true, ...more },
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => readFile(path)?.replaceAll('// @ts-expect-error ', '// planted: ');
  const program = ts.createProgram(
    names.map((name) => join(folder, name)),
    options,
    host,
  );
  return (name) => {
    const file = program.getSourceFile(join(folder, name));
    const planted = readFileSync(file.fileName, 'utf8')
      .split('\n')
      .map((line) => PLANTED.exec(line)?.[1]);
    const errors = ts.getPreEmitDiagnostics(program, file).map(({ start = 0, messageText }) => ({
      line: file.getLineAndCharacterOfPosition(start).line,
      text: ts.flattenDiagnosticMessageText(messageText, '\n'),
    }));
    const isPlanted = ({ line, text }) => planted[line - 1] !== undefined && text.includes(planted[line - 1]);
    const missed = planted.flatMap((text, index) =>
      text === undefined || errors.some(({ line }) => line === index + 1)
        ? []
        : { line: index + 1, text: `no ${text}` },
    );
    return [...errors.filter((error) => !isPlanted(error)), ...missed].map(
      ({ line, text }) => `${basename(name)}:${line + 1} ${text.slice(0, 1500)}`,
    );
  };
}

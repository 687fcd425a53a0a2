import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/corpus.ts';

const entries = Object.entries(JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8')).exports)
  .filter(([subpath]) => /^\.(\/\w+)?$/.test(subpath))
  .map(([subpath, file]) => [`gumption${subpath.slice(1)}`, join(projectRoot, file.replace(/js$/, 'd.ts'))]);
const program = ts.createProgram(
  entries.map(([, file]) => file),
  { module: ts.ModuleKind.Preserve, types: [] },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });
const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const exportsOf = (file) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
const isValue = (symbol) =>
  (resolved(symbol).flags & ts.SymbolFlags.Value) !== 0 &&
  !symbol.declarations.some(ts.isTypeOnlyImportOrExportDeclaration);

/** The declarations of some symbols, and of all of ours that those name. */
function declarationsOf(symbols) {
  const found = new Map();
  const visit = (node) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) add(symbol);
    ts.forEachChild(node, visit);
  };
  const add = (symbol) => {
    for (const one of resolved(symbol).declarations ?? []) {
      const node = ts.isVariableDeclaration(one) ? one.parent.parent : one;
      const file = node.getSourceFile();
      if (node.parent !== file || found.has(node) || !file.fileName.startsWith(join(projectRoot, 'dist'))) continue;
      const text = printer
        .printNode(ts.EmitHint.Unspecified, node, file)
        .replace(/^ +private \w.*;\n|^(export )?(declare )?/gm, '');
      found.set(node, text.replace(/import\(".*?"\)\./g, '').replaceAll('    ', '  '));
      visit(node);
    }
  };
  symbols.forEach(add);
  return [...found.values()].sort();
}

test('the public API is as its report has it. If a change is meant, "npm run api" rewrites that', async () => {
  const names = entries.flatMap(([subpath, file]) =>
    exportsOf(file)
      .map((one) => `${subpath}: ${isValue(one) ? '' : 'type '}${one.name}`)
      .sort(),
  );
  await expect(`${names.join('\n')}\n`).toMatchFileSnapshot(join(projectRoot, 'api/exports.txt'));
  const declarations = declarationsOf(entries.flatMap(([, file]) => exportsOf(file)));
  await expect(`${declarations.join('\n')}\n`).toMatchFileSnapshot(join(projectRoot, 'api/declarations.txt'));
});

test('the manual names every function that is exported', () => {
  const page = readFileSync(join(projectRoot, 'docs/api.md'), 'utf8');
  const values = entries.flatMap(([, file]) => exportsOf(file).filter(isValue));
  expect(values.map(({ name }) => name).filter((name) => !new RegExp(`\`${name}[\`(]`).test(page))).toEqual([]);
});

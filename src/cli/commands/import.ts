import type { Command } from 'commander';
import { formatProblem } from '../../core/errors.ts';
import { counted } from '../../core/plural.ts';
import { type ImportedTrees, loadTrees, type SourceNode } from '../../decide/import/index.ts';
import { read } from '../files.ts';
import { jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';

export function addImport(program: Command): void {
  program
    .command('import')
    .description('read trees of mistreevous, Behavior3 or BehaviorTree.CPP, and list what the game must supply')
    .argument('<file...>', 'a file, or several of one format whose trees use each other')
    .addOption(jsonOption())
    .action(async (files: string[], options: JsonOption) => {
      const imported = await loadTrees(files, { read });
      printNotes(imported.notes.map(formatProblem));
      const { format, main, trees, conditions, actions, controls, subtrees, values, notes } = imported;
      if (options.json) printJson({ format, main, trees, conditions, actions, controls, subtrees, values, notes });
      else print([`${files.join(', ')}: ${format}, ${counted(trees.length, 'tree')}`, ...summary(imported)]);
    });
}

function summary({ main, trees, conditions, actions, controls, subtrees, values }: ImportedTrees): string[] {
  const outlines = trees.flatMap(({ name, root, loose = [] }) => [
    '',
    name === main && trees.length > 1 ? `${name} (runs by default)` : name,
    ...outline(root, '  '),
    ...loose.flatMap((node) => ['  not joined to the root:', ...outline(node, '    ')]),
  ]);
  const needs = Object.entries({ conditions, actions, controls, trees: subtrees, values })
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `  ${what}: ${names.join(', ')}`);
  return [...outlines, '', `The game must supply${needs.length > 0 ? ':' : ' nothing.'}`, ...needs];
}

function outline({ kind, name, label, args, children }: SourceNode, indent: string): string[] {
  const settings = Object.entries(args)
    .filter(([, value]) => !Array.isArray(value) || value.length > 0)
    .map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const words = [kind === 'builtIn' ? name : `${kind} ${name}`, ...(label ? [`(${label})`] : []), ...settings];
  return [indent + words.join(' '), ...children.flatMap((child) => outline(child, `${indent}  `))];
}

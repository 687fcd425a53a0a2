import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readTrees } from '../../src/decide/import/index.ts';
import { nodesOf } from '../../src/decide/import/source.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';

function countNodes(text) {
  if (text.trimStart().startsWith('{')) {
    const file = JSON.parse(text);
    return ((file.data ?? file).trees ?? [file]).reduce((sum, { nodes }) => sum + Object.keys(nodes).length, 0);
  }
  const trees = text.replace(/<!--[^]*?-->/g, '').match(/(?<=<BehaviorTree[^>]*>)[^]*?(?=<\/BehaviorTree>)/g);
  return trees.join('').match(/<\w/g).length;
}

corpusTest('every tree of the corpus keeps all its nodes, and runs once what it lists is supplied', () => {
  const files = readdirSync(corpusPath('trees'));
  expect(files.length).toBeGreaterThan(0);
  for (const file of files) {
    const text = readFileSync(corpusPath('trees', file), 'utf8');
    const imported = readTrees(text, file);
    expect(nodesOf(imported.trees).length, file).toBe(countNodes(text));
    const each = (names, value) => Object.fromEntries(names.map((name) => [name, value]));
    const brain = imported.createBrain({
      conditions: each(imported.conditions, () => true),
      actions: each(imported.actions, () => 'success'),
      controls: each(imported.controls, ({ children }) => ({ tick: (_, dt, mind) => children[0].tick(mind, dt) })),
    });
    expect(['success', 'running', 'failure']).toContain(brain.spawn({}).tick(0.1));
  }
});

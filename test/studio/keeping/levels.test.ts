import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect } from 'vitest';
import { loadLevel } from '../../../src/level/index.ts';
import { gather } from '../../../studio/src/files/gather.ts';
import { isOutside, nameOf } from '../../../studio/src/files/paths.ts';
import { corpusPath, corpusTest } from '../../support/corpus.ts';

corpusTest(
  'a real level that is dropped, with or without its folders, stays inside one folder and is the same',
  async () => {
    let compared = 0;
    for (const project of readdirSync(corpusPath('levels')).filter((name) => !name.includes('.'))) {
      const at = (path) => corpusPath('levels', project, path);
      const paths = readdirSync(at(''), { recursive: true }).filter((path) => statSync(at(path)).isFile());
      const whole = new Map(paths.map((path) => [path, readFileSync(at(path))]));
      const loose = new Map([...whole].map(([path, bytes]) => [nameOf(path), bytes]));
      const levels = paths.filter((path) => /\.(tm[xj]|ldtk)$/.test(path) && whole.get(path).length < 200_000);
      for (const path of levels.slice(0, 3)) {
        const rules = { terrain: { solid: 'none' } };
        const { width, height, objects } = await loadLevel(at(path), { read: readFileSync, ...rules });
        for (const [entry, dropped] of [[path, whole], ...(loose.size === whole.size ? [[nameOf(path), loose]] : [])]) {
          const { files } = await gather(new Map([[entry, nameOf(path)]]), dropped);
          const level = await loadLevel(nameOf(path), { read: (one) => files.get(one), ...rules });
          expect([...files.keys()].filter(isOutside)).toEqual([]);
          expect([level.width, level.height, level.objects.length], path).toEqual([width, height, objects.length]);
          compared++;
        }
      }
    }
    expect(compared).toBeGreaterThan(10);
  },
);

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { loadScenario } from '../../../src/index.ts';
import { editText } from '../../../studio/src/files/yaml/edit-text.ts';
import { projectRoot } from '../../support/corpus.ts';

export const bundled = (path) => readFileSync(join(projectRoot, 'scenarios', path), 'utf8');
export const readerOf = (files) => (path) => new TextEncoder().encode(new Map(files).get(path));
export const load = (text, level) =>
  loadScenario('test.yaml', { read: readerOf(Object.entries({ 'test.yaml': text, 'level.txt': level })) });

/** The text after a command, which is given the text's data. */
export const after = (text, command, ...rest) =>
  command(parse(text), ...rest).reduce((now, edit) => editText(now, edit), text);

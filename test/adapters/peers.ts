import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../support/corpus.ts';

/** `peer` is a package's name, or the alias of an older version in package.json. */
export const folderOf = (peer) => join(projectRoot, 'node_modules', peer);
export const versionOf = (peer) => JSON.parse(readFileSync(join(folderOf(peer), 'package.json'), 'utf8')).version;

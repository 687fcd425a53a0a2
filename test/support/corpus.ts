import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { needs } from './needs.ts';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

const corpusRoot = resolve(projectRoot, process.env.GUMPTION_CORPUS ?? '../shared/corpus');

export const corpusPath = (...parts: string[]) => resolve(corpusRoot, ...parts);

/** A test that reads the corpus. */
export const corpusTest = needs(existsSync(corpusRoot), 'the corpus (set GUMPTION_CORPUS)');

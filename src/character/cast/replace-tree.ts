import { suggest } from '../../core/suggest.ts';
import { compileTrees } from '../../decide/file/compile.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import type { Character } from '../tasks/character.ts';
import { FACULTIES } from '../plugins/built-in.ts';
import { namesOf } from '../plugins/plugin.ts';
import type { Stage } from './runtime.ts';

/** Puts a tree in the place of a stored one, for every character. A tree with a fault changes nothing. */
export function replaceTree(stage: Stage, name: string, written: unknown): void {
  const { trees: names, characterKinds, faculties, rules } = stage.world.scenario;
  if (!names.includes(name)) throw new RangeError(`"${name}" is not a stored tree. ${suggest(name, names)}`);
  const at = new Cursor(sourceFromData({ trees: { [name]: written } })).at('trees');
  const trees = { ...stage.replaced.compiled, ...compileTrees<Character>({ [name]: written }, at) };
  const kinds = new Map([...characterKinds].map(([kind, own]) => [kind, own.withTrees(trees)]));
  const idle = FACULTIES.filter((faculty) => !faculties.has(faculty)).flatMap((faculty) => namesOf(faculty, rules));
  for (const word of idle.filter((one) => [...kinds.values()].some(({ uses }) => uses.has(one)))) {
    at.at(name).report(`"${word}" must be prepared at load. Use it in one of the scenario's own brains.`);
  }
  at.throwProblems();
  stage.replaced = { written: { ...stage.replaced.written, [name]: written }, compiled: trees };
  stage.kinds = kinds;
  for (const character of stage.characters.values()) character.become(kinds.get(character.self.kind) ?? character.kind);
}

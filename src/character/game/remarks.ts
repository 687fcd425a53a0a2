import { sayValue } from '../../decide/why/sentence.ts';
import type { Character } from '../tasks/character.ts';
import { GameActor } from './actor.ts';
import type { OwnWord } from './declarations.ts';
import { systemOf } from './lookup.ts';

/** Sees to all that follows from a use of a word's code: whether the brain may sleep, and the word's line for `why`. */
export function noteUse({ name, code, sleeps }: OwnWord, actor: GameActor, values: readonly unknown[]): void {
  const { tape, world } = GameActor.runtimeOf(actor);
  const character = GameActor.characterOf(actor);
  if (!sleeps) world.table.isRestless = true;
  if (!character || !code) return;
  if (code.version && !tape) systemOf(character).watch(code, character);
  const { why } = code;
  if (!why) return;
  const ask = (): string | null => {
    try {
      const line = why(actor, ...values);
      return line ? String(line) : null;
    } catch (error) {
      return `the "why" of ${name} failed: ${error instanceof Error ? error.message : String(error)}`;
    }
  };
  const say = (): string | null =>
    GameActor.consult(actor, { name: `${name}.why`, user: null, blank: null }, [], ask) as string | null;
  // A recording must hold the line, whether or not anyone asks for it now.
  const said = tape && say();
  systemOf(character).remark(character, name, tape ? () => said : say);
}

export function noteStandIn({ name }: OwnWord, character: Character | null, answer?: unknown): void {
  const line = (): string =>
    answer === undefined ? `a stand-in did ${name}` : `a stand-in answered ${sayValue(answer)} for ${name}`;
  if (character) systemOf(character).remark(character, name, line);
}

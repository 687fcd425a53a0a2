import { InputError } from '../../core/errors.ts';
import { hash } from '../../core/hash.ts';
import type { BrainScope } from '../../decide/file/scope.ts';
import type { ActionNode, Status } from '../../decide/tree.ts';
import { Cursor, isMap, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { type Term, type Type, withNames } from '../../rules/terms.ts';
import { unknownKey } from '../../rules/wording.ts';
import type { Character } from '../tasks/character.ts';
import { type Language, listeningScope, type Mentions } from '../tasks/kind-brains.ts';
import type { Ask, WordAction, WordHooks } from '../tasks/word.ts';

/** A word as code runs it, with the type of each argument that is given as a value in place of an expression. */
export type Loan = [word: string, written: unknown, types: Record<string, Type>];

/** Code that builds its expressions as text could make any number of them. */
const MOST_KEPT = 2000;

function typeOfLive(value: unknown): Type | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return typeof value as Type;
  if (value === null) return 'null';
  if (Array.isArray(value)) return value.every((item) => typeOfLive(item) === 'place') ? 'route' : undefined;
  if (!isMap(value) || typeof value.x !== 'number' || typeof value.y !== 'number') return undefined;
  return typeof value.id === 'string' ? 'thing' : 'place';
}

/** Compiles the words and expressions that a game's code names while it runs, once for each kind. */
export class Borrowing {
  private readonly language: Language;
  private readonly kept = new Map<string, unknown>();
  /** The arguments of the word that is being run. */
  private live: Record<string, unknown> = {};

  constructor(language: Language) {
    this.language = language;
  }

  evaluate(character: Character, expression: string): unknown {
    const compile = ({ vocabulary }: BrainScope<Character>, at: Cursor): Ask<unknown> =>
      compileExpression(expression, 'any', vocabulary, at);
    return this.compiled(character, `evaluate("${expression}")`, compile)(character);
  }

  /** Splits what code gives a word into what is compiled and what may differ from tick to tick. */
  static loanOf(word: string, given: unknown): [Loan, Record<string, unknown>] {
    const [types, live]: [Loan[2], Record<string, unknown>] = [{}, {}];
    const named = (value: unknown, name: string): unknown => {
      const type = typeOfLive(value);
      if (type === undefined) return value;
      // A place that is sometimes a thing, or nothing, is still the same use of the word.
      [types[name], live[name]] = [type === 'number' || type === 'boolean' || type === 'route' ? type : 'any', value];
      return name;
    };
    const written =
      isMap(given) && typeOfLive(given) === undefined
        ? Object.fromEntries(Object.entries(given).map(([name, value]) => [name, named(value, `_${name}`)]))
        : (named(given, '_given') ?? null);
    return [[word, written, types], live];
  }

  /** One tick of a word. `user` tells apart the actions that borrow it. */
  tick(character: Character, user: string, loan: Loan, live: Record<string, unknown>, isNew: boolean): Status {
    const { available, start, tick } = this.hooks(character, user, loan);
    const outer = this.live;
    this.live = live;
    try {
      if (isNew && available?.(character) === false) return 'failure';
      if (isNew) start?.(character);
      return tick(character, character.runtime.world.dt);
    } finally {
      this.live = outer;
    }
  }

  halt(character: Character, user: string, loan: Loan): void {
    let hooks: WordHooks;
    try {
      hooks = this.hooks(character, user, loan);
    } catch {
      // A save may name a word that an edit has taken away.
      return;
    }
    hooks.halt?.(character);
  }

  private hooks(character: Character, user: string, loan: Loan): WordHooks {
    const [word, written, types] = loan;
    const compile = (scope: BrainScope<Character>, at: Cursor): WordHooks | null => {
      if (!scope.words.includes(word)) return at.report(unknownKey(word, 'an action or a word', scope.words)) ?? null;
      const terms = Object.entries(types).map(([name, type]): [string, Term<Character>] => [
        name,
        { type, evaluate: () => this.live[name] ?? null },
      ]);
      const vocabulary = withNames(scope.vocabulary, Object.fromEntries(terms));
      const node = scope.leaf(
        word,
        { [word]: written },
        { ...scope, vocabulary, use: `${user}>${hash(loan)}` },
        at,
        at,
      );
      const action = (node as ActionNode<Character>).action as WordAction | undefined;
      if (!action) at.report(`"${word}" has only a stand-in, which code cannot run.`);
      return typeof action === 'function' ? { tick: action } : (action ?? null);
    };
    return this.compiled(character, `run("${word}")`, compile, user + JSON.stringify(loan)) as WordHooks;
  }

  private compiled<Made>(
    character: Character,
    call: string,
    compile: (scope: BrainScope<Character>, at: Cursor) => Made,
    detail = '',
  ): Made {
    const { self, runtime } = character;
    const key = `${self.kind} ${call} ${detail}`;
    if (this.kept.has(key)) return this.kept.get(key) as Made;
    const at = new Cursor(sourceFromData(null));
    const [scope, heard] = listeningScope(runtime.world.kindOf(self), this.language);
    try {
      const made = at.checked(() => compile(scope, at));
      at.checked(() => this.reportUnprepared(character, heard, at));
      if (this.kept.size >= MOST_KEPT) this.kept.clear();
      this.kept.set(key, made);
      return made;
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      throw new RangeError(`${call}: ${cause.problems.map(({ message }) => message).join(' ')}`, { cause });
    }
  }

  private reportUnprepared({ kind, runtime }: Character, heard: Mentions, at: Cursor): void {
    const { isA } = runtime.world.rules.declared;
    for (const word of heard.words)
      if (!kind.uses.has(word) && this.language.needsPreparing(word))
        at.report(`"${word}" must be prepared at load. Give the game's word "runs: ['${word}']".`);
    const untracked = [...heard.kinds].find((name) => !kind.interests.some((sort) => isA(name, sort)));
    if (untracked !== undefined) at.report(untrackedFault(untracked));
  }
}

export function untrackedFault(kind: string): string {
  return `it does not keep track of kind "${kind}". Add that to the "dependsOn" of the game's word.`;
}

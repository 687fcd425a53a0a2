import { suggest } from '../../core/suggest.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { compileRules } from '../../rules/rules.ts';
import type { FunctionWord, Vocabulary } from '../../rules/terms.ts';
import type { Situation } from '../../rules/thing.ts';
import { situationVocabulary } from '../../rules/vocabulary.ts';
import type { Runtime } from '../tasks/character.ts';
import type { GameWords, WordDeclarations } from '../tasks/game-words.ts';
import { type GameLanguage, type Language, listeningScope, type Needs } from '../tasks/kind-brains.ts';
import type { Word } from '../tasks/word.ts';
import { actionWord } from './actions.ts';
import { Borrowing } from './borrowing.ts';
import { type CheckDeclaration, declarationsOf, gatherWords, type OwnWord, reportWord } from './declarations.ts';
import { type Answer, codeAnswer, questionWord } from './questions.ts';
import type { WordsDefinition } from './schema.ts';
import { StandIn, standInAction } from './stand-ins.ts';
import { OwnWordSystem } from './system.ts';
import { type CodeTree, treeWord } from './trees.ts';

/** All of a game's own code that a scenario is compiled with. */
export interface GameCode extends GameWords {
  /** Trees made with `gumption/decide`, by the names that stand for them in the definition. */
  trees?: Record<string, CodeTree>;
}

const NOTHING: Needs = { kinds: [], words: [] };

/** A game's own words in one scenario. Make it before the rules, and `prepare` it before the brains. */
export class OwnWords implements GameLanguage {
  readonly actions = new Map<string, Word>();
  readonly declarations: WordDeclarations;
  private readonly words: readonly OwnWord[];
  private readonly kinds: readonly string[];
  private readonly answers = new Map<OwnWord, Answer>();
  private readonly standIns = new Map<OwnWord, StandIn>();
  private readonly needs = new Map<OwnWord | Word, Needs>();
  private readonly usedInRules = new Set<OwnWord>();
  private readonly kindsInRules = new Set<string>();
  private isInGoals = false;
  private inRules: Vocabulary<Situation> | null = null;
  private borrowing: Borrowing | null = null;

  constructor(
    code: GameCode,
    declared: WordsDefinition,
    kinds: readonly string[],
    check: CheckDeclaration,
    at: Cursor,
  ) {
    this.words = gatherWords(code, declared, check, at);
    this.declarations = declarationsOf(this.words);
    this.kinds = kinds;
    for (const word of this.words) {
      const { dependsOn, runs = [] } = word.declaration;
      const needs = { kinds: dependsOn?.filter((name) => kinds.includes(name)) ?? kinds, words: runs };
      if (word.section === 'actions') {
        const action = word.code ? actionWord(word, word.code) : standInAction(word);
        this.actions.set(word.name, action);
        this.needs.set(action, word.code ? needs : NOTHING);
        continue;
      }
      const standIn = new StandIn(word);
      if (!word.code) this.standIns.set(word, standIn);
      this.answers.set(word, word.code ? codeAnswer(word, word.code) : (...values) => standIn.answer(...values));
      this.needs.set(word, needs);
    }
    for (const [name, tree] of Object.entries(code.trees ?? {})) this.actions.set(name, treeWord(name, tree, kinds));
  }

  /** For rules. A condition leaves a built-in function of its name as it is there. */
  ruleFunctions(builtIn: Record<string, FunctionWord<Situation>>): Record<string, FunctionWord<Situation>> {
    if (this.answers.size === 0) return builtIn;
    const { functions } = situationVocabulary(compileRules({}, {}, new Cursor(sourceFromData({}))).declared, ['self']);
    const isFree = ({ name, section }: OwnWord): boolean =>
      section === 'values' || !(functions.has(name) || Object.hasOwn(builtIn, name));
    const onUse = (word: OwnWord): void => {
      this.usedInRules.add(word);
      if (this.inRules) this.standIns.get(word)?.prepareForRules(this.inRules);
    };
    const own = this.questions(onUse, (kind) => this.kindsInRules.add(kind), isFree);
    return { ...builtIn, ...Object.fromEntries(own) };
  }

  functions(
    onUse: (name: string, needs: Needs) => void,
    onKind: (kind: string) => void,
    inRules: boolean,
  ): [string, FunctionWord<Situation>][] {
    const use = (word: OwnWord): void => {
      this.isInGoals ||= inRules;
      if (inRules && this.inRules) this.standIns.get(word)?.prepareForRules(this.inRules);
      onUse(word.name, this.needs.get(word) ?? NOTHING);
    };
    return this.questions(use, onKind);
  }

  needsOf(action: string): Needs {
    return this.needs.get(this.actions.get(action) as Word) ?? NOTHING;
  }

  /** Whether any rule or goal so far uses one of them. */
  get areInRules(): boolean {
    return this.isInGoals || this.usedInRules.size > 0;
  }

  /** The kinds that every character must keep track of, for the words that the rules use. */
  get kindsForRules(): string[] {
    return [...this.kindsInRules, ...[...this.usedInRules].flatMap((word) => this.needs.get(word)?.kinds ?? [])];
  }

  /** Checks the words against the rules, and compiles their stand-ins. */
  prepare(language: Language): void {
    this.borrowing = new Borrowing(language);
    if (this.words.length === 0) return;
    const { rules } = language;
    const anyone = { name: 'character', can: [...rules.actions.keys()] };
    const [scope] = listeningScope(anyone, language);
    const { vocabulary, words: actions } = scope;
    const names = [
      ...this.kinds,
      ...rules.attributes.keys(),
      ...Object.keys(language.blackboard.terms),
      ...[...(rules.declared.world?.keys() ?? [])].map((name) => `world.${name}`),
    ];
    const runnable = [...actions, ...vocabulary.functions.keys()];
    for (const word of this.words) {
      const { dependsOn = [], runs = [] } = word.declaration;
      for (const name of dependsOn.filter((one) => !names.includes(one) && !vocabulary.name(one)))
        reportWord(word, `depends on "${name}", which is not a kind or an attribute. ${suggest(name, names)}`);
      for (const name of runs.filter((one) => !runnable.includes(one)))
        reportWord(word, `runs "${name}", which is not a word. ${suggest(name, runnable)}`);
      if (
        word.section === 'values' &&
        [...names, ...rules.declared.things.keys(), 'self', 'target', 'time', 'it'].includes(word.name)
      )
        reportWord(word, 'has a meaning in expressions already. Choose another name.');
    }
    this.inRules = this.withoutStandIns(situationVocabulary(rules.declared, ['self']));
    for (const [word, standIn] of this.standIns) {
      const [own, heard] = listeningScope(anyone, language);
      standIn.prepareForBrains(this.withoutStandIns(own.vocabulary));
      this.needs.set(word, { kinds: [...heard.kinds], words: [...heard.words] });
      if (this.usedInRules.has(word)) standIn.prepareForRules(this.inRules);
    }
    // An action's stand-in is compiled where it is used. This checks it even if it is not.
    for (const { name, at } of this.words.filter(({ section, code }) => section === 'actions' && !code))
      this.actions.get(name)?.expand?.({} as never, scope, '', { label: name, title: name, at });
  }

  /** Null when the game has no words. */
  get start(): ((runtime: Runtime) => OwnWordSystem) | null {
    const { borrowing, actions, answers } = this;
    return borrowing && actions.size + answers.size > 0 ? (runtime) => new OwnWordSystem(runtime, borrowing) : null;
  }

  private questions(
    onUse: (word: OwnWord) => void,
    onKind: (kind: string) => void,
    isWanted: (word: OwnWord) => boolean = () => true,
  ): [string, FunctionWord<Situation>][] {
    return [...this.answers]
      .filter(([word]) => isWanted(word))
      .map(([word, answer]) => [
        word.name,
        { ...questionWord(word, answer, this.kinds, onKind), onUse: () => onUse(word) },
      ]);
  }

  /** No stand-in may use another, which could make a ring. */
  private withoutStandIns<Context>(vocabulary: Vocabulary<Context>): Vocabulary<Context> {
    const functions = new Map(vocabulary.functions);
    for (const word of this.standIns.keys()) {
      const own = functions.get(word.name);
      const onUse = (): void => reportWord(word, 'has only a stand-in, so no other stand-in can use it.');
      if (own) functions.set(word.name, { ...own, onUse });
    }
    return { ...vocabulary, functions };
  }
}

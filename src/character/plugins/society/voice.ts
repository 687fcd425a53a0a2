import type { Thing } from '../../../rules/thing.ts';
import { fill, type Noun, polish, type Slots } from '../../../social/grammar.ts';
import { type Gender, type Kinship, kinTerm } from '../../../social/kinship.ts';
import type { Claim } from '../../../social/rumours.ts';
import type { Character } from '../../tasks/character.ts';
import type { Lexicon } from './lexicon.ts';
import type { Favour, Sentence } from './sentence.ts';

/** What each has lately said, oldest first, as a line's key and text. */
export type Said = Map<string, string[]>;

const LINES_KEPT = 24;

/** "ironKey" and "iron_key" are "iron key". */
function spaced(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_-]/g, ' ')
    .toLowerCase();
}

/** Puts things into one character's words, as said to another. */
export class Voice {
  private readonly lexicon: Lexicon;
  private readonly said: Said;
  private readonly speaker: Character;
  private readonly hearer: string | null;
  /** The lines that it has used, which count as said once they are `spoken`. */
  private readonly used: string[] = [];

  constructor(lexicon: Lexicon, said: Said, speaker: Character, hearer: string | null) {
    [this.lexicon, this.said, this.speaker, this.hearer] = [lexicon, said, speaker, hearer];
  }

  /** The most specific line that fits, but not the one that it said last if there is another. Of equals, the stalest. */
  line(key: string, slots: Slots = {}): string {
    const { speaker, lexicon, hearer } = this;
    const situation = { view: speaker.view, self: speaker.self, target: speaker.view.thing(hearer ?? ''), tool: null };
    const fitting = (lexicon.lines.get(key) ?? []).filter(({ conditions }) =>
      conditions.every((holds) => holds(situation)),
    );
    const history = (this.said.get(speaker.self.id) ?? []).filter((entry) => entry.startsWith(`${key} `));
    const age = (text: string): number => history.lastIndexOf(`${key} ${text}`);
    const fresh = fitting.filter(({ text }) => history.length === 0 || age(text) !== history.length - 1);
    const [best] = (fresh.length > 0 ? fresh : fitting).sort(
      (a, b) => b.conditions.length - a.conditions.length || age(a.text) - age(b.text),
    );
    if (fitting.length > 1) this.used.push(`${key} ${best.text}`);
    return this.fill(best?.text ?? '', slots);
  }

  /** Whole sentences, tidied. */
  utter(...parts: string[]): string {
    return polish(this.lexicon.grammar, parts.join(' '));
  }

  /** A part of a sentence, tidied. */
  phrase(text: string): string {
    return polish(this.lexicon.grammar, text, false);
  }

  spoken(): void {
    const { id } = this.speaker.self;
    if (this.used.length > 0)
      this.said.set(id, [...(this.said.get(id) ?? []), ...this.used.splice(0)].slice(-LINES_KEPT));
  }

  has(key: string): boolean {
    return this.lexicon.lines.has(key);
  }

  /** Whether the scenario words this action in the past tense. */
  hasPast(action: string): boolean {
    return this.lexicon.verbs.get(action)?.did !== undefined;
  }

  fill(template: string, slots: Slots): string {
    const { speaker, hearer } = this;
    const name = hearer === null ? undefined : this.named(hearer);
    return fill(this.lexicon.grammar, template, { speaker: this.named(speaker.self.id), hearer: name, ...slots });
  }

  noun(id: string): Noun {
    const noun = this.named(id);
    return id === this.speaker.self.id
      ? { ...noun, person: 'I' }
      : id === this.hearer
        ? { ...noun, person: 'you' }
        : noun;
  }

  /** With its article, and never as "I" or "you". */
  name(id: string): string {
    return this.phrase(this.fill('{thing}', { thing: this.named(id) }));
  }

  /** A faction, a rank or the like. */
  word(key: string, gender?: Gender): Noun {
    const { nouns } = this.lexicon;
    const entry = nouns.get(`${key}.${gender}`) ?? nouns.get(key);
    return {
      text: entry?.one ?? spaced(key),
      person: entry?.gender ?? gender ?? 'n',
      plural: entry?.plural,
      proper: entry?.proper,
    };
  }

  many(kind: string): string {
    return this.lexicon.nouns.get(kind)?.many ?? this.line('many', { thing: this.word(kind) });
  }

  /** A language that has a word for "relative" uses it for kin that it has no word for. */
  kin(kinship: Kinship, other: string): Noun {
    const { person } = this.named(other);
    const term = kinTerm(kinship, person as Gender);
    const { nouns } = this.lexicon;
    return nouns.has(term) || nouns.has('relative')
      ? this.word(nouns.has(term) ? term : 'relative')
      : { text: term, person };
  }

  verbName(action: string): string {
    return this.lexicon.verbs.get(action)?.name ?? spaced(action);
  }

  favour({ action, target, tool }: Favour): string {
    const slots = { verb: this.verbName(action), target: this.maybe(target), tool: this.maybe(tool) };
    const own = this.lexicon.verbs.get(action)?.do;
    // Wording that names a tool does not suit a mention that leaves it out.
    if (own !== undefined && (tool !== null || !own.includes('{tool'))) return this.fill(own, slots);
    return this.line(tool !== null ? 'verbWith' : target !== null ? 'verbOn' : 'verb', slots);
  }

  state(about: string, attribute: string, value: string | boolean): string {
    const slots = { thing: this.noun(about), attribute: spaced(attribute), value: String(value) };
    const own = this.lexicon.states.get(`${attribute}=${value}`);
    if (own !== undefined) return this.fill(own, slots);
    return this.line(typeof value === 'string' ? 'stateChoice' : value ? 'stateTrue' : 'stateFalse', slots);
  }

  deed(by: string, what: string, to: string, tool: string | null = null): string {
    const slots = { by: this.noun(by), verb: this.verbName(what), target: this.noun(to), tool: this.maybe(tool) };
    const verb = this.lexicon.verbs.get(what);
    const own = (tool === null ? undefined : verb?.didWith) ?? verb?.did;
    return own === undefined ? this.line('verbDid', slots) : this.fill(own, slots);
  }

  /** A clause, with no full stop. */
  claim(claim: Claim): string {
    const thing = this.noun(claim.about);
    switch (claim.type) {
      case 'is':
        return this.line('is', { thing, state: this.state(claim.about, claim.attribute, claim.value) });
      case 'near':
        return this.line('near', { thing, landmark: this.noun(claim.landmark) });
      case 'has':
        return this.line('has', { thing, holder: this.noun(claim.holder) });
      case 'opens':
        return this.line('opens', { thing, tool: this.noun(claim.tool) });
      default:
        return this.line('did', { deed: this.deed(claim.about, claim.what, claim.to) });
    }
  }

  sentence(sentence: Sentence): string {
    const slots: Slots = {};
    if ('about' in sentence) slots.thing = this.noun(sentence.about);
    if ('offer' in sentence) slots.offer = this.noun(sentence.offer);
    if ('favour' in sentence) slots.deed = this.favour(sentence.favour);
    if (sentence.act === 'howTo')
      slots.deed = this.favour({ action: sentence.action, target: sentence.about, tool: null });
    if (sentence.act === 'tell') slots.claim = this.claim(sentence.claim);
    if (sentence.act === 'whether') {
      const { about, attribute, value } = sentence.claim;
      Object.assign(slots, { thing: this.noun(about), state: this.state(about, attribute, value) });
    }
    return this.utter(this.line(sentence.act, slots));
  }

  private maybe(id: string | null): Noun | undefined {
    return id === null ? undefined : this.noun(id);
  }

  /** By its own noun, its `name` or its kind's noun. Things that would sound alike get their ids' numbers. */
  private named(id: string): Noun {
    const { runtime, memory } = this.speaker;
    const { nouns } = this.lexicon;
    const thing: Thing | null = runtime.world.thing(id) ?? memory.recall(id);
    // One who is gone, and whom the speaker never met, keeps the name that the scenario gave it.
    const { name, gender } = (thing ?? runtime.world.scenario.spawns.find((one) => one.id === id))?.attributes ?? {};
    const [own, usual] = [nouns.get(id), nouns.get(thing?.kind ?? '')];
    const number = thing && id.startsWith(`${thing.kind}-`) ? id.slice(thing.kind.length + 1) : null;
    const common =
      number === null ? spaced(id) : `${usual?.one ?? spaced(thing?.kind ?? id)}${number === '1' ? '' : ` ${number}`}`;
    const text = own?.one ?? (typeof name === 'string' && name !== '' ? name : common);
    const person = own?.gender ?? (gender === 'f' || gender === 'm' ? gender : (usual?.gender ?? 'n'));
    return { text, person, plural: own?.plural ?? usual?.plural, proper: own?.proper ?? /^\p{Lu}/u.test(text) };
  }
}

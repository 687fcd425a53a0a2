import { copyData } from '../../../decide/save.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Rules } from '../../../rules/rules.ts';
import { type Deed, type SavedSociety, Society } from '../../../social/society.ts';
import type { Feelings } from '../../../social/weights.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { plannersOf } from '../planning/lookup.ts';
import type { Customs } from './customs.ts';
import type { Duty } from './duty.ts';
import type { Favour } from './sentence.ts';
import { type Said, Voice } from './voice.ts';

export interface SavedCommunity {
  society: SavedSociety;
  heardOf: [string, string[]][];
  duties: [string, Duty][];
  said: [string, string[]][];
}

/** The society of one cast, and what its members have heard of, promised and said. */
export class Community {
  readonly customs: Customs;
  society: Society;
  duties = new Map<string, Duty>();
  /** How each deed that is worth telling of is felt. */
  readonly deeds = new Map<string, Feelings>();
  protected readonly runtime: Runtime;
  protected readonly rules: Rules;
  protected unplaced = new Map<string, string[]>();
  protected said: Said = new Map();

  constructor(runtime: Runtime, customs: Customs) {
    [this.runtime, this.customs, this.rules] = [runtime, customs, runtime.world.scenario.rules];
    this.society = new Society(customs.weights);
  }

  load(saved?: SavedCommunity): void {
    const { runtime, customs } = this;
    const { world } = runtime;
    world.society = this.society = new Society(customs.weights, saved?.society ?? copyData(customs.start));
    this.duties = new Map(saved?.duties);
    this.said = new Map(saved?.said);
    this.unplaced = new Map(saved?.heardOf ?? customs.heardOf);
    for (const [name, { felt }] of this.rules.actions) if (felt) this.deeds.set(name, felt);
    for (const name of ['insult', 'threaten'] as const) this.deeds.set(name, this.society.weights.deeds[name]);
    for (const [id, things] of saved ? [] : customs.secrets) {
      for (const thing of things.flatMap((one) => world.thing(one) ?? []))
        runtime.characters.get(id)?.memory.see(thing, world.tick, undefined, 'start');
    }
  }

  voice(speaker: Character, hearer: string | null): Voice {
    const { lexicon } = this.customs;
    if (!lexicon) throw new RangeError('Nobody can talk in a scenario with no language. Include english.lines.yaml.');
    return new Voice(lexicon, this.said, speaker, hearer);
  }

  announce({ self, runtime }: Character, voice: Voice, to: string | null, text: string): void {
    voice.spoken();
    runtime.events.push({ type: 'say', by: self.id, to, text });
  }

  /** The things that someone has been told of, which it may not be able to place. */
  heardOf(id: string): readonly string[] {
    return this.unplaced.get(id) ?? [];
  }

  hearOf(id: string, thing: string): void {
    if (!this.heardOf(id).includes(thing))
      this.unplaced.set(id, [...this.heardOf(id), thing].slice(-this.society.weights.memories));
  }

  isLandmark(kind: string): boolean {
    return this.customs.landmarks.some((sort) => this.rules.declared.isA(kind, sort));
  }

  hasAttribute(name: string): boolean {
    return this.rules.attributes.has(name);
  }

  isPortable(kind: string): boolean {
    return this.customs.portable.has(kind);
  }

  /** The actions with a tool that can be done to something that blocks the way or conceals. */
  openers(kind: string): RuleAction[] {
    const { blocks, conceals } = this.rules.kinds.get(kind) ?? {};
    return blocks || conceals
      ? [...this.rules.actions.values()].filter(({ targets, tools }) => tools.length > 0 && targets.includes(kind))
      : [];
  }

  /** The values that can be talked of: those of the kind's booleans and choices. */
  statesOf(kind: string): [attribute: string, value: string | boolean][] {
    return Object.keys(this.rules.kinds.get(kind)?.attributes ?? {}).flatMap((name) => {
      const { type, values = [] } = this.rules.attributes.get(name) ?? {};
      const all = type === 'boolean' ? [true, false] : name === 'gender' ? [] : values;
      return all.map((value): [string, string | boolean] => [name, value]);
    });
  }

  /** The most general kind that a kind is a sort of. */
  sortOf(kind: string): string {
    const { kinds, isA } = this.rules.declared;
    return kinds.reduce((widest, sort) => (isA(widest, sort) ? sort : widest), kind);
  }

  /** The next action of a character's plan. */
  stepOf(character: Character): Favour | undefined {
    return plannersOf(character)
      ?.stepsOf(character.self.id)
      .find((step): step is typeof step & Favour => step.action !== null);
  }

  /** The one it is done to, and all who see the doer, take a deed in. */
  witness(deed: Deed): void {
    const { society, deeds } = this;
    const felt = deeds.get(deed.what) ?? society.weights.deeds[deed.what as 'greet'];
    for (const { self, memory, lookedAt } of this.runtime.characters.values()) {
      const sighting = memory.recall(deed.by);
      const sees =
        deeds.has(deed.what) && (self.id === deed.by || (sighting?.source === 'sight' && sighting.seenAt === lookedAt));
      if (!sees && self.id !== deed.to) continue;
      society.learn(self.id, deed, felt);
      const claim = { type: 'did', about: deed.by, what: deed.what, to: deed.to, time: society.time } as const;
      if (deeds.has(deed.what))
        society.rumours.add(self.id, { claim, origin: self.id, from: self.id, sureness: 1, time: society.time });
    }
  }

  save(): SavedCommunity {
    return {
      society: this.society.save(),
      heardOf: [...this.unplaced],
      duties: [...this.duties],
      said: [...this.said],
    };
  }
}

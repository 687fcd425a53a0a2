import type { Shape } from '../../../core/shapes.ts';
import { copyData } from '../../../decide/save.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Goal } from '../../../plan/goals/scene.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Thing } from '../../../rules/thing.ts';
import { type Deed, type SavedSociety, Society } from '../../../social/society.ts';
import type { Feelings } from '../../../social/weights.ts';
import type { Character } from '../../tasks/character.ts';
import type { Activity } from '../plugin.ts';
import type { ActionEvent } from '../../world/intents.ts';
import type { Overlay } from '../../world/overlays.ts';
import { deskOf } from '../planning/reservations.ts';
import { createQuest, type Quest } from '../planning/quest.ts';
import type { Stage } from '../../cast/runtime.ts';
import type { Customs } from './customs.ts';
import type { Duty } from './duty.ts';
import { checkFit, checkRumours } from './hearsay.ts';
import { seekHelp } from './help.ts';
import type { Favour } from './sentence.ts';
import { type Said, Voice } from './voice.ts';

export const COMMUNITY = 'society';

export interface SavedCommunity {
  society: SavedSociety;
  heardOf: [string, string[]][];
  duties: [string, Duty][];
  said: [string, string[]][];
}

export function communityOf({ stage }: Character): Community {
  return stage.activityNamed(COMMUNITY) as Community;
}

/** The society of one cast, and what its members have heard of, promised and said. */
export class Community implements Activity {
  readonly customs: Customs;
  readonly society: Society;
  readonly duties: Map<string, Duty>;
  /** How each deed that is worth telling of is felt. */
  readonly deeds = new Map<string, Feelings>();
  private readonly stage: Stage;
  private readonly rules: Rules;
  private readonly unplaced: Map<string, string[]>;
  private readonly said: Said;

  constructor(stage: Stage, customs: Customs, saved?: SavedCommunity) {
    const { world } = stage;
    [this.stage, this.customs, this.rules] = [stage, customs, world.scenario.rules];
    world.society = this.society = new Society(customs.weights, saved?.society ?? copyData(customs.start));
    this.duties = new Map(saved?.duties);
    this.said = new Map(saved?.said);
    this.unplaced = new Map(saved?.heardOf ?? customs.heardOf);
    for (const [name, { felt }] of this.rules.actions) if (felt) this.deeds.set(name, felt);
    for (const name of ['insult', 'threaten'] as const) this.deeds.set(name, this.society.weights.deeds[name]);
    for (const [id, things] of saved ? [] : customs.secrets) {
      for (const thing of things.flatMap((one) => world.thing(one) ?? []))
        stage.characters.get(id)?.memory.see(thing, world.tick, undefined, 'start');
    }
  }

  voice(speaker: Character, hearer: string | null): Voice {
    const { lexicon } = this.customs;
    if (!lexicon) throw new RangeError('Nobody can talk in a scenario with no language. Include english.lines.yaml.');
    return new Voice(lexicon, this.said, speaker, hearer);
  }

  announce({ self, stage }: Character, voice: Voice, to: string | null, text: string): void {
    voice.spoken();
    stage.events.push({ type: 'say', by: self.id, to, text });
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
    return deskOf(character)
      ?.stepsOf(character.self.id)
      .find((step): step is typeof step & Favour => step.action !== null);
  }

  /** The one it is done to, and all who see the doer, take a deed in. */
  witness(deed: Deed): void {
    const { society, deeds } = this;
    const felt = deeds.get(deed.what) ?? society.weights.deeds[deed.what as 'greet'];
    for (const { self, memory, state } of this.stage.characters.values()) {
      const sighting = memory.recall(deed.by);
      const sees =
        deeds.has(deed.what) &&
        (self.id === deed.by || (sighting?.source === 'sight' && sighting.seenAt === state.lookedAt));
      if (!sees && self.id !== deed.to) continue;
      society.learn(self.id, deed, felt);
      const claim = { type: 'did', about: deed.by, what: deed.what, to: deed.to, time: society.time } as const;
      if (deeds.has(deed.what))
        society.rumours.add(self.id, { claim, origin: self.id, from: self.id, sureness: 1, time: society.time });
    }
  }

  help(character: Character, quest: Quest, goal: Goal, speed?: number): Status {
    return this.customs.lexicon ? seekHelp(this, character, quest, goal, speed) : 'failure';
  }

  acted({ by, name, target, tool, ok, message }: ActionEvent): void {
    if (target === undefined) return;
    if (ok && this.deeds.has(name) && this.stage.characters.has(target)) this.witness({ by, what: name, to: target });
    const wasGuess = this.rules.actions.get(name)?.verify.some((check) => check.isGuess && check.message === message);
    if (wasGuess && tool !== undefined) checkFit(this, by, target, tool);
  }

  removed({ id }: Thing): void {
    for (const table of [this.duties, this.unplaced, this.said]) table.delete(id);
    for (const { faction, leader, by } of this.society.remove(id))
      this.stage.events.push({ type: 'succession', by: leader, faction, after: id, rule: by });
  }

  patched(): void {
    for (const [id, duty] of this.duties) {
      if (this.rules.actions.has(duty.favour.action)) duty.quest = createQuest();
      else this.duties.delete(id);
    }
  }

  beforeThinking(): void {
    const { world, characters } = this.stage;
    this.society.time = world.tick / world.hz;
    for (const character of characters.values())
      if (character.state.lookedAt === world.tick) checkRumours(this, character);
  }

  why({ self }: Character): string[] {
    const duty = this.duties.get(self.id);
    return duty
      ? [`it has promised ${duty.for} to ${[duty.favour.action, duty.favour.target ?? []].flat().join(' ')}`]
      : [];
  }

  /** Lines from each to its parents, spouses and superiors. */
  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('ties')) return [];
    const { world, characters } = this.stage;
    const { family, factions } = this.society;
    return [...characters.values()].flatMap(({ self: { id: owner, x, y } }) => {
      const superiors = factions
        .postsOf(owner)
        .flatMap(({ faction }) => factions.chainOf(owner, faction.name).slice(0, 1));
      return Object.entries({
        kin: [...family.parentsOf(owner), ...family.spousesOf(owner)],
        command: superiors,
      }).flatMap(([role, ids]) =>
        ids
          .flatMap((id) => world.thing(id) ?? [])
          .map((other): Shape => ({
            type: 'line',
            role,
            owner,
            points: [
              { x, y },
              { x: other.x, y: other.y },
            ],
          })),
      );
    });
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

import { distance } from '../../../core/geometry.ts';
import { randomItem } from '../../../core/random.ts';
import { advance, goalTask } from '../../../plan/goals/goal-task.ts';
import { startPlanning } from '../../../plan/plan.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { holdersOf } from '../../../rules/holding.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import type { Claim } from '../../../social/rumours.ts';
import type { Character } from '../../tasks/character.ts';
import { sceneOf } from '../planning/scenes.ts';
import type { Community } from './community.ts';
import { readinessFor } from './duty.ts';
import { introduce, judge, tell } from './hearsay.ts';
import type { Favour, Question } from './sentence.ts';
import type { Voice } from './voice.ts';
import { sayCause } from './willingness.ts';

const HOW_TO_BUDGET = 2000;

/** Liking from which each of these lines is used. */
const REGARDS: [least: number, line: string][] = [
  [55, 'loves'],
  [15, 'likes'],
  [-15, 'neutral'],
  [-55, 'dislikes'],
  [-Infinity, 'hates'],
];

/** One character answering another, from its own beliefs. */
export class Answering {
  private readonly community: Community;
  private readonly own: Character;
  private readonly asker: Character;
  private readonly voice: Voice;

  constructor(community: Community, own: Character, asker: Character, voice: Voice) {
    [this.community, this.own, this.asker, this.voice] = [community, own, asker, voice];
  }

  /** Undefined when it means to lie, and has no lie to tell. */
  answer(question: Question, lies: boolean): string | undefined {
    const { voice, community, own } = this;
    switch (question.act) {
      case 'where':
      case 'whoHas':
        return this.whereabouts(question.about, question.act === 'whoHas', lies);
      case 'whatOpens':
        return this.opener(question.about, lies);
      case 'whether': {
        const truth = judge(community, own, question.claim);
        if (truth === undefined) return voice.line('unknown');
        const { about, attribute, value } = question.claim;
        const others = community
          .statesOf(this.kindOf(about))
          .filter((state) => state[0] === attribute && state[1] !== value);
        const believed = own.view.thing(about)?.attributes[attribute] as string | boolean;
        const says = truth !== lies ? value : lies ? (others[0]?.[1] ?? value) : believed;
        return `${voice.line(says === value ? 'yes' : 'no')} ${this.assert({ ...question.claim, value: says })}`;
      }
      default:
        return lies ? undefined : this.frankly(question);
    }
  }

  private frankly(question: Question): string {
    const { voice, community, own } = this;
    if (question.act === 'howTo') return this.howTo(question.action, question.about);
    if (!('about' in question)) return this.doing();
    const { about } = question;
    if (!own.view.thing(about)) return voice.line('unknown');
    if (question.act === 'whoIs') return this.describe(about);
    const { value, reasons } = community.society.opinion(own.self.id, about, 'liking');
    const cause = reasons.find(({ amount, type }) => amount * value > 0 && type !== 'own');
    if (cause?.type === 'deed') introduce(community, own, this.asker, cause.to);
    const [, regard] = REGARDS.find(([least]) => value >= least) as [number, string];
    return `${voice.line(regard, { thing: voice.noun(about) })} ${sayCause(voice, cause, about)}`;
  }

  private kindOf(id: string): string {
    return this.own.runtime.world.thing(id)?.kind ?? '';
  }

  private assert(claim: Claim): string {
    tell(this.community, this.own, this.asker, claim);
    return `${this.voice.claim(claim)}.`;
  }

  private whereabouts(about: string, byHolder: boolean, lies: boolean): string | undefined {
    const { own, community, voice } = this;
    const thing = own.view.thing(about);
    if (!thing) return voice.line('unknown');
    const holder = holdersOf(thing, own.view).find(({ id }) => own.runtime.characters.has(id));
    if (holder && !lies) return this.assert({ type: 'has', about, holder: holder.id });
    const landmarks = own.memory.save().filter(({ id, kind }) => id !== about && community.isLandmark(kind));
    landmarks.sort((a, b) => compareNearness(thing, a, b));
    const landmark = lies ? landmarks.at(-1) : landmarks[0];
    if (lies) return landmark && this.assert({ type: 'near', about, landmark: landmark.id });
    if (
      !landmark ||
      (!byHolder && distance(thing, own.self) < distance(thing, landmark) && distance(thing, own.self) < 4)
    ) {
      this.asker.memory.see(thing, own.view.tick - 1, own.runtime.world.scenario.hidden, own.self.id);
      return voice.line('here', { thing: voice.noun(about) });
    }
    const said = `${voice.claim({ type: 'near', about, landmark: landmark.id })}.`;
    // It points the way, so the asker learns the very place.
    introduce(community, own, this.asker, landmark.id);
    if (this.asker.memory.recall(about)?.seenAt !== this.asker.lookedAt)
      this.asker.memory.see(thing, own.view.tick - 1, own.runtime.world.scenario.hidden, own.self.id);
    return said;
  }

  private opener(about: string, lies: boolean): string | undefined {
    const { own, community, voice } = this;
    const kinds = community.openers(this.kindOf(about)).flatMap(({ tools }) => tools);
    const claims = own.memory
      .save()
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ id }): Claim => ({ type: 'opens', about, tool: id }));
    const right = claims.find((claim) => judge(community, own, claim));
    if (!right) return voice.line('unknown');
    const wrong = claims.filter((claim) => claim !== right);
    return !lies ? this.assert(right) : wrong.length > 0 ? this.assert(randomItem(own.stream, wrong)) : undefined;
  }

  /** The steps that it would take itself, were it to start with nothing in hand. */
  private howTo(name: string, about: string): string {
    const { own, voice, community, asker } = this;
    if (!own.view.thing(about)) return voice.line('unknown');
    const action = own.runtime.world.scenario.rules.actions.get(name) as RuleAction;
    const loose = ({ attributes, ...thing }: Thing): Thing => ({
      ...thing,
      attributes: { ...attributes, holder: null },
    });
    const known = own.memory.save().map(loose);
    const tools =
      action.tools.length > 0 ? known.filter(({ kind }) => action.tools.includes(kind)).map(({ id }) => id) : [null];
    for (const tool of tools) {
      const last: Favour = { action: name, target: about, tool };
      const scene = { ...sceneOf(own, known), isTruth: true };
      const task = goalTask(scene, readinessFor(action, last));
      const found = advance(scene, startPlanning(task), HOW_TO_BUDGET);
      if (found?.status !== 'found') continue;
      const steps = [...found.operators.map((index) => task.operators[index].step), last].filter(
        (step): step is Favour => step.action !== null,
      );
      const isSure = ({ target, tool: used }: Favour): boolean =>
        !target ||
        !used ||
        community.openers(this.kindOf(target)).length === 0 ||
        judge(community, own, { type: 'opens', about: target, tool: used }) === true;
      if (!steps.every(isSure)) continue;
      if (steps.length === 1 && tool === null) return voice.line('simply');
      for (const id of steps.flatMap(({ target, tool: used }) => [target ?? [], used ?? []].flat()))
        introduce(community, own, asker, id);
      const all = steps.map((step) => voice.favour(step)).reduce((first, next) => voice.line('then', { first, next }));
      return voice.line('steps', { steps: all });
    }
    return voice.line('cannot');
  }

  private describe(about: string): string {
    const { own, voice, community } = this;
    const { society } = community;
    const thing = voice.noun(about);
    const relatives = [own.self.id, ...society.family.spousesOf(about), ...society.family.parentsOf(about)];
    const relative = relatives.find((id) => own.view.thing(id) && society.kinship(id, about));
    const kinship = relative === undefined ? undefined : society.kinship(relative, about);
    const parts = about === own.self.id ? [voice.line('self')] : [];
    if (relative !== undefined && kinship && about !== own.self.id) {
      introduce(community, own, this.asker, relative);
      const slots = { thing, kin: voice.kin(kinship, about), other: voice.noun(relative) };
      parts.push(voice.line(relative === own.self.id ? 'causeKin' : 'kin', slots));
    }
    for (const { faction, member } of society.factions.postsOf(about)) {
      const gender = own.view.thing(about)?.attributes.gender;
      const subject = parts.length > 0 ? voice.fill('{thing.they}', { thing }) : voice.fill('{thing}', { thing });
      parts.push(
        voice.line('rank', {
          thing,
          subject,
          rank: voice.word(member.rank, gender === 'f' ? gender : undefined),
          faction: voice.word(faction.name),
        }),
      );
    }
    return parts.join(' ') || voice.line('stranger', { thing });
  }

  private doing(): string {
    const { own, voice, community } = this;
    const duty = community.duties.get(own.self.id);
    if (duty) return voice.line('dutiful', { deed: voice.favour(duty.favour), other: voice.noun(duty.for) });
    const key = `doing.${own.state.doing}`;
    if (voice.has(key)) return voice.line(key);
    const step = community.stepOf(own);
    return step ? voice.line('busy', { deed: voice.favour(step) }) : voice.line('idle');
  }
}

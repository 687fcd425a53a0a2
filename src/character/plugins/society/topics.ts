import { distance } from '../../../core/geometry.ts';
import { imagine } from '../../../plan/goals/deeds.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Piece } from '../../../social/menu.ts';
import type { Claim } from '../../../social/rumours.ts';
import type { Character } from '../../tasks/character.ts';
import type { Community } from './community.ts';
import type { Favour, Sentence } from './sentence.ts';
import type { Voice } from './voice.ts';

type Pieces = Piece<Sentence>[];

/** What follows a piece: the end of the sentence, or more pieces. */
type Rest = Sentence | (() => Pieces);

/** All that one character could say to another, piece by piece. It reads nothing but the speaker's own beliefs. */
export class Topics {
  private readonly community: Community;
  private readonly speaker: Character;
  private readonly listener: Thing;
  private readonly voice: Voice;
  /** With the speaker and the listener. What it has only heard of is as its kind usually is. */
  private readonly known: Thing[];

  constructor(community: Community, speaker: Character, listener: Character) {
    const { self, memory, runtime } = speaker;
    const imagined = (id: string): Thing[] => {
      const kind = runtime.world.thing(id)?.kind;
      return kind === undefined || memory.recall(id)
        ? []
        : [{ ...imagine(runtime.world.scenario.rules, kind, 1, self), id }];
    };
    this.community = community;
    this.speaker = speaker;
    this.voice = community.voice(speaker, listener.self.id);
    this.known = [
      self,
      ...memory.save(),
      ...[...new Set([listener.self.id, ...community.heardOf(self.id)])].flatMap(imagined),
    ];
    this.listener = this.known.find(({ id }) => id === listener.self.id) as Thing;
  }

  first(): Pieces {
    const held = this.known.filter(({ attributes }) => attributes.holder === this.speaker.self.id);
    const trade = (): Pieces =>
      this.things(held, ({ id: offer }) => () => [
        this.piece('inReturn', () => this.favours((favour) => ({ act: 'trade', offer, favour }))),
      ]);
    return [
      this.piece('greet', { act: 'greet' }),
      this.piece('ask', () => this.conditions()),
      this.piece('tell', () => this.claims()),
      ...(['request', 'order'] as const).map((act) =>
        this.piece(act, () => this.favours((favour) => ({ act, favour }))),
      ),
      this.piece('trade', trade),
      this.piece('threaten', () => this.favours((favour) => ({ act: 'threaten', favour }))),
      ...(['thank', 'insult', 'leave'] as const).map((act) => this.piece(act, { act })),
    ];
  }

  private get others(): Thing[] {
    return this.known.filter((thing) => thing !== this.speaker.self && thing !== this.listener);
  }

  private get people(): Thing[] {
    return this.known.filter(({ kind }) => this.speaker.runtime.world.scenario.isCharacter(kind));
  }

  private conditions(): Pieces {
    const { community, others, people, listener, speaker } = this;
    const about = (act: 'where' | 'whoIs' | 'whoHas' | 'whatOpens' | 'thinkOf', things: Thing[]): Pieces[0] =>
      this.piece(act, () => this.things(things, ({ id }) => ({ act, about: id })));
    const howTo = (): Pieces =>
      this.verbs(speaker.self, (action) =>
        this.things(
          others.filter(({ kind }) => action.targets.includes(kind)),
          ({ id }) => ({ act: 'howTo', action: action.name, about: id }),
        ),
      );
    return [
      about('where', others),
      about(
        'whoIs',
        people.filter((one) => one !== speaker.self),
      ),
      about(
        'whoHas',
        others.filter(({ kind }) => community.isPortable(kind)),
      ),
      this.piece('whether', () => this.states(others, (claim) => ({ act: 'whether', claim }))),
      about(
        'whatOpens',
        others.filter(({ kind }) => community.openers(kind).length > 0),
      ),
      this.piece('howTo', howTo),
      about(
        'thinkOf',
        people.filter((one) => one !== listener),
      ),
      this.piece('whyDoing', { act: 'whyDoing' }),
    ];
  }

  private claims(): Pieces {
    const { community, others, people, known, voice } = this;
    const tell = (claim: Claim): Sentence => ({ act: 'tell', claim });
    const pairs =
      (firsts: Thing[], seconds: (first: Thing) => Thing[], claim: (about: string, other: string) => Claim) =>
      (): Pieces =>
        this.things(
          firsts,
          (first) => () =>
            this.things(
              seconds(first).filter((one) => one !== first),
              ({ id }) => tell(claim(first.id, id)),
            ),
        );
    const landmarks = known.filter(({ kind }) => community.isLandmark(kind));
    const movable = others.filter((thing) => community.isPortable(thing.kind) || people.includes(thing));
    const toolsFor = ({ kind }: Thing): Thing[] =>
      known.filter((tool) => community.openers(kind).some(({ tools }) => tools.includes(tool.kind)));
    const deeds = (): Pieces =>
      [...community.deeds.keys()].map((what) => ({
        id: what,
        text: voice.verbName(what),
        next: pairs(
          people,
          () => people,
          (about, to) => ({ type: 'did', about, what, to, time: null }),
        ),
      }));
    return [
      this.piece('is', () => this.states(others, tell)),
      this.piece(
        'near',
        pairs(
          movable,
          () => landmarks,
          (about, landmark) => ({ type: 'near', about, landmark }),
        ),
      ),
      this.piece(
        'has',
        pairs(
          others.filter(({ kind }) => community.isPortable(kind)),
          () => people,
          (about, holder) => ({ type: 'has', about, holder }),
        ),
      ),
      this.piece(
        'opens',
        pairs(others, toolsFor, (about, tool) => ({ type: 'opens', about, tool })),
      ),
      this.piece('did', deeds),
    ];
  }

  private states(things: Thing[], say: (claim: Claim & { type: 'is' }) => Sentence): Pieces {
    const { voice, community } = this;
    return this.things(
      things,
      ({ id: about, kind }) =>
        () =>
          community.statesOf(kind).map(([attribute, value]) => ({
            id: `${attribute}:${value}`,
            text: voice.phrase(voice.state(about, attribute, value)),
            group: { id: attribute, text: attribute },
            sentence: say({ type: 'is', about, attribute, value }),
          })),
    );
  }

  /** The actions that, as far as the speaker knows, are on offer to the listener. */
  private favours(say: (favour: Favour) => Sentence): Pieces {
    const { listener: self, speaker, known } = this;
    const candidates = (kinds: readonly string[]): Thing[] =>
      known.filter((thing) => thing !== self && kinds.includes(thing.kind));
    return this.verbs(self, (action) => {
      const isOffered = (target: Thing | null, tool: Thing | null): boolean =>
        (target !== tool || target === null) &&
        action.requires.every((check) => check.isGuess || check.holds({ view: speaker.view, self, target, tool }));
      const whole = (target: Thing | null, tool: Thing | null): Sentence =>
        say({ action: action.name, target: target?.id ?? null, tool: tool?.id ?? null });
      const withTools = (target: Thing | null) => (): Pieces =>
        this.things(
          candidates(action.tools).filter((tool) => isOffered(target, tool)),
          (tool) => whole(target, tool),
        );
      if (action.targets.length === 0)
        return action.tools.length > 0 ? withTools(null)() : isOffered(null, null) ? whole(null, null) : [];
      if (action.tools.length > 0) return this.things(candidates(action.targets), withTools);
      return this.things(
        candidates(action.targets).filter((target) => isOffered(target, null)),
        (target) => whole(target, null),
      );
    });
  }

  private verbs(actor: Thing, rest: (action: RuleAction) => Pieces | Sentence): Pieces {
    const { world } = this.speaker.runtime;
    return world.kindOf(actor).can.map((name) => {
      const after = rest(world.scenario.rules.actions.get(name) as RuleAction);
      return {
        id: name,
        text: this.voice.verbName(name),
        ...(Array.isArray(after) ? { next: () => after } : { sentence: after }),
      };
    });
  }

  /** The two who are talking come first, then what it has heard of but cannot place, and then what is near. */
  private things(things: readonly Thing[], rest: (thing: Thing) => Rest): Pieces {
    const { speaker, listener, voice, community } = this;
    const heardOf = community.heardOf(speaker.self.id);
    return things.map((thing) => {
      const { id, kind } = thing;
      const isParty = thing === listener || thing === speaker.self;
      const relevance = isParty ? 2 : heardOf.includes(id) ? 1 : 1 / (2 + distance(speaker.self, thing));
      const text = voice.phrase(voice.fill('{thing.object}', { thing: voice.noun(id) }));
      const after = rest(thing);
      const sort = community.sortOf(kind);
      return {
        id,
        text,
        relevance,
        group: { id: sort, text: voice.phrase(voice.many(sort)) },
        ...(typeof after === 'function' ? { next: after } : { sentence: after }),
      };
    });
  }

  private piece(id: string, rest: Rest): Pieces[0] {
    return {
      id,
      text: this.voice.phrase(this.voice.line(`piece.${id}`)),
      ...(typeof rest === 'function' ? { next: rest } : { sentence: rest }),
    };
  }
}

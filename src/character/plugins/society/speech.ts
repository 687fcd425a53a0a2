import type { RuleAction } from '../../../rules/actions.ts';
import type { Character } from '../../tasks/character.ts';
import { turnTo } from '../../tasks/moving.ts';
import { Answering } from './answers.ts';
import type { Community } from './community.ts';
import { createDuty } from './duty.ts';
import { introduce, tell } from './hearsay.ts';
import type { Demand, Question, Sentence } from './sentence.ts';
import type { Voice } from './voice.ts';
import { sayRefusal, type Willingness, willingnessOf } from './willingness.ts';

export interface Exchange {
  sentence: string;
  reply: string;
  /** `lied` is for the game's eyes: the reply does not show it. */
  outcome: 'heard' | 'believed' | 'doubted' | 'knew' | 'caught' | 'answered' | 'lied' | 'refused' | 'accepted';
  /** For a question or a demand: what the listener's willingness was the sum of. It is willing from 0 up. */
  reasons: { name: string; amount: number }[];
}

type Response = Pick<Exchange, 'reply' | 'outcome'> & { will?: Willingness };

const COURTESIES = { greet: 'greeted', thank: 'thanked', insult: 'insulted', leave: 'left' };
const CONSENTS = { request: 'agreed', order: 'obeyed', threaten: 'cowed', trade: 'traded' };

function answer(
  community: Community,
  speaker: Character,
  listener: Character,
  question: Question,
  voice: Voice,
): Response {
  const target = 'about' in question ? question.about : 'claim' in question ? question.claim.about : null;
  const will = willingnessOf(community, listener, speaker, { act: 'ask', target });
  const lies = will.value < community.society.weights.lies;
  const reply =
    will.value >= 0 || lies ? new Answering(community, listener, speaker, voice).answer(question, lies) : undefined;
  if (reply !== undefined) return { reply, outcome: lies ? 'lied' : 'answered', will };
  return { reply: `${voice.line('silent')} ${sayRefusal(voice, will, speaker.self.id)}`, outcome: 'refused', will };
}

function consider(
  community: Community,
  speaker: Character,
  listener: Character,
  demand: Demand,
  voice: Voice,
): Response {
  const { favour, act } = demand;
  const { self, runtime, kind, memory } = listener;
  const offer = 'offer' in demand ? demand.offer : undefined;
  const action = runtime.world.scenario.rules.actions.get(favour.action) as RuleAction;
  if (act === 'threaten') community.witness({ by: speaker.self.id, what: act, to: self.id });
  for (const id of [favour.target, favour.tool]) if (id !== null) introduce(community, speaker, listener, id);
  const will = willingnessOf(community, listener, speaker, { act, ...favour, offer });
  if (will.value < 0)
    return { reply: `${voice.line('refused')} ${sayRefusal(voice, will, speaker.self.id)}`, outcome: 'refused', will };
  const payment = runtime.world.thing(offer ?? '');
  const isAble = kind.uses.has('obey') && runtime.world.kindOf(self).can.includes(action.name);
  if (!isAble || (offer !== undefined && payment?.attributes.holder !== speaker.self.id))
    return { reply: voice.line('unable'), outcome: 'refused', will };
  if (payment) {
    payment.attributes.holder = self.id;
    runtime.world.carry(payment);
    for (const one of [memory, speaker.memory]) one.see(payment, runtime.world.tick, runtime.world.scenario.hidden);
  }
  community.duties.set(self.id, createDuty(listener, action, favour, speaker.self.id));
  return { reply: voice.line(CONSENTS[act]), outcome: 'accepted', will };
}

function respond(
  community: Community,
  speaker: Character,
  listener: Character,
  sentence: Sentence,
  voice: Voice,
): Response {
  if ('favour' in sentence) return consider(community, speaker, listener, sentence, voice);
  switch (sentence.act) {
    case 'tell': {
      const outcome = tell(community, speaker, listener, sentence.claim);
      return { reply: voice.line(outcome), outcome };
    }
    case 'greet':
    case 'thank':
    case 'insult':
    case 'leave':
      if (sentence.act !== 'leave')
        community.witness({ by: speaker.self.id, what: sentence.act, to: listener.self.id });
      return { reply: voice.line(COURTESIES[sentence.act]), outcome: 'heard' };
    default:
      return answer(community, speaker, listener, sentence, voice);
  }
}

/** One says something to another, who replies. All that follows from it happens at once. */
export function speak(community: Community, speaker: Character, listener: Character, meaning: Sentence): Exchange {
  const { world } = speaker.runtime;
  for (const [one, other] of [
    [speaker, listener],
    [listener, speaker],
  ]) {
    if (one.locomotion.isFromAbove) turnTo(one, other.self);
    one.memory.see(other.self, world.tick, world.scenario.hidden);
  }
  const [asking, replying] = [community.voice(speaker, listener.self.id), community.voice(listener, speaker.self.id)];
  const sentence = asking.sentence(meaning);
  const { reply: words, outcome, will } = respond(community, speaker, listener, meaning, replying);
  const reply = replying.utter(words);
  community.announce(speaker, asking, listener.self.id, sentence);
  community.announce(listener, replying, speaker.self.id, reply);
  return { sentence, reply, outcome, reasons: will?.parts.map(({ name, amount }) => ({ name, amount })) ?? [] };
}

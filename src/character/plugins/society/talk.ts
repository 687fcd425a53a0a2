import { follow } from '../../../social/menu.ts';
import type { Character } from '../../tasks/character.ts';
import { communityOf } from './lookup.ts';
import type { Sentence } from './sentence.ts';
import { type Exchange, speak } from './speech.ts';
import { Topics } from './topics.ts';

/** A sentence that is being built. It holds nothing but the choices, so to undo one, leave it out. */
export interface Draft {
  choices: { id: string; text: string }[];
  complete: boolean;
  /** Once it is complete: its words, and what they mean. */
  sentence: string | null;
  meaning: Sentence | null;
}

export function draft(speaker: Character, listener: Character, chosen: readonly string[]): Draft {
  const community = communityOf(speaker);
  if (speaker === listener) throw new RangeError(`"${speaker.self.id}" needs someone else to talk to.`);
  if (typeof chosen === 'string') throw new TypeError(`A sentence is a list of choices, such as ["${chosen}"].`);
  const { menu, sentence: meaning = null } = follow(new Topics(community, speaker, listener).first(), chosen);
  const sentence = meaning && community.voice(speaker, listener.self.id).sentence(meaning);
  return { choices: menu.map(({ id, text }) => ({ id, text })), complete: meaning !== null, sentence, meaning };
}

export function say(speaker: Character, listener: Character, chosen: readonly string[]): Exchange {
  const { meaning } = draft(speaker, listener, chosen);
  if (!meaning) throw new RangeError('These choices are not yet a whole sentence.');
  return speak(communityOf(speaker), speaker, listener, meaning);
}

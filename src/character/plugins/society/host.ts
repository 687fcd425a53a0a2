import { nameOf } from '../../../plan/goals/scene.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { communityOf } from './lookup.ts';
import type { SocietySystem } from './system.ts';

/** How a host has a character talk. */
export function talkOf(speaker: Character): SocietySystem['talk'] {
  const community = communityOf(speaker) as SocietySystem | undefined;
  if (!community) throw new RangeError('Nobody can talk in a scenario with no language. Include english.lines.yaml.');
  return community.talk;
}

export function callThing(runtime: Runtime, id: string): string {
  const [anyone] = runtime.characters.values();
  const community = anyone && communityOf(anyone);
  return community?.customs.lexicon
    ? community.voice(anyone, null).name(id)
    : nameOf(runtime.world.thing(id) ?? { id, attributes: {} });
}

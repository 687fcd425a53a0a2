import type { Mind } from '../../../decide/mind.ts';
import { titleOf } from '../../../decide/names.ts';
import { chosenAction, explain, type Explanation } from '../../../decide/why/explain.ts';
import { clausesOf, sentence, type Wording } from '../../../decide/why/sentence.ts';
import { type Trail, trailOf } from '../../../decide/why/trail.ts';
import { explainNot, type WhyNot } from '../../../decide/why/why-not.ts';
import { explainMove } from '../../locomotion/explain.ts';
import type { Character } from '../../tasks/character.ts';
import { phraseOf } from '../host/menu.ts';
import { explainStats } from '../tick/stats.ts';
import { sayPlainly } from './plain-words.ts';

export interface CharacterExplanation extends Explanation, Partial<Trail> {
  /** Which of the scenario's `brains` decides for it: its kind's name, or `KIND.controls` while it goes by keys. */
  brain?: string;
  /** What it has in mind beyond its brain's choice, and what held it up. */
  notes: string[];
}

const NO_CHOICE = { action: null, path: null, thought: false, reasons: [], scores: [], interrupted: [], notes: [] };

/** Plain words, with what the game's own words in a condition said as it was asked. */
function wordingFor(character: Character): Wording {
  const remarks = [...character.runtime.systems.values()].flatMap((system) => system.whyByWord?.(character) ?? []);
  return (condition) => {
    const names = condition.values ? condition.name.split(/\W+/) : [];
    const lines = remarks.flatMap(([word, line]) => (names.includes(word) ? ` (${line})` : []));
    return sayPlainly(condition) + lines.join('');
  };
}

/** Which of the scenario's `brains` decides for a character now. */
export function brainNameOf({ self, seenState }: Character): string {
  return seenState.driver === 'keys' ? `${self.kind}.controls` : self.kind;
}

/** The `action` and `path` of a character's explanation, and whether it has interruptions, at a fraction of the cost. */
export function latestChoice(
  character: Character | undefined,
): Pick<Explanation, 'action' | 'path'> & { interrupted: boolean } {
  if (!character?.mind) return { action: null, path: null, interrupted: false };
  const mind = isDeciding(character) ? character.mind : undefined;
  const place = mind && chosenAction(mind);
  const interrupted = mind?.journal?.entries?.some(({ type }) => type === 'halted') ?? false;
  return { action: place ? titleOf(place) : character.doing, path: place?.path ?? null, interrupted };
}

/** Whether its brain has the say: it is neither suspended nor under an order. */
export function isDeciding({ isSuspended, seenState }: Character): boolean {
  return !isSuspended && !seenState.order;
}

/** What a character did on its latest tick, and why. */
export function explainCharacter(character: Character | undefined): CharacterExplanation {
  if (!character?.mind) return { ...NO_CHOICE, text: character ? 'the game drives it' : 'it has no brain' };
  const { runtime, self, seenState } = character;
  const { order, trouble, driver, keys } = seenState;
  const systems = [...runtime.systems.values()];
  const said = systems.map((system) => system.why?.(character) ?? []);
  const purposes = said.filter((_, index) => systems[index].givesPurpose).flat();
  if (driver === 'keys') purposes.unshift(`the player steers it, pressing ${keys.join(' and ') || 'no key'}`);
  const choice: Omit<Explanation, 'text'> = isDeciding(character)
    ? { ...explain(character.mind, wordingFor(character), purposes), ...trailOf(character.mind) }
    : { ...NO_CHOICE, action: character.doing, thought: true };
  const moving = explainMove(runtime.ground.movers, self, trouble);
  const notes = [...said.flat(), ...moving, ...explainStats(character)];
  // What stopped a word is said once, with that word, as fully as it is known.
  const inFull = (clause: string): string =>
    trouble && clause.endsWith(trouble) ? clause.slice(0, -trouble.length) + moving[0] : clause;
  const [reasons, passedOver] = [choice.because, choice.passedOver].map((clauses = []) => clauses.map(inFull));
  const isNew = (note: string): boolean =>
    ![...reasons, ...passedOver].some((clause) => clause.endsWith(note) || clause.includes(` (${note})`));
  const told = order ? [`it was told to ${phraseOf(runtime, order.step, null)}`] : [];
  const because = [...new Set([...told, ...reasons, ...notes.filter(isNew)])];
  // A word may have done its work in a tick that then came to nothing.
  const action = choice.action ?? character.doing;
  const brain = brainNameOf(character);
  const isMute = action === null && because.length + passedOver.length === 0 && !character.mind.journal;
  if (isMute) because.push('it has found nothing to do; watch it to learn why');
  const parts = { ...choice, action, because, passedOver, notes, brain };
  return { ...parts, text: sentence(choice.label ?? action ?? 'nothing', clausesOf(parts)) };
}

export function explainCharacterNot(character: Character, mind: Mind, name: string): WhyNot {
  if (!isDeciding(character)) {
    const text = `not ${name}: its brain is not deciding; ${explainCharacter(character).because?.join('; ')}`;
    return { taken: false, obstacles: [], text, inWords: text };
  }
  return { ...explainNot(mind, name), inWords: explainNot(mind, name, wordingFor(character)).text };
}

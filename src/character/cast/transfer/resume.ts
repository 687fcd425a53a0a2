import { placeOf } from '../../../core/geometry.ts';
import { isBoardNote } from '../../../decide/blackboard.ts';
import type { SavedMind } from '../../../decide/save.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Sighting } from '../../../sense/memory.ts';
import { hasLostPlace } from '../../save/patch.ts';
import type { Character, CharacterState } from '../../tasks/character.ts';
import { entriesOf } from '../host/shared-values.ts';
import type { Adoption } from './adoption.ts';
import type { CarriedCharacter } from './format.ts';

/** Gives a character that has just been added the brain's state and the memory that it had in its old cast. */
export function resumeCharacter(character: Character, carried: CarriedCharacter, adoption: Adoption): void {
  const { self, kind, state } = character;
  const { keys, random, target, doing, answer, tried, left } = carried;
  const isUndriven = carried.driver === 'host' && kind.brain && self.kind !== adoption.runtime.scenario.player;
  const driver = isUndriven ? 'brain' : carried.driver;
  character.resume(driver, mindHere(character, carried.mind, adoption));
  for (const system of adoption.runtime.systems.values()) system.rewired?.(character, true);
  const isLost = hasLostPlace(carried.mind, character.mind?.save());
  Object.assign(state, {
    keys,
    random,
    answer,
    target: target && adoption.referenceTo(target),
    doing: isLost ? null : doing,
    tried: triedHere(tried, adoption),
    notes: notesHere(carried, adoption),
  });
  remember(character, carried, adoption);
  if (isLost) adoption.report(`${self.id} decides afresh, as its brain is not the same here.`);
  for (const what of left) adoption.report(`${self.id} comes without ${what}.`);
}

function mindHere({ self }: Character, mind: SavedMind, adoption: Adoption): SavedMind {
  const entries = new Map([...entriesOf(adoption.runtime.scenario)].filter(([, { key }]) => key.scope === 'character'));
  const notes: Record<string, unknown> = {};
  const board: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(mind.notes ?? {})) {
    if (isBoardNote(name)) board[name.slice(name.indexOf(':') + 1)] = value;
    else if (name.startsWith('target:')) notes[name] = adoption.idOf(String(value)) ?? undefined;
    else if (Array.isArray(value)) notes[name] = value;
  }
  const noted = Object.fromEntries(Object.entries(board).filter(([, value]) => value !== null));
  const kept = adoption.values(noted, entries, (name, why) =>
    adoption.report(`${self.id}'s blackboard entry "${name}": ${why}`),
  );
  for (const [name, { key }] of entries) if (name in kept) notes[key.note] = kept[name];
  const mail = mind.mail?.map(({ message, delay }) => ({
    message: { ...message, from: (message.from && adoption.referenceTo(message.from)) ?? undefined },
    delay,
  }));
  return { ...mind, notes, mail };
}

function notesHere({ notes, waits, progress, patrols }: CarriedCharacter, adoption: Adoption): CharacterState['notes'] {
  const all = { ...notes };
  for (const [key, until] of Object.entries(waits)) all[key] = adoption.tickHere(until);
  for (const [key, own] of Object.entries(progress)) all[key] = { ...own, spent: adoption.ticksHere(own.spent) };
  for (const [key, { stop, restUntil }] of Object.entries(patrols))
    all[key] = { stop: adoption.isSameGround ? stop : 0, restUntil: adoption.tickHere(restUntil), skipped: 0 };
  return all;
}

/** What failed with things that have come along would fail here too. */
function triedHere(tried: CarriedCharacter['tried'], adoption: Adoption): CharacterState['tried'] {
  const entries = tried.flatMap(([action, target, tool, until]) => {
    const ids = [target, tool].map((id) => id && (adoption.idOf(id) ?? undefined));
    const isOver = until !== null && until <= adoption.from.tick;
    if (isOver || action === '' || ids.includes(undefined)) return [];
    return [[JSON.stringify([action, ...ids]), until === null ? -1 : adoption.tickHere(until)]];
  });
  return Object.fromEntries(entries);
}

/**
 * It keeps what it knows of the things that are here, and of the characters that may follow. Where they were means
 * nothing on another level, so it last knew of them where it comes in.
 */
function remember({ self, memory }: Character, carried: CarriedCharacter, adoption: Adoption): void {
  const { rules } = adoption.runtime.world;
  const here = placeOf(self);
  const sightings: Sighting[] = [];
  const [forgotten, absent, moved]: string[][] = [[], [], []];
  for (const old of carried.memory) {
    const id = rules.kinds.has(old.kind) ? adoption.referenceTo(old.id) : null;
    if (id === null) forgotten.push(old.id);
    if (id === null || id === self.id) continue;
    const hasCome = adoption.from.things.some((thing) => thing.id === old.id);
    const isPlaced = adoption.isSameGround && !hasCome;
    if (adoption.idOf(old.id) === null) absent.push(old.id);
    else if (!isPlaced && !hasCome) moved.push(id);
    sightings.push({
      ...old,
      ...(!isPlaced && { ...here, home: here }),
      id,
      attributes: adoption.values(old.attributes, rules.attributes) as Thing['attributes'],
      velocity: { x: 0, y: 0 },
      acting: false,
      readyAt: {},
      seenAt: adoption.tickHere(Math.min(old.seenAt, adoption.from.tick)),
      source: adoption.idOf(old.source) ?? old.source,
    });
  }
  memory.copies = sightings;
  memory.learned = carried.learned;
  adoption.reportNames(`${self.id} forgets what has stayed behind`, forgotten);
  adoption.reportNames(`${self.id} will forget these unless they come before the next step`, absent);
  adoption.reportNames(`${self.id} no longer knows where these are`, moved);
}

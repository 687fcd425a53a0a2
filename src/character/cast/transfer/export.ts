import { boxOf } from '../../../core/geometry.ts';
import { findUnstorable } from '../../../core/plain-data.ts';
import { createRandom } from '../../../core/random.ts';
import { isMap } from '../../../rules/cursor.ts';
import { USUAL_SIZE } from '../../../rules/rules.ts';
import { builtInWords } from '../../plugins/built-in.ts';
import { STORABLE } from '../../save/save.ts';
import { isPlanNote } from '../../tasks/character-kind.ts';
import type { Character } from '../../tasks/character.ts';
import { pauseActions } from '../../tasks/actions/progress.ts';
import type { Row } from '../../world/row.ts';
import { entriesOf } from '../host/shared-values.ts';
import type { CastRuntime } from '../runtime.ts';
import { type CarriedCharacter, type CarriedThing, type ExportedCharacter, seal, type Travellers } from './format.ts';
import { castOf, groundOf } from './identities.ts';

/** A word keeps its note under its place in a brain, and its name. */
const WORD_NOTE = /^(?:(?:brain|controls|body)(?:\..*)?|.*>.*) (\S+)$/s;

/** It changes nothing. Throws a `TypeError` that names whatever the game's code has noted that JSON cannot hold. */
export function exportCharacter(runtime: CastRuntime, { self }: Character): ExportedCharacter {
  const { world, scenario } = runtime;
  const things = withAllHeld(runtime, self).map((row) => carry(runtime, row));
  things[0].attributes = { ...things[0].attributes, ...(self.values.holder ? { holder: null } : {}) };
  return seal(scenario.name, {
    cast: castOf(runtime),
    ground: groundOf(runtime),
    tick: world.tick,
    hz: world.hz,
    counted: Object.keys(runtime.made),
    origins: world.origins,
    others: othersOf(runtime, things),
    things,
  });
}

/** A thing, what it holds, what those hold, and so on. */
function withAllHeld({ world }: CastRuntime, self: Row): Row[] {
  const held = new Map<unknown, Row[]>();
  for (const thing of world.things.values()) {
    const { holder } = thing.values;
    if (holder && !held.get(holder)?.push(thing)) held.set(holder, [thing]);
  }
  const all = new Set([self]);
  for (const { id } of all) for (const thing of held.get(id) ?? []) all.add(thing);
  return [...all];
}

function carry(runtime: CastRuntime, row: Row): CarriedThing {
  const { id, kind, w, h, facing, belongings } = row;
  const usual = runtime.world.kindOf(row).size ?? { w: USUAL_SIZE, h: USUAL_SIZE };
  const character = runtime.characters.get(id);
  return {
    id,
    isNumbered: runtime.numbered.has(id),
    kind,
    size: w === usual.w && h === usual.h ? null : { w, h },
    facing: { x: facing.x, y: facing.y },
    attributes: belongings.attributes as CarriedThing['attributes'],
    readyAt: belongings.readyAt ?? {},
    character: character ? carryCharacter(runtime, character) : null,
  };
}

function carryCharacter(runtime: CastRuntime, character: Character): CarriedCharacter {
  const { self, seenState, view, board } = character;
  const { driver, keys, random, target, doing, answer, tried, order } = seenState;
  const { left, ...noted } = sortNotes(runtime, seenState.notes);
  const plugins = [...runtime.systems].map(([name, system]) => [name, system.exportOf?.(character)] as const);
  for (const [path, data] of [['notes', noted.notes] as const, ...plugins]) {
    const fault = data === undefined ? undefined : findUnstorable(data, path);
    if (fault !== undefined)
      throw new TypeError(`"${self.id}" cannot be exported: its ${fault}. It can take ${STORABLE}.`);
  }
  const shared = [...entriesOf(runtime.scenario).values()].filter(
    ({ key }) => key.scope === 'group' && board.entry(key) !== null,
  );
  if (order) left.push(`its order to ${order.step.action ?? 'walk'}`);
  if (view.map) left.push('its map of the level');
  left.push(...shared.map(({ name }) => `"${name}", which is on its group's blackboard`));
  return {
    driver,
    keys: [...keys],
    random: random ?? createRandom(runtime.seed, self.id),
    target,
    doing: order ? null : doing,
    answer: answer && { ok: answer.ok, message: answer.message },
    tried: Object.entries(tried).map(([key, until]) => [
      ...(JSON.parse(key) as [string, string | null, string | null]),
      until < 0 ? null : until,
    ]),
    ...noted,
    mind: board.save(),
    memory: view.memory.save().map(({ id, kind, facing, home, attributes, seenAt, source, ...box }) => ({
      ...{ id, kind, ...boxOf(box), facing, home, seenAt, source },
      attributes: attributes as CarriedThing['attributes'],
    })),
    learned: view.memory.learned,
    left,
    plugins: Object.fromEntries(plugins),
  };
}

type Noted = Pick<CarriedCharacter, 'notes' | 'waits' | 'progress' | 'patrols' | 'left'>;

/** The other built-in words note places and plans, and work those out again when they find no note. */
function sortNotes({ scenario, world }: CastRuntime, all: Readonly<Record<string, unknown>>): Noted {
  const noted: Noted = { notes: {}, waits: {}, progress: {}, patrols: {}, left: [] };
  const builtIn = builtInWords();
  for (const [key, note] of Object.entries(all)) {
    const word = WORD_NOTE.exec(key)?.[1] ?? '';
    const isGames = Object.hasOwn(scenario.ownWords.actions ?? {}, word);
    const isAction = scenario.rules.actions.has(word);
    if (isGames || !(isAction || Object.hasOwn(builtIn, word))) noted.notes[key] = note;
    else if (isAction) noted.progress[key] = { ...(note as Noted['progress'][0]) };
    else if (word === 'wait' && Number.isFinite(note)) noted.waits[key] = note as number;
    else if (word === 'patrol') noted.patrols[key] = note as Noted['patrols'][0];
    else if (isPlanNote(key) && isMap(note)) noted.left = ['its plans, which it makes afresh'];
  }
  pauseActions([noted.progress], world.tick);
  return noted;
}

/** What the travellers remember, and what their attributes and blackboards may name. */
function othersOf(runtime: CastRuntime, things: readonly CarriedThing[]): Travellers['others'] {
  const { world, scenario } = runtime;
  const others = new Map<string, Travellers['others'][0]>();
  const add = (id: unknown, kind = world.thing(String(id))?.kind): void => {
    if (typeof id !== 'string') return;
    if (kind !== undefined) others.set(id, { kind, isCharacter: scenario.isCharacter(kind) });
  };
  for (const { attributes, character } of things) {
    const { memory = [], mind, target } = character ?? {};
    for (const { id, kind } of memory) add(id, kind);
    for (const values of [attributes, mind?.notes ?? {}, { target }, ...memory.map((one) => one.attributes)])
      for (const value of Object.values(values)) add(value);
  }
  return Object.fromEntries(others);
}

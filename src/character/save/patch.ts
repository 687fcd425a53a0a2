import { listNames } from '../../core/suggest.ts';
import { isBoardNote } from '../../decide/blackboard.ts';
import type { SavedMind } from '../../decide/save.ts';
import { valueFault } from '../../rules/attributes.ts';
import type { Thing } from '../../rules/thing.ts';
import { Move } from '../locomotion/move-table.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import { type Edition, editsBetween } from '../scenario/edition.ts';
import { isPlanNote } from '../tasks/character-kind.ts';
import type { Runtime } from '../tasks/character.ts';
import { decode } from './codec.ts';
import type { SavedGame } from './format.ts';

/** What became of a save whose scenario has been edited since. All are empty when it has not been. */
export interface LoadReport {
  /** The definitions that were added, changed or removed. */
  edited: string[];
  /** The things whose kinds are gone. */
  dropped: string[];
  /** The characters whose plan, or place in their brain, no longer exists. They decide afresh. */
  restarted: string[];
  /** The attributes, as `id.name` or `world.name`, that are gone or could not keep their values. */
  reset: string[];
}

/** What `cast.load` had to change or leave out, as sentences. */
export function sayReport({ edited, dropped, restarted, reset }: LoadReport): string[] {
  return Object.entries({
    'Edited since the save': edited,
    'Left out, as their kinds are gone': dropped,
    'Deciding afresh': restarted,
    Reset: reset,
  })
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `${what}: ${listNames(names)}.`);
}

/** Gives the names of the attributes that it had to change. */
function mendAttributes(
  { rules }: CompiledScenario,
  { kind, attributes }: Pick<Thing, 'kind' | 'attributes'>,
): string[] {
  return Object.keys(attributes).filter((name) => {
    const attribute = rules.attributes.get(name);
    if (attribute && valueFault(attribute, attributes[name]) === undefined) return false;
    if (attribute) attributes[name] = rules.kinds.get(kind)?.attributes[name] ?? attribute.default;
    else Reflect.deleteProperty(attributes, name);
    return true;
  });
}

function dropKeys(from: object, isDropped: (key: string) => boolean): boolean {
  const keys = Object.keys(from).filter(isDropped);
  for (const key of keys) Reflect.deleteProperty(from, key);
  return keys.length > 0;
}

/** Whether a mind could not go on from where it was saved. */
export function hasLostPlace(before: SavedMind, after: SavedMind = {}): boolean {
  const slots = Object.entries(before.slots ?? {});
  return slots.some(([name, value]) => !name.startsWith('last:') && after.slots?.[name] !== value);
}

/** Restores a state that was saved under another edition of the scenario. It takes the state as its own. */
export function decodePatched(runtime: Runtime, state: SavedGame, edition: Edition): LoadReport {
  const { scenario } = runtime.world;
  const edited = editsBetween(edition, scenario.edition);
  const report: LoadReport = { edited, dropped: [], restarted: [], reset: [] };
  if (edited.length === 0) return (decode(runtime, state), report);
  const { kinds } = scenario.rules;
  const exists = ({ kind }: Thing): boolean => kinds.has(kind);
  const isEditedEntry = (name: string): boolean => edited.includes(`blackboard.${name}`);
  const wasCharacter = new Set(state.characters.map(({ id }) => id));
  const gone = state.things.filter(
    (thing) => !exists(thing) || (wasCharacter.has(thing.id) && !scenario.isCharacter(thing.kind)),
  );
  report.dropped = gone.filter((thing) => !exists(thing)).map(({ id }) => id);
  state.things = state.things.filter(exists);
  for (const thing of state.things) {
    report.reset.push(...mendAttributes(scenario, thing).map((name) => `${thing.id}.${name}`));
    thing.attributes = { ...kinds.get(thing.kind)?.attributes, ...thing.attributes };
    // Its route may be one that it can no longer take.
    if (thing.motion.state !== Move.crossing) thing.motion = {};
    delete thing.motion.isGhost;
  }
  for (const [name, value] of Object.entries(state.world ?? {})) {
    const attribute = scenario.rules.world.get(name);
    if (attribute && valueFault(attribute, value) === undefined) continue;
    Reflect.deleteProperty(state.world ?? {}, name);
    report.reset.push(`world.${name}`);
  }
  dropKeys(state.trees, (name) => !scenario.trees.includes(name) || edited.includes(`trees.${name}`));
  for (const board of Object.values(state.boards)) dropKeys(board, isEditedEntry);
  for (const belief of state.beliefs) mendAttributes(scenario, belief);
  const isCrossing = (id: string): boolean =>
    state.things.some((thing) => thing.id === id && thing.motion.state === Move.crossing);
  const turns = Object.entries(state.ground.turns).map(([edge, ids]) => [edge, ids.filter(isCrossing)] as const);
  state.ground = {
    ...state.ground,
    turns: Object.fromEntries(turns.filter(([, ids]) => ids.length > 0)),
    search: null,
  };
  const hadPlans = new Set<string>();
  for (const saved of state.characters) {
    dropKeys(saved.mind.notes ?? {}, (note) => isBoardNote(note) && isEditedEntry(note.slice(note.indexOf(':') + 1)));
    if (dropKeys(saved.notes, isPlanNote)) hadPlans.add(saved.id);
    if (edited.includes(`actions.${saved.order?.step.action}`)) saved.order = null;
  }

  decode(runtime, state);
  for (const system of runtime.systems.values()) {
    for (const thing of gone) system.removed?.(thing);
    system.patched?.(edited);
  }
  for (const { id, mind: before } of state.characters) {
    const character = runtime.characters.get(id);
    if (!character) continue;
    const lostPlace = hasLostPlace(before, character.mind?.save());
    if (lostPlace) Object.assign(character.state, { spot: null, doing: null });
    if (lostPlace || hadPlans.has(id)) report.restarted.push(id);
  }
  return report;
}

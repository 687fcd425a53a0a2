import { hash } from '../../core/hash.ts';
import { listNames } from '../../core/suggest.ts';
import { valueFault } from '../../rules/attributes.ts';
import type { Thing } from '../../rules/thing.ts';
import { PLANNING_WORDS } from '../scenario/character-kind.ts';
import type { Scenario } from '../cast/scenario.ts';
import type { ScenarioDefinition } from '../scenario/schema.ts';
import { type SavedStage, Stage } from '../cast/runtime.ts';

/** A hash of each definition, by a name such as `kinds.ogre`. */
export type Edition = Record<string, string>;

/** What became of a save whose scenario has been edited since. All are empty when it has not been. */
export interface LoadReport {
  /** The definitions that were added, changed or removed. */
  edited: string[];
  /** The things whose kinds are gone. */
  dropped: string[];
  /** The characters whose plan, or place in their brain, no longer exists. They decide afresh. */
  restarted: string[];
  /** The attributes, as `id.name`, that are gone or could not keep their values. */
  reset: string[];
}

const SECTIONS = ['attributes', 'actions', 'kinds', 'trees', 'tasks', 'blackboard'] as const;

export function editionOf(definition: ScenarioDefinition): Edition {
  return Object.fromEntries(
    SECTIONS.flatMap((section) =>
      Object.entries(definition[section] ?? {}).map(([name, one]) => [`${section}.${name}`, hash(one)]),
    ),
  );
}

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
function mendAttributes({ rules }: Scenario, { kind, attributes }: Thing): string[] {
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

/** Restores a state that was saved under another edition of the scenario. It takes the state as its own. */
export function restorePatched(scenario: Scenario, state: SavedStage, edition: Edition): [Stage, LoadReport] {
  const edited = Object.keys({ ...edition, ...scenario.edition }).filter(
    (name) => edition[name] !== scenario.edition[name],
  );
  const report: LoadReport = { edited, dropped: [], restarted: [], reset: [] };
  if (edited.length === 0) return [Stage.restore(scenario, state), report];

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
  }
  dropKeys(state.trees, (name) => !scenario.trees.includes(name) || edited.includes(`trees.${name}`));
  for (const board of Object.values(state.boards)) dropKeys(board, isEditedEntry);
  const hadPlans = new Set<string>();
  for (const saved of state.characters) {
    saved.memory = saved.memory.filter(exists);
    for (const sighting of saved.memory) mendAttributes(scenario, sighting);
    dropKeys(saved.board, isEditedEntry);
    if (dropKeys(saved.notes, (key) => PLANNING_WORDS.some((word) => key.endsWith(` ${word}`)))) hadPlans.add(saved.id);
    if (edited.includes(`actions.${saved.order?.step.action}`)) saved.order = null;
  }

  const stage = Stage.restore(scenario, state);
  for (const activity of stage.activities.values()) {
    for (const thing of gone) activity.removed?.(thing);
    activity.patched?.(edited);
  }
  for (const { id, mind: before } of state.characters) {
    const character = stage.characters.get(id);
    if (!character) continue;
    const after = character.mind?.save().slots ?? {};
    const lostPlace = Object.entries(before.slots ?? {}).some(
      ([name, value]) => !name.startsWith('last:') && after[name] !== value,
    );
    if (lostPlace) Object.assign(character.state, { spot: null, doing: null });
    if (lostPlace || hadPlans.has(id)) report.restarted.push(id);
  }
  return [stage, report];
}

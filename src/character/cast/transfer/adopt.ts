import { inputError, InputError } from '../../../core/errors.ts';
import type { Box, Point } from '../../../core/geometry.ts';
import { clone } from '../../../core/plain-data.ts';
import { suggest } from '../../../core/suggest.ts';
import { type Kind, USUAL_SIZE } from '../../../rules/rules.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Row } from '../../world/row.ts';
import { type AnyPercept, boxFrom, checkedAttributes, freeId, noteNumbered, observe } from '../host/percepts.ts';
import type { CastRuntime } from '../runtime.ts';
import { Adoption } from './adoption.ts';
import { type CarriedThing, CHARACTER_FILE, type ExportedCharacter, type Travellers, unseal } from './format.ts';
import { resumeCharacter } from './resume.ts';

/** Where a character comes in, in the game's units. A size, a facing or an attribute that is given replaces its own. */
export interface AdoptOptions extends Point, Pick<AnyPercept, 'w' | 'h' | 'facing' | 'attributes'> {
  /** By default it keeps its own, if that is free. */
  id?: string;
  /** Told in a sentence of each thing that could not come, once the character is in. */
  onReport?(sentence: string): void;
}

/** Gives its id. If anything is refused, nothing is changed. */
export function adoptCharacter(runtime: CastRuntime, data: ExportedCharacter, options: AdoptOptions): string {
  const { scenario } = runtime;
  const from = unseal(data);
  const [first] = from.things;
  const kind = scenario.rules.kinds.get(first.kind);
  if (!kind || !scenario.isCharacter(first.kind)) {
    const why = kind ? 'is no character' : 'is not a kind';
    const hint = kind ? 'Give the kind a brain.' : suggest(first.kind, scenario.characterKinds.keys());
    throw inputError(CHARACTER_FILE, `"${first.kind}" ${why} in the scenario "${scenario.name}". ${hint}`);
  }
  const box = boxFrom(scenario, options ?? {}, { x: NaN, y: NaN, ...sizeOf(first, kind) });
  const given = checkedAttributes(scenario, options.attributes ?? {});
  freeId(runtime, options.id);

  const adoption = new Adoption(runtime, from);
  const undo = undoerOf(runtime);
  let row: Row;
  try {
    row = bringIn(adoption, box, given, options);
  } catch (cause) {
    undo();
    if (cause instanceof InputError) throw cause;
    throw inputError(CHARACTER_FILE, `this character cannot be adopted: ${(cause as Error).message}`, { cause });
  }
  for (const sentence of adoption.sentences) options.onReport?.(sentence);
  return row.id;
}

/** Gives what takes out all that is added from now on. Unlike a snapshot's, its cost does not follow the crowd. */
function undoerOf(runtime: CastRuntime): () => void {
  const { world, made, numbered } = runtime;
  const [{ origins }, rows, events] = [world, world.rows.length, runtime.events.length];
  const adopters = [...runtime.systems.values()].filter((system) => system.adopt);
  const saved = adopters.map((system) => clone(system.save()));
  return () => {
    for (const row of world.rows.slice(rows)) {
      // Its words never started here, so they are not halted.
      runtime.characters.get(row.id)?.resume('host');
      runtime.remove(row);
    }
    adopters.forEach((system, index) => system.load(saved[index]));
    Object.assign(runtime, { made, numbered, events: runtime.events.slice(0, events) });
    world.origins = origins;
  };
}

function sizeOf({ size }: CarriedThing, kind: Kind): Pick<Box, 'w' | 'h'> {
  return size ?? kind.size ?? { w: USUAL_SIZE, h: USUAL_SIZE };
}

/** All of them are added first, so that each finds the others there. */
function bringIn(adoption: Adoption, box: Box, given: Thing['attributes'], options: AdoptOptions): Row {
  const { runtime, from } = adoption;
  const { world } = runtime;
  const things = thingsThatCanCome(adoption, from);
  const rows = things.map((thing, index) => {
    const kind = world.rules.kinds.get(thing.kind) as Kind;
    const wanted = index === 0 ? options.id : undefined;
    const id = adoption.identities.admit(thing.id, thing.kind, wanted?.toString());
    const row = runtime.add(thing.kind, index === 0 ? box : { ...box, ...sizeOf(thing, kind) }, kind.attributes, id);
    noteNumbered(runtime, id, wanted === undefined ? thing.isNumbered && id === thing.id : typeof wanted === 'number');
    if (id !== thing.id && wanted === undefined) adoption.report(`${thing.id} is called ${id} here.`);
    return row;
  });
  things.forEach((thing, index) => furnish(rows[index], thing, index === 0 ? given : {}, adoption));
  observe(runtime, rows[0], { facing: options.facing });
  for (const row of rows) world.carry(row);
  const characters = things.flatMap(({ character: carried }, index) => {
    const character = runtime.characters.get(rows[index].id);
    if (carried && !character) adoption.report(`${rows[index].id} comes without its mind, as its kind has none here.`);
    return carried && character ? [{ character, carried }] : [];
  });
  for (const { character, carried } of characters) resumeCharacter(character, carried, adoption);
  for (const { character, carried } of characters) {
    for (const [name, system] of runtime.systems) system.adopt?.(character, carried.plugins[name], adoption);
    const unread = Object.keys(carried.plugins).filter((name) => !runtime.systems.get(name)?.adopt);
    adoption.reportNames(`${character.self.id} comes without its part in what this scenario does not use`, unread);
  }
  runtime.changed();
  return rows[0];
}

/** What was in a container that cannot come goes to that container's holder. */
function thingsThatCanCome({ runtime, report }: Adoption, { things }: Travellers): CarriedThing[] {
  const holdersOfLeft = new Map<unknown, CarriedThing['attributes'][0]>();
  return things.filter(({ id, kind, attributes }) => {
    if (holdersOfLeft.has(attributes.holder)) attributes.holder = holdersOfLeft.get(attributes.holder) ?? null;
    if (runtime.world.rules.kinds.has(kind)) return true;
    holdersOfLeft.set(id, attributes.holder);
    report(`${id} stays behind, as this scenario has no kind "${kind}".`);
    return false;
  });
}

function furnish(row: Row, thing: CarriedThing, given: Thing['attributes'], adoption: Adoption): void {
  const { world } = adoption.runtime;
  const own = Object.fromEntries(Object.entries(thing.attributes).filter(([name]) => !(name in given)));
  const onLoss = (name: string, why: string): void => adoption.report(`${row.id}'s attribute "${name}": ${why}`);
  Object.assign(row.attributes, adoption.values(own, world.rules.attributes, onLoss), given);
  for (const [action, tick] of Object.entries(thing.readyAt))
    if (tick > adoption.from.tick && world.rules.actions.has(action)) row.readyAt[action] = adoption.tickHere(tick);
  world.table.face(row.index, thing.facing.x, thing.facing.y);
}

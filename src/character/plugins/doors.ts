import type { RuleAction } from '../../rules/actions.ts';
import { inReach, isReady, whyItFails, whyNotOffered } from '../../rules/attempt.ts';
import { isAtHome, type Thing } from '../../rules/thing.ts';
import type { Character, Runtime, System } from '../tasks/character.ts';
import { isBarred } from '../tasks/failed-attempts.ts';
import type { Row } from '../world/row.ts';
import type { World } from '../world/world.ts';
import type { Plugin } from './plugin.ts';

/** Whether someone may try the action that clears a shut thing from the way. */
function mayTry(world: World, opener: Thing, door: Thing): boolean {
  const action = openingAction(world, door);
  return (
    action !== undefined && whyNotOffered(world.scenario.rules, action, world.situationOf(opener, door)) === undefined
  );
}

function openingAction(world: World, door: Thing): RuleAction | undefined {
  return world.scenario.rules.actions.get(world.kindOf(door).openWith ?? '');
}

function canOpen(world: World, opener: Thing, door: Thing): boolean {
  return (
    mayTry(world, opener, door) &&
    whyItFails(openingAction(world, door) as RuleAction, world.situationOf(opener, door)) === undefined
  );
}

/** Whether a thing, or a memory of one, blocks the way. One who plans goes by what it believes. Others know. */
export function seemsShut({ kind, view, runtime: { world } }: Character, thing: Thing): boolean {
  return (
    world.kindOf(thing).blocks?.({ view: kind.plans ? view : world, self: thing, target: null, tool: null }) === true
  );
}

/** Whether a character expects to be able to open a door on its way. */
export function mayOpen(character: Character, door: Thing): boolean {
  const { self, view, kind, runtime } = character;
  const { world } = runtime;
  if (!kind.plans) return canOpen(world, self, door);
  const action = openingAction(world, door);
  const doing = { view, self, target: view.thing(door.id), tool: null };
  if (!action || !world.kindOf(self).can.includes(action.name) || isBarred(character, action.name, door.id, null))
    return false;
  return !doing.target || [...action.requires, ...action.verify].every((check) => check.isGuess || check.holds(doing));
}

/** Keeps the barriers and the graph in step with the things that block the way, and has walkers open them. */
class Doors implements System {
  private readonly runtime: Runtime;
  private readonly kinds: string[];

  constructor(runtime: Runtime, kinds: string[]) {
    this.runtime = runtime;
    this.kinds = kinds;
  }

  /** What is shut follows from the things' attributes. */
  save(): undefined {
    return undefined;
  }

  load(): void {
    const { world } = this.runtime;
    const { barriers } = world.space;
    for (const door of [...barriers.shut.keys()]) if (!world.has(door)) barriers.setShut(door, false);
    for (const kind of this.kinds) for (const door of world.ofKind(kind)) barriers.setShut(door, this.isShut(door));
  }

  added(thing: Row): void {
    this.changed(thing);
  }

  removed(thing: Thing): void {
    this.runtime.world.space.barriers.setShut(thing, false);
    this.runtime.world.space.barriers.setDoor(thing.id, 'open');
  }

  changed(thing?: Row): void {
    const { world } = this.runtime;
    if (!thing) for (const kind of this.kinds) for (const door of world.ofKind(kind)) this.changed(door);
    if (!thing || !world.archetypeAt(thing.index).kind.blocks) return;
    const isShut = this.isShut(thing);
    world.space.barriers.setShut(thing, isShut);
    if (world.space.graph.doorState(thing.id) === undefined) return;
    const action = isShut ? openingAction(world, thing) : undefined;
    const yields = action !== undefined && whyItFails(action, world.situationOf(thing, thing)) === undefined;
    world.space.barriers.setDoor(thing.id, !isShut || !isAtHome(thing) ? 'open' : yields ? 'closed' : 'locked');
  }

  bars(body: Thing, among?: readonly Thing[]): Thing[] {
    const { world, characters } = this.runtime;
    const character = characters.get(body.id);
    if (!character?.kind.plans)
      return [...(among ?? world.space.barriers.shut.keys())].filter((door) => !canOpen(world, body, door));
    const known = among ?? this.believedShut(character);
    return known.filter((door) => !mayOpen(character, door)).sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** The door must be in reach, and the action on offer. */
  knocked(character: Character, door: Thing): boolean {
    const { world } = this.runtime;
    const { self } = character;
    const action = openingAction(world, door);
    const doing = world.situationOf(self, door);
    if (!action || !mayTry(world, self, door) || !inReach(action, doing) || !isReady(action, doing)) return false;
    character.intents.push({ type: 'use', id: self.id, action: action.name, target: door.id });
    return true;
  }

  private believedShut(character: Character): Thing[] {
    const shut: Thing[] = [];
    for (const thing of character.view.memory.all())
      if (this.kinds.includes(thing.kind) && seemsShut(character, thing)) shut.push(thing);
    return shut;
  }

  private isShut(door: Thing): boolean {
    const { world } = this.runtime;
    return world.kindOf(door).blocks?.(world.situationOf(door)) === true;
  }
}

export const doors: Plugin = {
  name: 'doors',

  compile(_, { rules }) {
    const kinds = [...rules.kinds.values()].filter(({ blocks }) => blocks).map(({ name }) => name);
    return kinds.length > 0 ? (runtime) => new Doors(runtime, kinds) : null;
  },
};

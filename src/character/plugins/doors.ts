import type { RuleAction } from '../../rules/actions.ts';
import { inReach, isReady, whyItFails, whyNotOffered } from '../../rules/attempt.ts';
import { namesIn } from '../../rules/syntax.ts';
import { isAtHome, type Thing } from '../../rules/thing.ts';
import type { Character, Runtime, System } from '../tasks/character.ts';
import { forgetFailures, isBarred, noteFailure } from '../tasks/actions/failed-attempts.ts';
import type { ActionEvent } from '../world/intents.ts';
import type { Row } from '../world/row.ts';
import type { World } from '../world/world.ts';
import type { doorsSchema } from './doors-schema.ts';
import type { Plugin } from './plugin.ts';

const DOORS = 'doors';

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

/** One who plans goes by what it believes of doors, and so does a kind with `doors: seen`. Others know. */
function goesByBeliefs({ kind, self, runtime }: Character): boolean {
  return kind.plans || (runtime.systems.get(DOORS) as Doors | undefined)?.believers.has(self.kind) === true;
}

/** Whether a thing, or a memory of one, blocks the way. */
export function seemsShut(character: Character, thing: Thing): boolean {
  const { world } = character.runtime;
  const { blocks } = world.kindOf(thing);
  return (
    blocks?.({ view: goesByBeliefs(character) ? character.view : world, self: thing, target: null, tool: null }) ===
    true
  );
}

/** Whether a character expects to be able to open a door on its way. */
export function mayOpen(character: Character, door: Thing): boolean {
  const { self, view, runtime } = character;
  const { world } = runtime;
  if (!goesByBeliefs(character)) return canOpen(world, self, door);
  const action = openingAction(world, door);
  const doing = { view, self, target: view.thing(door.id), tool: null };
  if (!action || !world.kindOf(self).can.includes(action.name) || isBarred(character, action.name, door.id, null))
    return false;
  return !doing.target || [...action.requires, ...action.verify].every((check) => check.isGuess || check.holds(doing));
}

/** Keeps the barriers and the graph in step with the things that block the way, and has walkers open them. */
class Doors implements System {
  /** The kinds with `doors: seen`. */
  readonly believers: ReadonlySet<string>;
  private readonly runtime: Runtime;
  private readonly kinds: string[];
  private readonly plainKinds: ReadonlySet<string>;

  constructor(runtime: Runtime, kinds: string[], believers: ReadonlySet<string>, plainKinds: ReadonlySet<string>) {
    this.believers = believers;
    this.runtime = runtime;
    this.kinds = kinds;
    this.plainKinds = plainKinds;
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
    if (!thing) for (const kind of this.kinds) this.review(kind);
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
    if (!character || !goesByBeliefs(character))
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

  /** A door that would not open, for a cause that cannot be seen, is left alone. Planners note their own failures. */
  acted({ by, name, target, ok, message }: ActionEvent): void {
    const { world, characters } = this.runtime;
    const [character, door] = [characters.get(by), world.thing(target ?? '')];
    if (ok || !character || character.kind.plans || !door || !this.believers.has(character.self.kind)) return;
    const action = openingAction(world, door);
    if (action?.name !== name) return;
    const wasGuess = [...action.requires, ...action.verify].some((check) => check.isGuess && check.message === message);
    noteFailure(character, [name, door.id, null], wasGuess);
  }

  /** Once it has seen such a door open, it will try it again. */
  beforeThinking(): void {
    const { world, characters } = this.runtime;
    for (const kind of this.believers) {
      for (const { id } of world.ofKind(kind)) {
        const character = characters.get(id);
        if (!character || character.kind.plans) continue;
        forgetFailures(character, (target) => {
          const door = character.view.thing(target);
          return door !== null && !seemsShut(character, door);
        });
      }
    }
  }

  /** One that goes by its own attributes alone is passed over until they may have changed. */
  private review(kind: string): void {
    const isPlain = this.plainKinds.has(kind);
    for (const door of this.runtime.world.ofKind(kind)) {
      if (isPlain && door.kind === kind && !door.isUnreviewed) continue;
      this.changed(door);
      if (!door.values.holder) door.markReviewed();
    }
  }

  private believedShut(character: Character): Thing[] {
    const shut: Thing[] = [];
    for (const kind of this.kinds)
      for (const thing of character.view.memory.allOf(kind))
        if (thing.kind === kind && seemsShut(character, thing)) shut.push(thing);
    return shut;
  }

  private isShut(door: Thing): boolean {
    const { world } = this.runtime;
    return world.kindOf(door).blocks?.(world.situationOf(door)) === true;
  }
}

export const doors: Plugin<typeof doorsSchema> = {
  name: DOORS,

  needs: (kind, { kinds = {} }) =>
    kind.doors === 'seen' ? { tracks: Object.keys(kinds).filter((name) => kinds[name]?.blocks !== undefined) } : {},

  compile({ kinds: written = {} }, { rules }) {
    const kinds = [...rules.kinds.values()].filter(({ blocks }) => blocks).map(({ name }) => name);
    const believers = new Set(Object.keys(written).filter((name) => written[name]?.doors === 'seen'));
    const isOwn = (name: string): boolean =>
      /^(['"\d]|(and|or|not|true|false|self)$)/.test(name) ||
      (rules.attributes.has(name) &&
        rules.attributes.get(name)?.type !== 'thing' &&
        !rules.drifts.some(({ attribute }) => attribute.name === name));
    const isPlain = (name: string): boolean =>
      !written[name]?.openWith && namesIn(String(written[name]?.blocks)).every(isOwn);
    const plain = new Set(kinds.filter(isPlain));
    return kinds.length > 0 ? (runtime) => new Doors(runtime, kinds, believers, plain) : null;
  },
};

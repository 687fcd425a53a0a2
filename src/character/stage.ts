import type { Box } from '../core/geometry.ts';
import { createThing, type Thing, type Value } from '../rules/thing.ts';
import { Character, type SavedCharacter } from './character.ts';
import { Flood } from './flood.ts';
import type { CastEvent } from './intents.ts';
import type { Scenario } from './scenario.ts';
import { Wayfinder } from './wayfinder.ts';
import { World } from './world.ts';

/** All that a cast holds between ticks, as plain data. */
export interface SavedStage {
  seed: number;
  tick: number;
  tickEnded: boolean;
  made: Record<string, number>;
  things: Thing[];
  characters: SavedCharacter[];
}

/** The things and characters of one cast, and what they share. */
export class Stage {
  readonly seed: number;
  readonly world: World;
  readonly flood: Flood;
  readonly characters = new Map<string, Character>();
  /** What has happened in this tick. */
  events: CastEvent[] = [];
  tickEnded = true;
  /** How many ids each kind has had. */
  private made: Record<string, number> = {};
  private sharedWayfinder: Wayfinder | undefined;

  constructor(scenario: Scenario, seed: number) {
    this.seed = seed;
    this.world = new World(scenario);
    this.flood = new Flood(scenario.level.width, scenario.level.height);
  }

  /** Takes the saved objects as its own. */
  static restore(scenario: Scenario, saved: SavedStage): Stage {
    const stage = new Stage(scenario, saved.seed);
    Object.assign(stage, { tickEnded: saved.tickEnded, made: saved.made });
    stage.world.tick = saved.tick;
    const characters = new Map(saved.characters.map((character) => [character.id, character]));
    for (const thing of saved.things) stage.enter(thing, characters.get(thing.id));
    stage.world.updateAllShut();
    return stage;
  }

  /** For all who were given the map. */
  wayfinder(): Wayfinder {
    return (this.sharedWayfinder ??= Wayfinder.fromMap(this.world.scenario.level));
  }

  add(kind: string, box: Box, attributes: Readonly<Record<string, Value>>, id = this.nextId(kind)): Thing {
    const thing = createThing(id, kind, box, { ...attributes });
    this.enter(thing);
    return thing;
  }

  remove(thing: Thing): void {
    if (!this.world.things.has(thing.id)) return;
    this.characters.get(thing.id)?.mind?.halt();
    this.characters.delete(thing.id);
    this.world.remove(thing);
    this.events.push({ type: 'removed', id: thing.id });
  }

  /** Shares objects with the stage: copy it before anything changes. */
  save(): SavedStage {
    const { seed, tickEnded, made, world } = this;
    const characters = [...this.characters.values()].map((character) => character.save());
    return { seed, tick: world.tick, tickEnded, made, things: [...world.things.values()], characters };
  }

  private enter(thing: Thing, saved?: SavedCharacter): void {
    this.world.add(thing);
    const kind = this.world.scenario.characterKinds.get(thing.kind);
    if (kind) this.characters.set(thing.id, new Character(thing, kind, this, saved));
  }

  private nextId(kind: string): string {
    const number = (this.made[kind] = (this.made[kind] ?? 0) + 1);
    const id = kind === this.world.scenario.player && number === 1 ? kind : `${kind}-${number}`;
    return this.world.things.has(id) ? this.nextId(kind) : id;
  }
}

import type { Box } from '../../core/geometry.ts';
import { type Avoidance, createAvoidance } from '../../nav/crowd/avoidance.ts';
import { giveUpTurn, type Turns } from '../../nav/follow/turns.ts';
import type { GraphChanges } from '../../nav/graph/types.ts';
import { createThing, isMoving, restoreThing, type Thing, type Value, Vector } from '../../rules/thing.ts';
import type { Board } from '../tasks/blackboard.ts';
import type { CharacterKind } from '../scenario/character-kind.ts';
import { Character, type SavedCharacter } from '../tasks/character.ts';
import type { Activity, Faculty } from '../plugins/plugin.ts';
import { Flood } from '../space/flood.ts';
import type { CastEvent } from '../world/intents.ts';
import type { Trees } from '../tasks/kind-brains.ts';
import type { Presence } from '../world/row.ts';
import { replaceTree } from './replace-tree.ts';
import type { Scenario } from './scenario.ts';
import { idOf } from '../scenario/spawn.ts';
import type { WordAnswer } from '../tasks/game-words.ts';
import { World } from '../world/world.ts';

/** All that a cast holds between ticks, as plain data. */
export interface SavedStage {
  seed: number;
  tick: number;
  tickEnded: boolean;
  made: Record<string, number>;
  graph: GraphChanges;
  turns: Turns;
  boards: Record<string, Board>;
  trees: Record<string, unknown>;
  things: Thing[];
  characters: SavedCharacter[];
  activities: Record<string, unknown>;
}

/** The things and characters of one cast, and what they share. */
export class Stage {
  readonly seed: number;
  readonly world: World;
  readonly flood: Flood;
  /** Working memory: the end of the stride that is being weighed. */
  readonly strideEnd = new Vector();
  readonly characters = new Map<string, Character>();
  readonly activities = new Map<Faculty, Activity>();
  /** What has happened in this tick. */
  events: CastEvent[] = [];
  tickEnded = true;
  /** Set while it is being recorded. */
  onAnswer: ((answer: WordAnswer) => void) | null = null;
  turns: Turns = {};
  /** Each group's blackboard. */
  readonly boards: Record<string, Board>;
  /** The stored trees that the game has replaced, and the kinds as they are with those. */
  replaced: { written: Record<string, unknown>; compiled: Trees } = { written: {}, compiled: {} };
  kinds: ReadonlyMap<string, CharacterKind>;
  /** How many ids each kind has had. */
  private made: Record<string, number> = {};
  private readonly avoidances = new Map<number, Avoidance>();

  constructor(scenario: Scenario, seed: number) {
    this.seed = seed;
    this.kinds = scenario.characterKinds;
    this.boards = Object.fromEntries([...this.kinds.values()].map(({ group }) => [group, {}]));
    this.world = new World(scenario);
    this.flood = new Flood(scenario.level.width, scenario.level.height);
  }

  /** Takes the saved objects as its own. */
  static restore(scenario: Scenario, saved: SavedStage): Stage {
    const stage = new Stage(scenario, saved.seed);
    Object.assign(stage, { tickEnded: saved.tickEnded, made: saved.made, turns: saved.turns });
    stage.world.tick = saved.tick;
    Object.assign(stage.boards, saved.boards);
    for (const [name, tree] of Object.entries(saved.trees)) replaceTree(stage, name, tree);
    const characters = new Map(saved.characters.map((character) => [character.id, character]));
    const things = saved.things.map(restoreThing);
    for (const thing of things) stage.world.add(thing);
    stage.world.updateAllShut();
    stage.world.graph.restore(saved.graph);
    for (const thing of things) stage.wake(thing, characters.get(thing.id));
    stage.startActivities(saved.activities);
    return stage;
  }

  startActivities(saved: SavedStage['activities'] = {}): void {
    for (const [faculty, start] of this.world.scenario.faculties)
      this.activities.set(faculty, start(this, saved[faculty.name]));
  }

  /** Undefined when the scenario has no use for the faculty. */
  activity<Running extends Activity>(faculty: Faculty<Running>): Running | undefined {
    return this.activities.get(faculty) as Running | undefined;
  }

  /** For a faculty's own words, which cannot name the faculty that holds them. */
  activityNamed(name: string): Activity | undefined {
    for (const [faculty, activity] of this.activities) if (faculty.name === name) return activity;
    return undefined;
  }

  /** For the bodies that some terrains stop. */
  avoidance(stoppers: number): Avoidance {
    const avoidance = this.avoidances.get(stoppers) ?? createAvoidance(this.world.barriers.against(stoppers));
    this.avoidances.set(stoppers, avoidance);
    return avoidance;
  }

  /** Whether a body kept still by choice on the last tick, rather than for want of room. */
  isStanding({ thing, character }: Presence): boolean {
    return !isMoving(thing) && !character?.state.striding;
  }

  add(kind: string, box: Box, attributes: Readonly<Record<string, Value>>, id = this.nextId(kind)): Thing {
    const thing = createThing(id, kind, box, { ...attributes });
    this.world.add(thing);
    this.wake(thing);
    for (const activity of this.activities.values()) activity.added?.(thing);
    return thing;
  }

  remove(thing: Thing): void {
    if (!this.world.things.has(thing.id)) return;
    this.characters.get(thing.id)?.mind?.halt();
    this.characters.delete(thing.id);
    giveUpTurn(this.turns, thing.id);
    this.world.remove(thing);
    for (const activity of this.activities.values()) activity.removed?.(thing);
    this.events.push({ type: 'removed', id: thing.id });
  }

  /** Shares objects with the stage: copy it before anything changes. */
  save(): SavedStage {
    const { seed, tickEnded, made, turns, world } = this;
    const characters = [...this.characters.values()].map((character) => character.save());
    return {
      seed,
      tick: world.tick,
      tickEnded,
      made,
      graph: world.graph.changes(),
      turns,
      boards: this.boards,
      trees: this.replaced.written,
      things: [...world.things.values()],
      characters,
      activities: Object.fromEntries([...this.activities].map(([{ name }, activity]) => [name, activity.save()])),
    };
  }

  private wake(thing: Thing, saved?: SavedCharacter): void {
    const kind = this.kinds.get(thing.kind);
    if (kind) this.characters.set(thing.id, new Character(thing, kind, this, saved));
  }

  private nextId(kind: string): string {
    const number = (this.made[kind] = (this.made[kind] ?? 0) + 1);
    const id = idOf(kind, number, this.world.scenario.player);
    return this.world.things.has(id) ? this.nextId(kind) : id;
  }
}

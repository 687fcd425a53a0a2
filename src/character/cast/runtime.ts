import type { Box, Point } from '../../core/geometry.ts';
import { suggest } from '../../core/suggest.ts';
import { BrainError } from '../../decide/errors.ts';
import { compileTrees } from '../../decide/file/compile.ts';
import { Group } from '../../decide/group.ts';
import { Schedule } from '../../decide/schedule.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { USUAL_SIZE } from '../../rules/rules.ts';
import { createThing, isAtHome, setVector, type Thing, type Value } from '../../rules/thing.ts';
import { GroundLocomotion } from '../locomotion/ground.ts';
import { Perception } from '../perception/perception.ts';
import { Snapshots } from '../save/snapshot.ts';
import { idOf } from '../scenario/spawn.ts';
import { type Obstacle, obstacleOf, type QueryFilter } from '../space/query-filter.ts';
import { Character, type Runtime, type System } from '../tasks/character.ts';
import { MindTable, type Noise, Roll } from '../tasks/runtime.ts';
import type { CastEvent } from '../world/intents.ts';
import type { Row } from '../world/row.ts';
import { World } from '../world/world.ts';
import type { Scenario } from './compile/scenario.ts';

const NO_IDS: ReadonlySet<string> = new Set();

/** The things and characters of one cast, and what they share. */
export class CastRuntime implements Runtime {
  readonly scenario: Scenario;
  readonly seed: number;
  readonly rulesAskGame: boolean;
  readonly world: World;
  readonly perception: Perception;
  readonly ground: GroundLocomotion;
  readonly minds: MindTable<Character>;

  readonly characters: Roll<Character>;
  readonly systems = new Map<string, System>();
  readonly groups = new Map<string, Group<Character>>();
  events: CastEvent[] = [];
  /** What the game's own code has thrown in this tick. */
  errors: BrainError[] = [];
  tickEnded = true;
  made: Runtime['made'] = {};
  numbered = NO_IDS;
  alarm = 0;
  isAtWork = false;
  isAnchored = false;
  /** @internal */
  tape: Runtime['tape'] = null;
  /** While a recording is played back that today's minds have parted from: each one's state and action as it has them. */
  recorded: ReadonlyMap<string, [state: string | null, action: string | null]> | null = null;
  #brains: Runtime['brains'];
  #snapshots: Snapshots | undefined;
  private readonly schedules = { think: new Schedule(), look: new Schedule() };

  /** `graph` is the level's, as it was baked. */
  constructor(scenario: Scenario, seed: number, graph: Graph) {
    this.scenario = scenario;
    this.seed = seed;
    this.rulesAskGame = scenario.rulesAskGame;
    this.#brains = { written: {}, compiled: {}, kinds: scenario.characterKinds };
    for (const { group } of scenario.characterKinds.values()) this.groups.set(group, new Group());
    const world = (this.world = new World(scenario, scenario.layout, graph));
    world.runtime = this;
    const systems: System[] = [];
    this.minds = world.attach(new MindTable());
    this.characters = new Roll(world, this.minds);
    const hiders: System[] = [];
    this.perception = new Perception(world, (viewer, thing) => {
      for (const system of hiders) if (system.hides?.(viewer, thing)) return true;
      return false;
    });
    this.ground = new GroundLocomotion(world, {
      filterOf: (body) => this.filterOf(body),
      mayPass: (body, door) => systems.every((system) => !system.bars?.(body, [door]).length),
      knock: (body, door) => void systems.some((system) => system.knocked?.(this.characterAt(body), door)),
      isAware: (body, other) => {
        const { kind, view, lookedAt } = this.characterAt(body);
        return !world.isOfInterest(kind, other) || view.memory.recall(other.id)?.seenAt === lookedAt;
      },
      intend: (body, intent) => void this.characterAt(body).intents.push(intent),
      report: (event) => void this.events.push(event),
    });

    for (const [name, start] of scenario.systems) this.systems.set(name, start(this));
    systems.push(...this.systems.values());
    hiders.push(...systems.filter((system) => system.hides));
  }

  /** A game that takes none pays nothing for them. */
  get snapshots(): Snapshots {
    return (this.#snapshots ??= new Snapshots(this));
  }

  get brains(): Runtime['brains'] {
    return this.#brains;
  }

  set brains(brains: Runtime['brains']) {
    this.#brains = brains;
    for (const archetype of this.world.archetypes) archetype.traits = brains.kinds.get(archetype.kind.name) ?? null;
  }

  add(
    kind: string,
    box: Box,
    attributes: Readonly<Record<string, Value>>,
    id = this.nextId(kind),
    facing?: Point,
  ): Row {
    const thing = createThing(id, kind, box, { ...attributes });
    if (facing) setVector(thing.facing, facing.x, facing.y);
    const row = this.enrol(thing);
    for (const system of this.systems.values()) system.added?.(row);
    return row;
  }

  enrol(thing: Thing, turns?: [number, number]): Row {
    const row = this.world.add(thing);
    const kind = this.brains.kinds.get(thing.kind);
    if (!kind) return row;
    const { minds, perception, schedules } = this;
    const { index } = row;
    const character = new Character(row, kind, this);

    minds.character[index] = character;
    minds.turn[index] = schedules.think.join(kind.thinkEvery, turns && turns[0] % kind.thinkEvery);
    perception.senses.turn[index] = schedules.look.join(kind.lookEvery, turns && turns[1] % kind.lookEvery);
    perception.senses.beliefs[index] = character.view;
    perception.senses.lookedAt[index] = -1;
    character.getAboutBy(this.ground);
    return row;
  }

  remove(thing: Thing): void {
    const { world, minds, schedules } = this;
    if (!world.has(thing)) return;
    const { id, index } = thing;
    const character = this.characters.get(id);
    if (character) {
      character.mind?.halt();
      character.resume('host');
      schedules.think.leave(character.kind.thinkEvery, minds.turn[index]);
      schedules.look.leave(character.kind.lookEvery, this.perception.senses.turn[index]);

      minds.character[index] = null;
    }
    world.remove(thing);
    for (const system of this.systems.values()) system.removed?.(thing);
    this.events.push({ type: 'removed', id });
  }

  recount(): void {
    const { minds, schedules } = this;
    schedules.think.clear();
    schedules.look.clear();
    for (let row = 0; row < minds.count; row++) {
      const character = minds.character[row];
      if (!character) continue;

      schedules.think.join(character.kind.thinkEvery, minds.turn[row]);
      schedules.look.join(character.kind.lookEvery, this.perception.senses.turn[row]);
    }
  }

  /** A tree with a fault changes nothing. */
  replaceTree(name: string, written: unknown): void {
    const { trees: names, characterKinds, idleWords } = this.scenario;
    if (!names.includes(name)) throw new RangeError(`"${name}" is not a stored tree. ${suggest(name, names)}`);
    const at = new Cursor(sourceFromData({ trees: { [name]: written } })).at('trees');
    const compiled = { ...this.brains.compiled, ...compileTrees<Character>({ [name]: written }, at) };
    const kinds = new Map([...characterKinds].map(([kind, own]) => [kind, own.withTrees(compiled)]));
    for (const word of idleWords.filter((one) => [...kinds.values()].some(({ uses }) => uses.has(one)))) {
      at.at(name).report(`"${word}" must be prepared at load. Use it in one of the scenario's own brains.`);
    }
    at.throwProblems();
    this.brains = { written: { ...this.brains.written, [name]: written }, compiled, kinds };
    for (const character of this.characters.values())
      character.become(kinds.get(character.self.kind) ?? character.kind);
  }

  filterOf(body: Thing): QueryFilter {
    const { world } = this;
    const graph = this.characters.get(body.id)?.graph ?? world.space.graph;
    const [doors, boxes]: [string[], Obstacle[]] = [[], []];
    for (const system of this.systems.values()) {
      for (const door of system.bars?.(body) ?? []) {
        // A door of the graph that has been moved is no longer where the graph has it.
        if (graph.doorState(door.id) !== undefined && isAtHome(world.thing(door.id) ?? door)) doors.push(door.id);
        else boxes.push(obstacleOf(door));
      }
    }
    return { graph, size: Math.max(body.w, body.h), travel: world.archetypeOf(body).travel, doors, boxes };
  }

  makeNoise(noise: Noise): void {
    for (const system of this.systems.values()) system.heard?.(noise);
  }

  changed(thing?: Row): void {
    for (const system of this.systems.values()) system.changed?.(thing);
  }

  blame(character: Character, error: unknown): void {
    if (!(error instanceof BrainError)) throw error;
    this.errors.push(error);
    this.events.push({ type: 'error', by: character.self.id, node: error.node, message: error.message });
    character.fail(error.message);
    character.stayAwake();
  }

  private characterAt({ index }: Row): Character {
    return this.minds.character[index] as Character;
  }

  private nextId(kind: string): string {
    const number = (this.made[kind] ?? 0) + 1;
    this.made = { ...this.made, [kind]: number };
    const id = idOf(kind, number, this.scenario.player);
    return this.world.things.has(id) ? this.nextId(kind) : id;
  }
}

/** A level's graph, with what its walkers' first searches need built already. */
export function bakeFor(scenario: Scenario): Graph {
  const { layout, navigation, characterKinds, rules, sideView } = scenario;
  const graph = layout.bake(scenario);
  if (navigation.prepare) graph.prepare();
  for (const [name, { travel, brain, hasMap }] of characterKinds) {
    const { w = USUAL_SIZE, h = USUAL_SIZE } = rules.kinds.get(name)?.size ?? {};
    if (brain && hasMap && !sideView?.steps.has(name)) graph.warm({ ...travel, size: Math.max(w, h) });
  }
  return graph;
}

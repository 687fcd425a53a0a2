import type { Problem } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import type { Shape } from '../../core/shapes.ts';
import { suggest } from '../../core/suggest.ts';
import type { WhyNot } from '../../decide/why/why-not.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { AttributeValue, Value } from '../../rules/thing.ts';
import type { Society } from '../../social/society.ts';
import { callThing, talkOf } from '../plugins/society/host.ts';
import type { Draft } from '../plugins/society/talk.ts';
import { turnsOf } from '../plugins/turns/lookup.ts';
import { encode } from '../save/codec.ts';
import type { Save } from '../save/format.ts';
import { saveGame } from '../save/save.ts';
import type { Character } from '../tasks/character.ts';
import type { ActionEvent, CastEvent } from '../world/intents.ts';
import type { ShapeOptions } from '../world/overlays.ts';
import type { Row } from '../world/row.ts';
import type { Scenario } from './compile/scenario.ts';
import { type Belief, beliefsOf, inSightOf } from './host/knowledge.ts';
import { type MenuEntry, menuOf, type Order, phraseOf } from './host/menu.ts';
import { withGivenIds, withTextIds } from './host/numeric-ids.ts';
import { type Entity, entityOf, type Positions, positionsOf } from './host/percepts.ts';
import { readBlackboard, readWorld } from './host/shared-values.ts';
import { type ClaimReport, type JobReport, reportClaims, reportJobs } from './host/work.ts';
import { evaluateIn, type Intentions, intentionsOf } from './inspect/inspect.ts';
import { lessonsOf } from './inspect/lessons.ts';
import { deedOf, storyLineOf } from './inspect/narration.ts';
import type * as Tools from './inspect/tools.ts';
import type { TrialPlan } from './inspect/try-goal.ts';
import { type CharacterExplanation, explainCharacter, explainCharacterNot } from './inspect/why.ts';
import type { CastRuntime } from './runtime.ts';
import { exportCharacter } from './transfer/export.ts';
import type { ExportedCharacter } from './transfer/format.ts';

/** The members of a cast that only read it. */
export abstract class CastReader {
  abstract readonly scenario: Scenario;
  /** @internal */
  abstract runtime: CastRuntime;

  /** The seed that all of the game's randomness comes from. */
  get seed(): number {
    return this.runtime.seed;
  }

  /** The level's navigation graph, in cells. Remove a wall or close an edge on it, and characters find new routes. */
  get graph(): Graph {
    return this.runtime.world.space.graph;
  }

  /** Family, rank and feelings. `load` and `restore` replace it. */
  get society(): Society {
    const { society } = this.runtime.world;
    if (!society) throw new RangeError(`The scenario "${this.scenario.name}" has no "society".`);
    return society as Society;
  }

  /** How many steps have been taken. By turns, each is one move or action. */
  get tick(): number {
    return turnsOf(this.runtime)?.rounds.steps ?? this.runtime.world.tick;
  }

  /** What has happened since the latest step began. */
  get events(): readonly CastEvent[] {
    const { runtime } = this;
    return runtime.numbered.size === 0 ? runtime.events : runtime.events.map((event) => withGivenIds(runtime, event));
  }

  /** If the scenario's `won` and `lost` both hold, it is lost. */
  get outcome(): 'won' | 'lost' | 'running' {
    const situation = { view: this.runtime.world, self: null, target: null, tool: null };
    return this.scenario.lost(situation) ? 'lost' : this.scenario.won(situation) ? 'won' : 'running';
  }

  /** Where every thing is, in cells, oldest first. These are the cast's own arrays: only read them, and ask again after an `add` or a removal. */
  get positions(): Positions {
    return positionsOf(this.runtime);
  }

  /** A copy of the world's attributes. Places are in the game's units, and things are ids. */
  get world(): Record<string, AttributeValue> {
    return readWorld(this.runtime);
  }

  /** A copy of every thing that exists, oldest first. */
  entities(): Entity[] {
    return [...this.runtime.world.things.values()].map((thing) => entityOf(this.runtime, thing));
  }

  /** A copy of one thing, in the game's units. Undefined when nothing has that id. */
  entity(id: string): Entity | undefined {
    const thing = this.runtime.world.thing(String(id));
    return thing ? entityOf(this.runtime, thing) : undefined;
  }

  /** The name of a thing's kind. Undefined when nothing has that id. */
  kindOf(id: string): string | undefined {
    return this.runtime.world.thing(String(id))?.kind;
  }

  /** A character's top speed as of the latest step, in cells a second. */
  speedOf(id: string): number {
    return this.runtime.ground.movers.speedOf(this.find(id).index);
  }

  /** A copy of every entry of a character's blackboard, with its group's. Places are in the game's units, and things are ids. */
  blackboard(id: string): Record<string, AttributeValue> {
    return readBlackboard(this.runtime, this.character(id));
  }

  /** The actions that are on offer to a character, by what it believes. */
  menu(id: string): MenuEntry[] {
    return menuOf(this.character(id)).map((entry) => withGivenIds(this.runtime, entry));
  }

  /** Who holds or queues for a thing, or for anything. */
  claims(thing?: string): ClaimReport[] {
    return reportClaims(this.runtime, thing);
  }

  /** The jobs on the board, oldest first. */
  jobs(): JobReport[] {
    return reportJobs(this.runtime);
  }

  /** Whether it is still carrying out an order. */
  isBusy(id: string): boolean {
    return this.character(id).seenState.order !== null;
  }

  /** A character's memory: each thing that it knows of, as it believes it to be. */
  beliefs(id: string): Belief[] {
    return beliefsOf(this.character(id));
  }

  /** The ids of the things that it saw when it last looked. */
  inSight(id: string): string[] {
    return inSightOf(this.character(id));
  }

  /** Whether a character has explored a place. Always true unless its kind has `map: unknown`. */
  hasSeen(id: string, at: Point): boolean {
    const { space } = this.runtime.world;
    return this.character(id).view.map?.chart.hasSeen(space.cells.at(space.fromGame(at))) ?? true;
  }

  /** The pieces that can come next in what one character says to another, after those `chosen`. It changes nothing. */
  draft(speaker: string, listener: string, chosen: readonly string[] = []): Draft {
    const [one, other] = [this.character(speaker), this.character(listener)];
    return talkOf(one).draft(one, other, chosen);
  }

  /** What a thing is called: in the scenario's language if it has one. */
  nameOf(id: string): string {
    return callThing(this.runtime, String(id));
  }

  /** An action in words, with `hearer` as "you". */
  phrase(order: Order, hearer?: string): string {
    return phraseOf(this.runtime, withTextIds(order), hearer?.toString() ?? null);
  }

  /** An action as a sentence in the past tense, if the scenario's `verbs` have one for it. @internal */
  deedOf(event: ActionEvent): string | null {
    return deedOf(this.runtime, event);
  }

  /** The scenario's line `story.KEY`, if it has one, about the thing of that name. @internal */
  storyLine(key: 'gone' | 'won' | 'lost', name?: string): string | null {
    return storyLineOf(this.runtime, key, name);
  }

  /** An expression's value in the true world. A thing is given as its id. */
  evaluate(expression: string, self?: string): Value {
    return evaluateIn(this.runtime, expression, self === undefined ? null : this.find(self));
  }

  /** What a character did on its latest tick, and why. */
  why(id: string): string {
    return this.explain(id).text;
  }

  /** What `why` says, as data. It has values, scores and interruptions only if the tick was watched. */
  explain(id: string): CharacterExplanation {
    return explainCharacter(this.runtime.characters.get(this.find(id).id));
  }

  /** A character's remaining plan steps, and the state of its motives. */
  intentions(id: string): Intentions {
    return intentionsOf(this.character(id));
  }

  /** What a character has learnt by trial, such as that a key does not fit a door, as sentences. */
  lessons(id: string): string[] {
    return lessonsOf(this.character(id));
  }

  /** Plans how a character could make an expression true if it knew everything. It changes nothing. */
  tryGoal(id: string, goal: string): TrialPlan {
    return this.tools.tryGoal(this.character(id), goal, this.scenario.planTrial);
  }

  /**
   * Why a character did not choose an action, state, option or label on its latest tick, which must have been watched.
   */
  whyNot(id: string, name: string): WhyNot {
    const mind = this.runtime.characters.get(this.find(id).id)?.mind;
    if (!mind) throw new RangeError(`No brain decides for "${id}".`);
    return explainCharacterNot(this.character(id), mind, name);
  }

  /** What the level and the rules make impossible from the start, such as an exit that the player cannot reach. */
  check(): Problem[] {
    return [...this.runtime.systems.values()].flatMap((system) => system.check?.() ?? []);
  }

  /** Debug shapes, in cells: bodies, vision cones, memories, paths and the other `overlays`. */
  shapes(options: ShapeOptions = {}): Shape[] {
    return this.tools.castShapes(this.runtime, options, this.scenario.definition.tactics);
  }

  /** A checksum of the whole state, including the tick number. Compare it between peers to detect a desync. */
  hash(): string {
    return hash(encode(this.runtime));
  }

  /**
   * The whole state, as data that JSON can hold. Throws a `TypeError` if a game's word has put anything else in its
   * notes.
   */
  save(): Save {
    const gamePlugins = this.scenario.gamePlugins.map(({ name }) => name);
    return saveGame(this.runtime, true, gamePlugins);
  }

  /** A character and all that it holds, as data that JSON can hold and another cast can `adopt`. It stays in this one. */
  export(id: string): ExportedCharacter {
    return exportCharacter(this.runtime, this.character(id));
  }

  private get tools(): typeof Tools {
    const { tools } = this.scenario;
    if (!tools) throw new RangeError('For "shapes" and "tryGoal", give loadPrecompiled the option "tools: true".');
    return tools;
  }

  /** @internal */
  protected character(id: string): Character {
    const character = this.runtime.characters.get(this.find(id).id);
    if (!character) throw new RangeError(`"${id}" is not a character.`);
    return character;
  }

  /** @internal */
  protected find(id: string): Row {
    return this.runtime.world.next(id) ?? this.lookUp(id);
  }

  private lookUp(id: string): Row {
    const { world } = this.runtime;
    const { things } = world;
    const thing = things.get(id) ?? things.get(String(id));
    if (!thing) throw new RangeError(`Nothing has the id "${id}". ${suggest(String(id), things.keys())}`);
    world.cursor = thing.index + 1;
    return thing;
  }
}

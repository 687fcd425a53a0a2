import type { Problem } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import type { Shape } from '../../core/shapes.ts';
import { suggest } from '../../core/suggest.ts';
import type { Finding } from '../../decide/check.ts';
import type { BrainError } from '../../decide/errors.ts';
import type { BrainNode } from '../../decide/file/brain-node.ts';
import type { SendOptions } from '../../decide/mail.ts';
import { copyData } from '../../decide/save.ts';
import type { WhyNot } from '../../decide/why/why-not.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { GraphSnapshot } from '../../nav/graph/snapshot.ts';
import type { Value } from '../../rules/thing.ts';
import type { Society } from '../../social/society.ts';
import { endCrossing } from '../locomotion/links.ts';
import type { Exchange } from '../plugins/society/speech.ts';
import { callThing, type Draft, draft, say } from '../plugins/society/talk.ts';
import { encode } from '../save/codec.ts';
import type { Save } from '../save/format.ts';
import type { LoadReport } from '../save/patch.ts';
import { loadGame, saveGame } from '../save/save.ts';
import type { Character } from '../tasks/character.ts';
import { answer, perform } from '../tasks/perform.ts';
import type {
  ActionEvent,
  CastEvent,
  CrossIntent,
  DriveIntent,
  Intent,
  ThrowIntent,
  UseIntent,
} from '../world/intents.ts';
import type { ShapeOptions } from '../world/overlays.ts';
import type { Row } from '../world/row.ts';
import { evaluateIn, type Intentions, intentionsOf, type TrialPlan, tryGoal } from './inspect.ts';
import { type Belief, beliefsOf, inSightOf, tell } from './knowledge.ts';
import { type MenuEntry, menuOf, type Order, phraseOf } from './menu.ts';
import { moveAll } from './moves.ts';
import { asGiven, withGivenIds, withTextIds } from './numeric-ids.ts';
import { giveOrder, press } from './orders.ts';
import {
  addThing,
  type Entity,
  entityOf,
  observe,
  type Percept,
  type Positions,
  positionsOf,
  reportNoise,
} from './percepts.ts';
import { drive, launch, slide } from './physics.ts';
import { populate } from './populate.ts';
import { bakeFor, CastRuntime } from './runtime.ts';
import type { Scenario } from './scenario.ts';
import { castShapes } from './shapes.ts';
import { Snapshot } from './snapshot.ts';
import { endTick, gatherIntents, startTick } from './tick.ts';
import { Watch } from './watch.ts';
import { type CharacterExplanation, explainCharacter } from './why.ts';

const logError = (error: unknown): void => console.error(error);

export interface CastOptions {
  scenario: Scenario;
  /** 1 unless given. */
  seed?: number;
  /** Lets the player's own brain play. Otherwise the game moves the player, and reports where he is. */
  standIn?: boolean;
  /** Told of each error that the game's own words threw, once every character has had its tick. By default it is logged. */
  onError?(error: BrainError): void;
}

/** The characters of one game. Each tick the host reports what is where, calls `step`, and applies the intents. */
export class Cast {
  readonly scenario: Scenario;
  /** What was assumed or placed at the start, as sentences for the author. */
  readonly notes: readonly string[];
  /** @internal */
  runtime: CastRuntime;
  /** Whether brains may sleep, which changes no result. @internal */
  sleeps = true;
  private readonly baked: GraphSnapshot;
  private readonly watching = new Watch();
  private readonly onError: (error: BrainError) => void;

  constructor({ scenario, seed = 1, standIn = false, onError = logError }: CastOptions) {
    if (!Number.isSafeInteger(seed)) throw new RangeError(`A seed is a whole number, not ${seed}.`);
    this.scenario = scenario;
    this.onError = onError;
    const graph = bakeFor(scenario);
    this.baked = graph.snapshot();
    this.runtime = new CastRuntime(scenario, seed, graph);
    this.notes = populate(this.runtime);
    if (!standIn) this.runtime.characters.get(scenario.player ?? '')?.driveBy('host');
  }

  get seed(): number {
    return this.runtime.seed;
  }

  /** The level as it is now, in cells. Fell a wall or close an edge here, and characters notice. */
  get graph(): Graph {
    return this.runtime.world.space.graph;
  }

  /** Family, rank and feelings. `load` and `restore` replace it. */
  get society(): Society {
    const { society } = this.runtime.world;
    if (!society) throw new RangeError(`The scenario "${this.scenario.name}" has no "society".`);
    return society as Society;
  }

  /** How many steps have been taken. */
  get tick(): number {
    return this.runtime.world.tick;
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

  /** A copy of every thing that exists, oldest first. */
  entities(): Entity[] {
    return [...this.runtime.world.things.values()].map((thing) => entityOf(this.runtime, thing));
  }

  entity(id: string): Entity | undefined {
    const thing = this.runtime.world.thing(String(id));
    return thing ? entityOf(this.runtime, thing) : undefined;
  }

  /** Undefined when nothing has that id. */
  kindOf(id: string): string | undefined {
    return this.runtime.world.thing(String(id))?.kind;
  }

  /** Reports a thing's position, size or attributes. If any part is refused, none is taken. */
  observe(id: string, percept: Percept): void {
    observe(this.runtime, this.find(id), percept);
  }

  /**
   * For a game with no physics of its own: moves a thing by `dx`, `dy`, or as far as the terrain and shut doors let
   * it, and gives where it ends.
   */
  slide(id: string, dx: number, dy: number): Point {
    return slide(this.runtime, this.find(id), dx, dy);
  }

  /** For a game with no physics of its own: takes a body seen from the side through one tick, and gives where it ends. */
  drive(intent: DriveIntent): Point {
    return drive(this.runtime, this.find(intent.id), intent);
  }

  /** For a game with no physics of its own: adds the missile, flies it and sets it off. Gives its id. */
  launch(intent: ThrowIntent): string {
    return launch(this.runtime, intent);
  }

  /** Makes a noise that carries so many cells, which characters hear on the next step. */
  noise(at: Point, loudness: number, by?: string): void {
    reportNoise(this.runtime, at, loudness, by);
  }

  /** Says which keys are down from now on. The player, or another character, then goes by its kind's `controls`. */
  press(keys: readonly string[], id?: string): void {
    press(this.runtime, keys, id === undefined ? id : this.character(id));
  }

  /** Takes one tick: every character senses and decides. Gives what they want done. */
  step(): Intent[] {
    return this.advance(false);
  }

  /** `step`. With `moves` it also makes the plain moves, and leaves them and the turns out of what it gives. @internal */
  advance(moves: boolean): Intent[] {
    const { runtime } = this;
    this.watching.prepare(runtime.characters);
    startTick(runtime, this.sleeps);
    const intents = gatherIntents(runtime, !moves);
    if (moves) moveAll(runtime);
    if (runtime.errors.length > 0) for (const error of runtime.errors.splice(0)) this.onError(error);
    return runtime.numbered.size === 0 ? intents : intents.map((intent) => withGivenIds(runtime, intent));
  }

  /** Carries out an action by the scenario's rules: all of its effects, or none with a message. */
  perform(intent: UseIntent): ActionEvent {
    return withGivenIds(this.runtime, perform(this.runtime, withTextIds(intent)));
  }

  /** Ends a crossing; or says how an action went, for a game with its own rules. An action left unanswered worked. */
  finish(intent: CrossIntent | UseIntent, ok = true, message?: string): void {
    const body = this.runtime.world.thing(String(intent.id));
    if (intent.type === 'use') answer(this.runtime, withTextIds(intent), ok, message);
    else if (body) endCrossing(this.runtime.ground.movers, body.index, ok);
  }

  /** Applies the tick's drift and removes what is gone. The next `step` does this if the host has not. */
  endTick(): void {
    endTick(this.runtime);
  }

  /** Adds a thing, and gives its id. */
  add(kind: string, percept: Percept & Point & { id?: string }): string {
    return asGiven(this.runtime, addThing(this.runtime, kind, percept).id);
  }

  remove(id: string): void {
    this.runtime.remove(this.find(id));
  }

  /** Sends a character a message, which a transition's `on` or `received(…)` hears. */
  send(id: string, message: string, options: Pick<SendOptions, 'delay' | 'from'> = {}): void {
    this.runtime.characters.get(this.find(id).id)?.mind?.send(message, { ...options, from: options.from?.toString() });
  }

  /** The actions that are on offer to a character, by what it believes. */
  menu(id: string): MenuEntry[] {
    return menuOf(this.character(id)).map((entry) => withGivenIds(this.runtime, entry));
  }

  /** Has a character go within reach and do an action, in place of its brain or keys. Null calls that off. */
  order(id: string, order: Order | null): void {
    giveOrder(this.character(id), order);
  }

  /** Whether it is still carrying out an order. */
  isBusy(id: string): boolean {
    return this.character(id).seenState.order !== null;
  }

  /** What a character takes the things that it knows of to be like. */
  beliefs(id: string): Belief[] {
    return beliefsOf(this.character(id));
  }

  /** The ids of the things that it saw when it last looked. */
  inSight(id: string): string[] {
    return inSightOf(this.character(id));
  }

  /** Whether a place is on a character's map. */
  hasSeen(id: string, at: Point): boolean {
    const { x, y } = this.scenario.frame.toCells(at);
    return this.character(id).view.map?.chart.hasSeen(Math.floor(x), Math.floor(y)) ?? true;
  }

  /** Makes a character believe something of a thing, truly or not. What is left out is as it believed, or else true. */
  tell(id: string, about: string, percept: Percept = {}, source = 'game'): void {
    const character = this.character(id);
    tell(character, character.memory.recall(String(about)) ?? this.find(about), percept, source);
  }

  /** The pieces that can come next in what one character says to another, after those `chosen`. It changes nothing. */
  draft(speaker: string, listener: string, chosen: readonly string[] = []): Draft {
    return draft(this.character(speaker), this.character(listener), chosen);
  }

  /** Says a whole sentence, however far apart the two are, and gives the reply. */
  say(speaker: string, listener: string, chosen: readonly string[]): Exchange {
    return say(this.character(speaker), this.character(listener), chosen);
  }

  /** What a thing is called: in the scenario's language if it has one. */
  nameOf(id: string): string {
    return callThing(this.runtime, String(id));
  }

  /** An action in words, with `hearer` as "you". */
  phrase(order: Order, hearer?: string): string {
    return phraseOf(this.runtime, withTextIds(order), hearer?.toString() ?? null);
  }

  /** An expression's value in the true world. A thing is given as its id. */
  evaluate(expression: string, self?: string): Value {
    return evaluateIn(this.runtime, expression, self === undefined ? null : this.find(self));
  }

  /** Puts a tree in the place of a stored one. What is running in the old one is halted. Saves hold the new one. */
  replaceTree(name: string, tree: BrainNode): void {
    this.runtime.replaceTree(name, copyData(tree));
  }

  /** What a character did on its latest tick, and why. */
  why(id: string): string {
    return this.explain(id).text;
  }

  /** The same, as data. Values, scores and interruptions are there only if the tick was watched. */
  explain(id: string): CharacterExplanation {
    return explainCharacter(this.runtime.characters.get(this.find(id).id));
  }

  /** Its plan and its motives. */
  intentions(id: string): Intentions {
    return intentionsOf(this.character(id));
  }

  /** How it could make an expression true, if it knew everything. It changes nothing. */
  tryGoal(id: string, goal: string): TrialPlan {
    return tryGoal(this.character(id), goal);
  }

  /** Why its latest tick, which must have been watched, did not take the action, state, option or label so named. */
  whyNot(id: string, name: string): WhyNot {
    const mind = this.runtime.characters.get(this.find(id).id)?.mind;
    if (!mind) throw new RangeError(`No brain decides for "${id}".`);
    return mind.whyNot(name);
  }

  /** From the next step on, keeps a record of each tick of one character, or of all. It changes no choice. */
  watch(id?: string): void {
    this.watching.add(id === undefined ? id : this.find(id).id);
  }

  unwatch(): void {
    this.watching.clear();
  }

  /** The branches, states and transitions that no watched character has taken. */
  neverTaken(): (Finding & { brain: string })[] {
    return this.watching.neverTaken();
  }

  /** What the level and the rules make impossible from the start, such as an exit that the player cannot reach. */
  check(): Problem[] {
    return [...this.runtime.systems.values()].flatMap((system) => system.check?.() ?? []);
  }

  /** The things, and what each character sees, remembers and means to walk, in cells. */
  shapes(options: ShapeOptions = {}): Shape[] {
    return castShapes(this.runtime, options);
  }

  /** Stands for the whole state, the tick's number included. */
  hash(): string {
    return hash(encode(this.runtime));
  }

  /** Throws a `TypeError` that names whatever a game's word has noted that JSON cannot hold. */
  save(): Save {
    return saveGame(this.runtime);
  }

  /** Goes on from a save of this scenario, even an older edition. One that is refused, as `file`, changes nothing. */
  load(save: Save, file = '<save>'): LoadReport {
    const { scenario, graph } = this;
    const start = (seed: number): CastRuntime => (graph.rewind(this.baked), new CastRuntime(scenario, seed, graph));
    const [runtime, report] = loadGame(this.runtime.world, save, file, start);
    this.runtime = runtime;
    return report;
  }

  /** A copy in memory, for rollback. Its cost follows what has changed since the last one, and not the level. */
  snapshot(): Snapshot {
    return new Snapshot(this.runtime);
  }

  /** Goes back, or forward, to a snapshot of this cast. It undoes spawns, removals and edits of the level. */
  restore(snapshot: Snapshot): void {
    this.runtime = Snapshot.restore(snapshot, this.runtime);
  }

  private character(id: string): Character {
    const character = this.runtime.characters.get(this.find(id).id);
    if (!character) throw new RangeError(`"${id}" is not a character.`);
    return character;
  }

  private find(id: string): Row {
    const { things } = this.runtime.world;
    const thing = things.get(id) ?? things.get(String(id));
    if (!thing) throw new RangeError(`Nothing has the id "${id}". ${suggest(String(id), things.keys())}`);
    return thing;
  }
}

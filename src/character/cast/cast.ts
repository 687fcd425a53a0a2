import type { Point } from '../../core/geometry.ts';
import { findUnstorable } from '../../core/plain-data.ts';
import type { Finding } from '../../decide/check.ts';
import type { BrainError } from '../../decide/errors.ts';
import type { BrainNode } from '../../decide/file/brain-node.ts';
import type { SendOptions } from '../../decide/mail.ts';
import { copyData } from '../../decide/save.ts';
import type { GraphSnapshot } from '../../nav/graph/snapshot.ts';
import type { AttributeValue } from '../../rules/thing.ts';
import { endCrossing } from '../locomotion/links.ts';
import { talkOf } from '../plugins/society/host.ts';
import type { Exchange } from '../plugins/society/speech.ts';
import { turnsOf } from '../plugins/turns/lookup.ts';
import type { Save } from '../save/format.ts';
import type { LoadReport } from '../save/patch.ts';
import { loadGame } from '../save/save.ts';
import { answer, perform } from '../tasks/actions/perform.ts';
import type {
  ActionEvent,
  CrossIntent,
  DriveIntent,
  Intent,
  MoveIntent,
  ThrowIntent,
  UseIntent,
} from '../world/intents.ts';
import { CastTurns } from './cast-turns.ts';
import type { Scenario } from './compile/scenario.ts';
import { type Hit, hitCharacter } from './host/hit.ts';
import { tell } from './host/knowledge.ts';
import type { Order } from './host/menu.ts';
import { asGiven, withGivenIds, withTextIds } from './host/numeric-ids.ts';
import { giveOrder, press } from './host/orders.ts';
import { addThing, observe, type Percept, reportNoise } from './host/percepts.ts';
import { drive, launch, slide } from './host/physics.ts';
import { writeBlackboard, writeWorld } from './host/shared-values.ts';
import { cancelJob, claimForHost, type ClaimOptions, type JobPosting, postJob, releaseForHost } from './host/work.ts';
import { Watch } from './inspect/watch.ts';
import { bakeFor, CastRuntime } from './runtime.ts';
import { Snapshot } from './snapshot.ts';
import { populate } from './start/populate.ts';
import { moveAll } from './tick/moves.ts';
import { endTick, gatherIntents, startTick } from './tick/tick.ts';
import { adoptCharacter, type AdoptOptions } from './transfer/adopt.ts';
import type { ExportedCharacter } from './transfer/format.ts';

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
export class Cast extends CastTurns {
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
    super();
    if (!Number.isSafeInteger(seed)) throw new RangeError(`A seed is a whole number, not ${seed}.`);
    this.scenario = scenario;
    this.onError = onError;
    const graph = bakeFor(scenario);
    this.baked = graph.snapshot();
    this.runtime = new CastRuntime(scenario, seed, graph);
    this.notes = populate(this.runtime);
    if (!standIn) this.runtime.characters.get(scenario.player ?? '')?.driveBy('host');
  }

  /** Reports a thing's position, size or attributes. If any part is refused, none is taken. */
  observe(id: string, percept: Percept<AttributeValue>): void {
    observe(this.runtime, this.find(id), percept);
  }

  /**
   * For a game with no physics of its own: moves a thing by `dx`, `dy`, or as far as the terrain and shut doors let
   * it, and gives where it ends. In 3D it takes `dz` too, and keeps the thing on the floor.
   */
  slide(id: string, dx: number, dy: number, dz?: number): Point {
    return slide(this.runtime, this.find(id), dx, dy, dz);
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

  /**
   * Runs one tick, in which every character senses and decides, and returns their intents for the game to carry out. In
   * a turn-based game, one character takes one move or action.
   */
  step(): Intent[] {
    return this.advance(false);
  }

  /** `step`. With `moves` it also makes the plain moves, and leaves them and the turns out of what it gives. @internal */
  advance(moves: boolean): Intent[] {
    const { runtime } = this;
    this.watching.prepare(runtime.characters);
    const turns = this.byTurns;
    if (turns) turns.startStep();
    else startTick(runtime, this.sleeps);
    const intents = gatherIntents(runtime, !moves);
    if (moves) moveAll(runtime);
    if (runtime.errors.length > 0) for (const error of runtime.errors.splice(0)) this.onError(error);
    return runtime.numbered.size === 0 ? intents : intents.map((intent) => withGivenIds(runtime, intent));
  }

  /** Carries out an action by the scenario's rules: all of its effects, or none with a message. */
  perform(intent: UseIntent): ActionEvent {
    const own = withTextIds(intent);
    return withGivenIds(this.runtime, this.byTurns?.perform(own) ?? perform(this.runtime, own));
  }

  /**
   * Reports that a body has crossed an off-mesh link, or how an action went in a game with its own rules. An action
   * that is never answered counts as a success. In a turn-based game, `ok: false` refuses a move.
   */
  finish(intent: CrossIntent | UseIntent | MoveIntent, ok = true, message?: string): void {
    const body = this.runtime.world.thing(String(intent.id));
    if (intent.type === 'use') answer(this.runtime, withTextIds(intent), ok, message);
    else if (intent.type === 'move') {
      if (body && !ok) turnsOf(this.runtime)?.walkers.get(body.id)?.refuseStep();
    } else if (body) endCrossing(this.runtime.ground.movers, body.index, ok);
  }

  /** Applies the tick's drift and removes what is gone. The next `step` does this if the host has not. */
  endTick(): void {
    const turns = this.byTurns;
    if (turns) turns.endStep();
    else endTick(this.runtime);
  }

  /** Adds a thing, and gives its id. */
  add(kind: string, percept: Percept<AttributeValue> & Point & { id?: string }): string {
    return asGiven(this.runtime, addThing(this.runtime, kind, percept).id);
  }

  /**
   * Adds a character that a cast has exported, and gives its id. Data that is damaged, or of a kind that is no character
   * here, is refused with an `InputError` and changes nothing.
   */
  adopt(data: ExportedCharacter, options: AdoptOptions): string {
    return asGiven(this.runtime, adoptCharacter(this.runtime, data, options));
  }

  /** Removes a character or thing from the game. */
  remove(id: string): void {
    this.runtime.remove(this.find(id));
  }

  /** Sets some of the world's attributes. If any is refused, none is taken. */
  setWorld(attributes: Record<string, AttributeValue>): void {
    writeWorld(this.runtime, attributes);
  }

  /** Sets some entries of a character's blackboard, or of its group's. Null is the default. If any is refused, none is taken. */
  setBlackboard(id: string, entries: Record<string, AttributeValue>): void {
    writeBlackboard(this.runtime, this.character(id), entries);
  }

  /** Makes one character's brain, or every brain, run on its next tick even if it is asleep. */
  wake(id?: string): void {
    for (const { self } of id === undefined ? this.runtime.characters.values() : [this.character(id)]) self.touch();
  }

  /** Hits a character. It knows who struck and from where, and may be staggered, stunned or thrown back. Other things ignore it. */
  hit(id: string, hit: Hit = {}): void {
    const character = this.runtime.characters.get(this.find(id).id);
    if (character) hitCharacter(character, hit);
  }

  /** Sends a character a message, which a transition's `on` or `received(…)` hears. */
  send(id: string, message: string, options: Pick<SendOptions, 'delay' | 'from'> = {}): void {
    this.runtime.characters.get(this.find(id).id)?.mind?.send(message, { ...options, from: options.from?.toString() });
  }

  /** Makes a character walk within reach and do an action, overriding its brain or keys. Null cancels the order. */
  order(id: string, order: Order | null): void {
    giveOrder(this.character(id), order);
  }

  /** Reserves one of a thing's slots, all of it, or some of its stock, until `release`. False if there is no room. */
  claim(thing: string, options: ClaimOptions = {}): boolean {
    return claimForHost(this.runtime, this.find(thing), options);
  }

  /** Ends what `claim` reserved. */
  release(thing: string, by?: string): void {
    releaseForHost(this.runtime, thing, by ?? undefined);
  }

  /** Puts a job on the board, and returns its id. Its progress is reported in `job` events. */
  postJob(job: JobPosting): string {
    return postJob(this.runtime, job);
  }

  /** Removes a job from the board, even if a worker is doing it. Returns false if there is no such job. */
  cancelJob(id: string): boolean {
    return cancelJob(this.runtime, id);
  }

  /**
   * Gives a character a belief about a thing, which may be false. Fields left out keep what it believed, or else the
   * true values.
   */
  tell(id: string, about: string, percept: Percept<AttributeValue> = {}, source = 'game'): void {
    const character = this.character(id);
    tell(character, character.memory.recall(String(about)) ?? this.find(about), percept, source);
  }

  /** Says a whole sentence, however far apart the two are, and gives the reply. */
  say(speaker: string, listener: string, chosen: readonly string[]): Exchange {
    const [one, other] = [this.character(speaker), this.character(listener)];
    return talkOf(one).say(one, other, chosen);
  }

  /** Replaces a stored tree, and halts whatever is running in the old one. Saves include the new tree. */
  replaceTree(name: string, tree: BrainNode): void {
    const fault = findUnstorable(tree, 'tree');
    if (fault?.endsWith(' is a function'))
      throw new TypeError(`A save cannot hold this tree: ${fault}. Declare it in the game's words, and name it.`);
    this.runtime.replaceTree(name, copyData(tree));
  }

  /**
   * From the next step, records the values behind the decisions of one character, or of all, for `why` and `whyNot`. It
   * never changes behaviour.
   */
  watch(id?: string): void {
    this.watching.add(id === undefined ? id : this.find(id).id);
  }

  /** Undoes `watch` for one character, or for all. */
  unwatch(id?: string): void {
    this.watching.remove(id?.toString());
  }

  /** The branches, states and transitions that no watched character has taken. */
  neverTaken(): (Finding & { brain: string })[] {
    return this.watching.neverTaken();
  }

  /**
   * Restores a save of this scenario, even one from before the scenario was edited. A save that is refused changes
   * nothing, and `file` names it in the error.
   */
  load(save: Save, file = '<save>'): LoadReport {
    const { scenario, graph } = this;
    const start = (seed: number): CastRuntime => (graph.rewind(this.baked), new CastRuntime(scenario, seed, graph));
    const [runtime, report] = loadGame(this.runtime.world, save, file, start);
    this.runtime = runtime;
    return report;
  }

  /**
   * Copies the state in memory, for rollback. The cost depends on what has changed since the last snapshot, not on the
   * level's size.
   */
  snapshot(): Snapshot {
    return new Snapshot(this.runtime);
  }

  /** Goes back, or forward, to a snapshot of this cast. It undoes spawns, removals and edits of the level. */
  restore(snapshot: Snapshot): void {
    this.runtime = Snapshot.restore(snapshot, this.runtime);
  }
}

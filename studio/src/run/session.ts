import {
  type Call,
  type Cast,
  type Draft,
  type LoadReport,
  type Problem,
  type ReadFile,
  type Recording,
  type Save,
  sayReport,
  type Scenario,
  type TrialPlan,
} from 'gumption';
import { formatProblem } from 'gumption/core';
import { scenarioJsonSchema } from 'gumption/sim';
import type { GameState } from '../files/disk.ts';
import { Breakpoints } from '#debugging';
import { Edition, type Loaded } from './edition.ts';
import type { SentFrame, Setting, Viewpoint } from './frame.ts';
import { loadGame, messageOf, placeInGame } from './game.ts';
import { protagonistOf } from './protagonist.ts';
import { loadRecording, loadSource, problemsIn, type Source } from './loading.ts';
import { withNames } from './portrait.ts';
import { readTrack } from './read-track.ts';
import type { Breakpoint } from './readings.ts';
import { Scenery } from './scene.ts';
import { countsIn, settingOf } from './setting.ts';
import { type Doings, Simulation } from './simulation.ts';
import { type Ties, type TieSort, tiesOf } from './ties.ts';
import type { Track } from './track.ts';

/** The longest that the worker steps before it shows the run. */
const SLICE_MS = 40;
const EARSHOT = 2.5;

/** What an edit lost of the run's state. */
function sayLosses(report: LoadReport): string[] {
  const reset = [...new Set(report.reset.map((one) => one.replace(/.*\./, '')))];
  return sayReport({ ...report, edited: [], restarted: [], reset });
}

/** The run that the page shows. It lives in a worker, so that neither a bake nor a crowd holds the page up. */
export class Session {
  private track!: Track;
  private readonly breakpoints = new Breakpoints();
  private counts: Setting['counts'];
  private stop: string | null = null;
  private readonly scenery = new Scenery();
  game: GameState | null = null;
  /** What the game's code threw, until its line has been added to `stop`. */
  private thrown: unknown;

  /** Gives the module's faults. It counts from the next `open`. */
  useGame(game: GameState): Promise<readonly Problem[]> {
    this.game = game;
    return loadGame(game).then(() => [], problemsIn);
  }

  /** With `goOn`, it is an edit of the scenario that is running. A faulty one changes nothing. */
  async open(
    source: Source,
    read: ReadFile,
    seed: number,
    goOn: boolean,
  ): Promise<{ problems: readonly Problem[]; setting?: Setting }> {
    try {
      const edition = this.editionOf(await loadSource(source, read, this.game), seed);
      const { track } = this;
      if (goOn && track instanceof Simulation) {
        const report = track.edit(edition);
        return { problems: [], setting: this.show(track, report ? sayLosses(report) : []) };
      }
      const { notes, scenario } = edition.cast;
      const all = [...scenario.level.notes, ...notes];
      return { problems: [], setting: this.show(new Simulation(edition), all) };
    } catch (error) {
      return { problems: await problemsIn(error) };
    }
  }

  async openRecording(recording: Recording, file: string): Promise<Setting> {
    const { track, notes } = await loadRecording(recording, file, this.game);
    return this.show(track, notes);
  }

  /** Its name may differ: the command line knows a scenario by its file's name alone. */
  openSave(save: Save, file: string): Setting {
    if (!(this.track instanceof Simulation))
      throw new Error(`To open ${file}, open the scenario "${save.scenario}" first.`);
    const edition = this.editionOf(this.track.edition.loaded, 1);
    const { name } = edition.loaded.scenario;
    const isSame = `/${name}`.endsWith(`/${save.scenario}`);
    const report = edition.cast.load(isSame ? { ...save, scenario: name } : save, file);
    return this.show(new Simulation(edition), sayReport(report));
  }

  /** What is not a simulation goes back to its first tick. */
  async restart(seed: number): Promise<Setting> {
    const { track } = this;
    if (!(track instanceof Simulation)) {
      track.seek(track.firstTick);
      return this.show(track, []);
    }
    const { loaded } = track.edition;
    // While the files have faults, the last sound scenario is used as it is.
    const afresh = await loaded.again?.().catch(() => undefined);
    return this.show(new Simulation(this.editionOf(afresh ?? loaded, seed)), []);
  }

  /** Puts a run on the screen, or takes note that its scenario has changed. */
  show(track: Track, notes: string[]): Setting {
    [this.track, this.stop] = [track, null];
    this.scenery.begin(this.latest);
    track.onTick = (cast) => this.scenery.watch(cast);
    const gone = this.breakpoints.follow(this.latest);
    this.breakpoints.check(track.cast);
    const isOldLevel = track instanceof Simulation && track.outdated === 'level';
    if (track.cast.tick === 0) this.counts = countsIn(track.cast);
    const setting = settingOf(isOldLevel ? track.cast.scenario : this.latest, track.sort, [
      ...notes,
      ...this.scenery.warnings,
      ...gone.map(({ text }) => `The breakpoint on ${text} went with its node.`),
    ]);
    return { ...setting, counts: this.counts, schema: this.game ? scenarioJsonSchema(this.latest) : undefined };
  }

  /** Takes up to so many ticks, and fewer if they are slow. */
  advance(ticks: number): void {
    const { track } = this;
    this.stop = null;
    for (
      const started = performance.now();
      ticks-- > 0 && this.stop === null && performance.now() - started < SLICE_MS;
    ) {
      const outcome = track.outcome ?? track.cast.outcome;
      const hasStepped = track.step();
      const hit = hasStepped ? this.breakpoints.check(track.cast) : null;
      const { cast } = track;
      if (hit) this.stop = `Stopped at: ${hit.breakpoint.text}${hit.id === null ? '' : ` (${cast.nameOf(hit.id)})`}`;
      if ((track.outcome ?? cast.outcome) !== outcome) this.stop ??= `The scenario is ${cast.outcome}.`;
      if (track.sort === 'recording' && cast.tick === track.lastTick) this.stop ??= 'The recording ends here.';
      if (!hasStepped) break;
    }
  }

  /** Goes some way towards a tick, which may lie past the last, with no stop on the way. True once it is there. */
  runTowards(tick: number): boolean {
    const { track } = this;
    if (tick <= track.lastTick) track.seek(tick);
    let canGoOn = true;
    for (
      const started = performance.now();
      canGoOn && track.cast.tick < tick && performance.now() - started < 5 * SLICE_MS;
    )
      canGoOn = track.step();
    this.breakpoints.check(track.cast);
    return !canGoOn || track.cast.tick >= tick;
  }

  /** Null for a run that the user cannot change. */
  doings(): Doings | null {
    return this.track instanceof Simulation ? this.track.doings : null;
  }

  /** Takes a run that has just been opened to where it was before a reload. */
  resume(doings: Doings | null, tick: number): void {
    if (doings && this.track instanceof Simulation) this.track.redo(doings);
    this.seek(tick);
  }

  seek(tick: number): void {
    this.stop = null;
    this.track.seek(tick);
    this.breakpoints.check(this.cast);
  }

  intervene(call: Call): void {
    this.track.intervene(call);
  }

  /** Says which keys are down. */
  steer(keys: string[]): void {
    if (this.track instanceof Simulation) this.track.steer(keys);
    else if (keys.length > 0) this.track.intervene(['press', keys]);
  }

  takeBranch(id: number): Setting {
    if (this.track instanceof Simulation) this.track.takeBranch(id);
    return this.show(this.track, []);
  }

  useLatestRules(): void {
    if (this.track instanceof Simulation) this.track.useLatestRules();
  }

  /** Throws for a faulty expression, and then keeps those that it had. */
  setBreakpoints(breakpoints: Breakpoint[]): void {
    if (breakpoints.length > 0) this.breakpoints.set(breakpoints, this.cast);
    else this.breakpoints.clear();
  }

  /** An edit may have moved them. */
  listBreakpoints(): Breakpoint[] {
    return this.breakpoints.list;
  }

  protagonist(): string | null {
    return protagonistOf(this.cast);
  }

  isWithinEarshot(id: string): boolean {
    const { cast } = this;
    const [kind, { player }] = [cast.kindOf(id), cast.scenario];
    const isNear = `it.id == ${JSON.stringify(id)} and distance(it) <= ${EARSHOT} and clearLine(it)`;
    return Boolean(kind && player && cast.kindOf(player) && cast.evaluate(`some(${kind}, ${isNear})`, player));
  }

  isPlayerBusy(): boolean {
    return this.cast.isBusy(this.cast.scenario.player ?? '');
  }

  draft(to: string, chosen: string[]): Draft {
    return this.cast.draft(this.cast.scenario.player ?? '', to, chosen);
  }

  /** At the start, and straight after a load or an edit, there is no choice to ask about but the next. */
  whyNot(id: string, name: string): string {
    const ask = (cast: Cast): string => withNames(cast, cast.whyNot(id, name).inWords ?? '');
    try {
      return ask(this.cast);
    } catch (error) {
      if (!messageOf(error).includes('watch()')) throw error;
      const answer = this.track.lookAhead?.(ask);
      return answer === undefined ? 'It has not decided anything yet.' : `On the next tick, ${answer}`;
    }
  }

  tryGoal(id: string, goal: string): TrialPlan {
    return this.cast.tryGoal(id, goal);
  }

  ties(sort: TieSort, focus: string): Ties {
    return tiesOf(this.cast, sort, focus);
  }

  async frame(viewpoint: Viewpoint): Promise<SentFrame> {
    const place = await placeInGame(this.thrown);
    if (place && this.stop !== null) this.stop = formatProblem({ ...place, message: this.stop });
    this.thrown = undefined;
    const { track, stop } = this;
    track.watch(viewpoint.selected);
    return { ...readTrack(track, viewpoint, this.latest), ...this.scenery.sceneOf(track, viewpoint), stop };
  }

  private get cast(): Cast {
    return this.track.cast;
  }

  /** The scenario as its files are now. */
  private get latest(): Scenario {
    return this.track instanceof Simulation
      ? this.track.edition.loaded.scenario
      : (this.track.latest ?? this.cast.scenario);
  }

  /** What the game's code throws stops the run. */
  private editionOf(loaded: Loaded, seed: number): Edition {
    return new Edition(loaded, seed, (error) => {
      [this.stop, this.thrown] = [messageOf(error), error];
    });
  }
}

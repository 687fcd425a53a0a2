import {
  type Call,
  type Cast,
  createSimulator,
  type Draft,
  InputError,
  loadScenario,
  type Overlay,
  type Problem,
  type ReadFile,
  type Recording,
  type Save,
  sayReport,
  type Scenario,
  type TrialPlan,
} from 'gumption';
import { formatProblem, hash } from 'gumption/core';
import type * as ThreeD from 'gumption/3d';
import { type GameModule, openRecording, simulateTick, type Simulator, viewOf } from 'gumption/sim';
import type { GameState } from '../files/disk.ts';
import type { Body, Breakpoint, Frame, Setting, Viewpoint } from './frame.ts';
import { loadGame, messageOf, placeInGame } from './game.ts';
import { History } from './history.ts';
import { litPlaces, portraitOf } from './portrait.ts';
import { type Ties, type TieSort, tiesOf } from './ties.ts';

const FROM_ABOVE =
  'This 3D level is shown from above, with its storeys over each other. "gumption run --picture" draws them apart.';

const load3d = (): Promise<typeof ThreeD> => import('gumption/3d');

/** These change only with the level, so they are sent once. */
const GROUND_OVERLAYS: Overlay[] = ['graph', 'jumps'];
const MOST = { lanes: 12, menu: 40, happenings: 40, ms: 40 };
const SPEECH_SECONDS = 3;

/** What decides how a run begins. When an edit changes it, the run starts again. */
function beginningOf({
  level,
  definition: { place, things, deal, society, player, hz, turns, moves, ...rest },
}: Scenario): string {
  return hash([level, rest.level, place, things, deal, society, player, hz, Boolean(turns), moves !== undefined]);
}

interface Loaded extends Pick<GameModule, 'rules'> {
  scenario: Scenario;
  /** Loads it again, with the game's module run afresh. */
  again?(): Promise<Loaded>;
}

/** The faults of bad input, or of the game's code. Anything else is thrown again. */
async function problemsIn(error: unknown): Promise<readonly Problem[]> {
  const place = await placeInGame(error);
  if (place)
    return [
      { ...place, message: (error instanceof InputError ? error.problems[0] : { message: messageOf(error) }).message },
    ];
  if (error instanceof InputError) return error.problems;
  throw error;
}

/** The run that the page shows. It lives in a worker, so that neither a bake nor a crowd holds the page up. */
export class Session {
  private history!: History;
  private breakpoints: { breakpoint: Breakpoint; held: boolean }[] = [];
  private stop: string | null = null;
  private runs = 0;
  private game: GameState | null = null;
  private loaded!: Loaded;
  /** What the game's code threw, until its line has been added to `stop`. */
  private thrown: unknown;

  /** Gives the module's faults. It counts from the next `open`. */
  useGame(game: GameState): Promise<readonly Problem[]> {
    this.game = game;
    return loadGame(game).then(() => [], problemsIn);
  }

  /** With `goOn`, the run is carried over into the new scenario if it can be. A faulty one changes nothing. */
  async open(
    source: { file: string; isBundled: boolean },
    read: ReadFile,
    seed: number,
    goOn: boolean,
  ): Promise<{ problems: readonly Problem[]; setting?: Setting }> {
    try {
      const loaded = await this.load(source, read);
      const { scenario } = loaded;
      const old =
        goOn && this.history && beginningOf(this.cast.scenario) === beginningOf(scenario) ? this.cast : undefined;
      const simulator = this.simulatorOf(loaded, seed);
      const { cast } = simulator;
      const report = old?.tick ? cast.load({ ...old.save(), scenario: scenario.name }) : undefined;
      const notes = report
        ? sayReport({
            ...report,
            edited: [],
            restarted: [],
            reset: [...new Set(report.reset.map((one) => one.replace(/.*\./, '')))],
          })
        : goOn
          ? []
          : [...scenario.level.notes, ...cast.notes, ...(scenario.level.mesh ? [FROM_ABOVE] : [])];
      this.loaded = loaded;
      return { problems: [], setting: this.begin(new History(simulator), notes) };
    } catch (error) {
      return { problems: await problemsIn(error) };
    }
  }

  async openRecording(recording: Recording, file: string): Promise<Setting> {
    const playback = await openRecording(recording, file, {
      ...(recording.plugins && (await loadGame(this.game))),
      load3d,
    });
    const { cast } = playback;
    const history = new History({ cast, step: () => simulateTick(cast) }, playback);
    while (playback.cast.tick < playback.lastTick) history.step();
    history.seek(0);
    this.loaded = { scenario: cast.scenario };
    const { partedAt } = playback;
    return this.begin(
      history,
      partedAt === null
        ? []
        : [`By tick ${partedAt} the replay differs from the game, which changed something that is not recorded.`],
    );
  }

  /** Its name may differ: the command line knows a scenario by its file's name alone. */
  openSave(save: Save, file: string): Setting {
    const { scenario } = this.cast;
    const simulator = this.simulatorOf(this.loaded, 1);
    const isSame = `/${scenario.name}`.endsWith(`/${save.scenario}`);
    const report = simulator.cast.load(isSame ? { ...save, scenario: scenario.name } : save, file);
    return this.begin(new History(simulator), sayReport(report));
  }

  async restart(seed: number): Promise<Setting> {
    // While the files have faults, the last sound scenario is used as it is.
    this.loaded = (await this.loaded.again?.().catch(() => undefined)) ?? this.loaded;
    return this.begin(new History(this.simulatorOf(this.loaded, seed)), []);
  }

  /** Takes up to so many ticks, and fewer if they are slow. */
  advance(ticks: number): void {
    const { history, cast } = this;
    this.stop = null;
    for (
      const started = performance.now();
      ticks-- > 0 && this.stop === null && performance.now() - started < MOST.ms;
    ) {
      const { outcome } = cast;
      history.step();
      this.stop =
        this.brokenAt() ??
        (cast.outcome !== outcome
          ? `The scenario is ${cast.outcome}.`
          : cast.tick === history.recordedUntil
            ? 'The recording ends here.'
            : null);
    }
  }

  seek(tick: number): void {
    this.stop = null;
    this.history.seek(tick);
    this.brokenAt();
  }

  intervene(call: Call): void {
    this.history.intervene(call);
  }

  setBreakpoints(breakpoints: Breakpoint[]): void {
    for (const one of breakpoints)
      if (one.type === 'expression' && !this.breakpoints.some(({ breakpoint }) => breakpoint.text === one.text))
        this.cast.evaluate(one.text, one.self ?? undefined);
    this.breakpoints = breakpoints.map((breakpoint) => ({ breakpoint, held: this.holds(breakpoint) }));
  }

  isWithinEarshot(id: string): boolean {
    const { cast } = this;
    const [kind, { player }] = [cast.kindOf(id), cast.scenario];
    return Boolean(
      kind &&
      player &&
      cast.entity(player) &&
      cast.evaluate(`some(${kind}, it.id == ${JSON.stringify(id)} and distance(it) <= 2.5 and clearLine(it))`, player),
    );
  }

  isPlayerBusy(): boolean {
    return this.cast.isBusy(this.cast.scenario.player ?? '');
  }

  draft(to: string, chosen: string[]): Draft {
    return this.cast.draft(this.cast.scenario.player ?? '', to, chosen);
  }

  whyNot(id: string, name: string): string {
    return this.cast.whyNot(id, name).text;
  }

  tryGoal(id: string, goal: string): TrialPlan {
    return this.cast.tryGoal(id, goal);
  }

  ties(sort: TieSort, focus: string): Ties {
    return tiesOf(this.cast, sort, focus);
  }

  async frame({ selected, overlays, groundKey: known }: Viewpoint): Promise<Frame> {
    const place = await placeInGame(this.thrown);
    if (place && this.stop !== null) this.stop = formatProblem({ ...place, message: this.stop });
    this.thrown = undefined;
    const { history, cast, stop } = this;
    history.watch(selected);
    const { chronicle, firstTick, lastTick, isCrowded } = history;
    const { tick, seed, outcome, scenario } = cast;
    const onGround = overlays.filter((name) => GROUND_OVERLAYS.includes(name));
    const groundKey = [this.runs, ...onGround, onGround.length > 0 && cast.graph.version].join();
    const bodies = this.bodies();
    const shown = new Set(bodies.map(({ id }) => id));
    const of =
      selected !== null && scenario.isCharacter(cast.kindOf(selected) ?? '') ? [selected] : isCrowded ? [] : undefined;
    const live = cast.shapes({ overlays: ['bodies', ...overlays.filter((name) => !onGround.includes(name))], of });
    const view = viewOf(scenario.level);
    const player = cast.entity(scenario.player ?? '')?.id;
    const ids = [...new Set([...(of ?? []), ...chronicle.ids])].slice(0, MOST.lanes);
    const acquaintances =
      player && scenario.talks ? cast.beliefs(player).filter(({ kind }) => scenario.isCharacter(kind)) : [];
    return {
      round: scenario.isByTurns ? cast.round : null,
      ...{ tick, firstTick, lastTick, seed, outcome, stop, groundKey, bodies },
      ground:
        groundKey === known ? undefined : [...view.terrain(), ...view.shapes(cast.shapes({ overlays: onGround }))],
      shapes: view.shapes(live.filter(({ role, owner = '' }) => role !== 'thing' || shown.has(owner))),
      portrait: selected === null ? null : portraitOf(cast, selected),
      world: cast.world,
      menu: player ? cast.menu(player).slice(0, MOST.menu) : [],
      acquaintances: acquaintances.map(({ id }) => ({ id, name: cast.nameOf(id) })),
      lanes: ids.map((id) => ({ id, name: cast.nameOf(id), spans: chronicle.spansOf(id, firstTick, lastTick) })),
      happenings: chronicle.around(tick, MOST.happenings),
    };
  }

  private get cast(): Cast {
    return this.history.cast;
  }

  /** A game's brains and rules are for its own kinds, so a bundled scenario gets only its words and plugins. */
  private async load(source: { file: string; isBundled: boolean }, read: ReadFile): Promise<Loaded> {
    const { words, plugins, ...rest } = await loadGame(this.game);
    const { brains, rules }: GameModule = source.isBundled ? {} : rest;
    const name = source.file.replace(/\.\w+$/, '');
    const scenario = await loadScenario(source.file, { read, name, words, plugins, brains, load3d });
    return { scenario, rules, again: this.game ? () => this.load(source, read) : undefined };
  }

  /** What the game's code throws stops the run. */
  private simulatorOf({ scenario, rules }: Loaded, seed: number): Pick<Simulator, 'cast' | 'step'> {
    const onError = (error: unknown): void => {
      [this.stop, this.thrown] = [messageOf(error), error];
    };
    const { cast, step } = createSimulator({ scenario, seed, rules, onError });
    const stepSafely = (): void => {
      const { tick } = cast;
      try {
        step();
      } catch (error) {
        // Seeking steps until it has reached a tick.
        if (!this.game || cast.tick === tick) throw error;
        onError(error);
      }
    };
    return { cast, step: stepSafely };
  }

  private begin(history: History, notes: string[]): Setting {
    [this.history, this.stop] = [history, null];
    this.runs++;
    const { scenario } = history.cast;
    const { name, hz, level, player, talks, words, definition, rules } = scenario;
    const choices = Object.fromEntries([...rules.attributes].map(([key, { values }]) => [key, values]));
    const isSideView = Object.values(definition.kinds ?? {}).some((kind) => kind?.physics !== undefined);
    const { width, height, isSlanted } = viewOf(level);
    const { file: levelFile, width: columns, height: rows } = level.drawn ?? level;
    return {
      name,
      hz,
      width,
      height,
      isSlanted,
      columns,
      rows,
      levelFile,
      isTextLevel: level.format === 'text' && !isSlanted,
      player,
      keys: scenario.keys,
      isSideView,
      isByTurns: scenario.isByTurns === true,
      talks,
      hasSociety: definition.society !== undefined,
      definition,
      words,
      ownWords: scenario.ownWords,
      functions: scenario.functions,
      choices,
      notes,
    };
  }

  private bodies(): Body[] {
    const { cast, history } = this;
    const { frame, isCharacter, hz } = cast.scenario;
    const view = viewOf(cast.scenario.level);
    const speech = history.chronicle.speech(cast.tick - SPEECH_SECONDS * hz, cast.tick);
    return cast
      .entities()
      .filter(({ attributes }) => !attributes.holder)
      .map(({ id, kind, state, action, ...box }) => ({
        ...view.place(frame.toCells(box)),
        ...{ id, w: box.w / frame.cellWidth, h: box.h / frame.cellHeight },
        name: cast.nameOf(id),
        doing: state ?? action,
        isCharacter: isCharacter(kind),
        says: speech.get(id),
      }));
  }

  private holds(breakpoint: Breakpoint): boolean {
    const { cast } = this;
    if (breakpoint.type === 'node')
      return this.history.chronicle.ids.some((id) => cast.kindOf(id) && litPlaces(cast, id).includes(breakpoint.place));
    if (breakpoint.type === 'transition')
      return cast.events.some(
        (event) =>
          event.type === 'transition' &&
          event.to === breakpoint.to &&
          breakpoint.from.some((from) => from === event.from || from === 'any'),
      );
    try {
      return Boolean(cast.evaluate(breakpoint.text, breakpoint.self ?? undefined));
    } catch {
      // What it names may have been removed since.
      return false;
    }
  }

  /** A breakpoint breaks when it begins to hold. */
  private brokenAt(): string | null {
    let broken = this.stop;
    for (const one of this.breakpoints) {
      const holds = this.holds(one.breakpoint);
      if (holds && !one.held) broken = `Stopped at: ${one.breakpoint.text}`;
      one.held = holds;
    }
    return broken;
  }
}

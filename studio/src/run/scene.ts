import type { Cast, Overlay, Scenario } from 'gumption';
import { formatProblem, hash } from 'gumption/core';
import { viewOf } from 'gumption/sim';
import { changedTerrain, createSceneWatcher, type SceneWatcher } from 'gumption/stage';
import { FigureStream } from './figure-stream.ts';
import type { Scene, Viewpoint } from './frame.ts';
import { isCrowded, type Track } from './track.ts';

/** These change only with the level, so they are sent once. */
const GROUND_OVERLAYS: Overlay[] = ['graph', 'jumps'];
const MOST_LISTED = 100;

function turnsOf(cast: Cast): Scene['turns'] {
  if (!cast.scenario.isByTurns) return null;
  const now = cast.turn?.id;
  const ids = [...new Set([...(now === undefined ? [] : [now]), ...cast.turnOrder()])].slice(0, MOST_LISTED);
  return ids.map((id) => ({ id: String(id), points: cast.pointsOf(id), isNow: id === now }));
}

function workOf(cast: Cast): Scene['work'] {
  const [jobs, claims] = [cast.jobs(), cast.claims()];
  const [jobCount, claimCount] = [jobs.length, claims.length];
  return { jobs: jobs.slice(0, MOST_LISTED), claims: claims.slice(0, MOST_LISTED), jobCount, claimCount };
}

/** Makes the stage's part of each frame. */
export class Scenery {
  private latest!: Scenario;
  private readonly watchers = new WeakMap<Scenario, SceneWatcher>();
  private readonly stream = new FigureStream();
  /** Counts the settings that the page has been given. */
  private runs = 0;

  /** `latest` is the scenario as its files are now. */
  begin(latest: Scenario): void {
    this.latest = latest;
    this.watchers.delete(latest);
    this.runs++;
  }

  get warnings(): string[] {
    return this.watcherOf(this.latest).warnings.map(formatProblem);
  }

  watch(cast: Cast): void {
    this.watcherOf(cast.scenario).watch(cast);
  }

  sceneOf(track: Track, { selected, overlays, groundKey: known, serial }: Viewpoint): Scene {
    const { cast } = track;
    const { scenario } = cast;
    const onGround = overlays.filter((name) => GROUND_OVERLAYS.includes(name));
    const changed = changedTerrain(cast);
    const groundKey = [this.runs, hash(changed), ...onGround, onGround.length > 0 && cast.graph.version].join();
    const { figures, effects } = this.watcherOf(scenario).scene(cast);
    const isPicked = selected !== null && scenario.isCharacter(cast.kindOf(selected) ?? '');
    const of = isPicked ? [selected] : isCrowded(track) ? [] : undefined;
    const view = viewOf(scenario.level);
    return {
      viewKey: [this.runs, ...overlays].join(),
      groundKey,
      ground: groundKey === known ? undefined : view.shapes([...changed, ...cast.shapes({ overlays: onGround })]),
      shapes: view.shapes(cast.shapes({ overlays: overlays.filter((name) => !onGround.includes(name)), of })),
      update: this.stream.update(figures, serial),
      effects,
      turns: turnsOf(cast),
      work: workOf(cast),
    };
  }

  /** The past is shown with today's looks, unless a kind has gone since. */
  private watcherOf(shown: Scenario): SceneWatcher {
    const { latest, watchers } = this;
    const fits = shown === latest || [...shown.rules.kinds.keys()].every((kind) => latest.rules.kinds.has(kind));
    const scenario = fits ? latest : shown;
    if (!watchers.has(scenario)) watchers.set(scenario, createSceneWatcher(scenario));
    return watchers.get(scenario) as SceneWatcher;
  }
}

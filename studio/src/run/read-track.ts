import type { Scenario } from 'gumption';
import type { Viewpoint } from './frame.ts';
import { portraitOf } from './portrait.ts';
import type { Readings, Timeline } from './readings.ts';
import { Simulation } from './simulation.ts';
import type { Track } from './track.ts';

/** More than the page has room for at once. */
const LANES = 10;
const HAPPENINGS = 40;

/** The ticks to show. A part of the run moves on half a page at a time, so that it can be read while it plays. */
function rangeOf({ cast, firstTick, lastTick }: Track, ticks: number | null): { from: number; to: number } {
  if (ticks === null || lastTick - firstTick < ticks) return { from: firstTick, to: lastTick };
  const half = Math.ceil(ticks / 2);
  const from = firstTick + Math.max(0, Math.floor((cast.tick - firstTick) / half - 0.5)) * half;
  return { from, to: from + ticks - 1 };
}

function timelineOf(track: Track, { selected, timeline: view }: Viewpoint): Timeline {
  const { chronicle, lastTick, marks = [] } = track;
  const { from, to } = rangeOf(track, view.ticks);
  const { ids } = chronicle;
  // The selected character comes first.
  const index = ids.indexOf(selected ?? '');
  if (index > 0) ids.unshift(...ids.splice(index, 1));
  const firstLane = Math.max(0, Math.min(view.firstLane, ids.length - LANES));
  const simulation = track instanceof Simulation ? track : undefined;
  return {
    ...{ from, to, firstLane, laneCount: ids.length },
    lanes: ids
      .slice(firstLane, firstLane + LANES)
      .map((id) => ({ id, name: chronicle.nameOf(id), spans: chronicle.spansOf(id, from, Math.min(to, lastTick)) })),
    marks: marks.filter(({ tick }) => tick >= from && tick <= to),
    branches: simulation?.otherBranches ?? [],
    outdated: simulation?.outdated ?? null,
  };
}

/** `latest` is the scenario as its files are now. */
export function readTrack(track: Track, viewpoint: Viewpoint, latest: Scenario): Omit<Readings, 'stop'> {
  const { cast, chronicle, firstTick, lastTick } = track;
  const { tick, seed, scenario, world } = cast;
  const outcome = track.outcome ?? cast.outcome;
  const { selected, timeline: view } = viewpoint;
  const player = track.sort === 'simulation' ? cast.entity(scenario.player ?? '')?.id : undefined;
  const known = player && scenario.talks ? cast.beliefs(player).filter(({ kind }) => scenario.isCharacter(kind)) : [];
  return {
    ...{ tick, firstTick, lastTick, seed, outcome, world },
    round: scenario.isByTurns ? cast.round : null,
    portrait: selected === null ? null : portraitOf(cast, selected, latest),
    menu: player ? cast.menu(player) : [],
    acquaintances: known.map(({ id }) => ({ id, name: cast.nameOf(id) })),
    timeline: timelineOf(track, viewpoint),
    happenings: chronicle.around(tick, HAPPENINGS, view.isOwnEvents ? (selected ?? undefined) : undefined),
  };
}

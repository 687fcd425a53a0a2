import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import type { PlatformGoal } from './goals.ts';
import type { PlatformLink } from './link.ts';
import type { PlatformGraph } from './platform-graph.ts';
import { bendsOf } from './profiles.ts';
import { UNDER_WAY } from './rig.ts';

/** Where the body's centre goes on each tick of a link. */
export function linkTrack(platforms: PlatformGraph, { from, start, presses, timing }: PlatformLink): Point[] {
  const { rig } = platforms;
  const scene = timing ? rig.sceneAt(timing.phase) : rig.sceneAt(0, []);
  const trial = rig.begin(rig.footing.bodyAt(rig.footing.ledgeOf(from), start, scene.time), scene);
  const track = [{ x: trial.body.x, y: trial.body.y }];
  for (const [keys, ticks] of presses) {
    for (let tick = 0; tick < ticks && trial.end === UNDER_WAY; tick++) {
      rig.advance(trial, keys, 1, scene);
      track.push({ x: trial.body.x, y: trial.body.y });
    }
  }
  return track;
}

/** The points of the graph that a body at a place can get to. */
export function pointsReached(platforms: PlatformGraph, from: PlatformGoal): Set<number> {
  const { graph } = platforms;
  const start = platforms.startAt(from);
  const reached = new Set(start < 0 ? [] : [start]);
  for (const point of reached) {
    for (const edge of graph.edgesAt(point)) {
      if (graph.data.closed.has(edge.id)) continue;
      if (edge.from === point) reached.add(edge.to);
      else if (!edge.oneWay) reached.add(edge.from);
    }
  }
  return reached;
}

/**
 * Ledges and links, each along its real arc, with the roles `edge:TYPE` and `track` for a lift's. Given a start, the
 * ledges that it cannot get to have the role `unreachable`, and their links are left out.
 */
export function platformShapes(platforms: PlatformGraph, from?: PlatformGoal): Shape[] {
  const { footing } = platforms.rig;
  const reached = from && pointsReached(platforms, from);
  const ledges = footing.ledges.map(({ kind, lift, spots, low, high, profile }, ledge): Shape => {
    const places = [low, ...(profile ? bendsOf(profile) : []), high];
    const ends = lift ? [lift, lift.to] : places.map((place) => footing.bodyAt(ledge, place));
    const role = { floor: 'edge:walk', ladder: 'edge:ladder', lift: 'track' }[kind];
    const points = ends.map(({ x, y }) => ({ x, y }));
    return { type: 'line', role: reached?.has(spots[0]) === false ? 'unreachable' : role, points };
  });
  const links = platforms.graph.data.edges.flatMap(({ id }): Shape[] => {
    const link = platforms.link(id);
    if (!link || reached?.has(link.from) === false) return [];
    return [{ type: 'line', role: `link:${link.type}`, points: linkTrack(platforms, link) }];
  });
  return [...links, ...ledges];
}

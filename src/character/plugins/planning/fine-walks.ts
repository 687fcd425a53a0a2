import { placeOf } from '../../../core/geometry.ts';
import type { Graph } from '../../../nav/graph/graph.ts';
import { type Site, siteAt, type Walk } from '../../../plan/goals/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import { obstacleOf } from '../../space/query-filter.ts';
import { routeBetween } from '../../space/space.ts';
import type { Character } from '../../tasks/character.ts';

type Search = (from: Site, wanted: readonly Thing[], through: Thing | null) => Walk[];

/** On a subdivided level, adds the walks that go through gaps which the graph of its tiles lacks. */
export function withFineWalks(
  search: Search,
  character: Character,
  graph: Graph,
  shut: readonly Thing[],
  speed: number,
): Search {
  const { self, space, kind } = character;
  if (!space.isFinerThanGraph) return search;
  const size = Math.max(self.w, self.h);
  return (from, wanted, through) => {
    const walks = search(from, wanted, through);
    const closed = shut.filter((door) => door !== through);
    const isEdge = ({ id }: Thing): boolean => graph.doorState(id) !== undefined;
    const doors = closed.filter(isEdge).map(({ id }) => id);
    const filter = {
      graph,
      size,
      travel: kind.travel,
      doors,
      boxes: closed.filter((door) => !isEdge(door)).map(obstacleOf),
    };
    const found = new Set(walks.map(({ to }) => to.thing));
    for (const thing of wanted.length > 0 ? new Set([...wanted, ...closed]) : []) {
      const within = closed.includes(thing) ? (Math.max(thing.w, thing.h) + Math.ceil(size)) / 2 : undefined;
      if (found.has(thing.id) || thing === through || !space.reachable(filter, from, thing, within)) continue;
      const route = routeBetween(space, filter, placeOf(from), placeOf(thing), { within });
      if (route.status !== 'found') continue;
      const { x, y } = route.points[route.points.length - 1];
      const to = within === undefined ? siteAt(thing) : { id: `${thing.id} ${x},${y}`, thing: thing.id, x, y };
      walks.push({ to, cost: route.length / speed, through: through?.id ?? null });
    }
    return walks;
  };
}

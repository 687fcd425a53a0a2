import { gap } from '../../../core/geometry.ts';
import { cellsUnder } from '../../../level/level.ts';
import type { Graph } from '../../../nav/graph/graph.ts';
import type { Traveller } from '../../../nav/graph/types.ts';
import { type Scene, type Site, siteAt, type Walk } from '../../../plan/goals/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import { groundOf } from '../../space/barriers.ts';
import type { WorkBudget } from '../../space/work-budget.ts';

export interface Walker {
  graph: Graph;
  body: Thing;
  traveller: Traveller;
  /** What its searches are charged to. */
  budget: WorkBudget;
  /** In cells a second. */
  speed: number;
  /** The things that it takes to be in the way, and the ids of the graph's other doors. */
  shut: readonly Thing[];
  open: readonly string[];
}

/** What walks cost by the graph, in seconds. A walk stops at any shut door, or starts by going through one. */
export function walksOf({ graph, body, traveller, budget, speed, shut, open }: Walker): Scene['walks'] {
  const { width, height } = groundOf(graph);
  const reach = Math.ceil(Math.max(body.w, body.h));
  const doorsBeside = new Map<number, Thing[]>();
  for (const door of shut) {
    for (const { x, y } of cellsUnder({ ...door, w: door.w + 2 * reach, h: door.h + 2 * reach }))
      if (x >= 0 && y >= 0 && x < width && y < height)
        doorsBeside.set(y * width + x, [...(doorsBeside.get(y * width + x) ?? []), door]);
  }

  const search = (from: Site, wanted: readonly Thing[], through: Thing | null): Walk[] => {
    const closed = shut.filter((door) => door !== through);
    const [edges, boxes] = [true, false].map((is) =>
      closed.filter(({ id }) => (graph.doorState(id) !== undefined) === is),
    );
    const access = { keys: through ? [...open, through.id] : open, avoid: { doors: edges.map(({ id }) => id), boxes } };
    const { space } = graph.finderFor(traveller, access);
    const { frontier } = space;
    const nodeOf = ({ x, y }: Site | Thing, end: 'start' | 'goal'): number =>
      x >= 0 && y >= 0 && x < width && y < height ? space.locate(space.resolve({ x, y }, end), end) : -1;
    space.catchUp();
    const start = nodeOf(from, 'start');
    if (start < 0) return [];
    const goals = new Map<number, Thing[]>();
    for (const thing of wanted.filter((one) => !shut.includes(one))) {
      const node = nodeOf(thing, 'goal');
      if (node >= 0) goals.set(node, [...(goals.get(node) ?? []), thing]);
    }
    const doorsWanted = new Set(wanted.filter((one) => closed.includes(one)));
    const walks: Walk[] = [];
    const met = new Set<Thing>(through ? [through] : []);
    const arrive = (to: Site, node: number): unknown =>
      walks.push({ to, cost: frontier.costOf(node) / speed, through: through?.id ?? null });
    frontier.begin(space, [start], {
      estimate: () => 0,
      isGoal(node) {
        for (const thing of goals.get(node) ?? []) arrive(siteAt(thing), node);
        goals.delete(node);
        for (const door of doorsBeside.get(node) ?? []) {
          const { x, y } = space.positionOf(node);
          const isSquareOn = Math.abs(x - door.x) <= door.w / 2 || Math.abs(y - door.y) <= door.h / 2;
          if (met.has(door) || !isSquareOn || gap({ x, y, w: reach, h: reach }, door) > 0.01) continue;
          met.add(door);
          doorsWanted.delete(door);
          arrive({ id: `${door.id} ${x},${y}`, thing: door.id, x, y }, node);
        }
        // A door that is further than all that is wanted cannot be on the way to any of it.
        return goals.size === 0 && doorsWanted.size === 0;
      },
    });
    frontier.run(space);
    budget.spend(frontier.work);
    return walks;
  };

  return (from, wanted) => {
    const plain = search(from, wanted, null);
    const door = shut.find(({ id }) => id === from.thing);
    const isNew = ({ to, cost }: Walk): boolean => !plain.some((walk) => walk.to.id === to.id && walk.cost <= cost);
    return door ? [...plain, ...search(from, wanted, door).filter(isNew)] : plain;
  };
}

import { boxOf, distance, gap, placeOf } from '../../../core/geometry.ts';
import { EVERY_KEY } from '../../../nav/graph/graph-steps.ts';
import type { Graph } from '../../../nav/graph/graph.ts';
import { sweepMeets } from '../../../nav/sweep.ts';
import { type Scene, type Site, siteAt, type Walk } from '../../../plan/goals/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';

/** What a search costs to begin and for each cell, and a straight line for each cell, in the budget's units. */
const WORK = { search: 100, cell: 2, line: 0.5 };

/** What walks cost by the graph, in seconds. A walk stops at any door that is `shut`, or starts by going through one. */
export function walksOf(character: Character, graph: Graph, shut: readonly Thing[], speed: number): Scene['walks'] {
  const { self: body, space: level, runtime } = character;
  const { travel } = character.kind;
  const { budget } = level;
  const traveller = { size: Math.max(body.w, body.h), abilities: travel.abilities, bias: travel.bias };

  const reach = Math.ceil(Math.max(body.w, body.h));
  const doorsBeside = new Map<number, Thing[]>();
  for (const door of shut) {
    for (const cell of level.cells.under({ ...boxOf(door), w: door.w + 2 * reach, h: door.h + 2 * reach }))
      doorsBeside.set(cell, [...(doorsBeside.get(cell) ?? []), door]);
  }

  const search = (from: Site, wanted: readonly Thing[], through: Thing | null): Walk[] => {
    if (wanted.length === 0) return [];
    const closed = shut.filter((door) => door !== through);
    const [edges, boxes] = [true, false].map((is) =>
      closed.filter(({ id }) => (graph.doorState(id) !== undefined) === is),
    );
    const access = { keys: EVERY_KEY, avoid: { doors: edges.map(({ id }) => id), boxes } };
    const { space } = graph.finderFor(traveller, access);
    const { frontier } = space;
    const nodeOf = (place: Site | Thing, end: 'start' | 'goal'): number =>
      level.cells.at(place) >= 0 ? space.locate(space.resolve(placeOf(place), end), end) : -1;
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
          const spot = level.spotOf(space.positionOf(node));
          const { x, y } = spot;
          // Only square cells stand flush against a door.
          const isSquareOn = Math.abs(x - door.x) <= door.w / 2 || Math.abs(y - door.y) <= door.h / 2;
          const isBeside =
            level.cells.shape !== 'square' || (isSquareOn && gap({ x, y, w: reach, h: reach }, door) <= 0.01);
          if (met.has(door) || !isBeside) continue;
          met.add(door);
          doorsWanted.delete(door);
          arrive({ id: `${door.id} ${x},${y}`, thing: door.id, ...spot }, node);
        }
        // A door that is further than all that is wanted cannot be on the way to any of it.
        return goals.size === 0 && doorsWanted.size === 0;
      },
    });
    frontier.run(space);
    budget.spend(WORK.search + WORK.cell * frontier.work);
    return walks;
  };

  // On even ground with no links, nothing is shorter than a straight line.
  const isEven = graph === level.graph && !level.hasLinks && level.isUniform(travel);
  const { terrain } = runtime.world.archetypeOf(body);
  const isStraight = (from: Site, to: Thing): boolean => {
    const box = boxOf(body, from);
    budget.spend(Math.ceil(WORK.line * distance(box, to)));
    return terrain.isClear(box, to) && !shut.some((door) => sweepMeets(box, to, door));
  };

  return (from, all) => {
    const door = shut.find(({ id }) => id === from.thing);
    const straight = new Set(isEven && !door ? all.filter((to) => isStraight(from, to)) : []);
    const wanted = all.filter((to) => !straight.has(to));
    const plain = search(from, wanted, null);
    for (const to of straight) plain.push({ to: siteAt(to), cost: distance(from, to) / speed, through: null });
    const isNew = ({ to, cost }: Walk): boolean => !plain.some((walk) => walk.to.id === to.id && walk.cost <= cost);
    return door ? [...plain, ...search(from, wanted, door).filter(isNew)] : plain;
  };
}

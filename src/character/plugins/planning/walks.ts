import { boxOf, distance, gap, placeOf, planDistance } from '../../../core/geometry.ts';
import { EVERY_KEY } from '../../../nav/graph/graph-steps.ts';
import type { Graph } from '../../../nav/graph/graph.ts';
import { sweepMeets } from '../../../nav/sweep.ts';
import { type Scene, type Site, siteAt, type Walk } from '../../../plan/goals/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { withFineWalks } from './fine-walks.ts';

/** What a search costs to begin and for each cell, and a straight line for each cell, in the budget's units. */
const WORK = { search: 100, cell: 2, line: 0.5 };

/** A search heads for up to so many things, and otherwise spreads evenly. */
const MOST_AIMS = 4;
const MOST_REMEMBERED = 4096;
const NONE: readonly Thing[] = [];

/** The walks that a search found, at their costs in cells, and its work. */
interface Flood {
  walks: Walk[];
  work: number;
}

const floods = new WeakMap<Graph, { revision: number; known: Map<string, Flood> }>();

/** Many plan with the same things, so the walks between those are kept until the graph changes. They are charged all the same. */
function remembered(graph: Graph, key: string, run: () => Flood): Flood {
  let kept = floods.get(graph);
  if (kept?.revision !== graph.revision || kept.known.size >= MOST_REMEMBERED)
    floods.set(graph, (kept = { revision: graph.revision, known: new Map() }));
  const flood = kept.known.get(key) ?? run();
  kept.known.set(key, flood);
  return flood;
}

function nameOf({ id, x, y, z }: Site | Thing): string {
  return `${id} ${x} ${y} ${z}`;
}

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

  // On even ground with no links, nothing is shorter than a straight line.
  const isEven = graph === level.graph && !level.hasLinks && level.isUniform(travel);

  const flood = (from: Site, wanted: readonly Thing[], through: Thing | null): Flood => {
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
    if (start < 0) return { walks: [], work: 0 };
    const goals = new Map<number, Thing[]>();
    for (const thing of wanted.filter((one) => !shut.includes(one))) {
      const node = nodeOf(thing, 'goal');
      if (node >= 0) goals.set(node, [...(goals.get(node) ?? []), thing]);
    }
    const doorsWanted = new Set(wanted.filter((one) => closed.includes(one)));
    const walks: Walk[] = [];
    const met = new Set<Thing>(through ? [through] : []);
    const arrive = (to: Site, node: number): unknown =>
      walks.push({ to, cost: frontier.costOf(node), through: through?.id ?? null });
    const aims =
      isEven && doorsWanted.size === 0 && goals.size <= MOST_AIMS
        ? [...goals.keys()].map((node) => space.positionOf(node))
        : [];
    frontier.begin(space, [start], {
      estimate(node) {
        if (aims.length === 0) return 0;
        const place = space.positionOf(node);
        let least = Infinity;
        for (const aim of aims) least = Math.min(least, planDistance(place, aim));
        return least;
      },
      isGoal(node) {
        const found = goals.get(node);
        if (found) goals.delete(node);
        for (const thing of found ?? NONE) arrive(siteAt(thing), node);
        for (const door of doorsBeside.get(node) ?? NONE) {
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
    return { walks, work: WORK.search + WORK.cell * frontier.work };
  };

  const searchGraph = (from: Site, wanted: readonly Thing[], through: Thing | null): Walk[] => {
    if (wanted.length === 0) return [];
    const run = (): Flood => flood(from, wanted, through);
    const key = (): string =>
      [
        body.kind,
        body.w,
        body.h,
        nameOf(from),
        through?.id,
        wanted.map(nameOf),
        shut.map((door) => [nameOf(door), door.w, door.h]),
      ].join('\n');
    const { walks, work } = from.thing === null ? run() : remembered(graph, key(), run);
    budget.spend(work);
    return walks.map(({ to, cost, through: door }) => ({ to, cost: cost / speed, through: door }));
  };

  const search = withFineWalks(searchGraph, character, graph, shut, speed);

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

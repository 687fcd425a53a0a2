// 8-way paths with a cell changed before each query, beside easystarjs and pathfinding's jump point search.
import EasyStar from 'easystarjs';
import type { Point } from 'gumption/core';
import { createGrid, createPathfinder } from 'gumption/nav';
import PF from 'pathfinding';
import { corpusMaps, lengthOf, type Query, spread, toNumbers } from './support/maps.ts';
import { checkLength, raceQueries } from './support/race.ts';
import { geometricMean, printTable, verdict } from './support/report.ts';

const QUERIES = 24;

/** A query, with a cell of its usual path that is solid while it is asked. */
type EditedQuery = Query & { wall: Point };
type Entrant = (query: EditedQuery) => Point[];

function editing(setSolid: (x: number, y: number, solid: boolean) => void, find: Entrant): Entrant {
  return (query) => {
    setSolid(query.wall.x, query.wall.y, true);
    const points = find(query);
    setSolid(query.wall.x, query.wall.y, false);
    return points;
  };
}

function easystar(rows: string[]): Entrant {
  const cells = toNumbers(rows);
  const star = new EasyStar.js();
  star.setGrid(cells);
  star.setAcceptableTiles([0]);
  star.enableDiagonals();
  star.disableCornerCutting();
  star.enableSync();
  return editing(
    (x, y, solid) => (cells[y][x] = +solid),
    ({ from, to }) => {
      let points: Point[] = [];
      star.findPath(from.x, from.y, to.x, to.y, (path) => (points = path ?? []));
      star.calculate();
      return points;
    },
  );
}

/**
 * A search spoils its grid, so its manual says to clone the grid for each one. We spare it that cost, by
 * mending just the nodes that the search used.
 */
function pathfinding(rows: string[]): Entrant {
  const grid = new PF.Grid(toNumbers(rows));
  const finder = new PF.JumpPointFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const used: { opened: boolean; closed: boolean; h: number; parent: unknown }[] = [];
  grid.getNodeAt = (x: number, y: number) => used[used.push(grid.nodes[y][x]) - 1];
  return editing(
    (x, y, solid) => grid.setWalkableAt(x, y, !solid),
    ({ from, to }) => {
      const path: number[][] = finder.findPath(from.x, from.y, to.x, to.y, grid);
      for (let node = used.pop(); node; node = used.pop()) {
        node.opened = node.closed = false;
        node.h = 0;
        node.parent = null;
      }
      return path.map(([x, y]) => ({ x, y }));
    },
  );
}

export default function (): void {
  const table = [];
  for (const { name, rows, queries } of corpusMaps().filter((map) => map.game)) {
    const grid = createGrid(rows);
    const finder = createPathfinder(grid);
    const pointsOf = ({ from, to }: Query): Point[] => {
      const result = finder.find(from, to);
      return result.status === 'found' ? result.points : [];
    };
    const entrants = {
      ours: editing((x, y, solid) => grid.setSolid(x, y, solid), pointsOf),
      easystar: easystar(rows),
      pathfinding: pathfinding(rows),
    };

    // A wall that cuts the goal off would make the peers search the whole map, so those queries are left out.
    const sample = spread(queries, QUERIES)
      .filter((query) => query.length >= 3)
      .map((query) => {
        const points = pointsOf(query);
        const [a, b] = points.slice((points.length - 1) >> 1);
        const wall = points.length > 2 ? a : { x: a.x + Math.sign(b.x - a.x), y: a.y + Math.sign(b.y - a.y) };
        return { ...query, wall };
      })
      .filter((query) => entrants.easystar(query).length > 0);
    for (const query of sample) {
      const shortest = lengthOf(entrants.pathfinding(query));
      checkLength('Gumption', query, lengthOf(entrants.ours(query)), shortest, 1e-6);
      // easystarjs does not always find the shortest path.
      checkLength('easystarjs', query, lengthOf(entrants.easystar(query)), shortest, shortest / 2);
    }

    const times = raceQueries(sample, entrants, { rounds: 3, turnMs: 100 });
    table.push({
      map: name,
      queries: `${sample.length}`,
      'ours µs': times.ours,
      'easystarjs µs': times.easystar,
      'pathfinding µs': times.pathfinding,
      '× faster peer': Math.min(times.easystar, times.pathfinding) / times.ours,
    });
  }
  if (table.length === 0) return;
  printTable(table);
  const ratio = geometricMean(table.map((row) => row['× faster peer']));
  verdict('8-way with edits, beside the faster of easystarjs and pathfinding', ratio, '×', { least: 50 });
}

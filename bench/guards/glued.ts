// The same game as a developer would glue it today: Yuka steers and sees, mistreevous decides, easystarjs finds paths.
import EasyStar from 'easystarjs';
import type { Point } from 'gumption/core';
import { BehaviourTree, convertMDSLToJSON, State } from 'mistreevous';
import * as yuka from 'yuka';
import { toNumbers } from '../support/maps.ts';
import { type Entrant, type Game, GUARD, HZ, startingPlaces } from './game.ts';

export const TREE = convertMDSLToJSON(`root { selector {
  action [Chase] while(Sees)
  action [Search] while(OnlyRemembers)
  action [Patrol] until(Remembers)
} }`);

/** As for ours: a goal that has moved by this share of the way to it needs a new path. */
export const GOAL_DRIFT = 0.15;
/** Along each side. Yuka tests every cell for each query, and this is the fastest of 8, 16, 24 and 48. */
const SPACE_CELLS = 16;

export function glued(game: Game): Entrant {
  const { rows, rounds, thieves: count, thiefAt } = game;
  const places = startingPlaces(game);
  const [width, height] = [rows[0].length, rows.length];
  const star = new EasyStar.js();
  star.setGrid(toNumbers(rows));
  star.setAcceptableTiles([0]);
  star.enableDiagonals();
  star.disableCornerCutting();
  star.enableSync();
  const isOpen = (x: number, y: number): boolean => rows[Math.floor(y)]?.[Math.floor(x)] === '.';
  // Far quicker than giving Yuka a mesh for each wall.
  const walls = Object.assign(new yuka.GameEntity(), {
    lineOfSightTest({ origin, direction }: yuka.Ray, hit: yuka.Vector3): yuka.Vector3 | null {
      for (let way = 0; way < GUARD.range; way += 0.5)
        if (!isOpen(origin.x + direction.x * way, origin.z + direction.z * way))
          return hit.copy(direction).multiplyScalar(way).add(origin);
      return null;
    },
  });
  const manager = new yuka.EntityManager();
  manager.spatialIndex = new yuka.CellSpacePartitioning(2 * width, 1, 2 * height, SPACE_CELLS, 1, SPACE_CELLS);
  const thieves = Array.from({ length: count }, () => new yuka.Vector3());
  let tick = 0;

  const guards = rounds.map((round) => {
    const vehicle = Object.assign(new yuka.Vehicle(), {
      updateNeighborhood: true,
      neighborhoodRadius: 1.5,
      boundingRadius: GUARD.size / 2,
    });
    const following = new yuka.FollowPathBehavior(new yuka.Path(), 0.5);
    vehicle.position.set(round[0].x, 0, round[0].y);
    vehicle.steering.add(new yuka.SeparationBehavior()).add(following);
    manager.add(vehicle);
    const vision = Object.assign(new yuka.Vision(vehicle), {
      range: GUARD.range,
      fieldOfView: (GUARD.angle * Math.PI) / 180,
    }).addObstacle(walls);
    const guard = {
      vehicle,
      vision,
      seenAt: -Infinity,
      lastSeen: round[0],
      goal: null as Point | null,
      stop: 0,
    };
    const away = ({ x, y }: Point): number => Math.hypot(x - vehicle.position.x, y - vehicle.position.z);
    const walk = (to: Point, speed: number): State => {
      vehicle.maxSpeed = speed;
      if (guard.goal && Math.hypot(to.x - guard.goal.x, to.y - guard.goal.y) <= GOAL_DRIFT * away(to))
        return State.RUNNING;
      guard.goal = to;
      star.findPath(
        Math.floor(vehicle.position.x),
        Math.floor(vehicle.position.z),
        Math.floor(to.x),
        Math.floor(to.y),
        (cells) => {
          following.path.clear();
          for (const { x, y } of (cells ?? []).slice(1)) following.path.add(new yuka.Vector3(x + 0.5, 0, y + 0.5));
          following.path.add(new yuka.Vector3(to.x, 0, to.y));
        },
      );
      star.calculate();
      return State.RUNNING;
    };
    const remembers = (): boolean => tick - guard.seenAt <= GUARD.forget * HZ;
    const tree = new BehaviourTree(TREE, {
      Sees: () => guard.seenAt === tick,
      Remembers: remembers,
      OnlyRemembers: () => guard.seenAt < tick && remembers(),
      Chase: () => walk(guard.lastSeen, GUARD.speed),
      Search: () => walk(guard.lastSeen, GUARD.speed),
      Patrol() {
        if (away(round[guard.stop]) < 0.5) guard.stop = (guard.stop + 1) % round.length;
        return walk(round[guard.stop], GUARD.patrolSpeed);
      },
    });
    return Object.assign(guard, { tree });
  });

  return {
    ...places,
    tick() {
      thieves.forEach((thief, index) => thief.set(thiefAt(index, tick).x, 0, thiefAt(index, tick).y));
      tick++;
      for (const guard of guards) {
        const { position } = guard.vehicle;
        const seen = thieves.find(
          (thief) => thief.squaredDistanceTo(position) <= GUARD.range ** 2 && guard.vision.visible(thief),
        );
        if (seen) Object.assign(guard, { seenAt: tick, lastSeen: { x: seen.x, y: seen.z } });
        guard.tree.step();
        if (guard.tree.getState() === State.FAILED) guard.tree.step();
      }
      manager.update(1 / HZ);
      guards.forEach(({ vehicle: { position } }, guard) => {
        if (!isOpen(position.x, position.z)) position.set(places.x[guard], 0, places.y[guard]);
        places.x[guard] = position.x;
        places.y[guard] = position.z;
      });
    },
    seesThief: (guard) => guards[guard].seenAt === tick,
  };
}

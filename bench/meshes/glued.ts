// The same game as a developer would glue it today: Detour's crowd walks, three-mesh-bvh sees, and mistreevous decides.
import { BehaviourTree, State } from 'mistreevous';
import { Crowd } from 'recast-navigation';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { GUARD, HZ } from '../guards/game.ts';
import { GOAL_DRIFT, TREE } from '../guards/glued.ts';
import { EYE, type MeshEntrant, type MeshGame, type Vector } from './game.ts';

const CONE_EDGE = Math.cos((GUARD.angle * Math.PI) / 360);

export function raysOf({ soup }: MeshGame): (from: Vector, to: Vector) => boolean {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(soup.positions, 3));
  const tree = new MeshBVH(geometry.setIndex(new BufferAttribute(soup.indices.slice(), 1)));
  const [ray, way] = [new Ray(), new Vector3()];
  return (from, to) => {
    const length = way.set(to.x - from.x, to.y - from.y, to.z - from.z).length();
    ray.origin.set(from.x, from.y + EYE, from.z);
    ray.direction.copy(way).divideScalar(length);
    return tree.raycastFirst(ray, DoubleSide, 0, length) === null;
  };
}

export function glued(game: MeshGame): MeshEntrant {
  const { rounds, navMesh, thiefAt } = game;
  const crowd = new Crowd(navMesh, { maxAgents: rounds.length, maxAgentRadius: GUARD.size / 2 });
  const [isInView, places] = [raysOf(game), new Float64Array(3 * rounds.length)];
  let tick = 0;

  const guards = rounds.map((round) => {
    const agent = crowd.addAgent(round[0], { radius: GUARD.size / 2, height: 1.8, maxSpeed: GUARD.patrolSpeed });
    const guard = {
      ...{ agent, at: round[0], facingX: 1, facingZ: 0, speed: GUARD.patrolSpeed },
      ...{ seenAt: -Infinity, lastSeen: round[0], goal: null as Vector | null, stop: 0 },
    };
    const across = (a: Vector, b: Vector): number => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);
    const walk = (to: Vector, speed: number): State => {
      if (speed !== guard.speed) agent.maxSpeed = guard.speed = speed;
      if (!guard.goal || across(to, guard.goal) > GOAL_DRIFT * across(to, guard.at))
        agent.requestMoveTarget((guard.goal = to));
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
        if (across(round[guard.stop], guard.at) < 0.5) guard.stop = (guard.stop + 1) % round.length;
        return walk(round[guard.stop], GUARD.patrolSpeed);
      },
    });
    return Object.assign(guard, { tree });
  });

  const sees = ({ at, facingX, facingZ }: (typeof guards)[number], thief: Vector): boolean => {
    const x = thief.x - at.x;
    const z = thief.z - at.z;
    const square = x * x + z * z;
    return (
      square <= GUARD.range ** 2 && x * facingX + z * facingZ >= CONE_EDGE * Math.sqrt(square) && isInView(at, thief)
    );
  };

  return {
    places,
    tick() {
      const thieves = Array.from({ length: game.thieves }, (_, thief) => thiefAt(thief, tick));
      tick++;
      for (const guard of guards) {
        const seen = thieves.find((thief) => sees(guard, thief));
        if (seen) Object.assign(guard, { seenAt: tick, lastSeen: seen });
        guard.tree.step();
        if (guard.tree.getState() === State.FAILED) guard.tree.step();
      }
      crowd.update(1 / HZ);
      guards.forEach((guard, index) => {
        const at = guard.agent.position();
        const step = Math.sqrt((at.x - guard.at.x) ** 2 + (at.z - guard.at.z) ** 2);
        if (step > 1e-3) guard.facingX = (at.x - guard.at.x) / step;
        if (step > 1e-3) guard.facingZ = (at.z - guard.at.z) / step;
        guard.at = at;
        places[3 * index] = at.x;
        places[3 * index + 1] = at.y;
        places[3 * index + 2] = at.z;
      });
    },
    seesThief: (guard) => guards[guard].seenAt === tick,
  };
}

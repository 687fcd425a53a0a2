import { act, type Brain, con, createBrain, sel, seq, type Status, steps } from 'gumption/decide';
import {
  createFollower,
  finishCrossing,
  follow,
  type Follower,
  type Graph,
  type Position,
  type Turns,
} from 'gumption/nav';
import { type Arc, choosePosition, createTactics, findThrow } from 'gumption/tactics';
import { fromThree, toThree } from 'gumption/three';
import type { Object3D, Vector3 } from 'three';

export interface Soldier {
  id: string;
  body: Object3D;
  follower: Follower | null;
  /** The place that it has claimed. */
  spot: Position | null;
}

/** What the squad needs of the game. */
export interface Battle {
  graph: Graph;
  soldiers: Soldier[];
  sentry: Object3D;
  /** Where it was sent; or null, to attack. */
  order: Vector3 | null;
  hasGrenade: boolean;
  openDoor(): void;
  lob(arc: Arc): void;
  tell(line: string): void;
}

export const TICK = 1 / 30;
const SPEED = 3.5;
const traveller = { size: 0.8, abilities: ['ladder', 'door'] };

export function squadBrain(battle: Battle): Brain<Soldier> {
  const { graph, soldiers, sentry, tell } = battle;
  const tactics = createTactics(graph, { spacing: 0, throws: { grenade: { speed: 12, blast: 2 } } });
  const turns: Turns = {};
  const threat = (): Position => fromThree(sentry.position);

  const walk = ({ id, body, follower }: Soldier): Status => {
    if (!follower) return 'failure';
    const step = follow(graph, follower, fromThree(body.position), { traveller, turns });
    if (step.type === 'arrived' || step.type === 'stuck') return step.type === 'arrived' ? 'success' : 'failure';
    if (step.type === 'wait') return 'running';
    if (step.type === 'cross' && step.begins && step.from.z + 1 < step.to.z) tell(`${id} climbs the ladder.`);
    if (step.type === 'cross' && step.door && graph.doorState(step.door) !== 'open') {
      battle.openDoor();
      tell(`${id} opens the door.`);
    }
    const way = toThree(step.to).sub(body.position);
    if (step.type === 'cross' && way.length() <= SPEED * TICK) finishCrossing(follower, true);
    body.position.add(way.clampLength(0, SPEED * TICK));
    return 'running';
  };
  const head = (soldier: Soldier, spot: Position): Status => {
    // One who is on the ladder gets off it first.
    if (soldier.follower?.crossing) return walk(soldier);
    Object.assign(soldier, { spot, follower: createFollower(soldier.id, spot) });
    soldier.body.scale.y = 1;
    return 'success';
  };

  const attack = steps(act('pickCover'), act('walk'), act('crouch'), act('throw'), act('hold'));
  const obey = steps(act('pickPlace'), act('walk'), act('hold'));
  return createBrain<Soldier>(sel(seq(con('isSent'), obey), attack), {
    conditions: { isSent: () => battle.order !== null },
    actions: {
      walk,
      hold: () => 'running',
      pickPlace(soldier) {
        const { x, y, z } = fromThree(battle.order as Vector3);
        return head(soldier, { x, y: y + soldiers.indexOf(soldier) - 1, z });
      },
      pickCover(soldier) {
        const taken = soldiers.flatMap((other) => (other !== soldier && other.spot) || []);
        const query = {
          ring: [4, 9] as const,
          around: 'target' as const,
          require: { cover: true, lineOfFire: true },
          prefer: { range: -1 },
        };
        const choice = choosePosition(tactics, query, {
          from: fromThree(soldier.body.position),
          threats: [threat()],
          taken,
          traveller,
        });
        return choice.status === 'found' ? head(soldier, choice.position) : 'failure';
      },
      crouch({ id, body }) {
        body.scale.y = 0.5;
        tell(`${id} takes cover.`);
        return 'success';
      },
      throw({ id, body }) {
        const friends = soldiers.map((one) => fromThree(one.body.position));
        const found =
          battle.hasGrenade &&
          findThrow(tactics, 'grenade', fromThree(body.position), threat(), { friends, traveller });
        if (found && found.status === 'here') {
          battle.lob(found.arc);
          tell(`${id} throws a grenade.`);
        }
        return 'success';
      },
    },
  });
}

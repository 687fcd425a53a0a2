import { rounded } from '../../core/maths.ts';
import { Terrain } from '../../level/level.ts';
import { type Network, type Position, separation, type Steps } from '../search/space.ts';
import type { GraphSpace } from './graph-space.ts';
import { hasKey, JUMP, STEP } from './graph-steps.ts';
import { CROSSINGS, GAPS, type Ground } from './ground.ts';
import { HexGround } from './hex-ground.ts';
import type { Explanation, Obstacle, Place } from './types.ts';

// What a refused step costs. Fewer obstacles come first, then shorter ones; flight is the last resort.
const NEW_OBSTACLE = 1e7;
const REFUSED_STEP = 1e5;
const REFUSED_FLIGHT = 5e6;

/** The sentence names no more obstacles than this. */
const MOST_TOLD = 3;

const NEEDS: ReadonlyMap<string, string> = new Map([
  ['ladder', 'a ladder'],
  ['door', 'to open a door'],
  ['jump', 'a jump'],
  ['drop', 'a drop'],
  ['vault', 'a vault'],
  ['swim', 'to swim'],
  ['fly', 'to fly'],
  ['teleport', 'a teleport'],
]);

/** Says what stops one traveller, by following a small body that nothing but walls can stop. */
export class Explainer {
  private readonly real: GraphSpace;
  private readonly anyone: GraphSpace;

  constructor(real: GraphSpace, anyone: GraphSpace) {
    this.real = real;
    this.anyone = anyone;
  }

  /** The traveller must have no route. */
  explain(from: Place, to: Place, within = 0): Explanation {
    const obstacles = this.obstacles(from, to, within);
    const told = obstacles.slice(0, MOST_TOLD).map(({ text }) => text);
    if (obstacles.length > MOST_TOLD) told.push(`${obstacles.length - MOST_TOLD} more`);
    return { text: told.join(', then '), obstacles };
  }

  private obstacles(from: Place, to: Place, within: number): Obstacle[] {
    const { real, anyone } = this;
    const start = real.locate(from, 'start');
    if (start < 0) return [this.blocked(from, 'start')];
    const goals = real.goalsAt(to, within);
    if (goals.length === 0) return [this.blocked(to, 'goal')];

    const nodes = this.leastObstructed(start, goals);
    const obstacles: Obstacle[] = [];
    let ongoing: Obstacle[] = [];
    for (let index = 1; index < nodes.length; index++) {
      const [node, next] = [nodes[index - 1], nodes[index]];
      const taken = real.cheapestStep(node, next).cost < Infinity;
      const met = taken ? undefined : this.inStep(node, next, anyone.cheapestStep(node, next).how);
      if (taken) ongoing = [];
      if (met === undefined) continue;
      const same = ongoing.find((known) => nameOf(known) === nameOf(met));
      if (same === undefined) [ongoing, obstacles].forEach((list) => list.push(met));
      else if (same.kind === 'size' && met.kind === 'size' && met.width < same.width) Object.assign(same, met);
    }
    if (obstacles.length > 0) return obstacles;
    const [origin, at] = [this.placeOf(from), this.placeOf(to)];
    return [{ kind: 'disconnected', at, text: `there is no way from ${written(origin)} to ${written(at)}` }];
  }

  /**
   * The part of the least obstructed way that holds its obstacles; or nothing when walls alone bar it. The search
   * begins on the side that is shut in, and ends where the traveller could do the rest.
   */
  private leastObstructed(start: number, goals: number[]): number[] {
    const { real } = this;
    const { frontier } = real;
    const fromStart = real.reach([start]);
    for (const goal of goals) fromStart.has(goal);
    const backwards = !fromStart.isComplete;
    const rest = backwards ? fromStart : real.reach(goals, true);
    const far = real.positionOf(backwards ? start : goals[goals.length - 1]);
    const network: Network = { nodeCount: real.nodeCount, offerSteps: this.offerAll.bind(this) };
    frontier.begin(network, backwards ? goals : [start], {
      // It only chooses between ways that are equally obstructed.
      estimate: (node) => Math.min(separation(real.positionOf(node), far), REFUSED_STEP / 2),
      isGoal: (node) => rest.has(node),
    });
    const slot = frontier.run(network, backwards);
    if (slot < 0) return [];
    return backwards ? frontier.trace(slot).reverse() : frontier.trace(slot);
  }

  private offerAll(node: number, backwards: boolean, steps: Steps): void {
    const { real, anyone } = this;
    real.offerSteps(node, backwards, steps);
    anyone.offerSteps(node, backwards, {
      add(other, cost, how) {
        if (how === STEP && real.data.ground?.isDiagonal(node, other)) return;
        const entry = real.canStand(backwards ? other : node) ? NEW_OBSTACLE : 0;
        const flies = how === STEP && anyone.footprints[backwards ? node : other] & GAPS && !real.body.able.has('fly');
        steps.add(other, cost + entry + (flies ? REFUSED_FLIGHT : REFUSED_STEP));
      },
    });
  }

  private blocked(place: Place, role: 'start' | 'goal'): Obstacle {
    const { real, anyone } = this;
    const node = anyone.locate(place, role);
    const met = node < 0 ? undefined : this.atPoint(node);
    const at = this.placeOf(place);
    if (met?.kind === 'size') return { ...met, at, text: `too big to stand at ${written(at)}` };
    const cause = real.data.ground === undefined ? 'off the graph' : 'in a wall';
    return met ?? { kind: `${role}-blocked`, at, text: `the ${role} at ${written(at)} is ${cause}` };
  }

  private inStep(node: number, next: number, how: number): Obstacle | undefined {
    const { real, anyone } = this;
    const { ground, edges, firstEdge } = real.data;
    const added = how >= 0 ? edges[how - firstEdge] : undefined;
    const edge = added?.id ?? ground?.edgeBetween(node, next, how !== STEP) ?? -1;
    const isLeap = how < STEP && ground !== undefined;
    // A leap is blamed on the first cell that it crosses, a step on the one that it enters.
    const over = isLeap ? ground.firstTowards(node, next) : next;
    const at = this.placeOf(added === undefined ? over : node);
    if (real.isClosed(edge)) return { kind: 'closed', edge, at, text: `the way at ${written(at)} is closed` };
    const type = added?.type ?? (isLeap ? (how === JUMP ? 'jump' : 'vault') : 'walk');
    if (!real.body.able.has(type) && added?.door === undefined) return lacking(type, at);
    if (added !== undefined && real.body.size > added.width) return tooWide(added.width, at);
    const doors = [
      ...anyone.doorsEntered(node, next, how),
      ...(real.canStand(next) ? real.doorsEntered(node, next, how) : []),
    ];
    const door = doors.find((id) => !real.mayPass(id));
    if (door !== undefined) return this.atDoor(door, at);
    if (!real.body.able.has(type) && type !== 'door') return lacking(type, at);
    return this.atPoint(next) ?? (isLeap ? this.atPoint(over) : undefined);
  }

  private atDoor(door: string, at: Required<Position>): Obstacle {
    const { data, permit } = this.real;
    const state = data.doorState(door) ?? 'closed';
    const avoided = permit.doors.has(door);
    if (!avoided && (state !== 'locked' || hasKey(permit, door))) return lacking('door', at);
    return {
      kind: 'door',
      door,
      state,
      at,
      text: `the door "${door}" at ${written(at)} is ${state === 'locked' ? state : 'barred'}`,
    };
  }

  private atPoint(node: number): Obstacle | undefined {
    const { real } = this;
    const { ground, points, firstPoint } = real.data;
    const at = this.placeOf(node);
    if (real.permit.points.has(node)) return { kind: 'avoided', at, text: `something is in the way at ${written(at)}` };
    if (real.canStand(node)) return undefined;
    if (ground === undefined || node >= firstPoint) return tooWide(points[node - firstPoint].radius * 2, at);
    if (real.footprints[node] & Terrain.solid) return tooWide(gapWidth(ground, node, real.body.span), at);
    const { stepRates, stepTypes, span } = real.body;
    const cell =
      ground.cellsUnder(node, span).find((under) => stepRates[ground.terrain[under] & CROSSINGS] === Infinity) ?? node;
    const bits = ground.terrain[cell] & CROSSINGS;
    return lacking(
      bits & GAPS ? 'fly' : bits & Terrain.water && !real.body.able.has('swim') ? 'swim' : stepTypes[bits],
      this.placeOf(cell),
    );
  }

  /** On a level, the cell; elsewhere the position itself. */
  private placeOf(place: Place): Required<Position> {
    const { anyone } = this;
    const { x, y, z } = anyone.resolve(place, 'place');
    const isCell =
      typeof place === 'number' ? place < anyone.data.firstPoint : anyone.data.ground !== undefined && z === 0;
    return { ...((isCell && anyone.data.ground?.tileAt({ x, y })) || { x, y }), z };
  }
}

function written({ x, y, z }: Required<Position>): string {
  return (z === 0 ? [x, y] : [x, y, z]).map((value) => rounded(value, 2)).join(',');
}

function nameOf(obstacle: Obstacle): string {
  return obstacle.kind + ('ability' in obstacle ? obstacle.ability : 'door' in obstacle ? obstacle.door : '');
}

function lacking(ability: string, at: Required<Position>): Obstacle {
  return { kind: 'ability', ability, at, text: `needs ${NEEDS.get(ability) ?? `"${ability}"`} at ${written(at)}` };
}

function tooWide(width: number, at: Required<Position>): Obstacle {
  return { kind: 'size', width, at, text: `too wide for the gap at ${written(at)}` };
}

/** The shorter of the open runs across and down through a cell. One too narrow is never wider than `span` - 1. */
function gapWidth(ground: Ground, cell: number, span: number): number {
  if (ground instanceof HexGround) return Math.max(1, ground.widestAt(cell, span - 1));
  const { x, y } = ground.positionOf(cell, 0);
  const run = (dx: number, dy: number): number => {
    let length = 0;
    while (length < span && !ground.isSolid(x + dx * (length + 1), y + dy * (length + 1))) length++;
    return length;
  };
  return Math.min(1 + run(1, 0) + run(-1, 0), 1 + run(0, 1) + run(0, -1), span - 0.5);
}

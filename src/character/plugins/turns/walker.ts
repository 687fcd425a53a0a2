import { distance, norm, type Point } from '../../../core/geometry.ts';
import { Frontier } from '../../../nav/search/frontier.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Locomotion, MoveOptions, MoveStatus, SteeringManner } from '../../locomotion/locomotion.ts';
import type { Reached } from '../../space/space.ts';
import type { Character } from '../../tasks/character.ts';
import type { Row } from '../../world/row.ts';
import type { Board } from './board.ts';
import { CostField, flood } from './floods.ts';
import { askToPass, findAside, isInLane, laneOf, stopYielding } from './giving-way.ts';
import { isStraight, slideOnCells, stepAlong } from './heading.ts';
import { findRoute, isThere, isWilling, mayReach } from './routing.ts';
import { type Goal, isResting, isSameGoal, type Step, type Trip } from './trip.ts';
import { StepGraph } from './step-graph.ts';

/** In seconds, or turns: between looks for a way round, and before it gives up on one who will not move, or on a jam. */
const [LOOK_AGAIN, PATIENCE, JAM] = [0.5, 3, 20];
/** How long a goal that has failed is left alone, and how many such are kept. */
const FAILURES = { seconds: 1, most: 4 };
/** By turns it goes round whoever stands on the next few cells of its route, rather than walk up to them. */
const FORESIGHT = 4;

/** What going from cell to cell is, by turns or in real time: a request, a route, and the choice of the next step. */
export abstract class Walker implements Locomotion {
  readonly isFromAbove = true;
  readonly character: Character;
  readonly trip: Trip;
  /** Whether its brain has asked for a move since it began to think, and whether one has been settled. */
  isAsked = false;
  isSettled = false;
  /** While places are being weighed: the costs to each goal that has been asked about. */
  fields: Map<string, CostField> | null = null;
  protected readonly board: Board;
  private costMultiplier: MoveOptions['costMultiplier'];
  private latest: MoveStatus = 'idle';

  constructor(board: Board, character: Character) {
    [this.board, this.character, this.trip] = [board, character, board.tripOf(character.self)];
  }

  abstract advance(): void;
  abstract topSpeedOf(): number;

  get node(): number {
    return this.board.nodeOf(this.character.self);
  }

  beforeThinking(): void {
    this.isAsked = this.isSettled = false;
    this.costMultiplier = undefined;
  }

  request(_: Row, place: Point | Thing, options: MoveOptions): MoveStatus {
    this.character.stayAwake();
    const status = this.take(this.goalOf(place, options), options);
    this.isSettled ||= status === 'arrived' || status === 'failed';
    return (this.latest = status);
  }

  steer(_: Row, { x, y }: Point, manner?: SteeringManner): void {
    const { trip, character } = this;
    const speed = norm(x, y);
    character.stayAwake();
    if (trip.goal) this.cancel();
    if (!(speed > 0)) return;
    trip.heading = { x: x / speed, y: y / speed };
    trip.pace = Math.min(speed, this.topSpeedOf());
    [this.isAsked, this.isExact, this.latest] = [true, manner === 'players', 'moving'];
  }

  /** A step that has begun is taken to its end. */
  cancel(): void {
    Object.assign(this.trip, { goal: null, heading: null, route: [], routedFrom: -1, isCrowded: false, waited: 0 });
    this.latest = 'idle';
  }

  status(): MoveStatus {
    const { goal, heading, route, isCrowded } = this.trip;
    return this.isAsked
      ? this.latest
      : heading || (route.length > 0 && !isCrowded)
        ? 'moving'
        : goal
          ? 'arrived'
          : 'idle';
  }

  approaching(): string | null {
    return this.trip.goal?.target ?? null;
  }

  paceOf(): number {
    return this.trip.pace;
  }

  reroute(): void {
    this.trip.routedFrom = -1;
  }

  trouble(_: Row, place: Point): string {
    const node = this.board.nodeAt(place);
    const blocker = this.trip.failures.find((failure) => failure.node === node)?.blocker;
    return `it cannot get to ${this.board.space.nameOf(place)}${blocker ? `: ${blocker} is in the way` : ''}`;
  }

  canReach(body: Row, place: Point | Thing): boolean {
    return this.costTo(body, place) < Infinity;
  }

  /** In steps on plain ground, whoever stands in the way. For a thing that fills its cell, to a cell beside it. */
  costTo(_: Row, place: Point | Thing): number {
    const { board, character, fields } = this;
    const goal = this.goalOf(place, {});
    const key = `${goal.node} ${goal.within}`;
    const start = board.nodeAt(character.self, board.spanOf(character.self));
    const known = fields?.get(key);
    if (known) return known.from(start);
    const stepGraph = new StepGraph(board, character, { isPlain: true });
    if (!mayReach(board, stepGraph, start, goal)) return Infinity;
    const ends = board.cells
      .near(board.placeOf(goal.node), goal.within * (goal.span + stepGraph.span))
      .filter((node) => isThere(board, node, stepGraph.span, goal) && stepGraph.canStand(node));
    const field = new CostField(stepGraph, goal.within === 0 ? [goal.node] : ends, (this.spare ??= new Frontier()));
    if (fields) [this.spare] = [new Frontier(this.spare), fields.set(key, field)];
    return field.from(start);
  }

  places(_: Row, from: Point, steps: number): Reached[] {
    const { board, character } = this;
    const stepGraph = new StepGraph(board, character, { isPlain: true });
    const near = board.nodeAt(from, stepGraph.span);
    const start = [near, ...board.cells.neighbours(near, true)].find((node) => stepGraph.canStand(node));
    const stops = start === undefined ? [] : flood(board, stepGraph, start, steps);
    return stops.map(({ node, cost }) => ({ ...board.placeOf(node, stepGraph.span), steps: cost }));
  }

  canGoStraight(_: Row, to: Point): boolean {
    return isStraight(this.board, this.character, to);
  }

  slide(_: Row, move: Point): Point {
    return slideOnCells(this.board, this.character, move);
  }

  /** Takes a route that has been worked out for it, to a node. */
  follow(route: readonly number[]): void {
    const { trip, board, character } = this;
    const span = board.spanOf(character.self);
    this.adopt({ node: route.at(-1) ?? this.node, span, within: 0, target: null, nearest: false });
    Object.assign(trip, { route: [...route], routedFrom: this.node, pace: this.topSpeedOf() });
    [this.isAsked, this.latest] = [true, 'moving'];
  }

  /** The step that it should take now. Null when it is to stand, or must first open a door. */
  protected chooseStep(): Step | null {
    const { board, character, trip, node } = this;
    const { self, view } = character;
    if (!this.isAsked && (trip.goal || trip.heading)) this.cancel();
    if (trip.heading) trip.route = [];
    const lane = laneOf(board, self);
    if (!lane && !trip.heading && (trip.route.length === 0 || trip.isCrowded)) return null;
    const stepGraph = this.stepGraph();
    if (!stepGraph.canStand(node)) return this.stepOutOfWall(stepGraph);
    if (lane && isInLane(board, lane, node, stepGraph.span)) {
      if (findAside(board, character, stepGraph, lane)) return this.enter(stepGraph, trip.aside[0]);
      return this.hold(null);
    }
    trip.aside = [];
    if (trip.heading) return this.steerStep(stepGraph, lane);

    const isHeld = (next: number): boolean => board.holderAt(self, next, stepGraph.span) !== undefined;
    const isHindered = trip.route.slice(0, board.isByTurns ? FORESIGHT : 1).some(isHeld);
    const isBroken = trip.route.length > 0 && !stepGraph.stepBetween(node, trip.route[0]);
    if (trip.goal && (isBroken || trip.routedFrom < 0 || (isHindered && view.tick >= trip.retryAt)))
      this.route(stepGraph, lane);
    if (lane && !trip.route.some((next) => isInLane(board, lane, next, stepGraph.span))) stopYielding(board, self);
    if (trip.route.length === 0 || trip.isCrowded) return null;
    const isEarly = lane && trip.route.slice(0, FORESIGHT).some((next) => isInLane(board, lane, next, stepGraph.span));
    return isEarly ? null : this.enter(stepGraph, trip.route[0]);
  }

  /** It holds the next cell from now on. */
  protected begin(step: Step): void {
    const { trip, board, character } = this;
    if (trip.aside[0] === step.to) [trip.routedFrom] = [-1, trip.aside.shift()];
    else if (trip.route[0] === step.to) trip.route.shift();
    Object.assign(trip, { step, waited: 0, blocker: null });
    board.update(character.self);
    const [from, to] = [step.from, step.to].map((node) => board.placeOf(node));
    character.runtime.world.table.face(character.self.index, to.x - from.x, to.y - from.y);
  }

  /** A shut thing that it can open is in the way. */
  protected knock(door: Thing): void {
    const { character } = this;
    if (character.pendingIntents?.some(({ type }) => type === 'use')) return;
    for (const system of character.runtime.systems.values()) if (system.knocked?.(character, door)) return;
  }

  private isExact = false;
  private spare: Frontier | undefined;

  private stepGraph(): StepGraph {
    return new StepGraph(this.board, this.character, { costMultiplier: this.costMultiplier });
  }

  private goalOf(place: Point | Thing, { within = 0, nearest = false }: MoveOptions): Goal {
    const { board, character } = this;
    const { self } = character;
    const target = 'id' in place && place.id !== self.id ? place : null;
    const own = board.spanOf(self);
    const span = target ? board.spanOf(target) : own;
    const node = board.nodeAt(place, span);
    const holder = board.holderAt(self, node, 1);
    const isFixed = board.isShut(node) || (holder !== undefined && !character.runtime.characters.has(holder.id));
    const isBeside = target
      ? isFixed || (holder !== undefined && board.isBulky(target))
      : isFixed && !board.isShut(node);
    const steps = Math.floor(Math.min(within > 0 ? within + 1e-9 : 0, board.cells.count));
    return { node, span, within: Math.max(steps, Number(isBeside)), target: target?.id ?? null, nearest };
  }

  private take(goal: Goal, { speed = Infinity, costMultiplier }: MoveOptions): MoveStatus {
    const { board, character, trip, node } = this;
    const { self, view, space } = character;
    const isNew = !isSameGoal(trip.goal, goal);
    const hasArrived = isThere(board, node, board.spanOf(self), goal);
    const isStill = trip.step === null;
    // What is settled at once leaves alone any other request, which a later word of the same brain may repeat.
    if (hasArrived && isStill && isNew && goal.target === null) return 'arrived';
    const hasFailed = (one: Trip['failures'][number]): boolean =>
      one.node === goal.node && one.within === goal.within && view.tick < one.until;
    if (!hasArrived && trip.failures.some(hasFailed)) return 'failed';
    this.costMultiplier = costMultiplier;
    const isStale = trip.routedFrom < 0 || trip.route.length === 0 || (trip.isCrowded && view.tick >= trip.retryAt);
    if (hasArrived) {
      this.adopt(goal, false);
      Object.assign(trip, { route: [], routedFrom: node, waited: 0 });
    } else if (isNew || (isStale && (isStill || trip.routedFrom !== node) && trip.aside.length === 0)) {
      if (space.budget.allows(self.id)) {
        const route = findRoute(board, character, this.stepGraph(), goal, laneOf(board, self));
        if (route === null || (route.length === 0 && isStill)) return this.fail(goal, null);
        this.adopt(goal);
        this.setRoute(route);
      } else if (isNew && trip.route.length === 0) return 'waiting';
    }
    this.isAsked = true;
    trip.pace = Math.max(0, Math.min(speed, this.topSpeedOf()) || 0);
    if (hasArrived || !isStill) return isStill ? 'arrived' : 'moving';
    trip.isCrowded = this.isCrowded(goal);
    if (trip.isCrowded) return goal.target === null ? 'arrived' : 'waiting';
    const blocker = character.runtime.world.thing(trip.blocker ?? '');
    const patience = blocker && !isWilling(board, character, blocker) ? PATIENCE : JAM;
    if (trip.waited > patience * view.hz) return this.fail(goal, trip.blocker);
    return trip.waited > 0 ? 'waiting' : 'moving';
  }

  private adopt(goal: Goal, isGoing = true): void {
    const { trip, board } = this;
    const isSameTrip = trip.goal !== null && trip.goal.target === goal.target && trip.route.length > 0;
    if (!isSameTrip && isGoing) [trip.ticket, trip.waited] = [++board.tickets, 0];
    Object.assign(trip, { goal, heading: null, isCrowded: false });
  }

  private setRoute(route: number[]): void {
    const { view } = this.character;
    Object.assign(this.trip, { route, routedFrom: this.node, retryAt: view.tick + Math.ceil(LOOK_AGAIN * view.hz) });
  }

  private route(stepGraph: StepGraph, lane: ReadonlySet<number> | null): void {
    this.setRoute(findRoute(this.board, this.character, stepGraph, this.trip.goal as Goal, lane) ?? []);
  }

  private fail({ node, within, ...goal }: Goal, blocker: string | null): MoveStatus {
    const { trip, character } = this;
    const { tick, hz } = character.view;
    const failure = { node, within, blocker, until: tick + Math.ceil(FAILURES.seconds * hz) };
    trip.failures = [failure, ...trip.failures.filter(({ until }) => tick < until)].slice(0, FAILURES.most);
    if (isSameGoal(trip.goal, { node, within, ...goal })) this.cancel();
    return 'failed';
  }

  /** Whether those who are at rest leave it no nearer place: they fill the rest of its route, or the next has the same goal. */
  private isCrowded(goal: Goal): boolean {
    const { board, character, trip } = this;
    const resterAt = (node: number): Trip | undefined => {
      const other = board.trips.get(board.holderAt(character.self, node)?.id ?? '');
      const isPlaced = other && isResting(other) && other.yieldsTo.length === 0;
      // One who has stopped short of another goal has no claim to its cell.
      return isPlaced && (!other.isCrowded || other.goal?.node === goal.node) ? other : undefined;
    };
    const next = trip.route.length > 0 && trip.routedFrom === this.node ? resterAt(trip.route[0]) : undefined;
    return next !== undefined && (next.goal?.node === goal.node || trip.route.every(resterAt));
  }

  private steerStep(stepGraph: StepGraph, lane: ReadonlySet<number> | null): Step | null {
    const { board, character, trip } = this;
    const { step, blocked } = stepAlong(board, character, stepGraph, trip.heading as Point, this.isExact, lane);
    if (step || blocked.length === 0) return step && this.enter(stepGraph, step.to);
    trip.route = blocked;
    if (trip.waited === 0) trip.ticket = ++board.tickets;
    return this.enter(stepGraph, blocked[0]);
  }

  private enter(stepGraph: StepGraph, next: number): Step | null {
    const { board, character, node } = this;
    const { self, space } = character;
    const holder = board.holderAt(self, next, stepGraph.span) ?? this.holderOfCorner(next, stepGraph.span);
    if (holder) {
      if (board.trips.has(holder.id)) askToPass(board, character, holder);
      return this.hold(holder.id);
    }
    const shut = board.footprint(next, stepGraph.span).find((cell) => board.isShut(cell));
    const charged = (): StepGraph => (board.isByTurns ? new StepGraph(board, character, { isPlain: true }) : stepGraph);
    if (shut === undefined) return charged().stepBetween(node, next) ?? null;
    const speck = { ...board.placeOf(shut), w: 0.01, h: 0.01 };
    const [door] = space.barriers.shutOnWay(speck, { x: speck.x + speck.w, y: speck.y });
    if (door) this.knock(door);
    return this.hold(door?.id ?? null);
  }

  /** In real time, two diagonal steps must not cross. */
  private holderOfCorner(next: number, span: number): Row | undefined {
    const { board, character } = this;
    const [from, to] = [board.placeOf(this.node), board.placeOf(next)];
    if (board.isByTurns || board.isHex || span > 1 || distance(from, to) !== Math.SQRT2) return undefined;
    const [one, other] = [
      { x: from.x, y: to.y },
      { x: to.x, y: from.y },
    ].map((corner) => board.holderAt(character.self, board.nodeAt(corner), 1));
    return one === other ? one : undefined;
  }

  private hold(blocker: string | null): null {
    const { trip, character } = this;
    const { tick } = character.view;
    Object.assign(trip, { waited: trip.waited + Number(trip.waitedAt !== tick), waitedAt: tick, blocker });
    return null;
  }

  private stepOutOfWall(stepGraph: StepGraph): Step | null {
    const { board, character, node } = this;
    const isFree = (next: number): boolean =>
      stepGraph.canStand(next) && !board.holderAt(character.self, next, stepGraph.span);
    const to = board.cells.neighbours(node, board.rules.directions === 8).find(isFree);
    this.reroute();
    return to === undefined ? null : { from: node, to, way: 'walk', cost: 1, isEnding: false };
  }
}

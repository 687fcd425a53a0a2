import type { Cast } from '../../character/cast/cast.ts';
import type { Point } from '../../core/geometry.ts';
import { Chases } from './chases.ts';
import { inWall } from './in-wall.ts';
import { jitter } from './jitter.ts';
import { orbit } from './orbit.ts';
import { overlap } from './overlap.ts';
import { type Body, type Detector, type Fault, Scene } from './scene.ts';
import { stall } from './stall.ts';

/** Movement that would look wrong to a player. */
export interface MovementWarning {
  sort: 'jitter' | 'orbit' | 'overlap' | 'wall' | 'stall';
  id: string;
  kind: string;
  /** The body that it overlaps, the door that it is in, or its prey. */
  other?: string;
  /** The tick by which it was plain. */
  tick: number;
  /** Where it then was, in the game's units. */
  place: Point;
  message: string;
}

type Sort = MovementWarning['sort'];

/** Watches a cast from outside, and keeps the first warning of each sort for each character. */
export class MovementJudge {
  readonly warnings: MovementWarning[] = [];
  private readonly scene: Scene;
  private readonly chases: Chases;
  private readonly detectors: [Sort, Detector][];
  /** For each character, the detectors that have yet to find anything. */
  private readonly checks = new Map<Body, Map<Sort, ReturnType<Detector>>>();

  constructor(cast: Cast) {
    // Only a watched tick tells a word that was cut short from one that ended.
    cast.watch();
    this.scene = new Scene(cast);
    this.chases = new Chases(this.scene);
    const detectors: [Sort, Detector][] = [
      ['jitter', jitter],
      ['orbit', orbit(this.chases)],
      ['overlap', overlap],
      ['wall', inWall],
      ['stall', stall(this.chases)],
    ];
    // On cells bodies stop a cell apart, and by turns nothing is smooth.
    const { isByTurns } = cast.scenario;
    const suits = (sort: Sort): boolean => sort === 'wall' || sort === 'overlap' || (!isByTurns && sort === 'jitter');
    this.detectors = detectors.filter(([sort]) => !cast.runtime.world.grid || suits(sort));
    this.watch();
  }

  /** Call it after each tick. */
  watch(): void {
    const { scene, checks, detectors } = this;
    scene.update();
    for (const body of checks.keys()) if (body.seenAt !== scene.tick) checks.delete(body);
    for (const body of scene.bodies.values()) {
      if (checks.has(body) || !scene.cast.scenario.isCharacter(body.kind)) continue;
      checks.set(body, new Map(detectors.map(([sort, detector]) => [sort, detector(body, scene)])));
    }
    this.chases.update(checks.keys());
    checks.forEach((own, body) =>
      own.forEach((check, sort) => {
        const fault = check();
        if (fault) this.warn(sort, body, fault);
      }),
    );
  }

  private warn(sort: Sort, body: Body, { does, other }: Fault): void {
    const { id, kind } = body;
    const { tick, scenario, runtime } = this.scene.cast;
    this.checks.get(body)?.delete(sort);
    if (sort === 'overlap' && other) this.checks.get(other)?.delete(sort);
    const message = `${id} ${does}, at cell ${runtime.world.space.nameOf(body)}.`;
    this.warnings.push({
      sort,
      id,
      kind,
      ...(other && { other: other.id }),
      tick,
      place: scenario.frame.toGame(body),
      message,
    });
  }
}

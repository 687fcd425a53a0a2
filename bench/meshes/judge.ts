// Watches the game from outside, with three-mesh-bvh's rays and none of the library's code.
import { GUARD } from '../guards/game.ts';
import { between, EYE, type MeshEntrant, type MeshGame, type Vector } from './game.ts';
import { raysOf } from './glued.ts';

/** It looks for sightings, overlaps and floors once in so many ticks, once guards who began on one spot have parted. */
const [EVERY, PARTED_BY] = [10, 30];
/** In metres. */
const [AT_STOP, OVERLAP, OFF_FLOOR, JOSTLED, SIGHT_MARGIN] = [0.6, 0.01, 0.05, 3, 0.3];
/** It takes a guard to face the way that it walks, and allows 10 degrees for that. */
const CONE_EDGE = Math.cos(((GUARD.angle / 2 - 10) * Math.PI) / 180);

export class MeshJudge {
  readonly counts = { stops: 0, sightingsOwed: 0, sightingsMissed: 0, overlaps: 0, offFloor: 0 };
  private readonly game: MeshGame;
  private readonly entrant: MeshEntrant;
  private readonly isInView: (from: Vector, to: Vector) => boolean;
  private readonly lastStop: number[];
  /** The guards' places after each of the last few ticks, latest first. */
  private past: Vector[][] = [];
  private tick = 0;

  constructor(game: MeshGame, entrant: MeshEntrant) {
    [this.game, this.entrant, this.isInView] = [game, entrant, raysOf(game)];
    this.lastStop = game.rounds.map(() => 0);
  }

  /** Call it after each tick. */
  watch(): void {
    const { game, counts, lastStop } = this;
    const { places } = this.entrant;
    const now = game.rounds.map((_, at) => ({ x: places[3 * at], y: places[3 * at + 1], z: places[3 * at + 2] }));
    now.forEach((place, guard) => {
      const isAt = (stop: Vector): boolean => (stop.x - place.x) ** 2 + (stop.z - place.z) ** 2 < AT_STOP ** 2;
      const stop = isAt(game.rounds[guard][lastStop[guard]]) ? -1 : game.rounds[guard].findIndex(isAt);
      if (stop >= 0) [lastStop[guard], counts.stops] = [stop, counts.stops + 1];
    });
    this.past = [now, ...this.past.slice(0, 3)];
    if (this.tick >= PARTED_BY && this.tick % EVERY === 0) this.inspect(now);
    this.tick++;
  }

  private inspect(now: Vector[]): void {
    const { counts } = this;
    const order = [...now.keys()].sort((a, b) => now[a].x - now[b].x);
    const jostled = new Set<number>();
    order.forEach((guard, place) => {
      for (let next = place + 1; next < order.length && now[order[next]].x - now[guard].x < JOSTLED; next++) {
        const gap = between(now[guard], now[order[next]]);
        if (gap < JOSTLED) jostled.add(guard).add(order[next]);
        if (gap < GUARD.size - OVERLAP) counts.overlaps++;
      }
    });
    now.forEach((place, guard) => {
      const [above, below] = [OFF_FLOOR, -OFF_FLOOR].map((by) => ({ ...place, y: place.y - EYE + by }));
      if (this.isInView(above, below)) counts.offFloor++;
      if (!jostled.has(guard)) this.countSightings(guard);
    });
  }

  /** Guards look before they move. A sighting is owed by one who walks steadily, with room to spare round the line. */
  private countSightings(guard: number): void {
    const [at, before, earlier] = this.past.slice(1).map((places) => places[guard]);
    const [dx, dz] = [at.x - before.x, at.z - before.z];
    const step = Math.hypot(dx, dz);
    if (step < 0.05 || Math.hypot(dx - before.x + earlier.x, dz - before.z + earlier.z) > 0.1 * step) return;
    for (let index = 0; index < this.game.thieves; index++) {
      const thief = this.game.thiefAt(index, this.tick);
      const [x, z] = [thief.x - at.x, thief.z - at.z];
      if (between(at, thief) > GUARD.range - SIGHT_MARGIN || x * dx + z * dz < CONE_EDGE * step * Math.hypot(x, z))
        continue;
      if (![0, SIGHT_MARGIN, -SIGHT_MARGIN].every((by) => this.isInView(at, { ...thief, y: thief.y + by }))) continue;
      this.counts.sightingsOwed++;
      if (!this.entrant.seesThief(guard)) this.counts.sightingsMissed++;
    }
  }
}

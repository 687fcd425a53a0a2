import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import { type Kind, USUAL_SIZE } from '../../../rules/rules.ts';
import type { Thing } from '../../../rules/thing.ts';
import { type Arc, pointOnArc } from '../../../tactics/bake/arcs.ts';
import type { Missile } from '../../../tactics/settings.ts';
import { arcShapes } from '../../../tactics/shapes.ts';
import type { Runtime } from '../../tasks/character.ts';
import { perform } from '../../tasks/actions/perform.ts';

export interface MissileKind extends Missile {
  /** In seconds. */
  fuse: number;
  does: string | null;
  noise: number;
}

interface Flight {
  id: string;
  by: string;
  arc: Arc;
  thrownAt: number;
}

export type SavedMissiles = Flight[];

/** What has been thrown and has not yet gone off. */
export class Missiles {
  readonly kinds: ReadonlyMap<string, MissileKind>;
  private readonly runtime: Runtime;
  private flights: Flight[] = [];

  constructor(runtime: Runtime, kinds: Missiles['kinds']) {
    this.runtime = runtime;
    this.kinds = kinds;
  }

  load(saved: SavedMissiles): void {
    this.flights = saved;
  }

  /** Gives the id of the thing that flies. */
  launch(by: string, kind: string, arc: Arc): string {
    const { world } = this.runtime;
    const { size, attributes } = world.scenario.rules.kinds.get(kind) as Kind;
    const box = { ...world.space.spotOf(arc.from), w: USUAL_SIZE, h: USUAL_SIZE, ...size };
    const { id } = this.runtime.add(kind, box, { ...attributes, altitude: arc.from.z, landed: false });
    this.flights.push({ id, by, arc, thrownAt: world.tick });
    return id;
  }

  /** Where each live missile will go off. One that the game itself moves is taken to go off where it is. */
  dangers(): (Point & { blast: number })[] {
    return [...this.kinds].flatMap(([kind, { blast = 0 }]) =>
      (blast > 0 ? this.runtime.world.ofKind(kind) : []).map((thing) => {
        const to = this.flights.find(({ id }) => id === thing.id)?.arc.to ?? thing;
        return { ...this.runtime.world.space.spotOf(to), blast };
      }),
    );
  }

  fly(): void {
    const { runtime } = this;
    const { world } = runtime;
    for (const { id, by, arc, thrownAt } of this.flights) {
      const thing = world.thing(id);
      const kind = this.kinds.get(thing?.kind ?? '');
      if (!thing || !kind) continue;
      const seconds = (world.tick - thrownAt) / world.hz;
      if (thing.attributes.landed) {
        if (seconds >= arc.seconds + kind.fuse) this.goOff(thing, kind);
        continue;
      }
      const { x, y, z } = pointOnArc(arc, seconds);
      world.place(thing, { x, y, z, w: thing.w, h: thing.h });
      Object.assign(thing.attributes, { altitude: z, landed: seconds >= arc.seconds });
      if (!thing.attributes.landed) continue;
      runtime.events.push({ type: 'land', by, id, ...world.scenario.frame.toGame(thing) });
      if (kind.noise > 0) runtime.makeNoise({ ...placeOf(thing), loudness: kind.noise });
    }
    this.flights = this.flights.filter(({ id }) => world.things.has(id));
  }

  shapes(): Shape[] {
    return this.flights.flatMap(({ id, by, arc }) => {
      const blast = this.kinds.get(this.runtime.world.thing(id)?.kind ?? '')?.blast;
      return arcShapes(arc, blast).map((shape) => ({ ...shape, owner: by }));
    });
  }

  save(): SavedMissiles {
    return this.flights;
  }

  private goOff(missile: Thing, { does, blast = 0 }: MissileKind): void {
    const { runtime } = this;
    const { world } = runtime;
    const targets = world.scenario.rules.actions.get(does ?? '')?.targets ?? [];
    for (const thing of targets.flatMap((kind) => world.ofKind(kind))) {
      if (does !== null && distance(missile, thing) <= blast && world.clearLine(missile, thing))
        perform(runtime, { type: 'use', id: missile.id, action: does, target: thing.id });
    }
    runtime.remove(missile);
  }
}

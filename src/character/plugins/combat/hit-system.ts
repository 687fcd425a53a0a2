import type { Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import type { Overlay } from '../../world/overlays.ts';
import { Hits, type Wounds } from './hits.ts';
import type { Flight } from './projectiles.ts';
import type { SavedRing } from './rings.ts';

export const COMBAT = 'combat';

export interface SavedCombat {
  wounds: [string, Wounds][];
  rings: SavedRing[];
  flights: Flight[];
  /** Where each one's latest shot is aimed, until it is done. */
  aims: [string, Point][];
  /** The way that each who strafes will face once this tick's moves are made. */
  facings: [string, Point][];
}

/** The part of combat that every cast has, since a host may hit anyone. It keeps nothing until then. */
export class HitSystem implements System {
  readonly hits: Hits;

  constructor(runtime: Runtime, poise: ReadonlyMap<string, number> = new Map()) {
    this.hits = new Hits(runtime, poise);
  }

  save(): SavedCombat | undefined {
    const saved = { wounds: this.hits.save(), ...this.fighting() };
    return Object.values(saved).some(({ length }) => length > 0) ? saved : undefined;
  }

  load(saved?: SavedCombat): void {
    this.hits.load(saved?.wounds);
  }

  removed(thing: Thing): void {
    this.hits.removed(thing);
  }

  afterThinking(): void {
    this.hits.afterThinking();
  }

  why(character: Character): string[] {
    return this.hits.why(character);
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    return wanted.has('memory') ? this.hits.shapes() : [];
  }

  protected fighting(): Omit<SavedCombat, 'wounds'> {
    return { rings: [], flights: [], aims: [], facings: [] };
  }
}

export function hitsOf({ runtime }: Character): Hits {
  return (runtime.systems.get(COMBAT) as HitSystem).hits;
}

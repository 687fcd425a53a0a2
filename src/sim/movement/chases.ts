import { isMap } from '../../rules/cursor.ts';
import { purposeOf, subjectOf, valueOf } from './purpose.ts';
import type { Body, Scene } from './scene.ts';

export interface Chase {
  prey: Body;
  /** The distance between centres at which it is content to stop. */
  within: number;
  /** In cells a second. */
  speed: number;
}

type Arguments = Record<string, unknown>;

const ASK_EVERY_SECONDS = 0.5;

/** Who is chasing whom. Each character is asked about twice a second at most. */
export class Chases {
  private readonly scene: Scene;
  private readonly chases = new Map<Body, Chase>();
  private readonly hunted = new Set<Body>();
  /** For each kind, the arguments of each `chase` that its brains may hold. */
  private readonly written = new Map<string, Arguments[]>();
  /** The tick of the latest asking. */
  askedAt = -Infinity;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  update(characters: Iterable<Body>): void {
    const { scene, chases, hunted } = this;
    if (scene.tick - this.askedAt < scene.ticksIn(ASK_EVERY_SECONDS, 1)) return;
    this.askedAt = scene.tick;
    chases.clear();
    hunted.clear();
    for (const body of characters) {
      const chase = this.chaseOf(body);
      if (!chase) continue;
      chases.set(body, chase);
      hunted.add(chase.prey);
    }
  }

  of(body: Body): Chase | undefined {
    return this.chases.get(body);
  }

  isHunted(body: Body): boolean {
    return this.hunted.has(body);
  }

  /** Where a brain has several uses that it could be at, the one that asks least of it counts. */
  private chaseOf(body: Body): Chase | undefined {
    const { scene } = this;
    const written = this.written.get(body.kind) ?? chasesIn([body.traits, scene.cast.scenario.definition.trees]);
    this.written.set(body.kind, written);
    if (written.length === 0) return undefined;
    const { word, subject } = purposeOf(scene, body);
    const goal = word === 'chase' ? subjectOf(scene, body, subject) : undefined;
    const prey = goal?.id === undefined ? undefined : scene.bodies.get(goal.id);
    if (!prey) return undefined;
    const uses = written.filter(({ target }) => target === subject || String(target).includes('$'));
    const amounts = (name: string, unknown: number): number[] =>
      uses.flatMap((use) => (name in use ? Number(valueOf(scene.cast, body, use[name]) ?? unknown) : []));
    return {
      prey,
      within: Math.max(0, ...amounts('within', Infinity)),
      speed: Math.min(body.topSpeed, ...amounts('speed', 0)),
    };
  }
}

function chasesIn(written: unknown): Arguments[] {
  if (written === 'chase') return [{}];
  if (typeof written !== 'object' || written === null) return [];
  return Object.entries(written).flatMap(([key, value]) => [
    ...(key === 'chase' ? [isMap(value) ? value : { target: value }] : []),
    ...chasesIn(value),
  ]);
}

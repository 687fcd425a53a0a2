import type { Cast } from '../character/cast/cast.ts';
import { distance, type Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';

/** What one character has done. Positions are in cells. */
interface Part {
  trail: Point[];
  /** Ticks in each state or, with no machine, at each thing that it did. */
  ticks: Map<string, number>;
  actions: Map<string, number>;
  goneAt?: number;
}

/** A trail gains a point when its walker is this far from the last, in cells. */
const TRAIL_SPACING = 0.2;
const MOST_TOLD = 8;

function countUp(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Watches a run, to sum up each character in a few lines and draw its trail. What `--story` prints comes from a `Narrator`. */
export class Story {
  private readonly cast: Cast;
  private readonly parts = new Map<string, Part>();
  private readonly deeds: Shape[] = [];
  /** Where each thing last was, so that a deed can point at what it removed. */
  private readonly places = new Map<string, Point>();

  constructor(cast: Cast) {
    this.cast = cast;
    this.watch();
  }

  /** Call it after each tick. */
  watch(): void {
    const { cast, parts, places } = this;
    for (const entity of cast.entities()) {
      const place = cast.scenario.frame.toCells(entity);
      places.set(entity.id, place);
      const doing = entity.state ?? entity.action;
      if (!cast.scenario.isCharacter(entity.kind)) continue;
      const part: Part = parts.get(entity.id) ?? { trail: [place], ticks: new Map(), actions: new Map() };
      parts.set(entity.id, part);
      if (distance(part.trail[part.trail.length - 1], place) >= TRAIL_SPACING) part.trail.push(place);
      if (doing !== null) countUp(part.ticks, doing);
    }
    for (const event of cast.events) {
      const part = parts.get(event.type === 'removed' ? event.id : event.by);
      if (part && event.type === 'removed') part.goneAt = cast.tick;
      if (part && event.type === 'cross') countUp(part.actions, event.animation);
      if (part && event.type === 'land') countUp(part.actions, 'throw');
      if (!part || event.type !== 'action' || !event.ok) continue;
      countUp(part.actions, event.name);
      const points = [event.by, event.target ?? event.by].flatMap((id) => places.get(id) ?? []);
      this.deeds.push({ type: 'line', role: 'action', owner: event.by, points });
      this.deeds.push({ type: 'circle', role: 'action', owner: event.by, ...points[points.length - 1], radius: 0.2 });
    }
  }

  /** A line for each character: how it spent its time, what it did, and what it is doing now and why. */
  tell(): string[] {
    const lines = [...this.parts].slice(0, MOST_TOLD).flatMap(([id, { ticks, actions, goneAt }]) => {
      const total = [...ticks.values()].reduce((sum, count) => sum + count, 0);
      const shares = [...ticks]
        .sort((a, b) => b[1] - a[1])
        .map(([name, count]) => `${name} ${Math.max(1, Math.round((100 * count) / total))}%`);
      const deeds = [...actions].map(([name, count]) => `${name} ×${count}`);
      const told = [shares.join(', '), deeds.length > 0 ? `did ${deeds.join(', ')}` : ''].filter(Boolean).join('; ');
      return [
        `${id}: ${told || 'did nothing'}`,
        goneAt === undefined ? `  now ${this.cast.why(id)}` : `  gone at tick ${goneAt}`,
      ];
    });
    return this.parts.size > MOST_TOLD ? [...lines, `and ${this.parts.size - MOST_TOLD} more`] : lines;
  }

  /** Where each character started and went, and each action that worked, in cells. */
  shapes(): Shape[] {
    const trails = [...this.parts].flatMap(([owner, { trail }]): Shape[] => [
      { type: 'line', role: 'trail', owner, points: [...trail, this.places.get(owner) ?? trail[0]] },
      { type: 'circle', role: 'start', owner, ...trail[0], radius: 0.4 },
    ]);
    return [...trails, ...this.deeds];
  }
}

import type { Problem } from '../../../core/errors.ts';
import { norm, placeOf, type Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import type { Thing } from '../../../rules/thing.ts';
import { type Temper, updateSuspicion } from '../../../sense/suspicion.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import type { Arrival, Noise } from '../../tasks/runtime.ts';
import type { ActionEvent } from '../../world/intents.ts';
import type { Overlay } from '../../world/overlays.ts';
import type { Row } from '../../world/row.ts';
import type { Archetype } from '../../world/world.ts';

export interface Senses {
  hearing: number;
  footsteps: number;
  suspicion: (Temper & { of: string[] }) | null;
  shares: boolean;
}

interface Saved {
  /** Those made since the characters last listened. */
  noises: Noise[];
  heard: [id: string, noise: Point & { tick: number }][];
  suspicions: [id: string, levels: [of: string, level: number][]][];
}

const MOST_CARRY = 1000;
/** The field that a kind needs for each of these to be of use in its brain. */
const NEEDS = [
  ['hears', 'hearing'],
  ['noise', 'hearing'],
  ['suspicion', 'suspicion'],
] as const;
const DEAF: Senses = { hearing: 0, footsteps: 0, suspicion: null, shares: false };

/** Hearing, suspicion, and what squads tell each other. */
export class Alertness implements System {
  /** The nearest noise of the latest tick on which each heard any. */
  latest = new Map<string, Point & { tick: number }>();
  suspicions = new Map<string, Map<string, number>>();
  private noises: Noise[] = [];
  private readonly runtime: Runtime;
  private readonly kindsAt: Cursor;
  /** By archetype. */
  private readonly senses: (Senses | undefined)[];
  /** What each row has heard in this tick: how far off the nearest noise was and, if it suspects, how much of each maker. */
  private nearest = new Map<number, number>();
  private evidence = new Map<number, Map<string, number>>();

  constructor(runtime: Runtime, senses: ReadonlyMap<string, Senses>, kindsAt: Cursor) {
    this.runtime = runtime;
    this.kindsAt = kindsAt;
    this.senses = runtime.world.archetypes.map(({ kind }) => senses.get(kind.name));
  }

  save(): Saved {
    const suspicions = [...this.suspicions].map(([id, levels]): Saved['suspicions'][0] => [id, [...levels]]);
    // They heard in the order of the spatial index, which is no part of the game.
    const heard = [...this.latest].sort((a, b) => (a[0] < b[0] ? -1 : 1));
    return { noises: this.noises, heard, suspicions };
  }

  load(saved?: Saved): void {
    this.noises = saved?.noises ?? [];
    this.latest = new Map(saved?.heard);
    this.suspicions = new Map(saved?.suspicions.map(([id, levels]) => [id, new Map(levels)]));
  }

  /** Where it heard a noise means nothing on another level. */
  exportOf({ self }: Character): [of: string, level: number][] | undefined {
    const levels = this.suspicions.get(self.id);
    return levels && [...levels];
  }

  adopt({ self }: Character, data: unknown, { nameFor }: Arrival): void {
    if (data === undefined || !this.senses[this.runtime.world.table.archetype[self.index]]?.suspicion) return;
    const levels = (data as [string, number][]).filter(([, level]) => typeof level === 'number' && level > 0);
    this.suspicions.set(self.id, new Map(levels.map(([id, level]) => [nameFor(id), Math.min(1, level)])));
  }

  removed({ id }: Thing): void {
    this.latest.delete(id);
    this.suspicions.delete(id);
  }

  heard(noise: Noise): void {
    this.noises.push(noise);
  }

  acted({ by, name, ok }: ActionEvent): void {
    const { world } = this.runtime;
    const [actor, loudness] = [world.thing(by), world.scenario.rules.actions.get(name)?.noise];
    if (ok && actor && loudness) this.noises.push({ ...placeOf(actor), loudness, by });
  }

  beforeThinking(): void {
    const { world } = this.runtime;
    // New maps, as an engine keeps what an old one held through its quick collections, even once it is cleared.
    if (this.nearest.size > 0) [this.nearest, this.evidence] = [new Map(), new Map()];
    for (const noise of this.noises.splice(0)) this.sound(placeOf(noise), noise.loudness, noise.by ?? '', 1);
    for (const archetype of world.archetypes) this.soundFootsteps(archetype);
    for (const [id, { tick }] of this.latest) {
      const self = world.thing(id) as Row;
      const isForgotten = world.tick - tick > (world.archetypeAt(self.index).traits?.forget ?? 0) * world.hz;
      if (isForgotten) this.latest.delete(id);
      if (isForgotten || tick >= world.tick - 1) self.touch();
    }
    const tellers = new Map<string, Character[]>();
    for (const { index, kind } of world.archetypes) {
      const { suspicion, shares } = this.senses[index] ?? {};
      for (const { index: row } of suspicion || shares ? world.ofKind(kind.name) : []) {
        const character = this.thinkerAt(row);
        if (!character || world.table.archetype[row] !== index) continue;
        if (suspicion) this.suspect(character, suspicion);
        const { group } = character.kind;
        if (shares && character.view.memory.size > 0 && !tellers.get(group)?.push(character))
          tellers.set(group, [character]);
      }
    }
    for (const [group, some] of tellers) this.share(group, some);
  }

  why({ self, view, space }: Character): string[] {
    const noise = this.latest.get(self.id);
    const suspicions = [...(this.suspicions.get(self.id) ?? [])];
    return [
      ...(noise?.tick === view.tick ? [`heard something at ${space.nameOf(noise)}`] : []),
      ...suspicions.map(([id, level]) => `${Math.round(level * 100)}% suspicious of ${id}`),
    ];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('memory')) return [];
    return [...this.latest].map(([owner, at]) => ({
      type: 'circle',
      role: 'noise',
      owner,
      ...placeOf(at),
      radius: 0.6,
    }));
  }

  warnings(): Problem[] {
    const { world, brains } = this.runtime;
    return world.archetypes.flatMap(({ index, kind: { name } }) => {
      const uses = brains.kinds.get(name)?.uses;
      if (!uses || !world.ofKind(name).some(({ kind }) => kind === name)) return [];
      return NEEDS.filter(([word, field]) => uses.has(word) && !this.senses[index]?.[field]).map(([word, field]) => ({
        ...this.kindsAt.at(name).position('key'),
        message: `the brain of a ${name} reads "${word}", which stays empty as the kind has no "${field}".`,
      }));
    });
  }

  private thinkerAt(row: number): Character | null {
    const { minds } = this.runtime;
    return minds.thinks[row] ? minds.character[row] : null;
  }

  /** The best hearing of those who would heed a noise from a group. Nobody heeds their own. */
  private keenest(group: string | undefined): number {
    let keenest = 0;
    for (const { index, traits } of this.runtime.world.archetypes)
      if (traits && traits.group !== group) keenest = Math.max(keenest, this.senses[index]?.hearing ?? 0);
    return keenest;
  }

  private soundFootsteps({ index, kind, traits }: Archetype): void {
    const { world } = this.runtime;
    const { movedX, movedY } = world.table;
    const footsteps = this.senses[index]?.footsteps ?? 0;
    if (footsteps === 0 || this.keenest(traits?.group) === 0) return;
    for (const { id, index: row } of world.ofKind(kind.name)) {
      const pace = norm(movedX[row], movedY[row]);
      const loudness = footsteps * Math.min(1, pace / this.runtime.ground.movers.speedOf(row));
      if (pace > 0) this.sound(placeOf(world.table.boxOf(row)), loudness, id, 1 / world.hz);
    }
  }

  /** Works outwards from a noise, so that its cost follows those who are near it. */
  private sound(at: Point, loudness: number, by: string, weight: number): void {
    const { x, y, z } = at;
    const { world, characters } = this.runtime;
    const { table } = world;
    const group = characters.get(by)?.kind.group;
    const { tick } = world;
    const heard = z === undefined ? { x, y, tick } : { x, y, z, tick };
    const index = table.index();
    for (let slot = index.near(x, y, Math.min(MOST_CARRY, loudness * this.keenest(group))); slot-- > 0;) {
      const row = index.found[slot];
      const { hearing, suspicion } = this.senses[table.archetype[row]] ?? DEAF;
      const character = hearing > 0 ? this.thinkerAt(row) : null;
      if (!character || character.kind.group === group) continue;
      const way = world.space.soundDistance(at, table.boxOf(row), Math.min(MOST_CARRY, loudness * hearing));
      if (way === Infinity) continue;
      if (way < (this.nearest.get(row) ?? Infinity)) {
        this.nearest.set(row, way);
        this.latest.set(table.id[row], heard);
      }
      if (!suspicion) continue;
      const evidence = this.evidence.get(row) ?? new Map<string, number>();
      this.evidence.set(row, evidence.set(by, (evidence.get(by) ?? 0) + weight));
    }
  }

  private suspect(character: Character, temper: NonNullable<Senses['suspicion']>): void {
    const { self, view, lookedAt } = character;
    const { world } = this.runtime;
    const [before, heard] = [this.suspicions.get(self.id), this.evidence.get(self.index)];
    if (!before && !heard && view.memory.size === 0) return;
    const seen = [...view.memory.all()].filter(({ seenAt }) => seenAt === lookedAt).map(({ id }) => id);
    const levels = new Map<string, number>();
    for (const id of [...new Set([...(before?.keys() ?? []), ...(heard?.keys() ?? []), ...seen])].sort()) {
      const thing = world.thing(id);
      if (!thing || !temper.of.some((sort) => world.rules.declared.isA(thing.kind, sort))) continue;
      const seenAt = seen.includes(id)
        ? world.space.distance(self, thing) / (this.runtime.perception.sightOf(self.index).range || 1)
        : undefined;
      const level = updateSuspicion(before?.get(id) ?? 0, { seenAt, heard: heard?.get(id) }, temper, 1 / world.hz);
      if (level > 0) levels.set(id, level);
    }
    if (before || levels.size > 0) self.touch();
    if (levels.size > 0) this.suspicions.set(self.id, levels);
    else this.suspicions.delete(self.id);
  }

  /** What is told counts as seen a tick ago, so that `sees` stays true only for one's own eyes. */
  private share(group: string, tellers: readonly Character[]): void {
    const { world, characters } = this.runtime;
    const inSight = tellers.flatMap(({ view }) => [...view.memory.all()].filter(({ seenAt }) => seenAt === world.tick));
    const told = new Map(inSight.map((sighting) => [sighting.id, sighting]));
    for (const character of told.size > 0 ? characters.values() : []) {
      const { self, kind, view } = character;
      if (kind.group !== group) continue;
      for (const [id, sighting] of told) {
        const isNews = id !== self.id && view.memory.recall(id)?.seenAt !== world.tick;
        if (isNews && world.isOfInterest(kind, sighting))
          character.memory.see(sighting, world.tick - 1, undefined, group);
      }
    }
  }
}

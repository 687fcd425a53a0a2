import { distance, norm, type Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import { checkNames } from '../../../rules/lists.ts';
import { toSeconds } from '../../../rules/schema.ts';
import type { Thing } from '../../../rules/thing.ts';
import { soundDistance } from '../../../sense/hearing.ts';
import { type Temper, updateSuspicion } from '../../../sense/suspicion.ts';
import type { Character } from '../../tasks/character.ts';
import type { Activity, Faculty } from '../plugin.ts';
import type { ActionEvent } from '../../world/intents.ts';
import type { Overlay } from '../../world/overlays.ts';
import type { Stage } from '../../cast/runtime.ts';

export interface Noise extends Point {
  /** How far it carries, in cells. */
  loudness: number;
  by?: string;
}

interface Senses {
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

/** Hearing, suspicion, and what squads tell each other. */
class Alertness implements Activity {
  readonly noises: Noise[];
  /** The nearest noise of the latest tick on which each heard any. */
  readonly heard: Map<string, Point & { tick: number }>;
  readonly suspicions: Map<string, Map<string, number>>;
  private readonly stage: Stage;
  private readonly senses: ReadonlyMap<string, Senses>;

  constructor(stage: Stage, senses: Alertness['senses'], saved?: Saved) {
    this.stage = stage;
    this.senses = senses;
    this.noises = saved?.noises ?? [];
    this.heard = new Map(saved?.heard);
    this.suspicions = new Map(saved?.suspicions.map(([id, levels]) => [id, new Map(levels)]));
  }

  removed({ id }: Thing): void {
    this.heard.delete(id);
    this.suspicions.delete(id);
  }

  acted({ by, name, ok }: ActionEvent): void {
    const { world } = this.stage;
    const [actor, loudness] = [world.thing(by), world.scenario.rules.actions.get(name)?.noise];
    if (ok && actor && loudness) this.noises.push({ x: actor.x, y: actor.y, loudness, by });
  }

  beforeThinking(): void {
    const sharp = this.noises.splice(0);
    const steps = this.footsteps();
    const tellers = new Map<string, Character[]>();
    for (const character of this.stage.characters.values()) {
      const senses = this.senses.get(character.self.kind);
      if (!senses || !character.mind) continue;
      const evidence = senses.hearing > 0 ? this.listen(character, senses.hearing, sharp, steps) : new Map();
      if (senses.suspicion) this.suspect(character, senses.suspicion, evidence);
      const { group } = character.kind;
      if (senses.shares) tellers.set(group, [...(tellers.get(group) ?? []), character]);
    }
    for (const [group, some] of tellers) this.share(group, some);
  }

  why({ self, view }: Character): string[] {
    const noise = this.heard.get(self.id);
    const suspicions = [...(this.suspicions.get(self.id) ?? [])];
    return [
      ...(noise?.tick === view.tick ? [`heard something at ${Math.floor(noise.x)},${Math.floor(noise.y)}`] : []),
      ...suspicions.map(([id, level]) => `${Math.round(level * 100)}% suspicious of ${id}`),
    ];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('memory')) return [];
    return [...this.heard].map(([owner, { x, y }]) => ({ type: 'circle', role: 'noise', owner, x, y, radius: 0.6 }));
  }

  save(): Saved {
    const suspicions = [...this.suspicions].map(([id, levels]): Saved['suspicions'][0] => [id, [...levels]]);
    return { noises: this.noises, heard: [...this.heard], suspicions };
  }

  private footsteps(): Noise[] {
    const { world } = this.stage;
    return [...this.senses].flatMap(([kind, { footsteps }]) =>
      (footsteps > 0 ? world.ofKind(kind) : []).flatMap(({ id, x, y, velocity }) => {
        const pace = norm(velocity.x, velocity.y);
        return pace > 0 ? { x, y, by: id, loudness: footsteps * Math.min(1, pace / world.scenario.speedOf(kind)) } : [];
      }),
    );
  }

  /** Gives how much it heard of each maker. It pays no heed to its own group. */
  private listen({ self, kind }: Character, hearing: number, sharp: Noise[], steps: Noise[]): Map<string, number> {
    const { world, characters } = this.stage;
    const evidence = new Map<string, number>();
    let nearest = Infinity;
    [...sharp, ...steps].forEach(({ x, y, loudness, by = '' }, index) => {
      if (characters.get(by)?.kind.group === kind.group) return;
      const way = soundDistance(world.barriers.toSight, { x, y }, self, Math.min(MOST_CARRY, loudness * hearing));
      if (way === Infinity) return;
      evidence.set(by, (evidence.get(by) ?? 0) + (index < sharp.length ? 1 : 1 / world.hz));
      if (way < nearest) this.heard.set(self.id, { x, y, tick: world.tick });
      nearest = Math.min(nearest, way);
    });
    if (world.tick - (this.heard.get(self.id)?.tick ?? 0) > kind.forget * world.hz) this.heard.delete(self.id);
    return evidence;
  }

  private suspect(character: Character, temper: NonNullable<Senses['suspicion']>, heard: Map<string, number>): void {
    const { self, memory, kind } = character;
    const { world } = this.stage;
    const before = this.suspicions.get(self.id) ?? new Map<string, number>();
    const seen = [...memory.all()].filter(({ seenAt }) => seenAt === character.state.lookedAt).map(({ id }) => id);
    const levels = new Map<string, number>();
    for (const id of [...new Set([...before.keys(), ...heard.keys(), ...seen])].sort()) {
      const thing = world.thing(id);
      if (!thing || !temper.of.includes(thing.kind)) continue;
      const seenAt = seen.includes(id) ? distance(self, thing) / (kind.sight.range || 1) : undefined;
      const level = updateSuspicion(before.get(id) ?? 0, { seenAt, heard: heard.get(id) }, temper, 1 / world.hz);
      if (level > 0) levels.set(id, level);
    }
    this.suspicions.set(self.id, levels);
  }

  /** What is told counts as seen a tick ago, so that `sees` stays true only for one's own eyes. */
  private share(group: string, tellers: readonly Character[]): void {
    const { world, characters } = this.stage;
    const inSight = tellers.flatMap(({ memory }) => [...memory.all()].filter(({ seenAt }) => seenAt === world.tick));
    const told = new Map(inSight.map((sighting) => [sighting.id, sighting]));
    for (const { self, kind, memory } of characters.values()) {
      if (kind.group !== group) continue;
      for (const [id, sighting] of told) {
        const isNews = id !== self.id && memory.recall(id)?.seenAt !== world.tick;
        const minds = kind.interests.some((sort) => world.scenario.rules.declared.isA(sighting.kind, sort));
        if (isNews && minds) memory.see(sighting, world.tick - 1, undefined, group);
      }
    }
  }
}

export const alertness: Faculty<Alertness> = {
  name: 'alertness',
  questions: ({ declared }) => ({
    hears: {
      takes: [],
      gives: 'boolean',
      call: ({ stage, self, view }) => stage.activity(alertness)?.heard.get(self.id)?.tick === view.tick,
    },
    noise: {
      takes: [],
      gives: 'place',
      call: ({ stage, self }) => stage.activity(alertness)?.heard.get(self.id) ?? null,
    },
    suspicion: {
      takes: [{ what: 'a kind', names: declared.kinds }],
      gives: 'number',
      call({ stage, self }, kind: string) {
        const levels = [...(stage.activity(alertness)?.suspicions.get(self.id) ?? [])];
        return Math.max(0, ...levels.map(([id, level]) => (stage.world.thing(id)?.kind === kind ? level : 0)));
      },
    },
  }),
  compile({ kinds = {} }, { rules }, at) {
    const senses = new Map<string, Senses>();
    for (const [name, kind] of Object.entries(kinds)) {
      const { hearing = 0, footsteps = 0, shares = false, suspicion: written } = kind ?? {};
      const suspicion = written && {
        of: checkNames(written.of, rules.declared.kinds, 'a kind', at.at('kinds', name, 'suspicion', 'of')),
        builds: toSeconds(written.builds ?? 1) || Number.MIN_VALUE,
        fades: toSeconds(written.fades ?? 8) || Number.MIN_VALUE,
        perNoise: written.perNoise ?? 0.35,
      };
      if (hearing || footsteps || shares || suspicion)
        senses.set(name, { hearing, footsteps, shares, suspicion: suspicion ?? null });
    }
    return senses.size > 0 ? (stage, saved) => new Alertness(stage, senses, saved as Saved) : null;
  },
};

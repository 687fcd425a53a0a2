import { placeOf, type Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { cooldownOf, type Doing, isReady } from '../../../rules/attempt.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation, Thing } from '../../../rules/thing.ts';
import type { ActionEvent, UseIntent } from '../../world/intents.ts';
import type { Overlay } from '../../world/overlays.ts';
import type { Character, Runtime, System } from '../character.ts';
import { saySeconds } from '../say-time.ts';

export const ACTION_LIVES = 'actions';

/** How an action of the rules goes, if it is more than a blow. Times are in seconds. */
export interface Timing {
  windup: Evaluate<Situation, number>;
  recover: Evaluate<Situation, number>;
  endsByHost: boolean;
  /** It is aimed at the blow, so there is no stepping out of its way before. */
  isAimed: boolean;
}

/** An action that a character has committed to. It lasts while a word carries it on, and is otherwise cancelled. */
export interface ActionLife {
  action: string;
  target: string | null;
  tool?: string;
  /** The tick on which it began, which tells it from any other of the same character. */
  began: number;
  /** `blow` lasts a tick, unless the host or a charge makes it longer. */
  phase: 'windup' | 'blow' | 'recover';
  /** The ticks on which the phase began, and is to end. It has no end while it waits. */
  since: number;
  until: number | null;
  /** The latest tick on which it was carried on. */
  tick: number;
  /** The tick of its `use` intent, and whether the host has said how that went. */
  struckAt?: number;
  isAnswered?: boolean;
  /** Whether it waits for the host to call `finish`. */
  awaitsHost: boolean;
  /** Where it will land: within so many cells of the character, or of the line from there to a point. */
  danger: { reach: number; to?: Point } | null;
}

interface Saved {
  lives: [id: string, life: ActionLife][];
  unanswered: [id: string, readyAt: Record<string, number>][];
}

/** The wind-ups, blows and recoveries that are under way. The host is told as each begins, and when one is cut short. */
export class ActionLives implements System {
  readonly timings: ReadonlyMap<string, Timing>;
  private readonly runtime: Runtime;
  private lives = new Map<string, ActionLife>();
  /** By character, the actions that it has asked for with no answer yet, and the ticks on which their cooldowns would end. */
  private unanswered = new Map<string, Record<string, number>>();

  constructor(runtime: Runtime, timings: ReadonlyMap<string, Timing>) {
    this.runtime = runtime;
    this.timings = timings;
  }

  save(): Saved | undefined {
    const { lives, unanswered } = this;
    return lives.size + unanswered.size > 0 ? { lives: [...lives], unanswered: [...unanswered] } : undefined;
  }

  load(saved?: Saved): void {
    this.lives = new Map(saved?.lives);
    this.unanswered = new Map(saved?.unanswered);
  }

  removed({ id }: Thing): void {
    this.lives.delete(id);
    this.unanswered.delete(id);
  }

  /** An action that the host never answers worked, so it is not asked for again within its cooldown. */
  awaitAnswer(action: RuleAction, doing: Doing): void {
    const { self, view } = doing;
    const ticks = Math.round(cooldownOf(action, doing) * view.hz);
    if (ticks > 0) this.unanswered.set(self.id, { ...this.unanswered.get(self.id), [action.name]: view.tick + ticks });
  }

  isReady(action: RuleAction, doing: Doing): boolean {
    return isReady(action, doing) && doing.view.tick >= (this.unanswered.get(doing.self.id)?.[action.name] ?? 0);
  }

  /** The cooldown starts alike whether the rules or the game carried the action out. A committed blow costs it even if it misses. */
  acted({ by, name, target, tool, ok }: ActionEvent): void {
    const { world } = this.runtime;
    const [self, action, life] = [world.thing(by), world.rules.actions.get(name), this.lives.get(by)];
    const waiting = this.unanswered.get(by);
    if (waiting && Reflect.deleteProperty(waiting, name) && Object.keys(waiting).length === 0)
      this.unanswered.delete(by);
    const own = life?.action === name ? life : undefined;
    if (own) own.isAnswered = true;
    if (!self || !action || !(ok || own)) return;
    self.acting = true;
    const doing = world.situationOf(self, world.thing(target ?? ''), world.thing(tool ?? ''));
    const ticks = Math.round(cooldownOf(action, doing) * world.hz);
    if (ticks > 0 && isReady(action, doing)) self.readyAt[name] = (own?.struckAt ?? world.tick) + ticks;
  }

  /** The host has called `finish`. Says whether that tells how the action went, and not only that its animation is over. */
  finished({ id, action, began }: UseIntent, ok: boolean): boolean {
    if (!this.timings.get(action)?.endsByHost) return true;
    const life = this.lives.get(id);
    if (life?.action !== action || !life.awaitsHost || (began ?? life.began) !== life.began) return false;
    life.awaitsHost = false;
    return !(life.isAnswered && ok);
  }

  of(id: string): ActionLife | undefined {
    return this.lives.get(id);
  }

  all(): Iterable<[id: string, life: ActionLife]> {
    return this.lives;
  }

  /** Null while it is at another. One that was interrupted is gone by the next tick. */
  begin({ self }: Character, action: string, target: Thing | null): ActionLife | null {
    if (this.lives.has(self.id)) return null;
    const { tick } = this.runtime.world;
    const life: ActionLife = {
      ...{ action, target: target?.id ?? null, began: tick, tick },
      ...{ phase: 'blow', since: tick, until: null, awaitsHost: false, danger: null },
    };
    this.lives.set(self.id, life);
    return life;
  }

  /** Keeps a life going for this tick. Null if it was cancelled. */
  carryOn({ self }: Character, began: number | undefined): ActionLife | null {
    const life = this.lives.get(self.id);
    if (!life || life.began !== began) return null;
    life.tick = this.runtime.world.tick;
    return life;
  }

  /** The host is told of a phase that has `seconds`. `at` is where a wind-up is aimed. */
  enter(character: Character, life: ActionLife, phase: ActionLife['phase'], seconds?: number, at?: Point | null): void {
    const { tick, hz, frame } = this.runtime.world;
    const until = seconds === undefined ? null : tick + Math.max(1, Math.round(seconds * hz));
    Object.assign(life, { phase, since: tick, until });
    if (phase === 'recover') life.danger = null;
    if (until === null) return;
    const more = { seconds: (until - tick) / hz, ...(at && { at: frame.toGame(at) }) };
    character.intents.push({ type: 'phase', id: character.self.id, action: life.action, phase, ...more });
  }

  end({ self }: Character): void {
    this.lives.delete(self.id);
  }

  /** The host hears of it before anything else that the character asks for in the tick. */
  cancel(character: Character): void {
    const { id } = character.self;
    const life = this.lives.get(id);
    this.lives.delete(id);
    if (life && character.brain) character.intents.unshift({ type: 'phase', id, action: life.action, phase: 'cancel' });
  }

  afterThinking(): void {
    const { world, characters } = this.runtime;
    for (const [id, { tick }] of this.lives) {
      const character = tick < world.tick && characters.get(id);
      if (character) this.cancel(character);
    }
  }

  why({ self }: Character): string[] {
    const life = this.lives.get(self.id);
    if (!life) return [];
    const { tick, hz } = this.runtime.world;
    const seconds = (ticks: number): string => saySeconds(ticks, hz, this.runtime.world.scenario.isByTurns);
    const { action, phase, since, until, awaitsHost } = life;
    if (awaitsHost) return [`it has waited ${seconds(tick - since)} for the game to call finish for ${action}`];
    if (until === null) return [];
    return [`${phase === 'windup' ? 'winding up' : 'recovering from'} ${action}, for ${seconds(until - tick)} more`];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('paths')) return [];
    return [...this.lives].flatMap(([owner, { danger }]): Shape[] => {
      const from = placeOf(this.runtime.world.thing(owner) as Thing);
      if (danger?.to) return [{ type: 'line', role: 'windup', owner, points: [from, danger.to] }];
      return danger ? [{ type: 'circle', role: 'windup', owner, ...from, radius: danger.reach }] : [];
    });
  }
}

export function livesOf({ systems }: Runtime): ActionLives {
  return systems.get(ACTION_LIVES) as ActionLives;
}

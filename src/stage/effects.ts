import type { Cast } from '../character/cast/cast.ts';
import type { ActionEvent, CastEvent } from '../character/world/intents.ts';
import { distance, placeOf, type Point } from '../core/geometry.ts';
import { nameOf } from '../plan/goals/scene.ts';
import { alertnessOf, appearanceOf } from './figures.ts';
import type { KindLook, KindLooks } from './kind-looks.ts';
import { DARK, PALETTE } from './palette.ts';
import type { Effect } from './scene.ts';

/** How long each sort stays, in seconds. */
const SECONDS = {
  blow: 0.6,
  shot: 0.6,
  deed: 1,
  miss: 1.2,
  change: 1,
  noise: 1,
  heard: 1,
  land: 0.6,
  blast: 0.9,
  gone: 1.5,
};
const SPEECH_SECONDS = 3;
const MOST_EFFECTS = 400;
/** In cells. An attack from further off is a shot. */
const ARMS_LENGTH = 3;

/** A thing as it was on the tick before, so that it can be shown once it has gone. */
interface Trace {
  name: string;
  kind: string;
  at: Point;
  bars: number[];
}

/** Turns each tick's events into effects, and keeps them until they have faded. */
export class Effects {
  private readonly looks: KindLooks;
  private live: (Omit<Effect, 'age'> & { tick: number })[] = [];
  private readonly speech = new Map<string, { text: string; tick: number }>();
  private readonly traces = new Map<string, Trace>();
  private tick = NaN;
  private eventsSeen = 0;

  constructor(looks: KindLooks) {
    this.looks = looks;
  }

  watch(cast: Cast): void {
    const { tick, runtime } = cast;
    const { hz } = cast.scenario;
    if (tick !== this.tick && tick !== this.tick + 1) {
      this.live = [];
      this.speech.clear();
      this.traces.clear();
    }
    const isNew = tick !== this.tick;
    const events = runtime.events.slice(isNew ? 0 : this.eventsSeen);
    [this.tick, this.eventsSeen] = [tick, runtime.events.length];
    this.live = this.live.filter((one) => tick - one.tick < SECONDS[one.type] * hz);
    for (const [id, said] of this.speech) if (tick - said.tick > SPEECH_SECONDS * hz) this.speech.delete(id);
    this.trace(cast);
    for (const event of events) this.tell(cast, event, events);
    for (const event of events) if (event.type === 'removed') this.traces.delete(event.id);
    if (isNew) this.listen(cast);
    // Too many are thinned evenly, so that no part of a battle seems to be at peace.
    const share = MOST_EFFECTS / this.live.length;
    if (share < 1) this.live = this.live.filter((_, index) => (index * share) % 1 < share);
  }

  at({ scenario: { hz } }: Cast): Effect[] {
    return this.live.map(({ tick, ...effect }) => ({
      ...effect,
      age: (this.tick - tick) / (SECONDS[effect.type] * hz),
    }));
  }

  saying(id: string): string | undefined {
    return this.speech.get(id)?.text;
  }

  private add(effect: Omit<Effect, 'age'>): void {
    this.live.push({ ...effect, tick: this.tick });
  }

  /** Adds one that may go on for many ticks, unless the last is still fresh. */
  private repeat(effect: Omit<Effect, 'age'>, hz: number): void {
    const { type, on } = effect;
    if (!this.live.some((one) => one.type === type && one.on === on && this.tick - one.tick < SECONDS[type] * hz))
      this.add(effect);
  }

  private trace({ runtime: { world } }: Cast): void {
    for (const { id, kind, values, index } of world.things.values()) {
      const { bars } = this.looks.byKind.get(kind) as KindLook;
      let trace = this.traces.get(id);
      if (!trace) {
        trace = { name: nameOf({ id, attributes: values }), kind, at: { x: 0, y: 0 }, bars: [] };
        this.traces.set(id, trace);
      }
      trace.at = placeOf(world.table.boxOf(index));
      for (let slot = 0; slot < bars.length; slot++) {
        const { name, drifts, default: usual } = bars[slot].attribute;
        const value = Number(values[name] ?? usual);
        const change = Math.round(10 * (value - (trace.bars[slot] ?? value))) / 10;
        trace.bars[slot] = value;
        if (change === 0 || drifts) continue;
        const text = `${change < 0 ? '−' : '+'}${Math.abs(change)}${slot > 0 ? ` ${name}` : ''}`;
        this.add({ type: 'change', on: id, at: trace.at, text, colour: change < 0 ? PALETTE.red : PALETTE.green });
      }
    }
  }

  private tell(cast: Cast, event: CastEvent, all: readonly CastEvent[]): void {
    if (event.type === 'action') return this.tellAction(cast, event);
    if (event.type === 'say') {
      const last = this.speech.get(event.by);
      const text = last?.tick === this.tick ? `${last.text} ${event.text}` : event.text;
      this.speech.set(event.by, { text, tick: this.tick });
    }
    if (event.type !== 'land' && event.type !== 'removed') return;
    const { at, kind, name } = this.traces.get(event.id) ?? {};
    if (!at || kind === undefined) return;
    const { missile, projectile, isCharacter } = this.looks.byKind.get(kind) as KindLook;
    if (event.type === 'land') this.add({ type: 'land', at, colour: DARK });
    if (event.type === 'land' && missile?.noise) this.add({ type: 'noise', at, radius: missile.noise, colour: DARK });
    if (event.type === 'land') return;
    if (missile?.blast) this.add({ type: 'blast', at, radius: missile.blast, colour: PALETTE.orange });
    else if (isCharacter) this.add({ type: 'gone', at, text: `${name} is gone`, colour: DARK });
    else if (projectile && !all.some((one) => one.type === 'action' && one.by === event.id))
      this.add({ type: 'miss', at, text: 'miss', colour: PALETTE.grey });
  }

  private tellAction(cast: Cast, { by, target: on, name, ok, message }: ActionEvent): void {
    const [actor, target] = [this.traces.get(by), this.traces.get(on ?? by)];
    if (!actor) return;
    const { definition, rules } = cast.scenario;
    const [written, rule] = [definition.actions?.[name], rules.actions.get(name)];
    const ends = { by, from: actor.at, on: on ?? by, at: (target ?? actor).at };
    const row = cast.runtime.world.thing(by);
    const colour = row ? appearanceOf(cast, this.looks, row).colour : DARK;
    const isOnAnother = on !== undefined && on !== by && this.looks.byKind.get(target?.kind ?? '')?.isCharacter;
    const isHelp = this.live.some((one) => one.on === on && one.tick === this.tick && one.text?.startsWith('+'));
    const isAttack =
      written?.hit !== undefined || (isOnAnother && !isHelp && rule?.effects.some((one) => one.on === 'target'));
    const text = this.looks.byKind.get(actor.kind)?.isCharacter ? name : undefined;
    if (!ok) {
      const why = isAttack || written?.aim ? `${name} misses` : (message ?? `${name} fails`);
      return this.repeat({ ...ends, type: 'miss', text: why, colour: PALETTE.grey }, cast.scenario.hz / 2);
    }
    if (rule?.noise) this.add({ type: 'noise', at: actor.at, radius: rule.noise, colour });
    // What it sends is seen to fly.
    if (written?.aim?.projectile) return this.add({ type: 'deed', by, on: by, at: actor.at, text, colour });
    const type = isAttack ? (distance(ends.from, ends.at) > ARMS_LENGTH ? 'shot' : 'blow') : 'deed';
    this.live = this.live.filter((one) => one.by !== by || one.on !== ends.on || one.type !== type);
    this.add({ ...ends, type, text, colour });
  }

  private listen(cast: Cast): void {
    for (const [id, noise] of alertnessOf(cast)?.latest ?? []) {
      const at = noise.tick === cast.runtime.world.tick && this.traces.get(id)?.at;
      if (at)
        this.repeat({ type: 'heard', on: id, at, from: placeOf(noise), text: 'hears', colour: DARK }, cast.scenario.hz);
    }
  }
}

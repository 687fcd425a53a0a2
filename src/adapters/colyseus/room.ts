import { createHash } from 'node:crypto';
import { type Client, Room, ServerError } from '@colyseus/core';
import { StateView } from '@colyseus/schema';
import * as z from 'zod';
import type { Cast } from '../../character/cast/cast.ts';
import { createCast } from '../../character/cast/create-cast.ts';
import type { Scenario } from '../../character/cast/scenario.ts';
import type { Save } from '../../character/save/format.ts';
import type { CastEvent } from '../../character/world/intents.ts';
import type { Point } from '../../core/geometry.ts';
import { createHost } from '../../sim/host.ts';
import { USUAL_KEYS } from '../../sim/inputs.ts';
import { CastState, copyInto, ThingState } from './state.ts';

export interface RoomSettings {
  /** Each client gets a character of its `player` kind, where the level has the first. */
  scenario: Scenario;
  /** 1 unless given. */
  seed?: number;
  /** Seconds between saves: 5 unless given. A save is kept for a day. */
  saveEvery?: number;
  /** A client that sends more than this in a second is dropped. 60 unless given. */
  messagesPerSecond?: number;
  /** 16 unless given. */
  maxClients?: number;
}

const KEPT_SECONDS = 24 * 3600;
/** For how long a player's character waits for its client to come back. */
const GRACE_SECONDS = 30;
/** In cells. */
const EARSHOT = 3;

const word = z.string().max(200);
const joining = z.object({ game: word.min(1), ticket: word.min(16) });
const INPUTS = {
  keys: z.array(word).max(16),
  order: z.object({ action: word, target: word.nullish(), tool: word.nullish() }),
  draft: z.object({ to: word, chosen: z.array(word).max(16) }),
};

/** An authoritative room. Clients join it with the `game` that they want, and a secret `ticket` that stands for them. */
export abstract class CastRoom extends Room<{ state: CastState }> {
  abstract readonly settings: RoomSettings;
  override state = new CastState();
  cast!: Cast;
  private key = '';
  private door!: Point;
  private isSaving = false;
  private readonly seats = new Map<Client, { id: string; seen: Set<ThingState>; secrets: string }>();
  /** The tick on which each player with no client is removed. */
  private readonly absent = new Map<string, number>();

  override async onCreate(options: unknown): Promise<void> {
    const { scenario, seed, saveEvery = 5, messagesPerSecond = 60, maxClients = 16 } = this.settings;
    Object.assign(this, {
      maxClients,
      maxMessagesPerSecond: messagesPerSecond,
      key: `gumption:${this.roomName}:${this.checked(options).game}`,
    });
    const cast = (this.cast = createCast({ scenario, seed }));
    const first = cast.entity(scenario.player ?? '');
    if (!first) throw new Error(`The scenario "${scenario.name}" has no player.`);
    this.door = { x: first.x, y: first.y };
    cast.remove(first.id);
    const saved = await this.presence.get(this.key);
    if (saved) cast.load(JSON.parse(saved) as Save, this.key);
    for (const { id, kind } of cast.entities()) if (kind === scenario.player) this.abandon(id);

    this.takeInputs();
    const host = createHost(cast, { onEvent: (event) => this.pass(event) });
    this.setTimestep((ms) => host.advance(ms / 1000), 1000 / scenario.hz);
    this.clock.setInterval(() => void this.save(), saveEvery * 1000);
  }

  override onJoin(client: Client, options: unknown): void {
    const { cast } = this;
    const kind = cast.scenario.player ?? '';
    // Others see the id, so it must not give the ticket away.
    const id = `${kind}-${createHash('sha256').update(this.checked(options).ticket).digest('hex').slice(0, 16)}`;
    for (const [other, seat] of this.seats) if (seat.id === id && this.seats.delete(other)) other.leave();
    if (!cast.entity(id)) cast.add(kind, { id, ...this.door });
    cast.press([], id);
    this.absent.delete(id);
    this.seats.set(client, { id, seen: new Set(), secrets: '' });
    client.view = new StateView();
  }

  override onLeave(client: Client): void {
    const seat = this.seats.get(client);
    this.seats.delete(client);
    if (seat) this.abandon(seat.id);
  }

  override async onDispose(): Promise<void> {
    if (this.cast && this.state.tick > 0) await this.save();
  }

  /** Brings each client's view up to date with what its player sees. */
  override onBeforePatch(): void {
    const { cast, state, seats, absent } = this;
    if (!cast) return;
    for (const [id, until] of absent) if (cast.tick >= until && absent.delete(id) && cast.entity(id)) cast.remove(id);
    Object.assign(state, { tick: cast.tick, outcome: cast.outcome });
    const { attributes } = cast.scenario.rules;
    const isPublic = (name: string): boolean =>
      attributes.get(name)?.hidden === false && attributes.get(name)?.type !== 'route';
    const fresh = new Map<string, ThingState>();
    const stateOf = (id: string): ThingState[] => {
      const entity = fresh.has(id) ? undefined : cast.entity(id);
      if (entity) {
        const thing = state.things.get(id) ?? new ThingState();
        copyInto(thing, entity, isPublic);
        if (!state.things.has(id)) state.things.set(id, thing);
        fresh.set(id, thing);
      }
      return fresh.has(id) ? [fresh.get(id) as ThingState] : [];
    };
    for (const [client, seat] of seats) {
      const seen = new Set(this.inSightOf(seat.id).flatMap(stateOf));
      for (const thing of seat.seen) if (!seen.has(thing)) client.view?.remove(thing);
      for (const thing of seen) if (!seat.seen.has(thing)) client.view?.add(thing);
      const hidden = Object.entries(cast.entity(seat.id)?.attributes ?? {}).filter(([name]) => !isPublic(name));
      const you = { id: seat.id, attributes: Object.fromEntries(hidden) };
      if (seat.secrets !== JSON.stringify(you)) client.send('you', you);
      Object.assign(seat, { seen, secrets: JSON.stringify(you) });
    }
    for (const id of [...state.things.keys()]) if (cast.kindOf(id) === undefined) state.things.delete(id);
  }

  /** It never holds the game up: while the store is out, saves are skipped. */
  async save(): Promise<void> {
    if (this.isSaving) return;
    this.isSaving = true;
    try {
      await this.presence.setex(this.key, JSON.stringify(this.cast.save()), KEPT_SECONDS);
    } catch (error) {
      console.warn(`${this.key} was not saved: ${(error as Error).message}`);
    } finally {
      this.isSaving = false;
    }
  }

  private checked(options: unknown): z.output<typeof joining> {
    const { data } = joining.safeParse(options);
    if (!data) throw new ServerError(400, 'Join with a "game", and a "ticket" of at least 16 characters.');
    return data;
  }

  private abandon(id: string): void {
    if (this.cast.entity(id)) this.cast.press([], id);
    this.absent.set(id, this.cast.tick + GRACE_SECONDS * this.cast.scenario.hz);
  }

  private inSightOf(id: string): string[] {
    return this.cast.kindOf(id) === undefined ? [] : [id, ...this.cast.inSight(id)];
  }

  /** Tells those who see who did it, and whoever it was done or said to. */
  private pass(event: CastEvent): void {
    if (event.type !== 'say' && event.type !== 'action') return;
    for (const [client, { id }] of this.seats) {
      const isParty = event.by === id || (event.type === 'say' ? event.to : event.ok && event.target) === id;
      const seen = this.inSightOf(id);
      const isWitness =
        event.type === 'say'
          ? seen.includes(event.by)
          : event.ok && [event.by, event.target ?? id].every((one) => seen.includes(one));
      if (isParty || isWitness) client.send('event', event);
    }
  }

  /** Whatever is malformed, or is not on offer to that player, is answered with `refused`. */
  private takeInputs(): void {
    const { cast } = this;
    const take = <Shape extends z.ZodType>(
      type: string,
      shape: Shape,
      act: (input: z.output<Shape>, id: string, client: Client) => void,
    ): void =>
      void this.onMessage(type, (client, message) => {
        const [seat, { data }] = [this.seats.get(client), shape.safeParse(message)];
        try {
          if (!seat || data === undefined) throw new RangeError(`This is no "${type}" message.`);
          act(data, seat.id, client);
        } catch (error) {
          if (!(error instanceof RangeError)) throw error;
          // The cause is kept back, since it may name what the player does not know of.
          client.send('refused', type);
        }
      });
    const insist = (isAllowed: boolean): void => {
      if (!isAllowed) throw new RangeError('This is not on offer.');
    };
    const insistOnEarshot = (id: string, to: string): void => {
      const [a, b] = [id, to].map((one) => cast.scenario.frame.toCells(cast.entity(one) ?? { x: NaN, y: NaN }));
      insist(this.inSightOf(id).includes(to) && Math.hypot(a.x - b.x, a.y - b.y) <= EARSHOT);
    };
    take('keys', INPUTS.keys, (keys, id) => {
      insist(keys.every((key) => USUAL_KEYS.includes(key) || cast.scenario.keys.includes(key)));
      if (keys.length > 0) cast.order(id, null);
      cast.press(keys, id);
    });
    take(
      'menu',
      z.unknown().transform(() => null),
      (_, id, client) => client.send('menu', cast.menu(id)),
    );
    take('order', INPUTS.order, ({ action, target = null, tool = null }, id) => {
      insist(cast.menu(id).some((entry) => entry.action === action && entry.target === target && entry.tool === tool));
      cast.order(id, { action, target, tool });
    });
    take(
      'draft',
      INPUTS.draft,
      ({ to, chosen }, id, client) => (insistOnEarshot(id, to), client.send('draft', cast.draft(id, to, chosen))),
    );
    take('say', INPUTS.draft, ({ to, chosen }, id) => {
      insistOnEarshot(id, to);
      insist(cast.kindOf(to) !== cast.scenario.player);
      const known = cast.events.length;
      cast.say(id, to, chosen);
      for (const event of cast.events.slice(known)) this.pass(event);
    });
  }
}

/** A room class for `server.define(name, …).filterBy(['game'])`. Extend it to add to it. */
export function castRoom(settings: RoomSettings): new () => CastRoom {
  return class extends CastRoom {
    readonly settings = settings;
  };
}

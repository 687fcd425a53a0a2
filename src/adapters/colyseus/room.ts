import { createHash } from 'node:crypto';
import { type Client, CloseCode, Room, RoomInternalState, ServerError } from '@colyseus/core';
import { StateView } from '@colyseus/schema';
import * as z from 'zod/mini';
import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { createCast } from '../../character/cast/create-cast.ts';
import type { Save } from '../../character/save/format.ts';
import type { CastEvent } from '../../character/world/intents.ts';
import type { Point } from '../../core/geometry.ts';
import { createHost } from '../../sim/host.ts';
import { inSightOf, takeInputs } from './inputs.ts';
import { Lease } from './lease.ts';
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
  /** The most players in a game: 16 unless given. One more is refused. */
  maxClients?: number;
}

const KEPT_SECONDS = 24 * 3600;
/** For how long a player's character waits for its client to come back. */
const GRACE_SECONDS = 30;
/** Enough for a few tabs, and for links that have died unnoticed. */
const CLIENTS_PER_PLAYER = 4;

const joining = z.object({
  game: z.string().check(z.minLength(1), z.maxLength(200)),
  ticket: z.string().check(z.minLength(16), z.maxLength(200)),
});

function checked(options: unknown): z.output<typeof joining> {
  const { data } = joining.safeParse(options);
  if (!data) throw new ServerError(400, 'Join with a "game", and a "ticket" of at least 16 characters.');
  return data;
}

/** One client's place. A player has one for each tab. */
interface Seat {
  id: string;
  seen: Set<ThingState>;
  secrets: string;
}

/** An authoritative room. Clients join it with the `game` that they want, and a secret `ticket` that stands for them. */
export class CastRoom extends Room<{ state: CastState }> {
  declare readonly settings: RoomSettings;
  override state = new CastState();
  cast!: Cast;
  // These are private to the language, so that a class that extends this one may use any name.
  #key = '';
  #lease?: Lease;
  #door!: Point;
  #saving?: Promise<void>;
  readonly #seats = new Map<Client, Seat>();
  /** The client whose keys each player's character is following. */
  readonly #steering = new Map<string, Client>();
  /** For each player with no client: the tick on which he is removed, and whether his place is kept till then. */
  readonly #absent = new Map<string, { until: number; keepsPlace: boolean }>();

  override async onCreate(options: unknown): Promise<void> {
    const { scenario, seed, saveEvery = 5, messagesPerSecond = 60, maxClients = 16 } = this.settings;
    Object.assign(this, { maxClients, maxMessagesPerSecond: messagesPerSecond });
    const key = (this.#key = `gumption:${this.roomName}:${checked(options).game}`);
    const cast = (this.cast = createCast({ scenario, seed }));
    const first = cast.entity(scenario.player ?? '');
    if (!first) throw new Error(`The scenario "${scenario.name}" has no player.`);
    this.#door = { x: first.x, y: first.y };
    cast.remove(first.id);
    const lease = new Lease(this.presence, key, this.roomId, KEPT_SECONDS, () => this.#giveWay());
    if (!(await lease.take())) throw new ServerError(409, 'This game is running in another room.');
    try {
      const saved = await this.presence.get(key);
      if (saved) cast.load(JSON.parse(saved) as Save, key);
    } catch (error) {
      await lease.release();
      throw error;
    }
    this.#lease = lease;
    for (const { id, kind } of cast.entities()) if (kind === scenario.player) this.#abandon(id, true);

    takeInputs(this, {
      press: (client, id, keys) => this.#press(client, id, keys),
      pass: (event) => this.#pass(event),
      playerOf: (client) => this.#seats.get(client)?.id,
    });
    const host = createHost(cast, { onEvent: (event) => this.#pass(event) });
    this.setTimestep((ms) => host.advance(ms / 1000), 1000 / scenario.hz);
    this.clock.setInterval(() => void this.save(), saveEvery * 1000);
  }

  /** Colyseus locks a room that says it is full, and opens a second for the same game. So `onJoin` does the counting. */
  override hasReachedMaxClients(): boolean {
    return this['_internalState'] === RoomInternalState.DISPOSING;
  }

  override onJoin(client: Client, options: unknown, auth?: unknown): void;
  override onJoin(client: Client, options: unknown): void {
    const { cast } = this;
    const kind = cast.scenario.player ?? '';
    // Others see the id, so it must not give the ticket away.
    const id = `${kind}-${createHash('sha256').update(checked(options).ticket).digest('hex').slice(0, 16)}`;
    const seated = [...this.#seats.values()].map((seat) => seat.id);
    const players = new Set([
      ...seated,
      ...[...this.#absent].flatMap(([one, { keepsPlace }]) => (keepsPlace ? [one] : [])),
    ]);
    if (!players.has(id) && players.size >= this.maxClients) throw new ServerError(409, 'This game is full.');
    if (seated.filter((one) => one === id).length >= CLIENTS_PER_PLAYER)
      throw new ServerError(409, `This ticket is in use by ${CLIENTS_PER_PLAYER} clients already.`);
    if (!cast.entity(id)) cast.add(kind, { id, ...this.#door });
    if (!this.#steering.has(id)) cast.press([], id);
    this.#absent.delete(id);
    this.#seats.set(client, { id, seen: new Set(), secrets: '' });
    client.view = new StateView();
  }

  override onLeave(client: Client, code?: number): void {
    const id = this.#seats.get(client)?.id;
    if (id === undefined) return;
    this.#seats.delete(client);
    if (this.#steering.get(id) === client && this.cast.entity(id)) this.#press(client, id, []);
    if (![...this.#seats.values()].some((seat) => seat.id === id)) this.#abandon(id, code !== CloseCode.CONSENTED);
  }

  override async onDispose(): Promise<void> {
    await this.#saving;
    if (this.state.tick > 0) await this.save();
    await this.#lease?.release().catch(() => undefined);
  }

  /** Brings each client's view up to date with what its player sees. */
  override onBeforePatch(): void {
    const [{ cast, state }, seats, absent] = [this, this.#seats, this.#absent];
    if (!this.#lease) return;
    for (const [id, { until }] of absent)
      if (cast.tick >= until && absent.delete(id) && cast.entity(id)) cast.remove(id);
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
      const seen = new Set(inSightOf(this.cast, seat.id).flatMap(stateOf));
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
    if (this.#saving || !this.#lease) return;
    const write = async (lease: Lease): Promise<void> => {
      // Made first, so that no time passes between the check of the lease and the write.
      const text = JSON.stringify(this.cast.save());
      await lease.whileHeld(() => this.presence.setex(this.#key, text, KEPT_SECONDS));
    };
    this.#saving = write(this.#lease).catch((error: Error) =>
      console.warn(`${this.#key} was not saved: ${error.message}`),
    );
    await this.#saving;
    this.#saving = undefined;
  }

  /** Another room has taken the game over. The clients find it when they join again. */
  #giveWay(): void {
    if (this['_internalState'] === RoomInternalState.CREATED) void this.disconnect(CloseCode.SERVER_SHUTDOWN);
  }

  #abandon(id: string, keepsPlace: boolean): void {
    if (this.cast.entity(id)) this.cast.press([], id);
    this.#steering.delete(id);
    this.#absent.set(id, { until: this.cast.tick + GRACE_SECONDS * this.cast.scenario.hz, keepsPlace });
  }

  /** The tab that last pressed a key steers. An idle one does not let go of another's keys. */
  #press(client: Client, id: string, keys: string[]): void {
    if (keys.length === 0 && (this.#steering.get(id) ?? client) !== client) return;
    if (keys.length > 0) this.cast.order(id, null);
    this.cast.press(keys, id);
    if (keys.length > 0) this.#steering.set(id, client);
    else this.#steering.delete(id);
  }

  /** Tells those who see who did it, and whoever it was done or said to. */
  #pass(event: CastEvent): void {
    if (event.type !== 'say' && event.type !== 'action') return;
    for (const [client, { id }] of this.#seats) {
      const isParty = event.by === id || (event.type === 'say' ? event.to : event.ok && event.target) === id;
      const seen = inSightOf(this.cast, id);
      const isWitness =
        event.type === 'say'
          ? seen.includes(event.by)
          : event.ok && [event.by, event.target ?? id].every((one) => seen.includes(one));
      if (isParty || isWitness) client.send('event', event);
    }
  }
}

/** A room class for `server.define(name, …).filterBy(['game'])`. Extend it to add to it. */
export function castRoom(settings: RoomSettings): typeof CastRoom {
  return class extends CastRoom {
    override readonly settings = settings;
  };
}

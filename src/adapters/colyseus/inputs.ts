import type { Client, Room } from '@colyseus/core';
import * as z from 'zod/mini';
import type { Cast } from '../../character/cast/cast.ts';
import type { CastEvent } from '../../character/world/intents.ts';
import { USUAL_KEYS } from '../../sim/inputs.ts';

/** In cells. */
const EARSHOT = 3;

const word = z.string().check(z.maxLength(200));
const INPUTS = {
  keys: z.array(word).check(z.maxLength(16)),
  order: z.object({ action: word, target: z.nullish(word), tool: z.nullish(word) }),
  draft: z.object({ to: word, chosen: z.array(word).check(z.maxLength(16)) }),
};

/** What the room knows of its clients. */
interface Seating {
  playerOf: (client: Client) => string | undefined;
  press: (client: Client, id: string, keys: string[]) => void;
  /** Tells the clients that would know of it. */
  pass: (event: CastEvent) => void;
}

export function inSightOf(cast: Cast, id: string): string[] {
  return cast.kindOf(id) === undefined ? [] : [id, ...cast.inSight(id)];
}

/** Whatever is malformed, or is not on offer to that player, is answered with `refused`. */
export function takeInputs(room: Room & { cast: Cast }, { playerOf, press, pass }: Seating): void {
  const { cast } = room;
  const take = <Shape extends z.ZodMiniType>(
    type: string,
    shape: Shape,
    act: (input: z.output<Shape>, id: string, client: Client) => void,
  ): void =>
    void room.onMessage(type, (client, message) => {
      const [id, { data }] = [playerOf(client), shape.safeParse(message)];
      try {
        if (id === undefined || data === undefined) throw new RangeError(`This is no "${type}" message.`);
        act(data, id, client);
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
    insist(inSightOf(cast, id).includes(to) && Math.hypot(a.x - b.x, a.y - b.y) <= EARSHOT);
  };
  take('keys', INPUTS.keys, (keys, id, client) => {
    insist(keys.every((key) => USUAL_KEYS.includes(key) || cast.scenario.keys.includes(key)));
    press(client, id, keys);
  });
  take(
    'menu',
    z.transform(() => null),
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
    for (const event of cast.events.slice(known)) pass(event);
  });
}

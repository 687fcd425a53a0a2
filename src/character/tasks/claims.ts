import type { Point } from '../../core/geometry.ts';
import { STORAGE } from '../../rules/stock.ts';
import type { Rules } from '../../rules/rules.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Row } from '../world/row.ts';

/** The `use` of the claims that the host makes. */
export const HOST_USE = 'game';

/** How many can use a thing of some kind at once, and where they stand: in cells from its centre, as it faces east. */
export interface Seating {
  capacity: number;
  slots: readonly Point[];
  /** From one place in its queue to the next. */
  queue: Point | null;
}

/** With none of `all`, `take` and `put`, it asks for one of the thing's slots. */
export interface ClaimRequest {
  thing: string;
  by: string;
  /** What it is for: a node of the holder's brain, its plan, its job or the host. */
  use: string;
  all?: boolean;
  /** Stock that it means to take, and room for what it means to bring. Each shrinks as it does so. */
  take?: Record<string, number>;
  put?: Record<string, number>;
  /** Whether `why` and drawings leave it to whatever it is for. */
  isImplied?: boolean;
}

export interface Claim extends ClaimRequest {
  slot?: number;
  /** It is only a place in the queue. */
  waits?: boolean;
  /** The thing's stock before the latest action on it. */
  levels?: Record<string, number>;
  lapsesAt?: number;
}

export function takesSlot({ take, put }: ClaimRequest): boolean {
  return take === undefined && put === undefined;
}

/** The place at an offset from a thing, which turns with it. */
export function placeBy(thing: Thing, { x, y }: Point): Point {
  const { facing } = thing;
  const { z } = thing;
  const place = { x: thing.x + x * facing.x - y * facing.y, y: thing.y + x * facing.y + y * facing.x };
  return z === undefined ? place : { ...place, z };
}

const MOST_NAMED = 4;

export function sayNames(ids: readonly string[]): string {
  const names =
    ids.length > MOST_NAMED ? [...ids.slice(0, MOST_NAMED - 1), `${ids.length - MOST_NAMED + 1} more`] : ids;
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0];
}

export function sayClaim({ thing, take = {}, put = {} }: ClaimRequest): string {
  const list = (amounts: Record<string, number>, before = ''): string[] =>
    Object.entries(amounts).flatMap(([item, amount]) => (amount > 0 ? `${before}${amount} ${item}` : []));
  const parts = [...list(take), ...list(put, 'room for ')];
  return parts.length > 0 ? `${parts.join(' and ')} in ${thing}` : thing;
}

/** Who is in the way of a claim, and what the thing lacks if that is stock or room. */
interface Obstacle {
  holders: string[];
  lack?: string;
}

function holdersOf(claims: readonly Claim[]): string[] {
  return [...new Set(claims.map(({ by }) => by))];
}

/** Null if a thing has room for a claim. Those who are ahead in its queue count as if they had what they wait for. */
export function obstacleTo(
  request: ClaimRequest,
  thing: Row,
  claims: readonly Claim[],
  capacity: number,
  rules: Rules,
): Obstacle | null {
  const { by, use, all } = request;
  const own = claims.findIndex((one) => one.by === by && one.use === use);
  const before = claims.filter((one, index) => index !== own && (!one.waits || own < 0 || index < own));
  const others = before.filter((one) => one.by !== by);
  const barring = all ? others : others.filter((one) => one.all && !one.waits);
  if (barring.length > 0) return blame(barring);
  if (!takesSlot(request)) return shortage(request, thing, before, rules);
  if (claims.some((one) => one.by === by && one.slot !== undefined)) return null;
  const seated = others.filter(takesSlot);
  return holdersOf(seated).length < capacity && !seated.some((one) => one.all) ? null : blame(seated);
}

/** Those who only wait are named when nobody else can be. */
function blame(claims: readonly Claim[]): Obstacle {
  const held = claims.filter(({ waits }) => !waits);
  return { holders: holdersOf(held.length > 0 ? held : claims) };
}

function shortage({ take = {}, put = {} }: ClaimRequest, thing: Row, others: Claim[], rules: Rules): Obstacle | null {
  const sum = (amount: (claim: Claim) => number | undefined): number =>
    others.reduce((total, one) => total + (amount(one) ?? 0), 0);
  for (const item in take) {
    if (Number(thing.values[item] ?? 0) - sum((one) => one.take?.[item]) >= take[item]) continue;
    return { holders: holdersOf(others.filter((one) => one.take?.[item])), lack: `lacks ${take[item]} ${item}` };
  }
  for (const item in put) {
    const room = (rules.attributes.get(item)?.max ?? Infinity) - Number(thing.values[item] ?? 0);
    if (room - sum((one) => one.put?.[item]) >= put[item]) continue;
    return { holders: holdersOf(others.filter((one) => one.put)), lack: `lacks room for ${put[item]} ${item}` };
  }
  const total = (amounts: Readonly<Record<string, unknown>> = {}): number =>
    (rules.declared.items ?? []).reduce((all, item) => all + Number(amounts[item] ?? 0), 0);
  const space = Number(thing.values[STORAGE] ?? Infinity) - total(thing.values) - sum((one) => total(one.put));
  if (total(put) === 0 || space >= total(put)) return null;
  return { holders: holdersOf(others.filter((one) => one.put)), lack: `lacks room for ${total(put)} more` };
}

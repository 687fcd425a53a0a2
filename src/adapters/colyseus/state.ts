import { schema, type SchemaType, t } from '@colyseus/schema';
import type { Entity } from '../../character/cast/host/percepts.ts';

/** A thing as a client has it. Each attribute is JSON. */
export const ThingState = schema(
  {
    kind: t.string(),
    x: t.float32(),
    y: t.float32(),
    w: t.float32(),
    h: t.float32(),
    action: t.string(),
    attributes: t.map('string'),
  },
  'ThingState',
);
export type ThingState = SchemaType<typeof ThingState>;

/** A client has only the things that its player sees. */
export const CastState = schema(
  { tick: t.uint32(), outcome: t.string(), things: t.map(ThingState).view() },
  'CastState',
);
export type CastState = SchemaType<typeof CastState>;

export function copyInto(
  thing: ThingState,
  { kind, x, y, w, h, action, attributes }: Entity,
  isPublic: (attribute: string) => boolean,
): void {
  Object.assign(thing, { kind, x, y, w, h, action: action ?? '' });
  for (const [name, value] of Object.entries(attributes)) {
    const text = isPublic(name) ? JSON.stringify(value) : undefined;
    if (text !== undefined && thing.attributes.get(name) !== text) thing.attributes.set(name, text);
  }
}

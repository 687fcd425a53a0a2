import type { Cast } from '../../character/cast/cast.ts';
import { HOST_CALLS } from '../../character/cast/host/host-calls.ts';
import type { AnyPercept } from '../../character/cast/host/percepts.ts';
import type { Intent } from '../../character/world/intents.ts';
import type { Point } from '../../core/geometry.ts';
import type { Pause } from './pause.ts';
import type { Stream } from './stream.ts';

type Method = (this: Cast, ...values: never[]) => unknown;

export interface Listeners {
  stream: Stream;
  pause: Pause;
  /** The game has loaded a save or restored a snapshot. */
  jumped(): void;
}

/**
 * Wraps a cast's methods, for good. They go on a prototype of its own, since `simulateTick` leaves its quick path for
 * a cast that has its own `step` or `slide`. Those that `record` has given it are wrapped where they are.
 */
export function intercept(cast: Cast, { stream, pause, jumped }: Listeners): void {
  const layer = Object.create(Object.getPrototypeOf(cast) as object) as object;
  Object.setPrototypeOf(cast, layer);
  const wrap = <Name extends keyof Cast>(name: Name, wrapper: (own: Cast[Name]) => Method): void => {
    const value = wrapper(cast[name]);
    Object.defineProperty(Object.hasOwn(cast, name) ? cast : layer, name, {
      value,
      writable: true,
      configurable: true,
    });
  };
  const { writer } = stream;

  for (const name of HOST_CALLS.filter((one) => one !== 'slide' && one !== 'observe'))
    wrap(
      name,
      (own) =>
        (...values) =>
          stream.call(name, values, () => Reflect.apply(own, cast, values) as unknown),
    );
  // These two may be called for each body on each tick, so they make no garbage.
  wrap('slide', (own) => {
    const slowly = (...values: Parameters<typeof own>): Point =>
      stream.call('slide', values, () => own.apply(cast, values));
    return (id: string, dx: number, dy: number, dz?: number) => {
      if (!stream.isOn) return own.call(cast, id, dx, dy, dz);
      if (stream.depth > 0) return slowly(id, dx, dy, dz);
      let end: Point | undefined;
      stream.enter();
      try {
        end = own.call(cast, id, dx, dy, dz);
        writer.slide(id, dx, dy, dz ?? undefined);
        return end;
      } finally {
        stream.leave(end === undefined);
      }
    };
  });
  wrap('observe', (own) => {
    const slowly = (...values: Parameters<typeof own>): void =>
      stream.call('observe', values, () => own.apply(cast, values));
    return (id: string, percept: AnyPercept) => {
      if (!stream.isOn) return own.call(cast, id, percept);
      if (stream.depth > 0 || percept?.attributes) return slowly(id, percept);
      let hasThrown = true;
      stream.enter();
      try {
        own.call(cast, id, percept);
        hasThrown = false;
        return writer.observe(id, percept);
      } finally {
        stream.leave(hasThrown);
      }
    };
  });

  wrap('advance', (own) => (moves: boolean): Intent[] => {
    if (pause.holdsStep()) return pause.idle(moves);
    const intents = stream.step(moves, () => own.call(cast, moves));
    pause.stepped();
    return intents;
  });
  // These begin the list of events afresh, and with it goes what a breakpoint looks for.
  for (const name of ['beginTurn', 'endRound'] as const)
    wrap(
      name,
      (own) =>
        (...values) => (pause.review(), Reflect.apply(own, cast, values) as unknown),
    );
  wrap(
    'takeTurn',
    (own) =>
      (...values: Parameters<typeof own>) =>
        pause.playThrough(own.apply(cast, values)),
  );
  for (const name of ['load', 'restore'] as const)
    wrap(name, (own) => (...values) => {
      if (stream.depth === 0) stream.sendCalls();
      const result: unknown = Reflect.apply(own, cast, values);
      jumped();
      return result;
    });
}

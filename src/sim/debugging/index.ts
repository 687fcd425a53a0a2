// What the studio and an attached game both run, so that they stop on the same tick. It is no part of the public API.
export * from './brain-places.ts';
export * from './breakpoints.ts';
export * from './say-event.ts';

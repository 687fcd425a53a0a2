/** What `Cast.shapes` can draw. */
export const OVERLAYS = [
  'bodies',
  'sight',
  'paths',
  'memory',
  'graph',
  'cover',
  'exposure',
  'throws',
  'jumps',
  'flow',
  'ties',
] as const;

export type Overlay = (typeof OVERLAYS)[number];

export interface ShapeOptions {
  /** By default, all that the characters are using now. */
  overlays?: readonly Overlay[];
  /** Whose sight, paths, memory and ties to draw. By default, everyone's. */
  of?: readonly string[];
}

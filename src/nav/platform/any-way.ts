import type { EdgeTypes } from '../graph/types.ts';

export const EDGE_TYPES: EdgeTypes = {
  ladder: { oneAtATime: false },
  runningJump: { animation: 'jump' },
  dropThrough: { animation: 'drop' },
  ride: {},
};

export const ANY_WAY = { size: 0, abilities: ['jump', 'drop', ...Object.keys(EDGE_TYPES)] };

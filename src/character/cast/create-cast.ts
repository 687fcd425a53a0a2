import { Cast, type CastOptions } from './cast.ts';

export function createCast(options: CastOptions): Cast {
  return new Cast(options);
}

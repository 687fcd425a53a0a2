import type { Cast } from '../character/cast/cast.ts';
import { type Attachment, type AttachOptions, link } from './attach/link.ts';

export type { Attachment, AttachOptions };

function unattached(): Attachment {
  return { isConnected: false, isPaused: false, ready: Promise.resolve(false), pausable: (turn) => turn, detach() {} };
}

/**
 * Shows a cast live in `gumption studio`, and takes edits from there. `address` is the one that the studio prints. With
 * none, and in production, it does nothing.
 */
export function attach(cast: Cast, address?: string | null, options: AttachOptions = {}): Attachment {
  // Bundlers work this test out, and then leave all the rest out.
  return process.env.NODE_ENV === 'production' || !address ? unattached() : link(cast, address, options);
}

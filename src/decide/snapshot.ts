import { clone } from '../core/plain-data.ts';
import type { Random } from '../core/random.ts';
import { type Letter, Mailbox } from './mail.ts';
import type { Mind } from './mind.ts';
import type { Program } from './program.ts';

/** A mind at one moment, in memory. Unlike a save it holds positions rather than names, so it is quick to take. */
export interface MindSnapshot {
  program: Program;
  position: number;
  slots: number[];
  extras: { notes: Map<string, unknown> | null; mail?: Letter[]; random: Random | null; target: unknown } | null;
}

export function snapshotMind(mind: Mind): MindSnapshot {
  const { program, position, slots, extras } = mind;
  const { notes = null, mail, random = null, target } = extras ?? {};
  return {
    program,
    position,
    slots: slots.length > 0 ? slots.slice() : slots,
    extras: extras && { notes: clone(notes), mail: clone(mail?.waiting), random: clone(random), target },
  };
}

/** No hook is called. */
export function rewindMind(mind: Mind, { program, position, slots, extras }: MindSnapshot): void {
  mind.program = program;
  mind.position = position;
  mind.slots = slots.length > 0 ? slots.slice() : slots;
  if (!extras && !mind.extras) return;
  const own = mind.more();
  own.notes = clone(extras?.notes ?? null);
  own.mail = extras?.mail ? new Mailbox(clone(extras.mail)) : null;
  own.random = clone(extras?.random ?? null);
  own.target = extras?.target;
  own.journal?.clear();
}

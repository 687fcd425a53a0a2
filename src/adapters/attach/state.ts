import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { encode } from '../../character/save/codec.ts';
import { type Save, SAVE_VERSION } from '../../character/save/format.ts';
import { isPlanNote } from '../../character/tasks/character-kind.ts';
import { hash } from '../../core/hash.ts';
import { findUnstorable } from '../../core/plain-data.ts';
import { readJson } from './protocol.ts';

/**
 * A cast's whole state as JSON, in a fraction of the time of a save. A note that JSON cannot hold, such as a sprite,
 * is left out: only the game's code reads it.
 */
export function writeState({ runtime }: Cast): string {
  const state = encode(runtime);
  for (const saved of state.characters) {
    if (!runtime.characters.get(saved.id)?.kind.runsGameCode) continue;
    const notes = Object.entries(saved.notes).filter(([key, note]) => isPlanNote(key) || !findUnstorable(note, key));
    saved.notes = Object.fromEntries(notes);
  }
  return JSON.stringify(state);
}

/** Puts what `writeState` gave into a cast of the same rules. */
export function readState(cast: Cast, bytes: Uint8Array): void {
  const { name, level, edition }: Scenario = cast.scenario;
  const state = readJson<Save['state']>(bytes);
  const ground = { name: level.name, fingerprint: cast.runtime.world.space.fingerprint };
  cast.load({ gumptionSave: SAVE_VERSION, scenario: name, level: ground, edition, hash: hash(state), state }, name);
}

import type { Mind } from '../../../decide/mind.ts';
import type { ControlParts, Status } from '../../../decide/tree.ts';
import type { Character } from '../../tasks/character.ts';

// A claim or a job gives `target` a meaning for the nodes under it, whatever other branches choose meanwhile.

interface Note {
  outer: string | null;
  inner: string | null;
}

export function enterTarget(character: Character, key: string, id: string | null): void {
  const { state } = character;
  state.notes[key] = { outer: state.target, inner: id } satisfies Note;
  character.stayAwake();
}

export function runWithTarget(
  character: Character,
  key: string,
  child: ControlParts['children'][0],
  mind: Mind,
  dt: number,
): Status {
  const { state } = character;
  const note = state.notes[key] as Note | undefined;
  if (note) state.target = note.inner;
  const status = child.tick(mind, dt);
  if (note) note.inner = state.target;
  return status;
}

/** A target that another branch has set since is left alone. */
export function leaveTarget(character: Character, key: string): void {
  const { state } = character;
  const note = state.notes[key] as Note | undefined;
  if (!note) return;
  if (state.target === note.inner) state.target = note.outer;
  Reflect.deleteProperty(state.notes, key);
  character.stayAwake();
}

/** Nobody forgets what it is on its way to use. */
export function keepInMind(character: Character, id: string, source: string): void {
  const { world } = character.runtime;
  const thing = character.view.thing(id) ? null : world.thing(id);
  if (!thing) return;
  character.memory.see(thing, world.tick, world.scenario.hidden, source);
  character.stayAwake();
}

import type { Point } from '../../core/geometry.ts';
import { copyData } from '../../decide/save.ts';
import { keyBits } from '../../nav/platform/keys.ts';
import { platformerOf } from '../plugins/platformer/lookup.ts';
import type { Battlefield } from '../plugins/tactics/battlefield.ts';
import { BATTLEFIELD } from '../plugins/tactics/lookup.ts';
import type { Runtime } from '../tasks/character.ts';
import type { DriveIntent, ThrowIntent } from '../world/intents.ts';
import type { Row } from '../world/row.ts';
import { slideRow } from './moves.ts';
import { isAmount, observe } from './percepts.ts';

// Carries out intents for a game with no physics of its own, in the game's units.

export function slide(runtime: Runtime, { index }: Row, dx: number, dy: number, dz?: number): Point {
  if (!(Number.isFinite(dx + dy) && isAmount(dx) && isAmount(dy) && (isAmount(dz) || !runtime.world.table.hasHeight)))
    throw new RangeError(`A move must be finite, not ${dx}, ${dy}.`);
  slideRow(runtime, index, dx, dy, dz);
  return runtime.world.scenario.frame.toGame(runtime.world.table.boxOf(index));
}

export function drive(runtime: Runtime, thing: Row, { keys, stop }: DriveIntent): Point {
  const character = runtime.characters.get(thing.id);
  const platformer = character && platformerOf(character);
  if (!platformer) throw new RangeError(`The kind of "${thing.id}" has no "physics".`);
  const body = platformer.step(keyBits(keys), stop);
  const end = runtime.world.scenario.frame.toGame(body);
  observe(runtime, thing, { ...end, attributes: { onSurface: body.onSurface } });
  return end;
}

export function launch(runtime: Runtime, { id, missile, arc }: ThrowIntent): string {
  const missiles = (runtime.systems.get(BATTLEFIELD) as Battlefield | undefined)?.missiles;
  if (!missiles?.kinds.has(missile)) throw new RangeError(`The kind "${missile}" has no "missile".`);
  return missiles.launch(String(id), missile, copyData(arc));
}

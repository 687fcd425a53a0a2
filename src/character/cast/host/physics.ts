import type { Point } from '../../../core/geometry.ts';
import { copyData } from '../../../decide/save.ts';
import { keyBits } from '../../../nav/platform/keys.ts';
import { platformerOf } from '../../plugins/platformer/lookup.ts';
import type { Battlefield } from '../../plugins/tactics/battlefield.ts';
import { BATTLEFIELD } from '../../plugins/tactics/lookup.ts';
import type { Runtime } from '../../tasks/character.ts';
import type { DriveIntent, ThrowIntent } from '../../world/intents.ts';
import type { Row } from '../../world/row.ts';
import type { World } from '../../world/world.ts';
import { isIntended, moveInCells, slideRow } from '../tick/moves.ts';
import { isAmount, observe } from './percepts.ts';

// Carries out intents for a game with no physics of its own, in the game's units.

/** Kept short, so that an engine can inline it into the game's loop and never make the point that it gives. */
export function slide(runtime: Runtime, { index }: Row, dx: number, dy: number, dz?: number): Point {
  const { world } = runtime;
  slideRow(runtime, index, isIntended(world, index, dx, dy) ? null : checkedMove(world, index, dx, dy, dz));
  return world.frame.toGame(world.table.boxOf(index));
}

function checkedMove(world: World, row: number, dx: number, dy: number, dz?: number): Point | null {
  if (!(Number.isFinite(dx + dy) && isAmount(dx) && isAmount(dy) && (isAmount(dz) || !world.table.hasHeight)))
    throw new RangeError(`A move must be finite, not ${dx}, ${dy}.`);
  return moveInCells(world, row, { x: dx, y: dy, z: dz ?? 0 });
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

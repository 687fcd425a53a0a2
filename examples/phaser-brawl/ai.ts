// All the code that touches Gumption.
import { type ExportedCharacter, textLevel } from 'gumption';
import { addCast } from 'gumption/phaser';
import type { Fighter } from './fighter.ts';
import type { Room } from './room.ts';

export type Companion = ExportedCharacter;

/** Gives a room its own cast, which stops when the scene does. */
export async function addBrains(room: Room, plan: string[], seed: number, companion?: Companion): Promise<void> {
  const setting = { scenario: 'brawl.yaml', map: textLevel(plan), seed };
  const { cast } = await addCast(room, {
    ...setting,
    spawn: (entity) => room.spawn(entity),
    show: (fighter: Fighter, { action }) => fighter.showDoing(action),
    onIntent(intent, fighter?: Fighter) {
      if (intent.type === 'face') fighter?.face(intent);
      if (intent.type === 'phase') fighter?.showPhase(intent);
      if (intent.type === 'use') fighter?.strike(intent, (hasLanded) => cast.finish(intent, hasLanded));
      return intent.type === 'use'; // the game has dealt with it
    },
  });
  if (companion) cast.adopt(companion, room.dungeon.entrance);
  room.brains = {
    hit: (id, hit) => cast.hit(id, hit),
    tell: (id, attributes) => cast.observe(id, { attributes }),
    pack: (id) => cast.export(id),
  };
}

import { createCast, loadScenario } from 'gumption';
import { type CastRoom, castRoom } from 'gumption/colyseus';
import { addCast as addToExcalibur } from 'gumption/excalibur';
import { addCast as addToPhaser, type PhaserOptions } from 'gumption/phaser';
import { keep } from './built.js';
import type { Names } from './keep.types.js';

declare const [scene, phaser, map]: [
  Parameters<typeof addToExcalibur>[0],
  Parameters<typeof addToPhaser>[0],
  PhaserOptions['map'],
];

const cast = createCast({ scenario: await loadScenario<Names>('keep.yaml') });
// @ts-expect-error "gaurd"
addToExcalibur(scene, cast).add('gaurd', { x: 1, y: 1 });

await addToPhaser<Names>(phaser, {
  scenario: 'keep.yaml',
  map,
  // @ts-expect-error have no overlap
  onIntent: (intent) => intent.type === 'use' && intent.action === 'hitt',
});
// @ts-expect-error "gaurd"
(await addToPhaser(phaser, { scenario: keep, map })).add('gaurd', { x: 1, y: 1 });
(await addToPhaser(phaser, { scenario: 'keep.yaml', map, onEvent: (event) => void event.type })).add('any', {
  x: 1,
  y: 1,
});

type Client = Parameters<CastRoom['onJoin']>[0];
export class Keep extends castRoom({ scenario: await loadScenario('keep.yaml') }) {
  key = 'a name of its own';
  static override async onAuth(token: string) {
    return token.length > 0;
  }
  override async onJoin(client: Client, options: { name: string }, auth: { id: string }) {
    super.onJoin(client, options, auth);
  }
  override onLeave(client: Client, code: number) {
    super.onLeave(client, code);
  }
}
export const released: new () => CastRoom = Keep;

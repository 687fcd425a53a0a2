import { createCast, loadScenario } from 'gumption';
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

import type { ScenarioDefinition } from 'gumption';
import type { Jumper } from 'gumption/phaser';

export const TILE = 32;

/** The player and the hunter move alike. */
export const jumpers = { arcade: { gravity: 1300, jumpSpeed: 560, runSpeed: 220 } satisfies Jumper };

export const scenario: ScenarioDefinition = {
  hz: 60,
  player: 'player',
  kinds: {
    player: { size: [0.625, 0.875], physics: 'arcade' },
    hunter: {
      size: [0.625, 0.875],
      physics: 'arcade',
      knows: ['player'],
      brain: { steps: [{ wait: '2s' }, { chase: 'player' }] },
    },
  },
};

/** In tiles. */
export const RINGS = [
  [8, 6.5],
  [18.5, 3.5],
  [26.5, 2.5],
];

export const ROWS = [
  '..............................',
  '..............................',
  '..............................',
  '...####.................####..',
  '..........----...###..........',
  '..............................',
  '.......................---....',
  '###...####....................',
  '..............####............',
  '...........................###',
  '....---..............###......',
  '..........##..................',
  '..........##..................',
  '##############...#############',
  '##############################',
];

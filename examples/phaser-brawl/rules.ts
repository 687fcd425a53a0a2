// The game's own numbers, in pixels and seconds. A heart is 2 health.
export const TILE = 16;

export const HEALTH: Record<string, number> = { hero: 12, hound: 5, grunt: 8, archer: 5, bat: 3, boss: 64 };

export interface Blow {
  /** The hit box: how far it reaches from the striker's centre, and how many radians to each side. */
  reach: number;
  spread: number;
  damage: number;
  stun?: number;
  knockback?: number;
}

export const BLOWS: Record<string, Blow> = {
  slash: { reach: 25, spread: 1.3, damage: 2, stun: 0.25, knockback: 18 },
  bite: { reach: 24, spread: 1, damage: 1 },
  swing: { reach: 27, spread: 0.9, damage: 1, knockback: 14 },
  slam: { reach: 44, spread: Math.PI, damage: 2, stun: 0.4, knockback: 32 },
  nip: { reach: 16, spread: Math.PI, damage: 1, knockback: 8 },
  gore: { reach: 26, spread: Math.PI, damage: 3, stun: 0.4, knockback: 40 },
};

export const ARROW: Blow = { reach: 0, spread: 0, damage: 1, knockback: 8 };
export const ARROW_SPEED = 10 * TILE;
export const HOUND_RESTS = 8;

/** `#` is a wall and `_` a pit. The door is in the middle of the top wall. brawl.yaml says who the letters are. */
export const PLANS = [
  [
    '#########################',
    '#########################',
    '#########################',
    '#.......................#',
    '#..g.....a...g.......g..#',
    '#.......................#',
    '#....##...........##....#',
    '#....##...____....##..f.#',
    '#.g.......____..........#',
    '#.......................#',
    '#.....................g.#',
    '#..__...................#',
    '#..__...............__..#',
    '#.........c.@.......__..#',
    '#.......................#',
    '#########################',
  ],
  [
    '#########################',
    '#########################',
    '#########################',
    '#__...................__#',
    '#_.f.................a._#',
    '#...........b.......g...#',
    '#.....#...........#.....#',
    '#.....#...........#.....#',
    '#..g....................#',
    '#.......................#',
    '#.....#...........#.....#',
    '#.....#...........#.....#',
    '#.......................#',
    '#_..........@.........._#',
    '#__...................__#',
    '#########################',
  ],
];

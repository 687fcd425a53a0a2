import { act, con, sel, seq, type Status, steps } from 'gumption/decide';

export interface Guard {
  seed: number;
  health: number;
  sees: boolean;
  range: number;
  ammo: number;
  heard: boolean;
  /** Bits of whatever else it senses, for the other trees. */
  signs: number;
  /** Ticks left of the action under way, and of one that runs beside it. */
  left: number;
  armsLeft: number;
  /** A hash of every action that it has done, in order. */
  deeds: number;
}

/** Gives each guard a brain, and returns what ticks them all. */
export type Entrant = (guards: Guard[]) => () => void;

export function createGuard(seed: number): Guard {
  return { seed, health: 100, sees: false, range: 0, ammo: 0, heard: false, signs: 0, left: 0, armsLeft: 0, deeds: 0 };
}

/** What each guard senses changes every eighth tick, at its own moment, and does not depend on what it does. */
export function perceive(guards: Guard[], tick: number): void {
  for (let index = 0; index < guards.length; index++) {
    const guard = guards[index];
    let bits = Math.imul(guard.seed + 1, 0x9e3779b1) ^ Math.imul((tick + guard.seed) >> 3, 0x85ebca77);
    bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
    bits ^= bits >>> 13;
    guard.health = 20 + (bits & 127);
    guard.sees = ((bits >> 7) & 3) === 0;
    guard.range = (bits >> 9) & 7;
    guard.ammo = (bits >> 12) & 3;
    guard.heard = ((bits >> 14) & 7) === 0;
    guard.signs = bits >>> 17;
  }
}

export function did(guard: Guard, deed: number): void {
  guard.deeds = (guard.deeds * 31 + deed) & 0xffffff;
}

export const CONDITIONS = {
  hurt: (guard: Guard): boolean => guard.health < 30,
  sees: (guard: Guard): boolean => guard.sees,
  near: (guard: Guard): boolean => guard.range < 2,
  armed: (guard: Guard): boolean => guard.ammo > 0,
  inRange: (guard: Guard): boolean => guard.range < 6,
  heard: (guard: Guard): boolean => guard.heard,
};

/** Each is done afresh on every tick that chooses it. */
export const DEEDS = {
  flee: (guard: Guard): Status => (did(guard, 1), 'success'),
  strike: (guard: Guard): Status => (did(guard, 2), 'success'),
  shoot: (guard: Guard): Status => (did(guard, 3), 'success'),
  chase: (guard: Guard): Status => (did(guard, 4), 'success'),
  investigate: (guard: Guard): Status => (did(guard, 5), 'success'),
};

/** An action that takes some ticks. Each hook is a function of its own, as an engine treats those made by one function as the same. */
export interface Lasting {
  start(guard: Guard): void;
  tick(guard: Guard): Status;
}

export function goOn(guard: Guard, deed: number): Status {
  did(guard, deed);
  return --guard.left > 0 ? 'running' : 'success';
}

/** The patrol, which starts over when anything above has interrupted it. */
export const LEGS: Record<'walk' | 'pause' | 'turn', Lasting> = {
  walk: { start: (guard) => void (guard.left = 5), tick: (guard) => goOn(guard, 6) },
  pause: { start: (guard) => void (guard.left = 2), tick: (guard) => goOn(guard, 7) },
  turn: { start: (guard) => void (guard.left = 2), tick: (guard) => goOn(guard, 8) },
};

export const LEAVES = { conditions: CONDITIONS, actions: { ...DEEDS, ...LEGS } };

/** 22 nodes. */
export const TREE = sel(
  seq(con('hurt'), act('flee')),
  seq(con('sees'), sel(seq(con('near'), act('strike')), seq(con('armed'), con('inRange'), act('shoot')), act('chase'))),
  seq(con('heard'), act('investigate')),
  steps(act('walk'), act('pause'), act('turn')),
);

export const FIELDS = { health: 'number', sees: 'boolean', range: 'number', ammo: 'number', heard: 'boolean' } as const;

export const YAML = `
brain:
  priority:
    - { when: health < 30, do: flee }
    - when: sees
      do:
        priority:
          - { when: range < 2, do: strike }
          - { when: ammo > 0 and range < 6, do: shoot }
          - chase
    - { when: heard, do: investigate }
    - steps: [walk, pause, turn]
`;

const { hurt, sees, near, armed, inRange, heard } = CONDITIONS;
const { flee, strike, shoot, chase, investigate } = DEEDS;
const { walk, pause, turn } = LEGS;

function think(brain: { guard: Guard; leg: number }): void {
  const { guard, leg } = brain;
  brain.leg = 0;
  if (hurt(guard)) flee(guard);
  else if (sees(guard)) {
    if (near(guard)) strike(guard);
    else if (armed(guard) && inRange(guard)) shoot(guard);
    else chase(guard);
  } else if (heard(guard)) investigate(guard);
  else {
    if (leg === 0) walk.start(guard);
    if (leg <= 1) {
      if (walk.tick(guard) === 'running') return void (brain.leg = 1);
      pause.start(guard);
    }
    if (leg <= 2) {
      if (pause.tick(guard) === 'running') return void (brain.leg = 2);
      turn.start(guard);
    }
    if (turn.tick(guard) === 'running') brain.leg = 3;
  }
}

export const byHand: Entrant = (guards) => {
  const brains = guards.map((guard) => ({ guard, leg: 0 }));
  return () => {
    for (let index = 0; index < brains.length; index++) think(brains[index]);
  };
};

import type { Box, Point } from '../core/geometry.ts';

/** An image file, or the part of it that `frame` gives as x, y, width and height. */
export interface Sprite {
  file: string;
  frame?: readonly [number, number, number, number];
}

export interface Appearance {
  colour: string;
  icon?: string;
  sprite?: Sprite;
  /** What its look stands for: its team, its value of `colourBy`, or the `when` of the case that holds. */
  group?: string;
}

export interface Bar {
  name: string;
  /** From 0 to 1. */
  share: number;
  colour: string;
}

/** A thing as it is to be drawn, in the cast's cells. */
export interface Figure extends Box, Appearance {
  id: string;
  kind: string;
  name: string;
  /** Its state, or else its action. */
  doing: string | null;
  isCharacter: boolean;
  isPlayer?: boolean;
  /** Whether its name is worth showing without being asked for. */
  isNamed: boolean;
  /** For a character or a projectile. */
  facing?: Point;
  /** For a thing that can block the way. */
  barrier?: 'open' | 'shut';
  isLocked?: boolean;
  /** It is seen from the side, so the bottom of its box is where it stands. */
  isUpright?: boolean;
  /** For a thing that is thrown over a flat level: where it is on its arc, as that is drawn. */
  aloft?: Point;
  bars?: readonly Bar[];
  /** Such as "logs 4". */
  values?: string;
  holds?: Appearance[];
  windup?: { action: string; share: number };
  says?: string;
}

/** Something that has just happened, in the cast's cells. */
export interface Effect {
  /** A `deed` is any other action that worked, and a `change` is to an attribute that has a bar. */
  type: 'blow' | 'shot' | 'deed' | 'miss' | 'change' | 'noise' | 'heard' | 'land' | 'blast' | 'gone';
  at: Point;
  from?: Point;
  /** The things at those two places. */
  on?: string;
  by?: string;
  text?: string;
  /** Of a noise or a blast, in cells. */
  radius?: number;
  colour: string;
  /** From 0, when it happens, to 1, when it has faded. */
  age: number;
}

/** What is drawn of one tick, as plain data that any view can take. */
export interface Scene {
  figures: Figure[];
  effects: Effect[];
}

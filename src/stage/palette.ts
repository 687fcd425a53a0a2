import { COLOUR_NAMES } from '../character/scenario/look-schema.ts';

/** White can be read on each. */
export const PALETTE: Record<(typeof COLOUR_NAMES)[number], string> = {
  blue: '#1d6fd1',
  red: '#cf3a2b',
  green: '#218a4b',
  purple: '#7b45c2',
  orange: '#d96c0a',
  teal: '#0d8794',
  pink: '#c93c8c',
  brown: '#8c5a2b',
  gold: '#b8860b',
  grey: '#5f6878',
};

export const [DARK, WHITE, SPARK, HEALTHY] = ['#1c2029', '#ffffff', '#ffd23f', '#35c46a'];

/** For the bars of other attributes than health. */
export const BAR_COLOURS = ['#f2b705', '#4db2f7', '#c490f5', '#ff8a65', '#5fd9c9'];

export function colourNamed(name: string): string {
  return Object.hasOwn(PALETTE, name) ? PALETTE[name as keyof typeof PALETTE] : name;
}

/** Gives each key a colour of its own, until they run out. A team called "red" is red. */
export class Colours {
  private readonly given = new Map<string, string>();
  private readonly uses = new Map(COLOUR_NAMES.map((name) => [PALETTE[name], 0]));

  reserve(colour: string): void {
    const count = this.uses.get(colour);
    if (count !== undefined) this.uses.set(colour, count + 1);
  }

  of(key: string): string {
    let colour = this.given.get(key);
    if (colour) return colour;
    const [leastUsed] = [...this.uses].reduce((best, one) => (one[1] < best[1] ? one : best));
    colour = Object.hasOwn(PALETTE, key) ? colourNamed(key) : leastUsed;
    // A value that keeps changing must not fill the memory.
    if (this.given.size >= 1000) return PALETTE.grey;
    this.given.set(key, colour);
    this.reserve(colour);
    return colour;
  }
}

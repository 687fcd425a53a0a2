import { type Look, lookOf } from 'gumption/sim';
import { create } from 'zustand';

const darkness = matchMedia('(prefers-color-scheme: dark)');
export const useIsDark = create<boolean>(() => darkness.matches);
darkness.addEventListener('change', ({ matches }) => useIsDark.setState(matches, true));

const [FLOOR, WALL] = ['#262a33', '#626c80'];

/** What differs in the dark, besides that lines are paler. */
const DARK_LOOKS: Record<string, Look | undefined> = {
  ground: { fill: FLOOR },
  floor: { fill: FLOOR, stroke: WALL },
  grid: { stroke: '#ffffff', opacity: 0.05 },
  solid: { fill: WALL },
  'solid:cell': { fill: WALL, opacity: 0.3 },
  lowWall: { fill: '#434b5b' },
  'texture:lowWall': { stroke: FLOOR },
  pit: { fill: '#050608' },
  hazard: { fill: '#6b2d26' },
  water: { fill: '#1c4466' },
  'texture:water': { stroke: '#4c86b5' },
  ladder: { fill: '#5e4722' },
  oneWay: { fill: '#414f2e' },
  cost: { fill: '#c9a25e' },
  unseen: { fill: '#000000', opacity: 0.55 },
  sight: { opacity: 0.14 },
  windup: { fill: '#ff5a4d' },
  caption: { fill: '#e6e8ec' },
  'edge:walk': { stroke: '#4a5160' },
};

/** A colour such as `#1d6fd1` mixed with white, so that a thin line of it shows on a dark floor. */
export function paler(colour: string): string {
  if (!/^#\w{6}$/.test(colour)) return colour;
  return colour.replace(/\w\w/g, (part) => Math.round(102 + 0.6 * parseInt(part, 16)).toString(16));
}

/** How a role is drawn in the page's theme. */
export function themedLook(role: string): Look {
  const look = lookOf(role);
  if (!useIsDark.getState()) return look;
  return {
    ...look,
    stroke: look.stroke && paler(look.stroke),
    ...(Object.hasOwn(DARK_LOOKS, role) && DARK_LOOKS[role]),
  };
}

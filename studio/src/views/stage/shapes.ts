import type { Shape } from 'gumption/core';
import { drawShapes, type Look, ownerColour, type Placing } from 'gumption/sim';
import type { Figure } from 'gumption/stage';
import { paler, themedLook, useIsDark } from './theme.ts';

type Pen = CanvasRenderingContext2D;

/** Leaves shapes where they are. */
export const UNSCALED: Placing = { cellWidth: 1, cellHeight: 1, origin: { x: 0, y: 0 } };
/** With lines of more characters than this, they are fainter. */
const MOST_BOLD = 12;
/** Over art or a 3D model, a faint wash would be lost. */
const BOLD_SIGHT: Look = { fill: 'own', opacity: 0.33 };

export function paintShapes(pen: Pen, shapes: readonly Shape[], placing = UNSCALED): void {
  drawShapes(pen, shapes, placing, ownerColour, themedLook);
}

/** A wider line to go under a role's own, which parts it from the art. */
function casingOf(role: string): Look {
  const { stroke, width = 1, opacity = 1 } = themedLook(role);
  return stroke
    ? { stroke: useIsDark.getState() ? '#121419' : '#ffffff', width: width + 2, opacity: 0.6 * opacity }
    : {};
}

/** Each in its owner's colour. The sight of all who share a colour is one wash, so that a crowd does not blot the ground out. */
export function paintOverlays(
  pen: Pen,
  { shapes, figures }: { shapes: readonly Shape[]; figures: readonly Figure[] },
  placing: Placing,
  isOnArt: boolean,
): void {
  const owners = new Set(shapes.map(({ owner }) => owner));
  const colours = new Map(figures.filter(({ id }) => owners.has(id)).map(({ id, colour }) => [id, colour]));
  const colourOf = (owner = ''): string => {
    const colour = colours.get(owner) ?? ownerColour(owner);
    return useIsDark.getState() ? paler(colour) : colour;
  };
  const sight = shapes.filter(({ role }) => role === 'sight').map((one) => ({ ...one, owner: colourOf(one.owner) }));
  sight.sort((a, b) => a.owner.localeCompare(b.owner));
  drawShapes(pen, sight, placing, String, isOnArt ? () => BOLD_SIGHT : themedLook);
  const rest = shapes.filter(({ role }) => role !== 'sight');
  const isBusy = new Set(rest.map(({ owner }) => owner)).size > MOST_BOLD;
  if (isOnArt && !isBusy) drawShapes(pen, rest, placing, String, casingOf);
  drawShapes(pen, rest, placing, (owner) => colourOf(owner).replace(/^#.{6}$/, isBusy ? '$&70' : '$&'), themedLook);
}

import type Phaser from 'phaser';
import type { Cast } from '../../character/cast/cast.ts';
import type { ShapeOptions } from '../../character/world/overlays.ts';
import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import { lookOf, ownerColour } from '../../sim/looks.ts';

const ON_TOP = 1e6;
const CIRCLE_SIDES = 16;

function cornersOf(shape: Shape): Point[] {
  if (shape.type === 'line' || shape.type === 'polygon') return shape.points;
  const { x, y } = shape;
  if (shape.type === 'rect')
    return [
      { x, y },
      { x: x + shape.width, y },
      { x: x + shape.width, y: y + shape.height },
      { x, y: y + shape.height },
    ];
  const turns =
    shape.type === 'text' ? [] : Array.from({ length: CIRCLE_SIDES }, (_, side) => (2 * Math.PI * side) / CIRCLE_SIDES);
  const radius = shape.type === 'circle' ? shape.radius : 0;
  return turns.map((turn) => ({ x: x + radius * Math.cos(turn), y: y + radius * Math.sin(turn) }));
}

/** Draws what the characters see and mean to do, until the graphics are destroyed. Hide them to pause it. */
export function addOverlay(
  scene: Phaser.Scene,
  cast: Cast,
  options: ShapeOptions = { overlays: ['sight', 'paths', 'memory', 'throws'] },
): Phaser.GameObjects.Graphics {
  const graphics = scene.add.graphics().setDepth(ON_TOP);
  const draw = (): void => {
    graphics.clear();
    for (const shape of graphics.visible ? cast.shapes(options) : []) {
      const { fill, stroke, width = 1, opacity = 1 } = lookOf(shape.role);
      const colour = (given: string): number =>
        parseInt((given === 'own' ? ownerColour(shape.owner) : given).slice(1), 16);
      graphics.beginPath();
      cornersOf(shape)
        .map((corner) => cast.scenario.frame.toGame(corner))
        .forEach(({ x, y }, index) => (index === 0 ? graphics.moveTo(x, y) : graphics.lineTo(x, y)));
      if (shape.type !== 'line') graphics.closePath();
      if (fill && shape.type !== 'line') graphics.fillStyle(colour(fill), Math.max(0.2, opacity)).fillPath();
      if (stroke) graphics.lineStyle(width, colour(stroke), opacity).strokePath();
    }
  };
  scene.events.on('postupdate', draw);
  return graphics.once('destroy', () => scene.events.off('postupdate', draw));
}

/** An icon is an SVG path in a square of this size, as those of `gumption/stage` are. */
const ICON_SIZE = 512;

/** An icon of three coins. */
export const COINS = ['256 40', '132 252', '380 252']
  .map((top) => `M${top}a104 104 0 1 0 .1 0zm-14 56h28v96h-28z`)
  .join('');

export interface Look {
  icon: string;
  colour: string;
  /** Characters stand on a disc, and doors on a square. With neither, the icon itself is coloured. */
  ground?: 'disc' | 'square';
}

/** A picture that any engine can use as a texture. */
export function drawToken({ icon, colour, ground }: Look, size: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  if (ground === 'disc') pen.arc(size / 2, size / 2, size / 2 - 1, 0, 2 * Math.PI);
  if (ground === 'square') pen.rect(0, 0, size, size);
  Object.assign(pen, { fillStyle: colour, strokeStyle: '#1c2029', lineWidth: 1.5, lineJoin: 'round' });
  pen.fill();
  pen.stroke();

  const inset = size * (ground ? 0.15 : 0.04);
  const scale = (size - 2 * inset) / ICON_SIZE;
  pen.setTransform(scale, 0, 0, scale, inset, inset);
  Object.assign(pen, { fillStyle: ground ? '#fff' : colour, lineWidth: 2 / scale });
  if (!ground) pen.stroke(new Path2D(icon));
  pen.fill(new Path2D(icon));
  return canvas;
}

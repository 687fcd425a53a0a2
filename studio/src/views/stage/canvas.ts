import type { Mark } from 'gumption/stage';

type Pen = CanvasRenderingContext2D;
export type Images = (file: string) => HTMLImageElement | undefined;

const ICON_SIZE = 512;
const paths = new Map<string, Path2D>();
const stamps = new WeakMap<readonly Mark[], { picture: ImageBitmap; density: number }>();
const widths = new Map<string, number>();
const ruler = document.createElement('canvas').getContext('2d') as Pen;

/** Sizes a canvas, in CSS pixels, for the screen's own density, and clears it. */
export function penFor(canvas: HTMLCanvasElement, width: number, height: number): Pen {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext('2d') as Pen;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
}

function fontOf(size: number, isBold = false): string {
  return `${isBold ? 600 : 400} ${size}px system-ui, sans-serif`;
}

export function measureText(text: string, size: number, isBold: boolean): number {
  const key = `${size} ${isBold} ${text}`;
  if (widths.size > 5000) widths.clear();
  if (!widths.has(key)) widths.set(key, Object.assign(ruler, { font: fontOf(size, isBold) }).measureText(text).width);
  return widths.get(key) as number;
}

function paintStamp(
  pen: Pen,
  { x, y, radius, marks }: Mark & { type: 'stamp' },
  images: Images,
  density: number,
): void {
  const half = Math.ceil(radius * density);
  let stamp = stamps.get(marks);
  if (stamp?.density !== density) {
    const canvas = new OffscreenCanvas(2 * half, 2 * half);
    const own = canvas.getContext('2d') as unknown as Pen;
    own.setTransform(density, 0, 0, density, half, half);
    paintMarks(own, marks, images);
    stamps.set(marks, (stamp = { picture: canvas.transferToImageBitmap(), density }));
  }
  // On whole pixels it stays sharp, and is quick to copy.
  const side = (2 * half) / density;
  pen.drawImage(
    stamp.picture,
    (Math.round(x * density) - half) / density,
    (Math.round(y * density) - half) / density,
    side,
    side,
  );
}

function paintSprite(pen: Pen, { x, y, sprite, size, isMirrored }: Mark & { type: 'sprite' }, images: Images): void {
  const image = images(sprite.file);
  if (!image) return;
  const [left, top, width, height] = sprite.frame ?? [0, 0, image.width, image.height];
  const scale = size / Math.max(width, height);
  pen.save();
  pen.imageSmoothingEnabled = scale < 1 || sprite.file.endsWith('.svg');
  pen.transform(isMirrored ? -scale : scale, 0, 0, scale, x, y);
  if (sprite.frame) pen.drawImage(image, left, top, width, height, -width / 2, -height / 2, width, height);
  else pen.drawImage(image, -width / 2, -height / 2, width, height);
  pen.restore();
}

function paintIcon(pen: Pen, { x, y, path, size, degrees = 0, stroke }: Mark & { type: 'icon' }): void {
  const [outline = new Path2D(path), scale] = [paths.get(path), size / ICON_SIZE];
  paths.set(path, outline);
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  pen.rotate((degrees * Math.PI) / 180);
  pen.translate(-ICON_SIZE / 2, -ICON_SIZE / 2);
  pen.lineWidth /= scale;
  if (stroke) pen.stroke(outline);
  pen.fill(outline);
  pen.restore();
}

export function paintMarks(pen: Pen, marks: readonly Mark[], images: Images): void {
  Object.assign(pen, { lineJoin: 'round', textAlign: 'center', textBaseline: 'alphabetic' });
  const density = devicePixelRatio;
  let opacity = 1;
  for (const mark of marks) {
    const own = mark.type === 'stamp' ? 1 : (mark.opacity ?? 1);
    if (own !== opacity) pen.globalAlpha = opacity = own;
    if (mark.type === 'stamp') paintStamp(pen, mark, images, density);
    else if (mark.type === 'sprite') paintSprite(pen, mark, images);
    else paintInked(pen, mark);
  }
  pen.globalAlpha = 1;
}

function paintInked(pen: Pen, mark: Exclude<Mark, { type: 'stamp' | 'sprite' }>): void {
  const { fill, stroke, lineWidth = 1, dashes } = mark;
  if (fill) pen.fillStyle = fill;
  if (stroke) Object.assign(pen, { strokeStyle: stroke, lineWidth });
  if (mark.type === 'icon') return paintIcon(pen, mark);
  if (mark.type === 'box' && !stroke && !mark.corner) return pen.fillRect(mark.x, mark.y, mark.width, mark.height);
  if (mark.type === 'text') {
    const baseline = Math.round(mark.y + mark.size * 0.36);
    pen.font = fontOf(mark.size, mark.isBold);
    if (stroke) pen.strokeText(mark.text, mark.x, baseline);
    return pen.fillText(mark.text, mark.x, baseline);
  }
  pen.beginPath();
  if (mark.type === 'disc') pen.arc(mark.x, mark.y, mark.radius, 0, 2 * Math.PI);
  else if (mark.type === 'box') pen.roundRect(mark.x, mark.y, mark.width, mark.height, mark.corner);
  else for (const { x, y } of mark.points) pen.lineTo(x, y);
  if (mark.type === 'polygon') pen.closePath();
  if (fill) pen.fill();
  if (dashes) pen.setLineDash(dashes);
  if (stroke) pen.stroke();
  if (dashes) pen.setLineDash([]);
}

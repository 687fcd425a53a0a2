export type Pen = CanvasRenderingContext2D;

/** A picture is rows of these letters, parted by spaces or lines. A dot is clear. */
const PALETTE: Record<string, string> = {
  k: '#14101c', // ink
  w: '#f4ecd8', // bone
  s: '#c3cede', // steel
  S: '#7f8aa6',
  b: '#4a8fe7', // blue
  B: '#2d55a5',
  r: '#e43b50', // red
  R: '#8a2c3c',
  y: '#ffd35c', // gold
  o: '#f0a04b', // orange
  O: '#b9672f',
  n: '#8a5a3b', // wood
  N: '#553628',
  f: '#f6c39a', // skin
  g: '#7cc254', // green
  G: '#468a46',
  p: '#b07ae0', // purple
  P: '#6c43a0',
  t: '#d9776a', // ogre
  T: '#a34d55',
};

export const rowsOf = (picture: string): string[] => picture.trim().split(/\s+/);

export function newPen(width: number, height: number): Pen {
  const pen = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d') as Pen;
  pen.imageSmoothingEnabled = false;
  return pen;
}

export function box(pen: Pen, colour: string, x: number, y: number, w = 1, h = 1): void {
  pen.fillStyle = PALETTE[colour] ?? colour;
  pen.fillRect(Math.round(x), Math.round(y), w, h);
}

/** Draws a picture with its top left at a point. */
export function stamp(pen: Pen, picture: string, x: number, y: number): void {
  rowsOf(picture).forEach((row, down) =>
    [...row].forEach((letter, across) => letter !== '.' && box(pen, letter, x + across, y + down)),
  );
}

/** Draws a picture turned about one of its pixels, which is put at a point. */
export function stampTurned(pen: Pen, picture: string, pivot: number[], x: number, y: number, degrees: number): void {
  const rows = rowsOf(picture);
  const far = Math.max(rows.length, rows[0].length);
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  for (let down = -far; down <= far; down++) {
    for (let across = -far; across <= far; across++) {
      const row = rows[Math.round(pivot[1] + down * cos - across * sin)];
      const letter = row?.[Math.round(pivot[0] + across * cos + down * sin)] ?? '.';
      if (letter !== '.') box(pen, letter, x + across, y + down);
    }
  }
}

/** Puts a line of ink round all that has been drawn. */
export function outline(pen: Pen): void {
  const { width, height } = pen.canvas;
  const ink = newPen(width, height);
  for (const step of [-1, 1]) {
    ink.drawImage(pen.canvas, step, 0);
    ink.drawImage(pen.canvas, 0, step);
  }
  ink.globalCompositeOperation = 'source-in';
  box(ink, 'k', 0, 0, width, height);
  pen.globalCompositeOperation = 'destination-over';
  pen.drawImage(ink.canvas, 0, 0);
}

import type { ReadFile } from 'gumption';
import { loadArt, readImages } from 'gumption/stage';
import { useCallback, useMemo, useReducer } from 'react';
import type { Setting } from '../../run/frame.ts';
import type { Images } from './canvas.ts';

/** In pixels. Larger art is kept at a smaller scale. */
const LONGEST_SIDE = 4096;
/** Laid over the art, so that bodies and overlays stand out. */
const VEIL = { light: '#ffffff2e', dark: '#12141926' };

async function decodeImages(
  files: Iterable<string>,
  read: ReadFile,
): Promise<{ decoded: Map<string, HTMLImageElement>; notes: string[] }> {
  const { images, notes } = await readImages(files, read);
  const decoded = new Map<string, HTMLImageElement>();
  for (const [file, src] of images) {
    const image = Object.assign(new Image(), { src });
    await image.decode().then(
      () => decoded.set(file, image),
      () => notes.push(`The image "${file}" is left out: it is damaged.`),
    );
  }
  return { decoded, notes };
}

/** Sprites' images, each read when it is first asked for. The function that it gives is a new one whenever one has come. */
export function useSprites(read: ReadFile | undefined, onFault?: (note: string) => void): Images {
  const [arrivals, count] = useReducer((before: number) => before + 1, 0);
  const known = useMemo(() => new Map<string, HTMLImageElement | undefined>(), [read]);
  return useCallback(
    (file) => {
      if (known.has(file) || !read) return known.get(file);
      known.set(file, undefined);
      void decodeImages([file], read).then(({ decoded, notes }) => {
        known.set(file, decoded.get(file));
        if (notes.length > 0) onFault?.(notes[0]);
        else count();
      });
      return undefined;
    },
    [known, arrivals],
  );
}

/** A level's art as one picture of its whole view. Null if it has none that can be drawn. */
export async function paintArt(
  { level, spawned }: Setting['art'],
  read: ReadFile,
  isDark: boolean,
): Promise<{ picture: HTMLCanvasElement | null; notes: string[] }> {
  const art = await loadArt(level, { read, spawned });
  const { decoded, notes } = await decodeImages(art?.tiles.map(({ sprite }) => sprite.file) ?? [], read);
  if (!art || decoded.size === 0) return { picture: null, notes };
  const { x, y, width, height } = art.bounds;
  // Whole pixels to a cell leave no seams between tiles.
  const most = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const scale = Math.floor(most * level.cellWidth) / level.cellWidth || most;
  const picture = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale });
  const pen = picture.getContext('2d') as CanvasRenderingContext2D;
  Object.assign(pen, { imageSmoothingEnabled: scale < 1, fillStyle: art.background ?? 'transparent' });
  pen.fillRect(0, 0, picture.width, picture.height);
  for (const { sprite, matrix, opacity } of art.tiles) {
    const image = decoded.get(sprite.file);
    if (!image) continue;
    const [left, top, across, down] = sprite.frame ?? [0, 0, image.width, image.height];
    pen.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    pen.transform(...matrix);
    pen.globalAlpha = opacity;
    pen.drawImage(image, left, top, across, down, 0, 0, across, down);
  }
  pen.resetTransform();
  Object.assign(pen, {
    globalCompositeOperation: 'source-atop',
    globalAlpha: 1,
    fillStyle: isDark ? VEIL.dark : VEIL.light,
  });
  pen.fillRect(0, 0, picture.width, picture.height);
  return { picture, notes };
}

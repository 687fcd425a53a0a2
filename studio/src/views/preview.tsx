import type { ReadFile } from 'gumption';
import type { Shape } from 'gumption/core';
import type { Level } from 'gumption/level';
import { viewOf } from 'gumption/sim';
import { layOutScene, type Scene, terrainShapes } from 'gumption/stage';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { artOf, slantOf } from '../run/setting.ts';
import { paintMarks, penFor } from './stage/canvas.ts';
import { flatProjection, paintGround } from './stage/ground.ts';
import { paintArt, useSprites } from './stage/images.ts';
import { paintShapes } from './stage/shapes.ts';
import { useIsDark } from './stage/theme.ts';

export interface PreviewProps {
  level: Level;
  shapes?: Shape[];
  scene?: Scene;
  /** For the level's art and the sprites, if those are to be shown. */
  read?: ReadFile;
}

/** A small, still picture of a level. */
export function Preview(props: PreviewProps & { width: number; height: number }): ReactNode {
  const { level, shapes, scene, read, width, height } = props;
  const [canvas, [art, setArt]] = [useRef<HTMLCanvasElement>(null), useState<HTMLCanvasElement | null>(null)];
  const [isDark, images] = [useIsDark(), useSprites(read)];
  useEffect(() => {
    if (read)
      void paintArt(artOf({ level }), read, isDark).then(
        ({ picture }) => setArt(picture),
        () => setArt(null),
      );
  }, [level, read, isDark]);
  useEffect(() => {
    if (!canvas.current) return;
    const pen = penFor(canvas.current, width, height);
    const view = viewOf(level);
    const cell = Math.min(width / view.width, height / view.height);
    const origin = { x: (width - cell * view.width) / 2, y: (height - cell * view.height) / 2 };
    const placing = { cellWidth: cell, cellHeight: cell, origin };
    const flat = { ...view, slant: slantOf(level), terrain: terrainShapes(level) };
    paintGround(pen, flat, placing, art);
    paintShapes(pen, view.shapes(shapes ?? []), placing);
    if (!scene) return;
    const projection = flatProjection(flat, placing, { width, height });
    const figures = scene.figures.map((figure) => ({ ...figure, bars: [] }));
    const hasImage = (file: string): boolean => images(file) !== undefined;
    paintMarks(pen, layOutScene({ ...scene, figures }, projection, { labels: false, hasImage }).marks, images);
  }, [level, shapes, scene, art, width, height, isDark, images]);
  return <canvas ref={canvas} role="img" aria-label={`The level ${level.name}`} style={{ width, height }} />;
}

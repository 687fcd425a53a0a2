import type { Point } from 'gumption/core';
import { type Figure, layOutScene, type Projection, type Scene, type Token, tokenAt } from 'gumption/stage';
import { useMemo, useRef } from 'react';
import type { Setting } from '../../run/frame.ts';
import { useRun } from '../../run/run.ts';
import { notify } from '../../ui/notices.tsx';
import { artReader } from './art-files.ts';
import { measureText, paintMarks } from './canvas.ts';
import { useSprites } from './images.ts';
import { useIsDark } from './theme.ts';
import { useStage } from './view.ts';

export interface FigureLayer {
  /** Draws the bodies, their effects and their labels. */
  paint(pen: CanvasRenderingContext2D, scene: Scene, projection: Projection): void;
  /** What was last drawn at a pixel. */
  pick(pixel: Point): Figure | null;
}

/** The part of the stage that every view has alike, however it shows the level. */
export function useFigures(setting: Setting): FigureLayer {
  const drawn = useRef({ tokens: [] as Token[], slots: new Map<string, number>() });
  const read = useMemo(() => artReader(setting), [setting]);
  const images = useSprites(read, setting.sort === 'simulation' ? notify : undefined);
  return {
    paint(pen, scene, projection) {
      const [{ selected }, { hovered, showsLabels }] = [useRun.getState(), useStage.getState()];
      const { marks, tokens } = layOutScene(scene, projection, {
        selected,
        hovered,
        labels: showsLabels,
        dark: useIsDark.getState(),
        measure: measureText,
        slots: drawn.current.slots,
        hasImage: (file) => images(file) !== undefined,
      });
      drawn.current.tokens = tokens;
      paintMarks(pen, marks, images);
    },
    pick: (pixel) => tokenAt(drawn.current.tokens, pixel)?.figure ?? null,
  };
}

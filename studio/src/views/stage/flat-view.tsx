import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Setting } from '../../run/frame.ts';
import { notify } from '../../ui/notices.tsx';
import { artReader } from './art-files.ts';
import { penFor } from './canvas.ts';
import { useFigures } from './figures.ts';
import { FlatCamera } from './flat-camera.ts';
import { flatProjection, inPlan, inView, paintGround, positionAt } from './ground.ts';
import { paintArt } from './images.ts';
import { useMoments } from './moments.ts';
import { usePointer } from './pointer.ts';
import { paintOverlays, paintShapes, UNSCALED } from './shapes.ts';
import { useIsDark } from './theme.ts';
import { useTool } from './tool.ts';
import { SURFACE, useCamera, useHasChanged, useStage, type ViewProps } from './view.ts';

function useArt(setting: Setting, isDark: boolean): HTMLCanvasElement | null {
  const [art, setArt] = useState<HTMLCanvasElement | null>(null);
  const told = useRef('');
  useEffect(() => {
    let isWanted = true;
    // If the level's files have a fault, it is shown with the other problems.
    const painting = paintArt(setting.art, artReader(setting), isDark).catch(() => null);
    void painting.then((painted) => {
      if (!isWanted) return;
      const { picture = null, notes = [] } = painted ?? {};
      setArt(picture);
      useStage.setState({ hasArt: picture !== null });
      if (notes.length > 0 && notes[0] !== told.current) notify((told.current = notes[0]));
    });
    return () => void (isWanted = false);
  }, [setting, isDark]);
  return art;
}

/** The level from above or from the side, on squares, diamonds or hexes. */
export function FlatView({ setting, size, controls }: ViewProps): ReactNode {
  const [under, over] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const [[camera], { tool }] = [useState(() => new FlatCamera()), useTool()];
  const isDark = useIsDark();
  const [figures, art, hasChanged] = [useFigures(setting), useArt(setting, isDark), useHasChanged()];
  Object.assign(camera, { level: setting, stage: size });

  const redraw = useMoments((moment) => {
    if (!under.current || !over.current) return;
    if (moment.followed) camera.follow(flatProjection(setting, UNSCALED, size).project(moment.followed));
    const [{ placing }, { showsArt, showsWalls }] = [camera, useStage.getState()];
    const { cellWidth, origin } = placing;
    if (hasChanged(setting, size, isDark, moment.ground, showsArt && art, showsWalls, cellWidth, origin.x, origin.y)) {
      const pen = penFor(under.current, size.width, size.height);
      paintGround(pen, setting, placing, showsArt ? art : null, showsWalls);
      paintShapes(pen, inView(moment.ground, pen, placing), placing);
    }
    const pen = penFor(over.current, size.width, size.height);
    paintOverlays(pen, moment, placing, showsArt && art !== null);
    figures.paint(pen, moment, flatProjection(setting, placing, size));
    paintShapes(pen, tool?.shapes ?? [], setting.isSlanted ? inPlan(setting.slant, placing) : placing);
  });
  const pointer = usePointer({
    ...useCamera(camera, controls, redraw),
    pick: figures.pick,
    placeAt: (pixel) => positionAt(setting, camera.placing, pixel),
    scale: () => camera.placing.cellWidth,
  });

  return (
    <>
      <canvas ref={under} aria-hidden />
      <canvas ref={over} {...SURFACE} {...pointer} style={{ cursor: tool?.cursor }} />
    </>
  );
}

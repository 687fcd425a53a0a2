import { drawShapes } from 'gumption/sim';
import { type ReactNode, useEffect, useImperativeHandle, useRef, useState } from 'react';
import { read } from '../../files/workspace.ts';
import type { Setting } from '../../run/frame.ts';
import { notify } from '../../ui/notices.tsx';
import { penFor } from './canvas.ts';
import { coloursOf, useFigures } from './figures.ts';
import { FlatCamera } from './flat-camera.ts';
import { flatProjection, inPlan, paintGround, paintOverlays, positionAt } from './ground.ts';
import { paintArt } from './images.ts';
import { useMoments } from './moments.ts';
import { usePointer } from './pointer.ts';
import { useTool } from './tool.ts';
import { SURFACE, useStage, type ViewProps } from './view.ts';

const AS_SEEN = { cellWidth: 1, cellHeight: 1, origin: { x: 0, y: 0 } };

function useArt(setting: Setting): HTMLCanvasElement | null {
  const [art, setArt] = useState<HTMLCanvasElement | null>(null);
  const told = useRef('');
  useEffect(() => {
    let isWanted = true;
    // Only a simulation has the level's files. If they have a fault, it is shown with the other problems.
    const painting = setting.sort === 'simulation' ? paintArt(setting.art, read).catch(() => null) : null;
    void Promise.resolve(painting).then((painted) => {
      if (!isWanted) return;
      const { picture = null, notes = [] } = painted ?? {};
      setArt(picture);
      useStage.setState({ hasArt: picture !== null });
      if (notes.length > 0 && notes[0] !== told.current) notify((told.current = notes[0]));
    });
    return () => void (isWanted = false);
  }, [setting]);
  return art;
}

/** The level from above or from the side, on squares, diamonds or hexes. */
export function FlatView({ setting, size, controls }: ViewProps): ReactNode {
  const [under, over] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const [[camera], { tool }] = [useState(() => new FlatCamera()), useTool()];
  const [figures, art] = [useFigures(setting), useArt(setting)];
  const painted = useRef<unknown[]>([]);
  Object.assign(camera, { level: setting, stage: size });

  const redraw = useMoments((moment) => {
    if (!under.current || !over.current) return;
    if (moment.followed) camera.follow(flatProjection(setting, AS_SEEN, size).project(moment.followed));
    const [{ placing }, { showsArt, showsWalls }] = [camera, useStage.getState()];
    const { cellWidth, origin } = placing;
    const inputs = [setting, size, moment.ground, showsArt && art, showsWalls, cellWidth, origin.x, origin.y];
    if (inputs.some((one, index) => one !== painted.current[index])) {
      const pen = penFor(under.current, size.width, size.height);
      paintGround(pen, setting, placing, showsArt ? art : null, showsWalls);
      drawShapes(pen, moment.ground, placing);
      painted.current = inputs;
    }
    const pen = penFor(over.current, size.width, size.height);
    paintOverlays(pen, moment.shapes, placing, coloursOf(moment.figures));
    figures.paint(pen, moment, flatProjection(setting, placing, size));
    drawShapes(pen, tool?.shapes ?? [], setting.isSlanted ? inPlan(setting.slant, placing) : placing);
  });
  useImperativeHandle(controls, () => ({
    zoomBy: (factor) => (camera.zoomBy(factor), redraw()),
    pan: (across, down) => (camera.pan(across, down), redraw()),
    fit: () => (camera.fit(), redraw()),
  }));

  const pointer = usePointer({
    pick: figures.pick,
    placeAt: (pixel) => positionAt(setting, camera.placing, pixel),
    scale: () => camera.placing.cellWidth,
    pan: (across, down) => (camera.pan(across, down), redraw()),
    zoomBy: (factor, about) => (camera.zoomBy(factor, about), redraw()),
  });

  return (
    <>
      <canvas ref={under} aria-hidden />
      <canvas ref={over} {...SURFACE} {...pointer} style={{ cursor: tool?.cursor }} />
    </>
  );
}

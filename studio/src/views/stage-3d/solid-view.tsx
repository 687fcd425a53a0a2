import type { Point, Shape } from 'gumption/core';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { WebGLRenderer } from 'three';
import type { Setting } from '../../run/frame.ts';
import { useRun } from '../../run/run.ts';
import '../../style/stage-3d.css';
import { Check } from '../../ui/fields.tsx';
import { penFor } from '../stage/canvas.ts';
import { useFigures } from '../stage/figures.ts';
import { useMoments } from '../stage/moments.ts';
import { usePointer } from '../stage/pointer.ts';
import { paintOverlays, paintShapes, UNSCALED } from '../stage/shapes.ts';
import { useIsDark } from '../stage/theme.ts';
import { useTool } from '../stage/tool.ts';
import { SURFACE, useCamera, useHasChanged, type ViewProps } from '../stage/view.ts';
import { LevelModel } from './model.ts';
import { OrbitCamera } from './orbit-camera.ts';
import { flatten, paintFootings, riseOf } from './overlays.ts';
import { hiddenFinder, isHiddenAt, STOREY } from './storeys.ts';

/** In metres: the cut is made this far above the feet of someone who is hidden. */
const HEADROOM = 2;
const [TURN_PER_PIXEL, TURN_PER_PRESS] = [0.008, Math.PI / 8];

/** A 3D level, which can be turned, and cut open to show a lower storey. */
export default function SolidView({ setting, size, controls }: ViewProps): ReactNode {
  const mesh = setting.mesh as NonNullable<Setting['mesh']>;
  const isDark = useIsDark();
  const model = useMemo(() => new LevelModel(mesh, isDark), [mesh, isDark]);
  const [solid, under, over] = [
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLCanvasElement>(null),
  ];
  const [[camera], { tool }, figures] = [useState(() => new OrbitCamera(model)), useTool(), useFigures(setting)];
  const [showsNavMesh, setShowsNavMesh] = useState(true);
  const [renderer, setRenderer] = useState<WebGLRenderer | null>(null);
  // Until the slider is moved, the cut keeps the picked character in view.
  const [[chosenCut, setChosenCut], [ownCut, setOwnCut]] = [useState<number | null>(null), useState(Infinity)];
  const [cut, hasChanged] = [chosenCut ?? ownCut, useHasChanged()];
  const selected = useRun((run) => run.selected);
  camera.show(model, size);

  useEffect(() => {
    const made = new WebGLRenderer({ canvas: solid.current ?? undefined, antialias: true, alpha: true });
    setRenderer(made);
    return () => made.dispose();
  }, [solid]);
  useEffect(() => () => model.dispose(), [model]);
  useEffect(() => setChosenCut(null), [selected, setChosenCut]);

  const hiddenAmong = useMemo(() => hiddenFinder(model, cut), [model, cut]);
  const flat = (shapes: readonly Shape[]): Shape[] => flatten(shapes, camera, cut, (place) => model.topAt(place, cut));
  const redraw = useMoments((moment) => {
    if (!renderer || !under.current || !over.current) return;
    if (moment.followed) camera.follow(moment.followed);
    const watched = moment.followed ?? moment.figures.find(({ id }) => id === selected);
    if (!watched) setOwnCut(Infinity);
    else if (isHiddenAt(model, ownCut - STOREY / 2, watched))
      setOwnCut(isHiddenAt(model, Infinity, watched) ? (watched.z ?? 0) + HEADROOM : Infinity);

    if (hasChanged(model, renderer, camera.key, cut, showsNavMesh, moment.ground)) {
      const { width, height } = solid.current as HTMLCanvasElement;
      const [across, down] = [size.width, size.height].map((side) => Math.round(side * devicePixelRatio));
      if (width !== across || height !== down) renderer.setSize(across, down, false);
      model.render(renderer, camera.lens, cut, showsNavMesh);
      paintShapes(penFor(under.current, size.width, size.height), flat(moment.ground));
    }
    const hidden = hiddenAmong(moment.figures);
    const shown = moment.figures.filter(({ id }) => !hidden.has(id));
    const outlines = moment.figures.flatMap(({ id: owner, isCharacter, x, y, z }): Shape | [] =>
      isCharacter && hidden.has(owner) ? { type: 'circle', role: 'elsewhere', owner, x, y, z, radius: 0.4 } : [],
    );
    const pen = penFor(over.current, size.width, size.height);
    const shapes = [
      ...flat(moment.shapes.filter(({ owner }) => !hidden.has(owner))),
      ...flatten(outlines, camera, Infinity, () => 0),
    ];
    paintOverlays(pen, { shapes, figures: moment.figures }, UNSCALED, true);
    paintFootings(pen, shown, camera);
    const raised = shown.map((figure) => ({ ...figure, z: (figure.z ?? 0) + riseOf(figure) }));
    const effects = moment.effects.filter(({ on, at }) => !hidden.has(on) && (at.z ?? 0) <= cut);
    figures.paint(pen, { figures: raised, effects }, camera);
    paintShapes(pen, flat(tool?.shapes ?? []));
  });

  const turn = (round: number, over: number): void => (camera.turn(round, over), redraw());
  const pointer = usePointer({
    ...useCamera(camera, controls, redraw),
    pick: figures.pick,
    placeAt: (pixel: Point) => model.hit(camera.rayAt(pixel), cut),
    scale: () => camera.scaleAt(),
    turn: (across, down) => turn(across * TURN_PER_PIXEL, -down * TURN_PER_PIXEL),
  });

  const [lowest, highest] = [Math.floor(model.bounds.min.y + 1), Math.ceil(model.bounds.max.y + HEADROOM)];
  const turner = (label: string, sign: string, round: number, over: number): ReactNode => (
    <button aria-label={label} title={label} onClick={() => turn(round * TURN_PER_PRESS, over * TURN_PER_PRESS)}>
      {sign}
    </button>
  );
  return (
    <>
      <canvas ref={solid} aria-hidden />
      <canvas ref={under} aria-hidden />
      <canvas ref={over} {...SURFACE} {...pointer} style={{ cursor: tool?.cursor }} />
      <div
        className="solid-controls chips"
        role="group"
        aria-label="3D view"
        onKeyDown={(key) => key.stopPropagation()}
      >
        {turner('Turn left', '↺', -1, 0)}
        {turner('Turn right', '↻', 1, 0)}
        {turner('Look from higher', '▲', 0, 0.5)}
        {turner('Look from lower', '▼', 0, -0.5)}
        <label className="chips">
          Cut at
          <input
            {...{ type: 'range', min: lowest, max: highest, step: 0.5, value: Math.min(cut, highest) }}
            onChange={({ target }) => setChosenCut(target.valueAsNumber < highest ? target.valueAsNumber : Infinity)}
          />
        </label>
        <Check label="navmesh" checked={showsNavMesh} onToggle={() => setShowsNavMesh(!showsNavMesh)} />
      </div>
    </>
  );
}

import { type Overlay, OVERLAYS } from 'gumption';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import type { Setting } from '../run/frame.ts';
import { look, useRun } from '../run/run.ts';
import '../style/stage.css';
import { Check, toggled } from '../ui/fields.tsx';
import { Guard } from '../ui/guard.tsx';
import { TurnOrder, WorkCount, WorkLists } from './stage/boards.tsx';
import { FlatView } from './stage/flat-view.tsx';
import { useStageKeys } from './stage/keys.ts';
import { Legend } from './stage/legend.tsx';
import { type CameraControls, useStage, type ViewProps } from './stage/view.ts';

/** three.js is fetched only for a 3D level. */
const SolidView = lazy(() => import('./stage-3d/solid-view.tsx'));

function Overlays({ setting }: { setting: Setting }): ReactNode {
  const [overlays, stage] = [useRun((run) => run.overlays), useStage()];
  const unfit: Overlay[] = [
    'bodies',
    ...(setting.isSideView ? (['graph', 'cover', 'exposure', 'throws', 'flow'] as const) : (['jumps'] as const)),
    ...(setting.hasSociety ? [] : (['ties'] as const)),
  ];
  const layer = (label: string, name: 'showsLabels' | 'showsArt' | 'showsWalls'): ReactNode => (
    <Check label={label} checked={stage[name]} onToggle={() => useStage.setState({ [name]: !stage[name] })} />
  );
  return (
    <div role="group" aria-label="Overlays" className="chips">
      {layer('labels', 'showsLabels')}
      {OVERLAYS.filter((name) => !unfit.includes(name)).map((name) => (
        <Check
          key={name}
          label={name}
          checked={overlays.includes(name)}
          onToggle={() => look({ overlays: toggled(overlays, name) })}
        />
      ))}
      {stage.hasArt && layer('art', 'showsArt')}
      {stage.hasArt && layer('walls', 'showsWalls')}
    </div>
  );
}

/** With nobody picked and no player, it picks the first character. */
function toggleFollowing(): void {
  const { selected, frame } = useRun.getState();
  const characters = frame?.bodies.filter(({ isCharacter }) => isCharacter) ?? [];
  const isFollowing = !useStage.getState().isFollowing;
  if (isFollowing && selected === null && !characters.some(({ isPlayer }) => isPlayer))
    look({ selected: characters.at(0)?.id ?? null });
  useStage.setState({ isFollowing });
}

export function Stage({ setting }: { setting: Setting }): ReactNode {
  const [holder, camera] = [useRef<HTMLDivElement>(null), useRef<CameraControls>(null)];
  const [size, setSize] = useState<ViewProps['size'] | null>(null);
  const [showsWork, setShowsWork] = useState(false);
  const isFollowing = useStage((stage) => stage.isFollowing);
  const keys = useStageKeys(setting, camera, toggleFollowing);
  const View = setting.mesh ? SolidView : FlatView;

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (holder.current) observer.observe(holder.current);
    return () => (observer.disconnect(), useStage.setState({ isFollowing: false, hasArt: false, hovered: null }));
  }, [holder]);

  return (
    <section className="stage" aria-label="The level">
      <div className="bar">
        <Overlays setting={setting} />
        <div className="zoom">
          <button
            aria-pressed={isFollowing}
            title="Keep the camera on the picked character (F)"
            onClick={toggleFollowing}
          >
            Follow
          </button>
          <button aria-label="Zoom out" onClick={() => camera.current?.zoomBy(0.8)}>
            −
          </button>
          <button onClick={() => (useStage.setState({ isFollowing: false }), camera.current?.fit())}>Fit</button>
          <button aria-label="Zoom in" onClick={() => camera.current?.zoomBy(1.25)}>
            +
          </button>
        </div>
        <WorkCount isOpen={showsWork} onToggle={() => setShowsWork(!showsWork)} />
      </div>
      {setting.isByTurns && <TurnOrder />}
      <div className="scene">
        <div ref={holder} className="canvases" {...keys}>
          <Guard retryOn={setting}>
            <Suspense>{size && <View {...{ setting, size }} controls={camera} />}</Suspense>
          </Guard>
        </div>
        {showsWork && <WorkLists />}
      </div>
      <Legend setting={setting} />
    </section>
  );
}

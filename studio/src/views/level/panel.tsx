import type { ScenarioDefinition } from 'gumption';
import { type ReactNode, useMemo } from 'react';
import { useWorkspace } from '../../files/workspace.ts';
import type { Setting } from '../../run/frame.ts';
import { useRun } from '../../run/run.ts';
import '../../style/level.css';
import { OpenButton } from '../file-buttons.tsx';
import { resizeLevel } from './commands.ts';
import { Chosen, Links, Rooms } from './lists.tsx';
import { NewLevel, SizeForm } from './new-level.tsx';
import { Palette } from './palette.tsx';
import { Sketch } from './sketch.ts';
import { carryOut, useLevelTool } from './use-tool.ts';

/** It alone is drawn again as the pointer moves. */
function Cursor({ sketch, isBehind }: { sketch: Sketch; isBehind: boolean }): ReactNode {
  const place = useLevelTool(sketch, isBehind);
  return <span aria-label="Cursor">at {sketch.places.cellOf(place).join(', ')}</span>;
}

function Tools({ setting, data }: { setting: Setting; data: ScenarioDefinition }): ReactNode {
  const { blueprint, isSideView } = setting;
  const text = useWorkspace(({ texts }) => texts.get(blueprint.file));
  const isFaulty = useWorkspace(({ problems }) => problems.length > 0);
  // What the seed placed is taken where it stood when the run began or was paused.
  const bodies = useRun(({ frame, isPlaying }) => (isPlaying ? null : frame?.bodies));
  const sketch = useMemo(
    () => new Sketch(blueprint, data, text, bodies ?? useRun.getState().frame?.bodies ?? []),
    [blueprint, data, text, bodies],
  );
  const loadedText = useMemo(() => useWorkspace.getState().texts.get(blueprint.file), [blueprint]);
  const { letters } = sketch;
  return (
    <>
      <p className="chips">
        <b>{blueprint.file}</b>
        <Cursor sketch={sketch} isBehind={isFaulty || text !== loadedText} />
      </p>
      {!letters && <p className="hint">What you draw here is written in the scenario. This file stays as it is.</p>}
      <Palette sketch={sketch} hasLinks={!isSideView} />
      <Chosen sketch={sketch} />
      <Rooms sketch={sketch} />
      <Links sketch={sketch} />
      {letters && (
        <SizeForm
          label="Resize"
          size={{ width: letters.width, height: letters.rows.length }}
          onSubmit={({ width, height }) => carryOut(() => resizeLevel(sketch, width, height))}
        />
      )}
    </>
  );
}

export function LevelPanel({ setting }: { setting: Setting | null }): ReactNode {
  const data = useWorkspace(({ definitions }) => definitions?.data);
  const lack =
    data?.level === undefined ? 'This scenario has no level yet.' : 'The level shows once the scenario runs.';
  return (
    <div className="sheet level">
      {setting && data ? <Tools {...{ setting, data }} /> : <p>{lack}</p>}
      <h3>{setting ? 'Another level' : 'A level'}</h3>
      <NewLevel />
      <p className="hint">Or drop a Tiled, LDtk or text level on this page, with its tilesets and other side files.</p>
      <div>
        <OpenButton label="Choose files…" />
      </div>
    </div>
  );
}

import { formatProblem } from 'gumption/core';
import type { Definitions } from 'gumption/sim';
import { type ReactNode, useMemo } from 'react';
import { useWorkspace } from '../files/workspace.ts';
import { LiveBar } from '../live/bar.tsx';
import { useRun } from '../run/run.ts';
import '../style/brain.css';
import '../style/forms.css';
import { Guard } from '../ui/guard.tsx';
import { createKept } from '../ui/kept.ts';
import { Notice } from '../ui/notices.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { BrainPanel } from './brain/panel.tsx';
import { Character } from './character.tsx';
import { PANELS, showInText, useDesk } from './desk.ts';
import { LevelPanel } from './level/panel.tsx';
import { Player } from './player.tsx';
import { RulesPanel } from './rules/panel.tsx';
import { Society } from './society.tsx';
import { Stage } from './stage.tsx';
import { TextPanel } from './text.tsx';
import { Timeline } from './timeline.tsx';
import { Toolbar } from './toolbar.tsx';

const useWidth = createKept('width', { isWide: false });

/** A game's module is not edited here. */
function isOpen(file: string): boolean {
  return useWorkspace.getState().texts.has(file) || !/\.[cm]?[jt]sx?$/.test(file);
}

function Problems(): ReactNode {
  const [problems, isRunning] = [
    useWorkspace((workspace) => workspace.problems),
    useRun(({ setting }) => setting !== null),
  ];
  return (
    problems.length > 0 && (
      <section className="problems" aria-label="Problems" role="alert">
        <b>⚠ {isRunning ? 'The run goes on with the last rules that were sound.' : 'The scenario cannot run yet.'}</b>
        {problems.slice(0, 20).map((problem, index) => (
          <button key={index} className="quiet" onClick={() => isOpen(problem.file) && showInText(problem)}>
            {formatProblem(problem)}
          </button>
        ))}
      </section>
    )
  );
}

/** The parts that change on every tick are apart, so that the editors are not drawn again with them. */
function Live({ part }: { part: 'character' | 'society' | 'player' | 'timeline' }): ReactNode {
  const [frame, setting] = [useRun((run) => run.frame), useRun((run) => run.setting)];
  const View = { character: Character, society: Society, player: Player, timeline: Timeline }[part];
  return frame && setting && <View {...{ frame, setting }} />;
}

function Panel(): ReactNode {
  const { isWide } = useWidth();
  const [panel, setting] = [useDesk((desk) => desk.panel), useRun((run) => run.setting)];
  const [written, isRecording] = [
    useWorkspace((workspace) => workspace.definitions),
    useWorkspace(({ main }) => main === null),
  ];
  // A recording has no files. The library then names each place by its path.
  const recorded = useMemo(
    (): Definitions | null =>
      setting && {
        data: setting.definition,
        files: [],
        locate: (path) => ({ file: `<${path.join('.')}>`, line: 1, column: 1 }),
      },
    [setting],
  );
  const definitions = isRecording ? recorded : written;
  const { character, brain, society, rules, text } = PANELS;
  // A running game has its own level.
  const editable = setting?.sort === 'live' ? { character, brain, society, rules, text } : PANELS;
  return (
    <aside>
      <div className="panel-tabs">
        <Tabs
          label="Panels"
          tabs={(isRecording ? { character, brain, society } : editable) as typeof PANELS}
          current={panel}
          onPick={(name) => useDesk.setState({ panel: name })}
        />
        <button className="quiet" onClick={() => useWidth.setState({ isWide: !isWide })}>
          {isWide ? 'Narrow ›' : '‹ Widen'}
        </button>
      </div>
      <div role="tabpanel" aria-label={PANELS[panel]}>
        <Guard key={panel} retryOn={definitions}>
          {(panel === 'character' || panel === 'society') && <Live part={panel} />}
          {panel === 'brain' && definitions && <BrainPanel definitions={definitions} isFixed={isRecording} />}
          {panel === 'rules' && <RulesPanel />}
          {panel === 'level' && <LevelPanel setting={setting} />}
          {panel === 'text' && <TextPanel />}
        </Guard>
      </div>
      <Problems />
      <Stop />
      <Notice />
    </aside>
  );
}

/** Why the run has stopped by itself. */
function Stop(): ReactNode {
  const stop = useRun(({ frame }) => frame?.stop);
  return (
    stop && (
      <p className="stop" role="alert">
        {stop}
      </p>
    )
  );
}

/** A scenario or a recording that is open. */
export function Bench(): ReactNode {
  const setting = useRun((run) => run.setting);
  const { isWide } = useWidth();
  return (
    <div className={`bench ${isWide ? 'widened' : ''}`}>
      <Toolbar />
      <main>
        <LiveBar />
        {setting && <Stage key={setting.levelFile} setting={setting} />}
        <Live part="player" />
        <Live part="timeline" />
      </main>
      <Panel />
    </div>
  );
}

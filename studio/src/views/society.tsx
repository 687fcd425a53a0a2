import { type ReactNode, useEffect, useState } from 'react';
import type { Frame, Setting } from '../run/frame.ts';
import { look, session, useRun } from '../run/run.ts';
import type { Ties, TieSort } from '../run/ties.ts';
import { Graph } from '../ui/graph.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { CharacterPicker } from './character.tsx';

const SORTS = { family: 'Families', command: 'Chains of command', liking: 'Liking' };

export function Society({ frame, setting }: { frame: Frame; setting: Setting }): ReactNode {
  const [sort, setSort] = useState<TieSort>('family');
  const [{ people, links }, setTies] = useState<Ties>({ people: [], links: [] });
  const focus = useRun((run) => run.selected) ?? '';
  // While it plays, the graph is laid out once a second.
  const moment = useRun((run) => run.isPlaying) ? Math.floor(frame.tick / setting.hz) : frame;
  useEffect(() => void (setting.hasSociety && session.ties(sort, focus).then(setTies)), [sort, focus, moment, setting]);
  if (!setting.hasSociety)
    return (
      <p className="sheet hint">This scenario has no society. village/intrigue has families, factions and feelings.</p>
    );
  const personOf = (id: string): string => id.split(' ')[0];
  const boxes = people.map((one) => ({ ...one, look: one.id.endsWith(' wed') ? 'knot' : 'state' }));
  return (
    <div className="sheet fill">
      <div className="chips">
        <Tabs label="Ties" tabs={SORTS} current={sort} onPick={setSort} />
        <CharacterPicker frame={frame} />
      </div>
      {sort === 'liking' && focus === '' ? (
        <p className="hint">Pick a character to see whom it likes, and why.</p>
      ) : (
        <Graph
          label={SORTS[sort]}
          plan={{ boxes, links, direction: 'LR', isOrdered: sort === 'liking' }}
          lit={boxes.filter(({ id, look }) => personOf(id) === focus && look !== 'knot').map(({ id }) => id)}
          onPick={(id) => look({ selected: personOf(id) })}
        />
      )}
    </div>
  );
}

import type { TrialPlan } from 'gumption';
import { type ReactNode, useEffect, useState } from 'react';
import { session, useRun } from '../../run/run.ts';
import { Entry } from '../../ui/fields.tsx';
import { CharacterPicker } from '../character.tsx';
import { completeExpression } from '../form/state.ts';

/** Plans a goal for the picked character, by the rules as they now are. */
export function TryIt(): ReactNode {
  const [frame, selected, setting] = [
    useRun((run) => run.frame),
    useRun((run) => run.selected),
    useRun((run) => run.setting),
  ];
  const [[goal, setGoal], [result, setResult]] = [
    useState(''),
    useState<Pick<TrialPlan, 'steps' | 'why'> | null>(null),
  ];
  const id = selected ?? frame?.bodies.find(({ isCharacter }) => isCharacter)?.id;
  useEffect(() => {
    if (goal === '' || id === undefined) return setResult(null);
    session.tryGoal(id, goal).then(
      (found) => setResult(found.status === 'found' ? found : { steps: [], why: `No plan: ${found.why}` }),
      (error: Error) => setResult({ steps: [], why: error.message.replace(/^\S+\s+/, '') }),
    );
  }, [goal, id, setting]);
  return (
    <section className="try" aria-label="Try it">
      <div className="pair">
        <b>Try it</b>
        {frame && <CharacterPicker frame={frame} />}
        <Entry
          label="Goal"
          value={goal}
          placeholder="a goal, such as hunger < 10"
          complete={completeExpression}
          onCommit={setGoal}
        />
      </div>
      {result && (
        <p>
          {result.steps.length > 0 && <b>{result.steps.join(' → ')}. </b>}
          {result.why}
        </p>
      )}
    </section>
  );
}

import type { ScenarioDefinition } from 'gumption';
import type { ReactNode } from 'react';
import { edit, useNames, useValue } from '../../files/workspace.ts';
import { useRun } from '../../run/run.ts';
import { Entry } from '../../ui/fields.tsx';
import { parseValue, printValue } from '../../ui/values.ts';
import { Line } from '../form/frames.tsx';
import { Pick } from '../form/leaf.tsx';
import { useData, useFaults } from '../form/state.ts';
import { setCount } from './commands.ts';
import { ACTION_LAYOUT, JOB_LAYOUT, KIND_LAYOUT } from './layout.ts';
import { Sheet } from './sheet.tsx';

type Attribute = NonNullable<ScenarioDefinition['attributes']>[string];

/** Fields that its type has no use for are left out, unless they are written. */
export function AttributeForm({ name, section = 'attributes' }: { name: string; section?: string }): ReactNode {
  const written = useValue<Attribute>([section, name]) ?? {};
  const { type, values, default: first } = written;
  const isNumber = type === 'number' || (!type && !values && ['number', 'undefined'].includes(typeof first));
  const unused = [...(isNumber ? [] : ['min', 'max', 'drift']), ...(type === 'choice' ? [] : ['values'])];
  const layout = { '': ['type', 'default', 'values', 'min', 'max', 'drift', 'hidden'] };
  return <Sheet path={[section, name]} layout={layout} omit={unused.filter((key) => !(key in written))} />;
}

export function WorldForm({ name }: { name: string }): ReactNode {
  return <AttributeForm name={name} section="world" />;
}

export function ActionForm({ name }: { name: string }): ReactNode {
  const [kinds, actions] = [useNames('kinds'), useNames('actions')];
  return (
    <Sheet path={['actions', name]} layout={ACTION_LAYOUT}>
      <Line title="Done by" help="The kinds that can do it." isWide>
        <div className="chips" role="group" aria-label="Done by">
          {kinds.map((kind) => (
            <Pick key={kind} label={kind} path={['kinds', kind, 'can']} name={name} every={actions} />
          ))}
        </div>
      </Line>
    </Sheet>
  );
}

function HowMany({ kind }: { kind: string }): ReactNode {
  const [data, wanted, faults] = [useData(), useValue(['place', kind, 'count']), useFaults(['place', kind])];
  const [actual, placed] = [
    useRun(({ setting }) => setting?.counts?.[kind]),
    useRun(({ setting }) => setting?.definition.place?.[kind]?.count),
  ];
  const isOff = typeof wanted === 'number' && wanted === placed && actual !== undefined && actual !== wanted;
  const help = 'The seed places more of them, until there are so many. It never takes any away.';
  return (
    <>
      <Line title="How many" help={help} faults={faults}>
        <Entry
          label="How many"
          description={help}
          value={printValue(wanted)}
          placeholder={`${actual ?? 0} in the level`}
          onCommit={(text) => edit(setCount(data, kind, parseValue(text)))}
        />
      </Line>
      {isOff && (
        <p className="wide caution" role="status">
          {actual > wanted
            ? `There are ${actual}, because the level and the named things hold that many. Take some out under Level.`
            : `There are ${actual}, because that is enough by “At least”, under Scenario, Placing.`}
        </p>
      )}
    </>
  );
}

export function KindForm({ name }: { name: string }): ReactNode {
  return (
    <Sheet path={['kinds', name]} layout={KIND_LAYOUT}>
      <HowMany kind={name} />
    </Sheet>
  );
}

export function JobForm({ name }: { name: string }): ReactNode {
  return <Sheet path={['jobs', name]} layout={JOB_LAYOUT} />;
}

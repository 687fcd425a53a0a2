import type { ReactNode } from 'react';
import type { Path } from '../../files/edits.ts';
import { Entry } from '../../ui/fields.tsx';
import { parseValue, printValue } from '../../ui/values.ts';
import { Line } from '../form/frames.tsx';
import { completeExpression, focusIfAwaited, useFaults } from '../form/state.ts';

interface Props {
  label: string;
  /** Where it is written, or would be. */
  path: Path;
  value: unknown;
  onSet(value: unknown): unknown;
  placeholder?: string;
  help?: string;
  /** The names that it may be. With none, it is an expression. */
  names?: readonly string[];
  isWide?: boolean;
}

/** A labelled box of a node or a transition, whose value is set by a command. */
export function Box({ label, path, value, onSet, placeholder, help, names, isWide }: Props): ReactNode {
  const [faults, text] = [useFaults(path), printValue(value)];
  return (
    <Line title={label} isWide={isWide || text.length > 18 || faults.length > 0} {...{ help, faults }}>
      <Entry
        {...{ label, placeholder, ref: focusIfAwaited(path), description: help }}
        value={text}
        isFaulty={faults.length > 0}
        suggestions={names}
        complete={names ? undefined : completeExpression}
        onCommit={(typed) => onSet(parseValue(typed))}
      />
    </Line>
  );
}

import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { isWithin, type Path } from '../../files/edits.ts';
import type { Fault } from './faults.ts';
import { Faults } from './leaf.tsx';
import { useFaults } from './state.ts';

interface LineProps {
  /** A label, or the box of a name that can be changed. */
  title: ReactNode;
  help?: string;
  /** Otherwise it may share its line with another. */
  isWide?: boolean;
  faults?: readonly Fault[];
  children: ReactNode;
}

export function Line({ title, help, isWide, faults = [], children }: LineProps): ReactNode {
  return (
    <div className={`line ${isWide ? 'wide' : ''}`} data-help={help}>
      {title !== null && (
        <span className="title" title={help}>
          {title}
        </span>
      )}
      <div className="pair">{children}</div>
      <Faults faults={faults} />
    </div>
  );
}

export function FaultMark({ paths }: { paths: readonly Path[] }): ReactNode {
  const faults = useFaults([]);
  const isFaulty = paths.some((path) => faults.some((one) => isWithin(one.path, path)));
  return isFaulty && <span className="mark" title="There is a fault in here" aria-hidden />;
}

interface FoldProps {
  name: string;
  /** In place of the name. */
  title?: ReactNode;
  help?: string;
  /** Shown while it is shut. */
  preview?: string;
  /** What it holds, so that it can say when there is a fault inside. */
  paths: readonly Path[];
  startsOpen: boolean;
  isHeading?: boolean;
  tools?: ReactNode;
  children: ReactNode;
}

/** What is inside is drawn only while it is open. */
export function Fold({
  name,
  title,
  help,
  preview,
  paths,
  startsOpen,
  isHeading,
  tools,
  children,
}: FoldProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const isNamed = typeof (title ?? name) === 'string';
  return (
    <div className={`fold wide ${isHeading ? 'heading' : ''}`} data-help={help}>
      <div className="pair">
        <button
          className="quiet opener"
          aria-label={`${name} fields`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isNamed && (title ?? name)}
        </button>
        {!isNamed && <span className="title">{title}</span>}
        <FaultMark paths={paths} />
        <small className="preview">{isOpen ? '' : preview}</small>
        {tools}
      </div>
      {isOpen && <div className="fields">{children}</div>}
    </div>
  );
}

/** A form that scrolls, over a line that explains the field in focus or under the pointer. */
export function Explained({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [help, setHelp] = useState('');
  const explain = ({ target }: SyntheticEvent): void =>
    setHelp((target as HTMLElement).closest<HTMLElement>('[data-help]')?.dataset.help ?? '');
  return (
    <section className="explained" aria-label={label} onFocus={explain} onPointerMove={explain}>
      <div className="form">{children}</div>
      <p className="hint help">{help}</p>
    </section>
  );
}

import type { ReactNode } from 'react';

export { Entry } from './entry.tsx';
export { parseValue, toggled } from './values.ts';

export function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="row">
      <span>{label}</span>
      <div>{children}</div>
    </div>
  );
}

interface CheckProps {
  label: string;
  checked: boolean;
  onToggle(): void;
  /** Where it comes from, when it cannot be changed here. */
  fixedBy?: string;
}

export function Check({ label, checked, onToggle, fixedBy }: CheckProps): ReactNode {
  return (
    <label className="chip">
      <input type="checkbox" checked={checked} disabled={fixedBy !== undefined} onChange={onToggle} />
      {label}
      {fixedBy !== undefined && <small className="inherited">from {fixedBy}</small>}
    </label>
  );
}

export function Remove({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    <button className="quiet" aria-label={`Remove ${label}`} title="Remove" onClick={onClick}>
      ×
    </button>
  );
}

/** A button that keeps the focus when it has nothing to do, as after moving something to the end of its list. */
export function Command({
  label,
  title,
  run,
}: {
  label: string;
  title?: string;
  run: (() => unknown) | false | undefined;
}): ReactNode {
  return (
    <button title={title} aria-disabled={!run} onClick={() => run && run()}>
      {label}
    </button>
  );
}

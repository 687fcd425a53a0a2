import type { ReactNode } from 'react';
import type { Part } from './outline.ts';

interface Props {
  part: Part;
  depth: number;
  className: string;
  /** Whether Tab stops at it. */
  isCurrent: boolean;
  isPicked: boolean;
  isLit: boolean;
  isOpen?: boolean;
  onPick(part: Part): void;
  /** What stands before its box. */
  children?: ReactNode;
}

/** A part of a brain, as a line of a list. */
export function Row({
  part,
  depth,
  className,
  isCurrent,
  isPicked,
  isLit,
  isOpen,
  onPick,
  children,
}: Props): ReactNode {
  return (
    <div
      role="treeitem"
      className={className}
      style={{ marginLeft: 16 * depth }}
      data-part={part.id}
      tabIndex={isCurrent ? 0 : -1}
      aria-label={[part.title, part.detail].join(' ').trim()}
      {...{ 'aria-level': depth + 1, 'aria-expanded': isOpen, 'aria-selected': isPicked }}
      onClick={() => onPick(part)}
    >
      {children}
      <span className={`box ${part.look}`} aria-current={isLit}>
        <b>{part.title}</b> {part.detail && <small>{part.detail}</small>}
      </span>
    </div>
  );
}

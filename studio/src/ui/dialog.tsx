import { type ReactNode, useEffect, useRef } from 'react';

/** With no `onClose`, it must be answered. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose?(): void;
  children: ReactNode;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose ?? (() => dialog.current?.showModal())}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

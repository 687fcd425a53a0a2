import { save } from '../files/saving.ts';
import { retrace } from '../files/workspace.ts';
import { step, useRun } from '../run/run.ts';
import { PANELS } from './desk.ts';
import { stepBack, togglePlaying } from './toolbar.tsx';

/** The box whose typing has not been entered yet, and so is the browser's to undo. */
let typedIn: EventTarget | null = null;

function jumpTo(selector: string): void {
  const element = document.querySelector<HTMLElement>(selector);
  element?.focus();
  if (element?.role === 'tab') element.click();
}

/** A digit goes to that panel's tab, and 0 to the stage. */
const JUMPS = {
  0: () => jumpTo('[role=application]'),
  ...Object.fromEntries(
    Object.keys(PANELS).map((_, index) => [index + 1, () => jumpTo(`.panel-tabs [role=tab]:nth-child(${index + 1})`)]),
  ),
};

function onKey(event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  const target = event.target as HTMLElement;
  const isInBox = target.matches('input:not([type=checkbox], [type=range]), select');
  const isTyping = target === typedIn || target.matches('[data-draft], dialog *');
  if (key === 'Enter' || key === 'Escape') typedIn = null;
  const commands: Record<string, (() => unknown) | undefined> =
    ctrlKey || metaKey
      ? {
          s: () => (isInBox && (target.blur(), target.focus()), save()),
          ...(!isTyping && { z: () => retrace(shiftKey ? 'redos' : 'undos'), y: () => retrace('redos') }),
        }
      : isInBox || target.isContentEditable || altKey
        ? {}
        : { ...JUMPS, ...(useRun.getState().setting && { p: togglePlaying, '.': step, ',': stepBack }) };
  const command = commands[key.toLowerCase()];
  if (command) event.preventDefault();
  command?.();
}

/** The keys that work anywhere on the page. */
export function listenForShortcuts(): void {
  addEventListener('keydown', onKey);
  addEventListener(
    'input',
    (event) =>
      (typedIn = event instanceof InputEvent && event.target instanceof HTMLInputElement ? event.target : null),
  );
  addEventListener('focusout', () => (typedIn = null));
}

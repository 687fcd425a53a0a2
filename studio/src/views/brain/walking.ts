import { type KeyboardEvent, type RefObject, useEffect, useRef } from 'react';
import type { Part } from './outline.ts';

/** By key, with `Alt+` or `Ctrl+` before it. */
export type KeyCommands = Record<string, (() => unknown) | undefined>;

/** The keys that go through some parts, and on to the form. With none `picked`, any of them picks the `current` one. */
export function walkingKeys(
  parts: readonly Part[],
  current: Part,
  isPicked: boolean,
  pick: (part: Part) => void,
): KeyCommands {
  const at = parts.indexOf(current);
  const go = (index: number) => () => pick(isPicked ? parts[Math.max(0, Math.min(parts.length - 1, index))] : current);
  const toForm = (): void => document.querySelector<HTMLElement>('.picked :is(input, select)')?.focus();
  return {
    ...{ ArrowUp: go(at - 1), ArrowDown: go(at + 1), PageUp: go(at - 10), PageDown: go(at + 10) },
    ...{ Home: go(0), End: go(Infinity), ' ': go(at), Enter: isPicked ? toForm : go(at) },
  };
}

interface Walking {
  holder: RefObject<HTMLDivElement | null>;
  onKeyDown(event: KeyboardEvent): void;
  /** From now, the focus goes with the pick, until the user goes elsewhere. */
  keepFocus(): void;
}

/** Gives keys to the elements in `holder` that have a `data-part`, and keeps the picked one in sight and in focus. */
export function useWalking(pickedId: string | undefined, isList: boolean, commands: KeyCommands): Walking {
  const [holder, keepsFocus] = [useRef<HTMLDivElement>(null), useRef(false)];
  const picked = (): HTMLElement | null | undefined =>
    holder.current?.querySelector(`[data-part="${CSS.escape(pickedId ?? '')}"]`);
  useEffect(() => void (isList && picked()?.scrollIntoView({ block: 'nearest' })), [pickedId, isList]);
  useEffect(() => {
    if (!keepsFocus.current) return;
    // A graph draws its parts a few frames late.
    let [frame, framesLeft] = [0, 30];
    const focus = (): void => {
      if (keepsFocus.current) picked()?.focus({ preventScroll: true });
      if (framesLeft-- > 0) frame = requestAnimationFrame(() => document.activeElement === document.body && focus());
    };
    focus();
    return () => cancelAnimationFrame(frame);
  });
  useEffect(() => {
    const listening = new AbortController();
    const onLeave = ({ type, target }: Event): unknown =>
      (type === 'pointerdown' ||
        !(target as Element).matches('[data-part]') ||
        !holder.current?.contains(target as Node)) &&
      (keepsFocus.current = false);
    for (const type of ['focusin', 'pointerdown']) addEventListener(type, onLeave, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return {
    holder,
    keepFocus: () => void (keepsFocus.current = true),
    onKeyDown(event) {
      const { key, altKey, ctrlKey, metaKey, target } = event;
      if (!(target as Element).matches('[data-part]')) return;
      const command = commands[(altKey ? 'Alt+' : ctrlKey || metaKey ? 'Ctrl+' : '') + key];
      keepsFocus.current = true;
      if (command) event.preventDefault();
      command?.();
    },
  };
}

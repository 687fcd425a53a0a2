import { type KeyboardEvent, type ReactNode, type Ref, useId, useLayoutEffect, useRef, useState } from 'react';
import { notify } from './notices.tsx';
import { matching, type Offer, type Offers } from './offers.ts';

export interface EntryProps {
  label: string;
  value: string;
  /** It may throw or reject, to refuse the text. */
  onCommit(text: string): unknown;
  placeholder?: string;
  /** Whole values to offer. */
  suggestions?: readonly string[];
  /** Offers names for the text before the caret. */
  complete?(before: string): Offers;
  isFaulty?: boolean;
  description?: string;
  ref?: Ref<HTMLInputElement>;
}

/** In pixels. */
const POPUP = { width: 300, height: 190 };

/** Above all else, so that no scrolling panel cuts it off. */
function Popup({ under, children }: { under: HTMLElement; children: ReactNode }): ReactNode {
  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => popup.current?.showPopover(), []);
  const { left, top, bottom } = under.getBoundingClientRect();
  const side = innerHeight - bottom > POPUP.height ? { top: bottom + 2 } : { bottom: innerHeight - top + 2 };
  const style = { ...side, left: Math.min(left, innerWidth - POPUP.width - 8), maxHeight: POPUP.height };
  return (
    <div
      ref={popup}
      popover="manual"
      tabIndex={-1}
      className="popup"
      style={style}
      onMouseDown={(event) => event.preventDefault()}
    >
      {children}
    </div>
  );
}

/**
 * A text box whose text counts on Enter, or on leaving it. Down shows the names that it offers, and Tab takes the first.
 * Text that is refused stays, with the reason.
 */
export function Entry({
  label,
  value,
  onCommit,
  suggestions,
  complete,
  isFaulty,
  description,
  ...rest
}: EntryProps): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const [menu, setMenu] = useState<(Offers & { box: HTMLInputElement; marked: number; isBegun: boolean }) | null>(null);
  const [refusal, setRefusal] = useState<{ box: HTMLElement; message: string } | null>(null);
  const [id, isCommitting] = [useId(), useRef(false)];

  const reset = (): void => (setDraft(null), setRefusal(null), setMenu(null));
  const commit = async (box: HTMLElement, text = draft): Promise<void> => {
    if (isCommitting.current) return;
    setMenu(null);
    try {
      isCommitting.current = true;
      const result = text !== null && text !== value && onCommit(text);
      if (result instanceof Promise) await result;
      reset();
    } catch (error) {
      const { message } = error as Error;
      if (document.activeElement === box) setRefusal({ box, message });
      else void (reset(), notify(message));
    } finally {
      isCommitting.current = false;
    }
  };
  const offer = (box: HTMLInputElement, isAsked: boolean): void => {
    const before = box.value.slice(0, box.selectionStart ?? undefined);
    const { from, offers } = complete?.(before) ?? { from: 0, offers: (suggestions ?? []).map((name) => ({ name })) };
    const typed = isAsked && !complete && draft === null ? '' : before.slice(from);
    const found = matching(offers, typed);
    const isWanted = isAsked || ((typed !== '' || /[.'(]$/.test(before)) && !found.some(({ name }) => name === typed));
    setMenu(isWanted && found.length > 0 ? { from, offers: found, box, marked: -1, isBegun: typed !== '' } : null);
  };
  const take = ({ name }: Offer): void => {
    if (!menu) return;
    const { box, from } = menu;
    if (!complete) return void (setDraft(name), commit(box, name));
    const caret = box.selectionStart ?? 0;
    const wordEnd = caret + (/^[\p{L}\p{N}_]*/u.exec(box.value.slice(caret))?.[0].length ?? 0);
    box.setRangeText(name, from, wordEnd, 'end');
    setDraft(box.value);
    setMenu(null);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget: box } = event;
    const step = Number(key === 'ArrowDown') - Number(key === 'ArrowUp');
    const isTaken =
      menu && (menu.marked >= 0 ? ['Enter', 'Tab'] : menu.isBegun && complete ? ['Tab'] : []).includes(key);
    if (event.nativeEvent.isComposing) return;
    if (menu && step !== 0)
      setMenu({ ...menu, marked: Math.max(0, Math.min(menu.offers.length - 1, menu.marked + step)) });
    else if (step > 0 || (key === ' ' && event.ctrlKey)) offer(box, true);
    else if (isTaken && !event.shiftKey) take(menu.offers[Math.max(0, menu.marked)]);
    else if (key === 'Enter') void commit(box);
    else if (key === 'Escape' && menu) setMenu(null);
    else if (key === 'Escape' && draft !== null) reset();
    else return void (/^(Arrow|Home|End)/.test(key) && setMenu(null));
    event.preventDefault();
  };
  return (
    <>
      <input
        {...rest}
        {...((complete ?? suggestions) && { role: 'combobox', 'aria-expanded': menu !== null, 'aria-controls': id })}
        spellCheck={false}
        autoComplete="off"
        aria-label={label}
        aria-description={description}
        aria-invalid={isFaulty || refusal !== null}
        aria-activedescendant={menu && menu.marked >= 0 ? id + menu.marked : undefined}
        data-draft={draft === null ? undefined : ''}
        value={draft ?? value}
        onChange={({ target }) => (setDraft(target.value), setRefusal(null), offer(target, false))}
        onClick={({ currentTarget }) =>
          suggestions && !complete && !menu ? offer(currentTarget, true) : setMenu(null)
        }
        onBlur={({ target }) => commit(target)}
        onKeyDown={onKeyDown}
      />
      {refusal && (
        <Popup under={refusal.box}>
          <p role="alert" className="fault">
            {refusal.message}
          </p>
        </Popup>
      )}
      {menu && (
        <Popup under={menu.box}>
          <ul id={id} role="listbox" aria-label="Names">
            {menu.offers.map((one, index) => (
              <li
                key={one.name}
                id={id + index}
                role="option"
                aria-selected={index === menu.marked}
                ref={index === menu.marked ? (item) => void item?.scrollIntoView({ block: 'nearest' }) : undefined}
                onClick={() => take(one)}
              >
                {one.name} <small>{one.detail}</small>
              </li>
            ))}
          </ul>
        </Popup>
      )}
    </>
  );
}

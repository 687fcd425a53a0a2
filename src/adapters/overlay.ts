import type { Cast } from '../character/cast/cast.ts';
import type { Entity } from '../character/cast/host/percepts.ts';
import type { Point } from '../core/geometry.ts';

/** As much of the DOM as is used here. */
interface Element {
  textContent: string | null;
  style: Record<string, string>;
  append(...children: Element[]): void;
  remove(): void;
}

interface Page {
  document?: { body: Element; createElement(tag: string): Element };
  requestAnimationFrame(callback: () => void): number;
  cancelAnimationFrame(handle: number): void;
}

export interface WhyOptions {
  /** The element to put it in. By default, the page's body. */
  parent?: object;
  /** Where a character's head is in the window, in CSS pixels. Without this, the panel stays in the top left corner. */
  at?(entity: Entity): Point;
}

export interface WhyPanel {
  /** Turns to another character. Null hides the panel. */
  show(id: string | null): void;
  remove(): void;
}

const LOOK = {
  position: 'fixed',
  zIndex: '2147483647',
  boxSizing: 'border-box',
  width: 'max-content',
  maxWidth: '340px',
  padding: '6px 10px',
  borderRadius: '6px',
  background: 'rgba(20, 22, 28, 0.88)',
  color: '#f4f4f4',
  font: '13px/1.4 system-ui, sans-serif',
  textAlign: 'left',
  whiteSpace: 'pre-line',
  pointerEvents: 'none',
};
const MARGIN = 8;

/** Shows why one character does what it does, over the game in a web page, whatever draws that. It needs no studio. */
export function showWhy(cast: Cast, id: string | null, { parent, at }: WhyOptions = {}): WhyPanel {
  const page = globalThis as unknown as Page & { innerWidth: number; innerHeight: number };
  const { document } = page;
  if (!document) throw new TypeError('showWhy needs a web page. Elsewhere, use cast.watch(id) and cast.why(id).');
  const [panel, title, reason] = ['div', 'b', 'div'].map((tag) => document.createElement(tag));
  Object.assign(Object.assign(panel, { className: 'gumption-why' }).style, LOOK);
  panel.append(title, reason);
  ((parent as Element | undefined) ?? document.body).append(panel);

  const write = (element: Element, text: string): unknown =>
    element.textContent !== text && (element.textContent = text);
  const place = (entity: Entity | undefined): void => {
    const { offsetWidth: width, offsetHeight: height } = panel as unknown as Record<string, number>;
    const head = entity && at?.(entity);
    const within = (wanted: number, room: number): string => `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;
    panel.style.left = within(head ? head.x - width / 2 : 0, page.innerWidth - width);
    panel.style.top = within(head ? head.y - height - MARGIN : 0, page.innerHeight - height);
  };
  let frame = 0;
  const draw = (): void => {
    frame = page.requestAnimationFrame(draw);
    panel.style.display = id === null ? 'none' : '';
    if (id === null) return;
    const entity = cast.entity(id);
    // Only a tick that is watched keeps the values behind its choice.
    if (entity) cast.watch(id);
    write(title, entity ? [cast.nameOf(id), entity.state ?? entity.action].filter(Boolean).join(' · ') : id);
    write(reason, entity ? cast.why(id).replaceAll('; ', '\n') : 'is not in the game');
    place(entity);
  };
  const show = (next: string | null): void => {
    if (id !== null) cast.unwatch(id);
    id = next;
  };
  draw();
  return { show, remove: () => (show(null), page.cancelAnimationFrame(frame), panel.remove()) };
}

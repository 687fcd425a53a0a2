import type { Cast } from 'gumption';

const PLAYER = 'visitor';
/** In cells: how near one must be to start a talk, and how far off it ends. */
const EARSHOT = { start: 2.5, end: 4 };
/** What a villager says when this is done to her. The scenario's `felt` changes what she thinks. */
const REACTIONS: Record<string, string> = { give: 'For me? How kind. I will remember this.', hit: 'Help! Watch!' };

const [menu, log] = ['menu', 'log'].map((id) => document.getElementById(id) as HTMLElement);
let talk: { to: string; chosen: string[] } | null = null;

export function write(line: string): void {
  log.prepend(Object.assign(document.createElement('div'), { textContent: line }));
  log.children[6]?.remove();
}

function choose(cast: Cast, to: string, chosen: string[]): void {
  const { meaning } = cast.draft(PLAYER, to, chosen);
  talk = meaning?.act === 'leave' ? null : { to, chosen: meaning ? [] : chosen };
  if (!meaning) return;
  const { sentence, reply } = cast.say(PLAYER, to, chosen);
  write(`You: ${sentence} ${cast.nameOf(to)}: ${reply}`);
}

function act(cast: Cast, { text, action, target, tool }: ReturnType<Cast['menu']>[number]): void {
  const use = { action: action ?? '', target: target ?? undefined, tool: tool ?? undefined };
  const { ok, message } = cast.perform({ type: 'use', id: PLAYER, ...use });
  write(message ?? `You ${text}.`);
  if (ok && target && use.action in REACTIONS) write(`${cast.nameOf(target)}: ${REACTIONS[use.action]}`);
}

function isWithin(cast: Cast, id: string, cells: number): boolean {
  return cast.evaluate(`distance(${id}) <= ${cells} and clearLine(${id})`, PLAYER) === true;
}

function choicesNow(cast: Cast): [text: string, take: () => unknown][] {
  if (talk && !isWithin(cast, talk.to, EARSHOT.end)) {
    write(`${cast.nameOf(talk.to)} walks away.`);
    talk = null;
  }
  if (talk) {
    const { to, chosen } = talk;
    const pieces = cast
      .draft(PLAYER, to, chosen)
      .choices.map(({ id, text }): [string, () => void] => [text, () => choose(cast, to, [...chosen, id])]);
    return [...pieces, ['Back', () => (talk = chosen.length > 0 ? { to, chosen: chosen.slice(0, -1) } : null)]];
  }
  const near = cast.inSight(PLAYER).filter((id) => cast.kindOf(id) === 'villager' && isWithin(cast, id, EARSHOT.start));
  return [
    ...near.map((to): [string, () => unknown] => [`Talk to ${cast.nameOf(to)}`, () => (talk = { to, chosen: [] })]),
    ...cast
      .menu(PLAYER)
      .filter(({ inReach }) => inReach)
      .map((entry): [string, () => void] => [entry.text, () => act(cast, entry)]),
  ];
}

/** Shows what the player can do or say now. Gives whether he is in the middle of talking. */
export function showMenu(cast: Cast): boolean {
  const choices = choicesNow(cast);
  if (choices.map(([text]) => text).join('') !== menu.textContent) {
    const focused = document.activeElement?.textContent;
    const buttons = choices.map(([textContent]) => Object.assign(document.createElement('button'), { textContent }));
    menu.replaceChildren(...buttons);
    (buttons.find(({ textContent }) => textContent === focused) ?? buttons[0])?.focus({ preventScroll: true });
  }
  choices.forEach(
    ([, take], index) => ((menu.children[index] as HTMLElement).onclick = () => (take(), showMenu(cast))),
  );
  return talk !== null;
}

export function closeMenu(): void {
  menu.replaceChildren();
}

// In a talk, the arrows move along the choices.
menu.onkeydown = ({ key, target }) => {
  if (!talk || !key.startsWith('Arrow')) return;
  const step = key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1;
  const buttons = [...menu.querySelectorAll('button')];
  buttons.at((buttons.indexOf(target as HTMLButtonElement) + step) % buttons.length)?.focus();
};

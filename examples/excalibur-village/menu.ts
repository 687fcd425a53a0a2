import type { Cast } from 'gumption';

const PLAYER = 'visitor';
const EARSHOT = 2.5;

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

function choicesNow(cast: Cast): [text: string, take: () => unknown][] {
  if (talk) {
    const { to, chosen } = talk;
    const pieces = cast
      .draft(PLAYER, to, chosen)
      .choices.map(({ id, text }): [string, () => void] => [text, () => choose(cast, to, [...chosen, id])]);
    return [...pieces, ['Back', () => (talk = chosen.length > 0 ? { to, chosen: chosen.slice(0, -1) } : null)]];
  }
  const near = cast
    .inSight(PLAYER)
    .filter((id) => cast.kindOf(id) === 'villager' && Number(cast.evaluate(`distance(${id})`, PLAYER)) <= EARSHOT);
  return [
    ...near.map((to): [string, () => unknown] => [`Talk to ${cast.nameOf(to)}`, () => (talk = { to, chosen: [] })]),
    ...cast
      .menu(PLAYER)
      .filter(({ inReach }) => inReach)
      .map(({ text, action, target, tool }): [string, () => void] => [
        text,
        () =>
          write(
            cast.perform({
              type: 'use',
              id: PLAYER,
              action: action ?? '',
              target: target ?? undefined,
              tool: tool ?? undefined,
            }).message ?? `You ${text}.`,
          ),
      ]),
  ];
}

/** Shows what the player can do or say now. Gives whether he is in the middle of talking. */
export function showMenu(cast: Cast): boolean {
  const choices = choicesNow(cast);
  if (choices.map(([text]) => text).join('') !== menu.textContent)
    menu.replaceChildren(
      ...choices.map(([textContent]) => Object.assign(document.createElement('button'), { textContent })),
    );
  choices.forEach(
    ([, take], index) => ((menu.children[index] as HTMLElement).onclick = () => (take(), showMenu(cast))),
  );
  return talk !== null;
}

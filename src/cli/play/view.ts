import type { Cast } from '../../character/cast.ts';
import type { CastEvent } from '../../character/intents.ts';
import type { Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';

const WINDOW = { width: 61, height: 15 };
const LETTERS: [bits: number, letter: string][] = [
  [Terrain.solid, '#'],
  [Terrain.lowWall, '='],
  [Terrain.hazard, '^'],
  [Terrain.ladder, 'H'],
  [Terrain.oneWay, '-'],
  [Terrain.water, '~'],
  [Terrain.pit, '_'],
];

export function nameIn(cast: Cast, id: string): string {
  return String(cast.entity(id)?.attributes.name || id);
}

/** The level round the player, with the things that he knows of by the first letters of their kinds. */
export function drawMap(cast: Cast, player: string | null): string[] {
  const { level, frame } = cast.scenario;
  const self = cast.entity(player ?? '');
  const known = self ? cast.beliefs(self.id) : cast.entities();
  const things = known.filter(({ attributes }) => !attributes.holder).map((one) => ({ ...one, letter: one.kind[0] }));
  const cellOf = (at: Point): number => Math.floor(frame.toCells(at).y) * level.width + Math.floor(frame.toCells(at).x);
  const letters = new Map(
    [...things, ...(self ? [{ ...self, letter: '@' }] : [])].map((one) => [cellOf(one), one.letter]),
  );
  const centre = frame.toCells(self ?? things.at(-1) ?? frame.origin);
  const span = (middle: number, size: number, whole: number): number[] => {
    const first = Math.max(0, Math.min(whole - size, Math.floor(middle - size / 2)));
    return Array.from({ length: Math.min(size, whole) }, (_, index) => first + index);
  };
  const letterAt = (x: number, y: number): string => {
    const cell = y * level.width + x;
    if (self && !cast.hasSeen(self.id, frame.toGame({ x: x + 0.5, y: y + 0.5 }))) return ' ';
    return letters.get(cell) ?? LETTERS.find(([bits]) => level.terrain[cell] & bits)?.[1] ?? '.';
  };
  const columns = span(centre.x, WINDOW.width, level.width);
  const rows = span(centre.y, WINDOW.height, level.height).map((y) =>
    columns
      .map((x) => letterAt(x, y))
      .join('')
      .trimEnd(),
  );
  const key = new Map(things.map(({ letter, kind }) => [kind, `${letter} ${kind}`]));
  return [...rows.filter(Boolean), [...(self ? ['@ you'] : []), ...key.values()].join('   ')];
}

/** The player's own attributes, and what he holds. */
export function drawStatus(cast: Cast, player: string): string[] {
  const shown = Object.entries(cast.entity(player)?.attributes ?? {}).filter(([, value]) => typeof value === 'number');
  const held = cast.beliefs(player).filter(({ attributes }) => attributes.holder === player);
  return [
    shown.map(([name, value]) => `${name} ${Math.round(Number(value))}`).join(', '),
    held.length > 0 ? `You hold ${held.map(({ id }) => nameIn(cast, id)).join(', ')}.` : '',
  ].filter(Boolean);
}

/** An event in words, if the player had a part in it or saw who did. */
export function tellEvent(cast: Cast, event: CastEvent, player: string | null): string[] {
  if (event.type !== 'action') return [];
  const { by, name, target, tool, ok, message } = event;
  const sees =
    player === null ||
    [by, target].includes(player) ||
    cast.beliefs(player).some(({ id, age }) => id === by && age === 0);
  if (!sees || (!ok && by !== player)) return [];
  const who = (id: string): string => (id === player ? 'you' : nameIn(cast, id));
  const deed = name + (target ? ` ${who(target)}` : '') + (tool ? ` with ${who(tool)}` : '');
  return [!ok ? `You cannot ${deed}. ${message}` : by === player ? `You ${deed}.` : `${who(by)}: ${deed}.`];
}

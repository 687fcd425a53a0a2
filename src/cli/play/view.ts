import type { Cast } from '../../character/cast/cast.ts';
import type { CastEvent } from '../../character/world/intents.ts';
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

/** The level round the player, with the things that he knows of by the first letters of their kinds. */
export function drawMap(cast: Cast, player: string | null): string[] {
  const { level, frame } = cast.scenario;
  const self = cast.entity(player ?? '');
  const known = self ? cast.beliefs(self.id) : cast.entities();
  const things = known
    .filter(({ attributes }) => !attributes.holder)
    .map((one) => ({
      ...one,
      letter: (cast.scenario.isCharacter(one.kind) && one.attributes.name ? String(one.attributes.name) : one.kind)[0],
    }));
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
  const key = new Map(
    things.filter(({ letter, kind }) => letter === kind[0]).map(({ letter, kind }) => [kind, `${letter} ${kind}`]),
  );
  return [...rows.filter(Boolean), [...(self ? ['@ you'] : []), ...key.values()].join('   ')];
}

/** The player's own attributes, and what he holds. */
export function drawStatus(cast: Cast, player: string): string[] {
  const shown = Object.entries(cast.entity(player)?.attributes ?? {}).filter(([, value]) => typeof value === 'number');
  const held = cast.beliefs(player).filter(({ attributes }) => attributes.holder === player);
  return [
    shown.map(([name, value]) => `${name} ${Math.round(Number(value))}`).join(', '),
    held.length > 0 ? `You hold ${held.map(({ id }) => cast.nameOf(id)).join(', ')}.` : '',
  ].filter(Boolean);
}

/** An event in words, if the player had a part in it or saw who did. */
export function tellEvent(cast: Cast, event: CastEvent, player: string | null): string[] {
  const isInSight = (id: string): boolean =>
    player === null || id === player || cast.beliefs(player).some((one) => one.id === id && one.age < 0.5);
  if (event.type === 'say') {
    const to = event.to === null || event.to === player || event.by === player ? '' : `, to ${cast.nameOf(event.to)}`;
    return isInSight(event.by) ? [`${event.by === player ? 'You' : cast.nameOf(event.by)}${to}: ${event.text}`] : [];
  }
  if (event.type !== 'action') return [];
  const { by, name, target, tool, ok, message } = event;
  const sees = target === player || isInSight(by);
  if (!sees || (!ok && by !== player)) return [];
  const deed = cast.phrase({ action: name, target, tool }, player ?? undefined);
  return [!ok ? `You cannot ${deed}. ${message}` : by === player ? `You ${deed}.` : `(${cast.nameOf(by)}: ${deed})`];
}

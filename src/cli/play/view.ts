import type { Cast } from '../../character/cast/cast.ts';
import type { CastEvent } from '../../character/world/intents.ts';
import { distance, type Point } from '../../core/geometry.ts';
import { layoutOf } from '../../level/layout.ts';
import { type Level, Terrain } from '../../level/level.ts';

const WINDOW = { width: 61, height: 15 };
const SLANTED_HEIGHT = 21;
const LETTERS: [bits: number, letter: string][] = [
  [Terrain.solid, '#'],
  [Terrain.lowWall, '='],
  [Terrain.hazard, '^'],
  [Terrain.ladder, 'H'],
  [Terrain.oneWay, '-'],
  [Terrain.water, '~'],
  [Terrain.pit, '_'],
];

type LetterAt = (cell: Point) => string;

function squareRows({ width, height }: Level, centre: Point, letterAt: LetterAt): string[] {
  const span = (middle: number, size: number, whole: number): number[] => {
    const first = Math.max(0, Math.min(whole - size, Math.floor(middle - size / 2)));
    return Array.from({ length: Math.min(size, whole) }, (_, index) => first + index);
  };
  const columns = span(centre.x, WINDOW.width, width);
  return span(centre.y, WINDOW.height, height).map((y) => columns.map((x) => letterAt({ x, y })).join(''));
}

/** Diamonds and hexes lie as they do on the screen, with spaces between them, so that the keys lead where they say. */
function slantedRows(level: Level, centre: Point, letterAt: LetterAt): string[] {
  const layout = layoutOf(level);
  const own = layout.cellAt(centre);
  const middle = layout.toPixels(layout.centreOf(own));
  const { hexes, tiling } = layout;
  const perColumn = (hexes?.isFlat ? tiling.step.x : hexes ? tiling.tile.x : tiling.tile.x / 2) / 2;
  const perRow = hexes && !hexes.isFlat ? tiling.step.y : tiling.tile.y / 2;
  const rows = Array.from({ length: SLANTED_HEIGHT }, (_, row) =>
    Array.from({ length: WINDOW.width }, (_, column) => {
      const x = middle.x + (column - (WINDOW.width >> 1)) * perColumn;
      const at = layout.fromPixels({ x, y: middle.y + (row - (SLANTED_HEIGHT >> 1)) * perRow });
      const cell = layout.cellAt(at);
      const isOnMap = cell.x >= 0 && cell.y >= 0 && cell.x < level.width && cell.y < level.height;
      return isOnMap && distance(at, layout.centreOf(cell)) < 0.01 ? letterAt(cell) : ' ';
    }).join(''),
  );
  const indent = Math.min(...rows.filter((row) => row.trim()).map((row) => row.search(/\S/)));
  return rows.map((row) => row.slice(indent));
}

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
  const layout = layoutOf(level);
  const drawn = level.drawn ?? level;
  const cellOf = (at: Point): Point => layout.cellAt(frame.toCells(at));
  const letters = new Map(
    [...things, ...(self ? [{ ...self, letter: '@' }] : [])].map((one) => [
      String(Object.values(cellOf(one))),
      one.letter,
    ]),
  );
  const letterAt = (cell: Point): string => {
    if (self && !cast.hasSeen(self.id, frame.toGame(layout.centreOf(cell)))) return ' ';
    const bits = drawn.terrain[cell.y * drawn.width + cell.x];
    return letters.get(`${cell.x},${cell.y}`) ?? LETTERS.find(([some]) => bits & some)?.[1] ?? '.';
  };
  const centre = frame.toCells(self ?? things.at(-1) ?? frame.origin);
  const rows = (level.orientation === 'orthogonal' ? squareRows : slantedRows)(drawn, centre, letterAt).map((row) =>
    row.trimEnd(),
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

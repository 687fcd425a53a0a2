import { norm, type Point, type Rect } from '../core/geometry.ts';
import { clamp, degreesOf } from '../core/maths.ts';
import type { Projection } from './marks.ts';
import type { Figure } from './scene.ts';

/** Where a figure is drawn, in pixels. */
export interface Token extends Point {
  figure: Figure;
  radius: number;
  /** Where it truly is, if it has been moved clear of another or lifted off the ground. */
  foot: Point;
  /** The way that it faces on the screen. */
  degrees?: number;
  /** The corners of a thing that is drawn as the ground that it covers. */
  outline?: Point[];
}

/** Radii in pixels. Bodies are drawn larger than they are, as far as the room for each allows. */
const LEAST = { roomy: 12, crowded: 3.5, thing: 0.8 };
const MOST_SPREAD = 80;
export const [BAR_HEIGHT, BADGE_RADIUS] = [4, 7];

/** Moves characters that would hide each other, or each other's bars, just clear. */
function spread(tokens: readonly Token[]): void {
  for (let pass = 0, isMoving = true; pass < 8 && isMoving; pass++) {
    isMoving = false;
    tokens.forEach((a, index) => {
      for (let other = 0; other < index; other++) {
        const b = tokens[other];
        const gap = norm(a.x - b.x, a.y - b.y);
        const upper = a.y < b.y ? a : b;
        const bars = (BAR_HEIGHT * (upper.figure.bars?.length ?? 0) * Math.abs(a.y - b.y)) / (gap || 1);
        const overlap = a.radius + b.radius + bars - gap;
        if (overlap < 0.5) continue;
        const way = gap > 0.01 ? { x: (a.x - b.x) / gap, y: (a.y - b.y) / gap } : { x: index % 2, y: 1 - (index % 2) };
        [a.x, a.y] = [a.x + (way.x * overlap) / 2, a.y + (way.y * overlap) / 2];
        [b.x, b.y] = [b.x - (way.x * overlap) / 2, b.y - (way.y * overlap) / 2];
        isMoving = true;
      }
    });
  }
}

function outlineOf({ x, y, z, w, h }: Figure, { project }: Projection, scale: number, least: number): Point[] {
  const [across, down] = [Math.max(w / 2, least / scale), Math.max(h / 2, (w === h ? least : 3) / scale)];
  return [0, 1, 3, 2].map((corner) =>
    project({ x: x + (corner & 1 ? across : -across), y: y + (corner & 2 ? down : -down), z }),
  );
}

/** The figures that can be seen, in the order in which to draw them: things, and then characters. */
export function placeTokens(figures: readonly Figure[], projection: Projection): Token[] {
  const { width, height, project, scaleAt } = projection;
  const tokens: Token[] = [];
  for (const figure of figures) {
    const foot = project(figure);
    const radius = (Math.max(figure.w, figure.h) * scaleAt(figure)) / 2;
    const margin = radius + LEAST.roomy;
    if (foot.x > -margin && foot.y > -margin && foot.x < width + margin && foot.y < height + margin)
      tokens.push({ figure, foot, radius, x: foot.x, y: foot.y });
  }
  const roomy = Math.min(LEAST.roomy, Math.max(6, height / 18));
  const least = clamp(Math.sqrt((width * height) / tokens.length) / 5.5, LEAST.crowded, roomy);
  for (const token of tokens) {
    const { figure, foot } = token;
    const { facing, isCharacter, barrier, icon, sprite, aloft } = figure;
    const scale = scaleAt(figure);
    token.radius = Math.max(token.radius, isCharacter ? least : least * LEAST.thing);
    if (aloft) Object.assign(token, project(aloft));
    if (facing && (facing.x !== 0 || facing.y !== 0)) {
      const ahead = project({ x: figure.x + facing.x / 8, y: figure.y + facing.y / 8, z: figure.z });
      token.degrees = degreesOf(ahead.x - foot.x, ahead.y - foot.y);
    }
    if (isCharacter || sprite || (icon && !barrier)) {
      if (figure.isUpright) token.y -= token.radius - (figure.h * scale) / 2;
      continue;
    }
    token.outline = outlineOf(figure, projection, scale, least * (icon ? LEAST.thing : 0.5));
    token.radius = Math.max((Math.min(figure.w, figure.h) * scale) / 2, least * LEAST.thing);
  }
  const characters = tokens.filter(({ figure }) => figure.isCharacter);
  if (characters.length <= MOST_SPREAD) spread(characters);
  return [...tokens.filter(({ figure }) => !figure.isCharacter), ...characters];
}

/** The box round all that is drawn of a token. */
export function boundsOfToken({ x, y, radius, outline, figure }: Token): Rect {
  if (outline) {
    const [xs, ys] = [outline.map((corner) => corner.x), outline.map((corner) => corner.y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
  }
  const reach = radius + (figure.isCharacter ? 3 : 0);
  const bars = BAR_HEIGHT * (figure.bars?.length ?? 0);
  const badges = figure.holds ? BADGE_RADIUS : 0;
  return { x: x - reach, y: y - reach - badges, width: 2 * reach + badges, height: 2 * reach + badges + bars };
}

/** What a click there means: the nearest character under it, or else the nearest thing. */
export function tokenAt(tokens: readonly Token[], { x, y }: Point): Token | undefined {
  const away = (token: Token): number => norm(token.x - x, token.y - y);
  const isUnder = (token: Token): boolean => {
    const box = boundsOfToken(token);
    return away(token) < 10 || (x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height);
  };
  return tokens
    .filter(isUnder)
    .sort((a, b) => Number(b.figure.isCharacter) - Number(a.figure.isCharacter) || away(a) - away(b))[0];
}

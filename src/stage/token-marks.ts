import { norm, type Point } from '../core/geometry.ts';
import { ICONS } from './icons.ts';
import { arc, around, type Mark } from './marks.ts';
import { DARK, HEALTHY, PALETTE, SPARK, WHITE } from './palette.ts';
import type { Appearance, Bar } from './scene.ts';
import { BADGE_RADIUS, BAR_HEIGHT, type Token } from './tokens.ts';

const MIDDLE = { x: 0, y: 0 };
/** In pixels. A smaller body is a plain dot. */
const LEAST_WITH_ICON = 6;
const MOST_HELD = 3;
const BAR_TRACK = '#5a6272';
/** The arrow's drawing points down and to the right. */
const ARROW_DEGREES = 45;

const stamps = new Map<string, readonly Mark[]>();

function stamp({ x, y }: Point, key: string, radius: number, make: () => Mark[]): Mark {
  if (stamps.size > 4000) stamps.clear();
  let marks = stamps.get(key);
  if (!marks) stamps.set(key, (marks = make()));
  return { type: 'stamp', x, y, radius, marks };
}

function characterMarks({ colour, icon = 'person', sprite }: Appearance, radius: number, degrees?: number): Mark[] {
  const rim = { stroke: WHITE, lineWidth: radius < LEAST_WITH_ICON ? 0.8 : 1.5 };
  const marks: Mark[] = [];
  if (radius >= LEAST_WITH_ICON)
    marks.push({ type: 'disc', x: 0, y: 1.5, radius: radius + 1.5, fill: DARK, opacity: 0.25 });
  if (degrees !== undefined) {
    const tip = around(MIDDLE, radius + Math.min(7, radius * 0.6), degrees);
    const points = [around(MIDDLE, radius, degrees - 30), tip, around(MIDDLE, radius, degrees + 30)];
    marks.push({ type: 'polygon', points, fill: colour, ...rim });
  }
  if (sprite) return [...marks, { type: 'disc', ...MIDDLE, radius, fill: WHITE, stroke: colour, lineWidth: 2 }];
  marks.push({ type: 'disc', ...MIDDLE, radius, fill: colour, ...rim });
  if (radius >= LEAST_WITH_ICON)
    marks.push({ type: 'icon', ...MIDDLE, path: ICONS[icon], size: radius * 1.5, fill: WHITE });
  return marks;
}

/** By their colour and their bar's, and then by size, facing and the bar's length. */
const dots = new Map<string, Map<number, readonly Mark[]>>();

/** A character in a crowd, as one mark. It has its first bar, unless that is full. */
function dotMark({ figure: { colour, bars }, x, y, radius: exact, degrees }: Token): Mark {
  const { share = 1, colour: fill = HEALTHY } = bars?.[0] ?? {};
  const [halves, eighths] = [Math.round(exact * 2), Math.ceil(share * 8)];
  const [radius, octant] = [halves / 2, degrees === undefined ? 8 : Math.round(degrees / 45) & 7];
  const colours = fill === HEALTHY ? colour : colour + fill;
  const [known = new Map(), key] = [dots.get(colours), (halves * 9 + octant) * 9 + eighths];
  if (!known.has(key)) {
    const bar = { type: 'box' as const, x: -radius, y: radius + 0.5, height: 2 };
    const facing = octant === 8 ? undefined : octant * 45;
    const body = characterMarks({ colour }, Math.min(radius, LEAST_WITH_ICON - 0.5), facing);
    const gauge = [
      { ...bar, width: halves, fill: fill === HEALTHY ? PALETTE.red : BAR_TRACK },
      { ...bar, width: (halves * eighths) / 8, fill },
    ];
    dots.set(colours, known.set(key, eighths < 8 ? [...body, ...gauge] : body));
  }
  return { type: 'stamp', x, y, radius: radius * 1.6 + 0.4, marks: known.get(key) };
}

function bodyMarks(token: Token): Mark[] {
  const { figure, x, y, outline } = token;
  const { colour, icon, sprite, barrier, isLocked, isCharacter } = figure;
  const radius = Math.round(token.radius * 2) / 2;
  const degrees = token.degrees === undefined ? undefined : Math.round(token.degrees / 15) * 15;
  const key = `${isCharacter} ${colour} ${sprite ? '' : icon} ${radius} ${degrees}`;
  const marks: Mark[] = [];
  if (isCharacter) marks.push(stamp(token, key, radius + 9, () => characterMarks(figure, radius, degrees)));
  if (sprite) {
    const isMirrored = degrees !== undefined && degrees > 90 && degrees < 270;
    return [...marks, { type: 'sprite', x, y, sprite, size: radius * 2, isMirrored }];
  }
  if (isCharacter) return marks;
  if (!outline) {
    const turned = degrees === undefined ? undefined : degrees - (icon === 'arrow' ? ARROW_DEGREES : 0);
    const drawing = { path: ICONS[icon ?? 'item'], size: radius * 2.2, degrees: turned };
    return [
      stamp(token, key, radius * 1.6 + 2, () => [
        { type: 'icon', ...MIDDLE, ...drawing, fill: colour, stroke: WHITE, lineWidth: 1.8 },
      ]),
    ];
  }
  const isOpen = barrier === 'open';
  const fill = isLocked && colour === PALETTE.brown ? '#8f1d14' : colour;
  if (isOpen) marks.push({ type: 'polygon', points: outline, fill: WHITE, opacity: 0.3 });
  marks.push(
    isOpen
      ? { type: 'polygon', points: outline, stroke: colour, lineWidth: 1.2, dashes: [3, 2] }
      : { type: 'polygon', points: outline, fill, stroke: isLocked ? SPARK : DARK, lineWidth: isLocked ? 2 : 1 },
  );
  const shown = icon === 'door' ? (isLocked ? 'padlock' : isOpen ? 'open-door' : icon) : icon;
  const ink = isOpen ? { fill: colour, opacity: 0.7 } : { fill: WHITE };
  if (shown) marks.push({ type: 'icon', x, y, path: ICONS[shown], size: radius * 1.65, ...ink });
  return marks;
}

/** One under another, below the body. Each is filled to a whole pixel, and is empty only at 0. */
function barsMark(token: Token, bars: readonly Bar[]): Mark {
  const half = Math.min(19, Math.round(token.radius));
  const lengths = bars.map(({ share }) => Math.ceil(2 * half * share));
  const height = BAR_HEIGHT * bars.length + 1;
  const top = -Math.round(height / 2);
  const key = `${half} ${lengths} ${bars.map(({ colour }) => colour)}`;
  return stamp({ x: token.x, y: token.y + token.radius + 2 - top }, key, Math.max(half + 1, -top), () => [
    { type: 'box', x: -half - 1, y: top, width: 2 * half + 2, height, fill: DARK },
    ...bars.flatMap(({ colour }, row): Mark[] => {
      const bar = { type: 'box' as const, x: -half, y: top + 1 + row * BAR_HEIGHT, height: BAR_HEIGHT - 1 };
      return [
        { ...bar, width: 2 * half, fill: BAR_TRACK },
        { ...bar, width: lengths[row], fill: colour },
      ];
    }),
  ]);
}

/** What it holds, and a padlock if it does not already show one. */
function badgeMarks(token: Token): Mark[] {
  const { holds = [], isLocked, icon, sprite, barrier } = token.figure;
  const lock = isLocked && (icon !== 'door' || sprite || !barrier) ? [{ icon: 'padlock', colour: PALETTE.red }] : [];
  return [...lock, ...holds.slice(-MOST_HELD)].flatMap((badge: Appearance, index): Mark[] => {
    const at = around(token, token.radius + 5, -55 + 46 * index);
    return [
      { type: 'disc', ...at, radius: BADGE_RADIUS, fill: WHITE, stroke: badge.colour, lineWidth: 1 },
      badge.sprite
        ? { type: 'sprite', ...at, sprite: badge.sprite, size: 11 }
        : { type: 'icon', ...at, path: ICONS[badge.icon ?? 'item'], size: 11, fill: badge.colour },
    ];
  });
}

/** Adds a token's body to `under`, and its bars and badges to `over`, where no other body covers them. */
export function addTokenMarks(token: Token, isSelected: boolean, under: Mark[], over: Mark[]): void {
  const { figure, x, y, radius, foot } = token;
  const { bars = [], windup, holds, isLocked, aloft } = figure;
  if (aloft) under.push({ type: 'disc', ...foot, radius: 4, fill: DARK, opacity: 0.3 });
  else if (norm(x - foot.x, y - foot.y) > radius)
    under.push({ type: 'line', points: [foot, token], stroke: figure.colour });
  if (isSelected)
    under.push({ type: 'disc', x, y, radius: radius + 5, fill: SPARK, stroke: DARK, lineWidth: 1.5, opacity: 0.9 });
  const isSmall = radius < LEAST_WITH_ICON;
  if (isSmall && figure.isCharacter) under.push(dotMark(token));
  else under.push(...bodyMarks(token));
  if (windup) {
    const points = arc(token, radius + 3, -90, -90 + 360 * Math.min(1, windup.share));
    over.push({ type: 'line', points, stroke: WHITE, lineWidth: 5.5 });
    over.push({ type: 'line', points, stroke: PALETTE.orange, lineWidth: 3.5 });
  }
  if (isSmall) return;
  if (bars.length > 0) over.push(barsMark(token, bars));
  if (holds || isLocked) over.push(...badgeMarks(token));
}

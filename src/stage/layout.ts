import type { Rect } from '../core/geometry.ts';
import { crowdEffectMarks, effectMarks, endsOf, type Spot } from './effect-marks.ts';
import { type Label, labelMarks, leaderMarks, type Measure, type PlacedLabel, placeLabels } from './labels.ts';
import type { Mark, Projection } from './marks.ts';
import type { Appearance, Effect, Scene } from './scene.ts';
import { addTokenMarks } from './token-marks.ts';
import { boundsOfToken, placeTokens, type Token } from './tokens.ts';

export interface LayoutOptions {
  /** It is ringed. */
  selected?: string | null;
  /** It is named, as the selected one is, however crowded the drawing. */
  hovered?: string | null;
  /** False leaves out all text. */
  labels?: boolean;
  /** True keeps the names in a crowd's labels, as for a picture, where nothing can be pointed at. */
  names?: boolean;
  /** Whether the ground is dark, for the labels. */
  dark?: boolean;
  /** By default, widths are guessed. */
  measure?: Measure;
  /** Where it gives false, an icon stands in for the sprite. */
  hasImage?(file: string): boolean;
  /** Pass the same map for each frame, and labels keep their places. */
  slots?: Map<string, number>;
}

export interface SceneLayout {
  /** In the order in which to draw them. */
  marks: Mark[];
  tokens: Token[];
  labels: PlacedLabel[];
}

/** With more in view than these, labels leave out what characters do, and then those of each sort are left out. */
const MOST = { doing: 6, bold: 14, named: 32, doors: 14, things: 40, effects: 24, speeches: 12 };
/** With more characters in view than this, effects are plain and have no text. */
const THRONG = 96;

const guessWidth: Measure = (text, size, isBold) => text.length * size * (isBold ? 0.66 : 0.58);

function nameLabel(token: Token, isFull: boolean): Label {
  const { id, name, doing, windup, values, isCharacter, isLocked, colour } = token.figure;
  const now = windup ? `winds up ${windup.action}` : isFull && doing;
  const text = [name, now, isLocked && 'locked', values].filter(Boolean).join(' · ');
  const short = text === name ? undefined : name;
  return { key: id, text, short, colour, style: isCharacter ? 'character' : 'thing', beside: boundsOfToken(token) };
}

/** In a crowd, what one is doing says more than the number in its name. */
function crowdLabel(token: Token, keepsName: boolean): Label {
  const { name, kind, doing, values } = token.figure;
  const label: Label = { ...nameLabel(token, false), style: 'crowd' };
  if (keepsName || !doing || name.replace(/[- ]?\d+$/, '') !== kind) return label;
  return { ...label, text: values ? `${doing} · ${values}` : doing, short: values ? doing : undefined };
}

function boxOf({ x, y, radius }: Spot): Rect {
  return { x: x - radius - 3, y: y - radius - 3, width: 2 * radius + 6, height: 2 * radius + 6 };
}

/** Whether they all lie beyond one side of the drawing. */
function isOffStage(spots: readonly Spot[], { width, height }: Projection): boolean {
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  return Math.max(...xs) < 0 || Math.max(...ys) < 0 || Math.min(...xs) > width || Math.min(...ys) > height;
}

/** Adds the effects' marks to `under` and `over`, and gives the labels that they ask for. */
function addEffects(
  effects: readonly Effect[],
  tokens: readonly Token[],
  projection: Projection,
  { selected }: LayoutOptions,
  [under, over]: Mark[][],
): Label[] {
  if (effects.length === 0) return [];
  const news: Label[] = [];
  const byId = new Map(tokens.map((token) => [token.figure.id, token]));
  const isThronged = tokens.filter(({ figure }) => figure.isCharacter).length > THRONG;
  for (const effect of effects) {
    const { type, text, colour, by, on, radius } = effect;
    const ends = endsOf(effect, byId, projection);
    if (radius === undefined && isOffStage(ends, projection)) continue;
    if (isThronged && ![by, on].includes(selected ?? '')) {
      over.push(...crowdEffectMarks(effect, ends, projection));
      continue;
    }
    const marks = effectMarks(effect, ends, projection);
    if (type === 'noise' || type === 'heard') under.unshift(...marks);
    else over.push(...marks);
    const spot = ends[by === undefined ? 1 : 0];
    const style = type === 'change' ? type : 'effect';
    const isTold = byId.size <= MOST.doing && text === byId.get(by ?? '')?.figure.doing;
    if (text && !isOffStage([spot], projection) && !isTold)
      news.push({ key: `${type} ${by} ${on}`, text, colour, style, beside: boxOf(spot) });
  }
  return news;
}

/** Those that are worth a place, the most wanted first. */
function chooseLabels(
  tokens: readonly Token[],
  news: Label[],
  { selected, hovered, names = false }: LayoutOptions,
): Label[] {
  const isAsked = ({ figure: { id } }: Token): boolean => id === selected || id === hovered;
  const [asked, others] = [tokens.filter(isAsked), tokens.filter((token) => !isAsked(token))];
  const characters = others.filter(({ figure }) => figure.isCharacter && figure.isNamed);
  const named = others.filter(({ figure }) => !figure.isCharacter && (figure.isNamed || figure.values));
  const things = named.filter(({ figure }) => named.length <= MOST.doors || !figure.barrier || figure.isLocked);
  const count = characters.length;
  const speeches = tokens
    .filter(({ figure }) => figure.says)
    .map((token): Label => {
      const { id, says = '', colour } = token.figure;
      return { key: `says ${id}`, text: says, colour, style: 'speech', beside: boundsOfToken(token) };
    });
  const shown = characters.filter(({ figure }) => count <= MOST.named || figure.isPlayer);
  const rest = [
    ...news.slice(-MOST.effects),
    ...(things.length <= MOST.things ? things.map((token) => nameLabel(token, false)) : []),
  ];
  return [
    ...asked.map((token) => nameLabel(token, true)),
    ...speeches.slice(-MOST.speeches),
    ...(shown.length <= MOST.bold
      ? [...shown.map((token) => nameLabel(token, count <= MOST.doing)), ...rest]
      : [...rest, ...shown.map((token) => crowdLabel(token, names))]),
  ];
}

/** Decides all that is drawn of a scene: bodies that are large enough to see, effects, and labels that hide nothing. */
export function layOutScene(scene: Scene, projection: Projection, options: LayoutOptions = {}): SceneLayout {
  const { selected, dark = false, measure = guessWidth, slots, hasImage } = options;
  const checked = <Look extends Appearance>(look: Look): Look =>
    look.sprite && hasImage?.(look.sprite.file) === false ? { ...look, sprite: undefined } : look;
  const figures = scene.figures.map((one) => checked(one.holds ? { ...one, holds: one.holds.map(checked) } : one));
  const tokens = placeTokens(figures, projection);
  const [under, over]: Mark[][] = [[], []];
  for (const token of tokens) addTokenMarks(token, token.figure.id === selected, under, over);
  const news = addEffects(scene.effects, tokens, projection, options, [under, over]);
  const wanted = options.labels === false ? [] : chooseLabels(tokens, news, options);
  const labels = placeLabels(wanted, wanted.length > 0 ? tokens.map(boundsOfToken) : [], projection, measure, slots);
  const texts = labels.flatMap((label) => labelMarks(label, dark));
  return { marks: under.concat(over, labels.flatMap(leaderMarks), texts), tokens, labels };
}

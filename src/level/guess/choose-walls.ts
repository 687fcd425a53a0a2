import { inputError } from '../../core/errors.ts';
import { listNames } from '../../core/suggest.ts';
import { type Convention, layersByDepth, mentioningWalls, wallConventions } from './conventions.ts';
import type { Draft, Feature } from '../draft.ts';
import { wallConventions as firstConventions } from '../first-release/conventions.ts';
import { drawAll } from '../terrain/paint.ts';
import { listChoices, matchRule, writeRules } from '../terrain/terrain-rules.ts';

const MOST_CHOICES = 12;

function askForRule(draft: Draft): string {
  const choices = draft.features.length > 0 ? `${listChoices(draft)}, or ` : '';
  const picks = draft.format === 'tiled' && [
    'tiles:5,9-24',
    'empty',
    ...(draft.pickingRules?.choices().slice(0, MOST_CHOICES) ?? []),
  ];
  return `Give a solid rule: ${choices}"none" for no walls.${picks ? ` To pick by tile or class: "${picks.join('", "')}".` : ''}`;
}

/** What the level's hints come to, but for the rules of conventions that are `known` already. */
export function hintedWalls(draft: Draft, known: readonly Convention[]): Feature[] {
  const isKnown = new Set(writeRules(known.flatMap(({ features }) => features)));
  return (draft.hints ?? [])
    .filter((rule) => !isKnown.has(rule))
    .slice(0, MOST_CHOICES)
    .map((rule) => matchRule(draft, rule))
    .flatMap((match) => (match.status === 'matched' ? match.features : []));
}

/** A tile's property or shapes count in every layer. This says so if that makes walls where there is only scenery. */
function noteScenery(walls: readonly Feature[], draft: Draft): string[] {
  const [back, front] = layersByDepth(draft);
  if (back.length === 0 || front.length === 0 || !walls.some(({ kind }) => kind === 'property' || kind === 'shapes'))
    return [];
  const layout = draft.layOut(walls, walls);
  const [solid, behind, before] = [walls, back, front].map((features) => drawAll(features, layout));
  if (!solid.some((ink, cell) => ink !== 0 && behind[cell] !== 0 && before[cell] === 0)) return [];
  return [
    `Some of them are in ${listNames(writeRules(back))}, which may be only scenery. To pick by layer: ${listNames(writeRules(front))}.`,
  ];
}

/** The other features that look like walls, and that would make more cells solid. */
function rivalsOf(walls: readonly Feature[], others: readonly Feature[], draft: Draft): string[] {
  const chosen = new Set(walls);
  const byRule = new Map<string, Feature[]>();
  for (const feature of new Set(others)) {
    const [rule] = writeRules([feature]);
    if (!chosen.has(feature) && !byRule.get(rule)?.push(feature)) byRule.set(rule, [feature]);
  }
  if (byRule.size === 0) return [];
  const layout = draft.layOut(walls, walls);
  const solid = drawAll(walls, layout);
  return [...byRule]
    .slice(0, MOST_CHOICES)
    .filter(([, features]) => drawAll(features, layout).some((ink, cell) => ink !== 0 && solid[cell] === 0))
    .map(([rule]) => rule);
}

/** The walls of a level that has no `solid` rule. Notes say which they are and, in doubt, what else they might be. */
export function chooseWalls(draft: Draft, notes: string[]): Feature[] {
  const conventions = wallConventions(draft);
  const hints = hintedWalls(draft, conventions);
  const marksAny = (features: Feature[]): boolean => drawAll(features, draft.layOut(features, features)).some(Boolean);
  if (conventions.length === 0 && hints.length > 0 && marksAny(hints))
    conventions.push({ features: hints, isGuess: true });
  if (conventions.length === 0) {
    // A level that only a misleading name gave walls to still loads.
    if (firstConventions(draft).length === 0)
      throw inputError(draft.file, `nothing says which cells are solid. ${askForRule(draft)}`);
    notes.push(`No name says plainly which cells are solid, so none are. ${askForRule(draft)}`);
    return [];
  }
  // A tileset may declare a property that this map never uses.
  const { features: walls, isGuess } =
    conventions.find(({ features }) => conventions.length === 1 || marksAny(features)) ?? conventions[0];
  notes.push(`No solid rule was given, so by convention the walls are ${listNames(writeRules(walls))}.`);
  const others = [...conventions.flatMap(({ features }) => features), ...mentioningWalls(draft), ...hints];
  const rivals = rivalsOf(walls, others, draft);
  const hasChoice = walls === hints || draft.features.filter(({ kind }) => kind !== 'objects').length > walls.length;
  if (isGuess)
    notes.push(hasChoice ? `That is a guess. ${askForRule(draft)}` : 'That is a guess: nothing else could be.');
  notes.push(...noteScenery(walls, draft));
  if (rivals.length > 0)
    notes.push(`Left open, though they may be walls too: ${listNames(rivals)}. A solid rule can list several.`);
  return walls;
}

import { inputError } from '../core/errors.ts';
import { listNames } from '../core/suggest.ts';
import { mentioningWalls, wallConventions } from './conventions.ts';
import type { Draft, Feature } from './draft.ts';
import { wallConventions as firstConventions } from './first-release/conventions.ts';
import { drawAll } from './paint.ts';
import { listChoices, writeRules } from './terrain-rules.ts';

const MOST_CHOICES = 12;

function askForRule(draft: Draft): string {
  const choices = draft.features.length > 0 ? `${listChoices(draft)}, or ` : '';
  const byTile = draft.tileRules && ['tiles:5,9-24', 'empty', ...draft.tileRules.choices.slice(0, MOST_CHOICES)];
  return `Give a solid rule: ${choices}"none" for no walls.${byTile ? ` To pick by tile: "${byTile.join('", "')}".` : ''}`;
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
  if (conventions.length === 0) {
    // A level that only a misleading name gave walls to still loads.
    if (firstConventions(draft).length === 0)
      throw inputError(draft.file, `nothing says which cells are solid. ${askForRule(draft)}`);
    notes.push(`No name says plainly which cells are solid, so none are. ${askForRule(draft)}`);
    return [];
  }
  // A tileset may declare a property that this map never uses.
  const marksAny = ({ features }: (typeof conventions)[number]): boolean =>
    conventions.length === 1 || drawAll(features, draft.layOut(features, features)).some(Boolean);
  const { features: walls, isGuess } = conventions.find(marksAny) ?? conventions[0];
  notes.push(`No solid rule was given, so by convention the walls are ${listNames(writeRules(walls))}.`);
  const others = [...conventions.flatMap(({ features }) => features), ...mentioningWalls(draft)];
  const rivals = rivalsOf(walls, others, draft);
  const hasChoice = draft.features.filter(({ kind }) => kind !== 'objects').length > walls.length;
  if (isGuess)
    notes.push(hasChoice ? `That is a guess. ${askForRule(draft)}` : 'That is a guess: nothing else could be.');
  if (rivals.length > 0)
    notes.push(`Left open, though they may be walls too: ${listNames(rivals)}. A solid rule can list several.`);
  return walls;
}

import { rounded } from '../../core/maths.ts';
import { type Position, separation } from '../../nav/search/space.ts';
import type { Spot } from '../settings.ts';
import type { Tactics } from '../tactics.ts';

/** `true` means 1 or more, and `false` means 0. */
export type Requirement = boolean | { min?: number; max?: number };

/** A weight, which the measure is multiplied by; or what each unit between it and an ideal takes off the score. */
export type Preference = number | { ideal: number; weight?: number };

export interface Scored {
  point: number;
  position: Spot;
  score: number;
  /** For each preference, what was measured and what that added to the score. */
  parts: Record<string, { value: number; score: number }>;
}

/** `rejected` counts the candidates by the first test that each failed. */
export type Choice = { candidates: number; rejected: Record<string, number> } & (
  ({ status: 'found'; runnerUp: Scored | null } & Scored) | { status: 'none' }
);

export function meets(requirement: Requirement, value: number): boolean {
  if (typeof requirement === 'boolean') return requirement ? value >= 1 : value === 0;
  return value >= (requirement.min ?? -Infinity) && value <= (requirement.max ?? Infinity);
}

/** Whittles some points down, test by test, and then picks the best of the rest. */
export class Contest {
  points: number[];
  private readonly tactics: Tactics;
  private readonly candidates: number;
  private readonly rejected: Record<string, number> = {};

  constructor(tactics: Tactics, points: number[], taken: readonly Position[] = []) {
    this.tactics = tactics;
    this.points = points;
    this.candidates = points.length;
    const { size } = tactics.settings;
    this.keep('taken', (point) => taken.every((other) => separation(other, tactics.points.spot(point)) >= size));
  }

  keep(test: string, passes: (point: number) => boolean): void {
    const before = this.points.length;
    this.points = this.points.filter(passes);
    if (this.points.length < before) this.rejected[test] = (this.rejected[test] ?? 0) + before - this.points.length;
  }

  /** Of equal scores, the earlier candidate wins. */
  judge(prefer: Record<string, Preference | undefined>, measure: (name: string, point: number) => number): Choice {
    const { candidates, rejected } = this;
    const wishes = Object.entries(prefer).filter((wish): wish is [string, Preference] => wish[1] !== undefined);
    let best: Scored | null = null;
    let runnerUp: Scored | null = null;
    for (const point of this.points) {
      const scored: Scored = { point, position: this.tactics.points.spot(point), score: 0, parts: {} };
      for (const [name, wish] of wishes) {
        const value = measure(name, point);
        const score = typeof wish === 'number' ? wish * value : -(wish.weight ?? 1) * Math.abs(value - wish.ideal);
        scored.parts[name] = { value, score };
        scored.score += score;
      }
      if (!best || scored.score > best.score) [best, runnerUp] = [scored, best];
      else if (!runnerUp || scored.score > runnerUp.score) runnerUp = scored;
    }
    return best
      ? { status: 'found', ...best, runnerUp, candidates, rejected }
      : { status: 'none', candidates, rejected };
  }
}

const figure = (value: number): string => String(rounded(value, 1));

function sayCell({ x, y }: Position): string {
  return `${Math.floor(x)},${Math.floor(y)}`;
}

/** Why the winner won, or why there was none, as a phrase. */
export function explainChoice(choice: Choice): string {
  return phraseChoice(choice);
}

/** The same, with another way of writing a position than as its cell. */
export function phraseChoice(choice: Choice, sayPlace = sayCell): string {
  const failures = Object.entries(choice.rejected).map(([test, count]) =>
    test === 'taken' || test === 'unreachable' ? `${count} ${test}` : `${count} failed ${test}`,
  );
  const field = `${choice.candidates} places${failures.length > 0 ? ` (${failures.join(', ')})` : ''}`;
  if (choice.status === 'none') return `none of ${field} will do`;
  const { parts, runnerUp, position } = choice;
  const opening = `${sayPlace(position)} is the best of ${field}`;
  if (!runnerUp) return opening;
  const lead = (name: string): number => parts[name].score - runnerUp.parts[name].score;
  const [decider] = Object.keys(parts).sort((a, b) => lead(b) - lead(a));
  if (decider === undefined || lead(decider) <= 0) return `${opening}, level with ${sayPlace(runnerUp.position)}`;
  const values = `${figure(parts[decider].value)} against ${figure(runnerUp.parts[decider].value)}`;
  return `${opening}, ahead of ${sayPlace(runnerUp.position)} on ${decider} (${values})`;
}

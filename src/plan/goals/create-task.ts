import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import type { Rules } from '../../rules/rules.ts';
import type { AttributeValue, Situation, Thing } from '../../rules/thing.ts';
import { situationVocabulary } from '../../rules/vocabulary.ts';
import { type GoalTask, goalTask } from './goal-task.ts';
import { plainWalks, type Scene, type Site } from './scene.ts';

export interface TaskOptions {
  rules: Rules;
  /** Who plans. Each thing has its kind's attributes, unless it gives others or they are hidden. */
  self: Thing;
  things?: readonly Thing[];
  /** The attributes of the whole world. Those left out have their defaults. */
  world?: Readonly<Record<string, AttributeValue>>;
  /** An expression. */
  goal: string;
  /** What it costs to go from one place to another, or Infinity. By default, the distance. */
  walkCost?(from: Site, to: Site): number;
}

const OPEN_GROUND: Scene['view'] = {
  tick: 0,
  hz: 1,
  clearLine: () => true,
  inRoom: () => true,
  roomCentre: (place) => place,
  hasTerrain: () => false,
};

/** A task for `plan`, straight from some rules. Throws an `InputError` for a faulty goal. */
export function createTask({ rules, self, things = [], world = {}, goal, walkCost }: TaskOptions): GoalTask {
  const at = new Cursor(sourceFromData({ goal })).at('goal');
  const holds = compileExpression<Situation, boolean>(
    goal,
    'boolean',
    situationVocabulary(rules.declared, ['self']),
    at,
  );
  at.throwProblems();
  const filled = (thing: Thing): Thing => {
    const usual = Object.entries(rules.kinds.get(thing.kind)?.attributes ?? {});
    const known = usual.filter(([name]) => thing === self || !rules.attributes.get(name)?.hidden);
    return { ...thing, attributes: { ...Object.fromEntries(known), ...thing.attributes } };
  };
  const others = things.filter(({ id }) => id !== self.id).map(filled);
  const worldValue = (name: string): AttributeValue =>
    world[name] === undefined ? (rules.world.get(name)?.default ?? null) : world[name];
  return goalTask(
    { rules, self: filled(self), things: others, view: { ...OPEN_GROUND, worldValue }, walks: plainWalks(walkCost) },
    { text: goal, holds },
  );
}

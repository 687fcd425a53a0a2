import type { Cast } from '../character/cast/cast.ts';
import { createRandom, randomInt } from '../core/random.ts';
import type { Value } from '../rules/thing.ts';
import type { Feeling } from '../social/weights.ts';

/** The part of an inkjs `Story` that a scene uses. */
export interface InkStory {
  canContinue: boolean;
  currentChoices: { text: string }[];
  state: { storySeed: number; previousRandom: number; ToJson(): string; LoadJson(json: string): void };
  Continue(): string | null;
  ChooseChoiceIndex(index: number): void;
  ChoosePathString(path: string): void;
  BindExternalFunction(name: string, call: (...values: never[]) => unknown, lookaheadSafe?: boolean): void;
}

export interface InkScene {
  /** Runs on to the next choices, from a knot if one is given. */
  read(knot?: string): { lines: string[]; choices: string[] };
  choose(index: number): { lines: string[]; choices: string[] };
  /** Keep it beside the cast's own save. */
  save(): string;
  load(saved: string): void;
}

/**
 * Runs an authored scene in a cast's world, with the cast's seed. The story can declare these as EXTERNAL:
 * `value(expression, self)`, `set(thing, attribute, value)`, `act(by, action, target)`, `tell(who, about)` and
 * `feel(who, towards, feeling, amount)`.
 */
export function createInkScene(cast: Cast, story: InkStory): InkScene {
  const externals = {
    value: (expression: string, self: string) => cast.evaluate(expression, self || undefined) ?? '',
    set: (id: string, name: string, value: Value) => cast.observe(id, { attributes: { [name]: value } }),
    act: (id: string, action: string, target: string) =>
      cast.perform({ type: 'use', id, action, target: target || undefined }).ok,
    tell: (id: string, about: string) => cast.tell(id, about, {}, 'story'),
    feel: (id: string, towards: string, feeling: Feeling, amount: number) =>
      cast.society.learn(id, { by: towards, what: 'story', to: id }, { [feeling]: amount }),
  };
  // Ink reads ahead, and must not do so through anything that touches the world.
  for (const [name, call] of Object.entries(externals)) story.BindExternalFunction(name, call, false);
  story.state.storySeed = randomInt(createRandom(cast.seed, 'ink'), 1 << 30);
  story.state.previousRandom = 0;
  const read: InkScene['read'] = (knot) => {
    if (knot !== undefined) story.ChoosePathString(knot);
    const lines: string[] = [];
    while (story.canContinue) lines.push(story.Continue()?.trim() ?? '');
    return { lines: lines.filter(Boolean), choices: story.currentChoices.map(({ text }) => text) };
  };
  return {
    read,
    choose: (index) => (story.ChooseChoiceIndex(index), read()),
    save: () => story.state.ToJson(),
    load: (saved) => story.state.LoadJson(saved),
  };
}

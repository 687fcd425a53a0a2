import type { Brain } from '../../../decide/brain.ts';
import type { BrainNode } from '../../../decide/file/brain-node.ts';
import type { TreeNode } from '../../../decide/tree.ts';
import type { Actor } from '../../tasks/game-words.ts';
import type { CastActionDefinition, KindDefinition, ScenarioDefinition } from './schema.ts';

// What may be written in code. It is wider than what is read back, where closures and trees have become names.

export type Closure = (actor: Actor) => boolean;

export type CodeTree = TreeNode<Actor> | Brain<Actor>;

export type CodeNode = BrainNode<Closure, CodeTree>;

/** `Base` with some fields that also take something else. */
type Also<Base, More> = { [Key in keyof Base]: Base[Key] | (Key extends keyof More ? More[Key] : never) };

type Entry<Map> = NonNullable<Map>[keyof NonNullable<Map>];

export type CodeAction = Also<CastActionDefinition, { reach: string }>;

export type CodeKind = Also<Omit<KindDefinition, 'sight' | 'body' | 'brain' | 'controls'>, { speed: string }> & {
  sight?: Also<NonNullable<KindDefinition['sight']>, { range: string }> | undefined;
  body?: Record<string, Also<Entry<KindDefinition['body']>, { do: CodeNode; available: Closure }>> | undefined;
  brain?: CodeNode | undefined;
  controls?: CodeNode | undefined;
};

export type CodeDefinition = Omit<ScenarioDefinition, 'actions' | 'kinds' | 'trees'> & {
  actions?: Record<string, CodeAction> | undefined;
  kinds?: Record<string, CodeKind | null> | undefined;
  trees?: Record<string, CodeNode> | undefined;
};

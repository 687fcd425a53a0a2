export const COMPOSITES = ['sequence', 'selector', 'parallel', 'race', 'all', 'lotto'];
export const DECORATORS = ['root', 'repeat', 'retry', 'flip', 'succeed', 'fail'];
export const TYPES = [...COMPOSITES, ...DECORATORS, 'action', 'condition', 'wait', 'branch'];

/** Outermost first. */
export const GUARDS = ['while', 'until'];
export const CALLBACKS = ['entry', 'step', 'exit'];

/** The field that holds a node's number, or the two between which one is drawn. */
export const AMOUNTS: Record<string, string> = { repeat: 'iterations', retry: 'attempts', wait: 'duration' };

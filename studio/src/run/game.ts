import * as gumption from 'gumption';
import type { SourcePosition } from 'gumption/core';
import { type GameModule, readGameModule } from 'gumption/sim';
import type { GameState } from '../files/disk.ts';

const { InputError } = gumption;

/** The game's module is lent the worker's own copy of the library. */
const PARTS: Record<string, (() => Promise<unknown>) | undefined> = {
  gumption: async () => gumption,
  'gumption/core': () => import('gumption/core'),
  'gumption/level': () => import('gumption/level'),
  'gumption/rules': () => import('gumption/rules'),
  'gumption/nav': () => import('gumption/nav'),
  'gumption/sense': () => import('gumption/sense'),
  'gumption/decide': () => import('gumption/decide'),
  'gumption/import': () => import('gumption/import'),
  'gumption/plan': () => import('gumption/plan'),
  'gumption/tactics': () => import('gumption/tactics'),
  'gumption/social': () => import('gumption/social'),
  'gumption/character': () => import('gumption/character'),
  'gumption/plugin': () => import('gumption/plugin'),
  'gumption/sim': () => import('gumption/sim'),
};
const SCRIPT = 'gumption-game.js';
const STACK_DEPTH = 100;
const MOST_FRAMES = 20;

type RunModule = (require: (name: string) => unknown) => Promise<{ exports: object }>;

function stacksOf(error: unknown, depth = 8): string {
  return error instanceof Error && depth > 0 ? `${stacksOf(error.cause, depth - 1)}\n${error.stack}` : '';
}

/** The line of the game's code from which an error came. The server has the source map. */
export async function placeInGame(error: unknown): Promise<SourcePosition | null> {
  const frames = stacksOf(error)
    .split('\n')
    .filter((line) => line.includes(SCRIPT));
  if (frames.length === 0) return null;
  const query = new URLSearchParams({ stack: frames.slice(0, MOST_FRAMES).join('\n') });
  return fetch(`/game/place?${query}`).then(
    (response) => response.json(),
    () => null,
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs the module that the studio was started with, afresh. Throws an InputError if it is faulty. */
export async function loadGame(game: GameState | null): Promise<GameModule> {
  if (!game) return {};
  const { file, tag, parts, problems } = game;
  if (problems.length > 0) throw new InputError(problems);
  Object.assign(Error, { stackTraceLimit: STACK_DEPTH });
  let exports: object;
  try {
    const lent = new Map(await Promise.all(parts.map(async (name) => [name, await PARTS[name]?.()] as const)));
    const script: { default: RunModule } = await import(/* @vite-ignore */ `${location.origin}/${SCRIPT}?${tag}`);
    ({ exports } = await script.default((name) => lent.get(name)));
  } catch (cause) {
    const place = (await placeInGame(cause)) ?? { file, line: 1, column: 1 };
    throw new InputError([{ ...place, message: `the game's module threw as it loaded: ${messageOf(cause)}` }], {
      cause,
    });
  }
  return readGameModule(exports, file);
}

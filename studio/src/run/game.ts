import * as gumption from 'gumption';
import * as character from 'gumption/character';
import * as core from 'gumption/core';
import * as decide from 'gumption/decide';
import * as importers from 'gumption/import';
import * as level from 'gumption/level';
import * as nav from 'gumption/nav';
import * as plan from 'gumption/plan';
import * as plugin from 'gumption/plugin';
import * as rules from 'gumption/rules';
import * as sense from 'gumption/sense';
import * as sim from 'gumption/sim';
import * as social from 'gumption/social';
import * as tactics from 'gumption/tactics';
import type { GameState } from '../files/disk.ts';

const { InputError } = gumption;

/** The game's module is lent the worker's own copy of the library. */
const PARTS: Record<string, unknown> = {
  gumption,
  'gumption/character': character,
  'gumption/core': core,
  'gumption/decide': decide,
  'gumption/import': importers,
  'gumption/level': level,
  'gumption/nav': nav,
  'gumption/plan': plan,
  'gumption/plugin': plugin,
  'gumption/rules': rules,
  'gumption/sense': sense,
  'gumption/sim': sim,
  'gumption/social': social,
  'gumption/tactics': tactics,
};
const SCRIPT = 'gumption-game.js';
const STACK_DEPTH = 100;
const MOST_FRAMES = 20;

type RunModule = (require: (name: string) => unknown) => Promise<{ exports: object }>;

function stacksOf(error: unknown, depth = 8): string {
  return error instanceof Error && depth > 0 ? `${stacksOf(error.cause, depth - 1)}\n${error.stack}` : '';
}

/** The line of the game's code from which an error came. The server has the source map. */
export async function placeInGame(error: unknown): Promise<core.SourcePosition | null> {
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
export async function loadGame(game: GameState | null): Promise<sim.GameModule> {
  if (!game) return {};
  const { file, tag, problems } = game;
  if (problems.length > 0) throw new InputError(problems);
  Object.assign(Error, { stackTraceLimit: STACK_DEPTH });
  let exports: object;
  try {
    const script: { default: RunModule } = await import(/* @vite-ignore */ `${location.origin}/${SCRIPT}?${tag}`);
    const parts: typeof PARTS = { ...PARTS, 'gumption/3d': await import('gumption/3d') };
    ({ exports } = await script.default((name) => parts[name]));
  } catch (cause) {
    const place = (await placeInGame(cause)) ?? { file, line: 1, column: 1 };
    throw new InputError([{ ...place, message: `the game's module threw as it loaded: ${messageOf(cause)}` }], {
      cause,
    });
  }
  return sim.readGameModule(exports, file);
}

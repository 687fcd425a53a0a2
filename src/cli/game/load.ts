import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import { type GameModule, readGameModule } from '../../sim/game-module.ts';
import { bundleGame, type GameBundle } from './bundle.ts';
import { blameGame, BUNDLE_NAME } from './faults.ts';

type RunModule = (require: (name: string) => unknown) => Promise<{ exports: object }>;

/** A word may throw from deep inside the library, and its own line must still be in the trace. */
const STACK_DEPTH = 100;

/** A thread has one game at most. */
let loaded: { bundle: GameBundle; run: () => ReturnType<RunModule> } | undefined;

/** The game's module, if this thread has begun to run one. */
export function loadedBundle(): GameBundle | undefined {
  return loaded?.bundle;
}

/** Standard output is the command's answer, so what the game prints goes to standard error. */
function divertPrinting(): void {
  globalThis.console = new Console(process.stderr);
  Object.defineProperty(process, 'stdout', { value: process.stderr });
}

/** Makes a bundle this thread's game. It runs none of it. */
export async function useBundle(bundle: GameBundle): Promise<void> {
  const parts = new Map<string, unknown>();
  for (const name of bundle.parts) parts.set(name, await import(name));
  const require = createRequire(resolve(bundle.file));
  divertPrinting();
  Error.stackTraceLimit = STACK_DEPTH;
  let runModule: RunModule | undefined;
  loaded = {
    bundle,
    run: () =>
      (runModule ??= runInThisContext(bundle.code, BUNDLE_NAME) as RunModule)(
        (name) => parts.get(name) ?? require(name),
      ),
  };
}

/** Runs the module that `--game` names. Each call runs it and its imports afresh, so no state passes from one to the next. */
export async function loadGame(file: string | undefined): Promise<GameModule> {
  if (file === undefined) return {};
  if (!loaded) await useBundle(await bundleGame(file, 'node'));
  const { bundle, run } = loaded as NonNullable<typeof loaded>;
  const { exports } = await (async () => run())().catch((error: unknown) => {
    throw blameGame(bundle, error, "the game's module threw as it loaded: ");
  });
  return readGameModule(exports, file);
}

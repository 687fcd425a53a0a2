import { realpathSync, statSync } from 'node:fs';
import { InputError, type Problem, type SourcePosition } from '../../core/errors.ts';
import { hash } from '../../core/hash.ts';
import { bundleGame, type GameBundle } from '../game/bundle.ts';
import { placeInGame } from '../game/faults.ts';

/** What the page is told of the game's module. `tag` changes whenever the rest, or the code, does. */
export interface GameState {
  file: string;
  tag: string;
  problems: readonly Problem[];
}

function stampOf({ inputs }: GameBundle): string {
  return inputs.map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs).join();
}

/** The game's module, bundled for the browser, and again whenever it is edited. The server never runs it. */
export class ServedGame {
  /** The latest that could be made. */
  private bundle: GameBundle;
  private stamp: string;
  private problems: readonly Problem[] = [];

  constructor(bundle: GameBundle) {
    this.bundle = bundle;
    this.stamp = stampOf(bundle);
  }

  get script(): string {
    return `export default ${this.bundle.code}`;
  }

  async state(): Promise<GameState> {
    const [{ file }, stamp] = [this.bundle, stampOf(this.bundle)];
    // A fault may lie in a file that the last sound bundle did not have.
    if (stamp !== this.stamp || this.problems.length > 0) {
      try {
        [this.bundle, this.stamp, this.problems] = [await bundleGame(file, 'browser'), stamp, []];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.problems = error.problems;
      }
    }
    const { bundle, problems } = this;
    return { file, tag: hash([bundle.fingerprint, problems]), problems };
  }

  placeOf(stack: string): SourcePosition | null {
    return placeInGame(this.bundle, stack) ?? null;
  }

  /** Whether a file, by its real path, is some of the module's code. Tiled's tilesets are `.tsx` too. */
  isCode(file: string): boolean {
    const scripts = this.bundle.inputs.filter(
      (path) => /\.tsx$/i.test(path) && statSync(path, { throwIfNoEntry: false }),
    );
    return scripts.some((path) => realpathSync(path) === file);
  }
}

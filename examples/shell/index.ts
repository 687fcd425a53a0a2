import './shell.css';
import './shell.js';

export interface Shell {
  /** Whether the banner is up. */
  readonly isOver: boolean;
  status(text: string): void;
  /** Puts up the banner, unless it is up already. Enter or its button then restarts the game. */
  end(title: string, text: string, button?: string): void;
  /** Takes the banner down. */
  resume(): void;
}

interface ShellOptions {
  /** What each key does. */
  keys: Record<string, string>;
  /** By default, the page is reloaded. */
  restart?: () => void;
}

/** Builds the page round `#game`, from the page's title and its `description` and `manual` meta tags. */
export const { openShell } = window as unknown as { openShell(options: ShellOptions): Shell };

import type { Cast } from 'gumption';

function isSteered(cast: Cast, id: string): boolean {
  return cast.kindOf(id) !== undefined && cast.explain(id).brain === `${cast.kindOf(id)}.controls`;
}

/** The keys that are really down. Each new tick gets these, whatever was down in the past that it follows. */
export class Keyboard {
  private down: readonly string[] = [];
  /** Those that went down since the player's latest tick, so that a quick tap counts. */
  private tapped: string[] = [];
  /** What the cast was last given. Null when that is not known. */
  private given: string | null = null;

  /** True if one of them is newly down. */
  hold(keys: readonly string[]): boolean {
    const fresh = keys.filter((key) => !this.down.includes(key));
    this.down = keys;
    this.tapped.push(...fresh);
    return fresh.length > 0;
  }

  /** To be called when the cast may have other keys than it was last given. */
  doubt(): void {
    this.given = null;
  }

  /** What to press before the cast's next tick. Null when it has the right keys, or the stand-in is playing. */
  next(cast: Cast): string[] | null {
    const { player } = cast.scenario;
    if (player === null) return null;
    const keys = [...new Set([...this.down, ...this.tapped])].sort();
    if (!cast.turn || cast.turn.id === player) this.tapped = [];
    if (String(keys) === this.given) return null;
    this.given = String(keys);
    return keys.length > 0 || isSteered(cast, player) ? keys : null;
  }
}

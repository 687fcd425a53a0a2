import type { Brain } from '../decide/brain.ts';
import type { Finding } from '../decide/check.ts';
import { type Coverage, createCoverage } from '../decide/why/coverage.ts';
import type { Character } from './character.ts';

/** Who is being watched, and what their brains have done meanwhile. It is no part of a save, and changes no choice. */
export class Watch {
  private everyone = false;
  private readonly ids = new Set<string>();
  private readonly coverages = new Map<Brain<Character>, Coverage>();

  /** With no id, everyone. */
  add(id?: string): void {
    if (id === undefined) this.everyone = true;
    else this.ids.add(id);
  }

  clear(): void {
    this.everyone = false;
    this.ids.clear();
  }

  /** Makes a character's next tick be watched, or not, as was asked. */
  prepare({ self, mind, brain }: Character): void {
    if (!mind || !brain) return;
    if (!this.everyone && !this.ids.has(self.id)) return mind.unwatch();
    const coverage = this.coverages.get(brain) ?? createCoverage();
    this.coverages.set(brain, coverage);
    mind.watch(coverage);
  }

  neverTaken(): Finding[] {
    return [...this.coverages].flatMap(([brain, coverage]) => coverage.neverTaken(brain));
  }
}

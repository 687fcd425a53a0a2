import type { Brain } from '../../../decide/brain.ts';
import type { Finding } from '../../../decide/check.ts';
import { type Coverage, createCoverage } from '../../../decide/why/coverage.ts';
import type { Character } from '../../tasks/character.ts';
import type { Roll } from '../../tasks/runtime.ts';
import { brainNameOf } from './why.ts';

/** Who is being watched, and what their brains have done meanwhile. It is no part of a save, and changes no choice. */
export class Watch {
  private everyone = false;
  /** Whether any mind may be under watch. */
  private isOn = false;
  private readonly ids = new Set<string>();
  private readonly coverages = new Map<Brain<Character>, { coverage: Coverage; name: string }>();

  /** With no id, everyone. */
  add(id?: string): void {
    if (id === undefined) this.everyone = true;
    else this.ids.add(id);
  }

  /** With no id, everyone. */
  remove(id?: string): void {
    if (id !== undefined) return void this.ids.delete(id);
    this.everyone = false;
    this.ids.clear();
  }

  /** Makes each character's next tick be watched, or not, as was asked. */
  prepare(characters: Roll<Character>): void {
    const isWanted = this.everyone || this.ids.size > 0;
    if (isWanted || this.isOn) for (const character of characters.values()) this.prepareOne(character);
    this.isOn = isWanted;
  }

  private prepareOne(character: Character): void {
    const { self, mind, brain } = character;
    if (!mind || !brain) return;
    if (!this.everyone && !this.ids.has(self.id)) return mind.unwatch();
    const entry = this.coverages.get(brain) ?? { coverage: createCoverage(), name: brainNameOf(character) };
    this.coverages.set(brain, entry);
    mind.watch(entry.coverage);
  }

  /** `brain` is a kind's name, or `KIND.controls`. */
  neverTaken(): (Finding & { brain: string })[] {
    return [...this.coverages].flatMap(([brain, { coverage, name }]) =>
      coverage.neverTaken(brain).map((one) => ({ ...one, brain: name })),
    );
  }
}

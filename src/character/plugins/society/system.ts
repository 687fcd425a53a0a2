import type { Shape } from '../../../core/shapes.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Goal } from '../../../plan/goals/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character, System } from '../../tasks/character.ts';
import type { Arrival } from '../../tasks/runtime.ts';
import type { ActionEvent } from '../../world/intents.ts';
import type { Overlay } from '../../world/overlays.ts';
import { createQuest, type Helper, type Quest } from '../planning/quest.ts';
import { Community } from './community.ts';
import { checkFit, checkRumours } from './hearsay.ts';
import { hasSomeoneToAsk, seekHelp } from './help.ts';
import { draft, say } from './talk.ts';
import { adoptTies, type Ties, tiesOf } from './ties.ts';

/** A community that takes part in each tick. */
export class SocietySystem extends Community implements System, Helper {
  readonly givesPurpose = true;
  readonly talk = { draft, say };

  help(character: Character, quest: Quest, goal: Goal, speed?: number): Status {
    return this.customs.lexicon ? seekHelp(this, character, quest, goal, speed) : 'failure';
  }

  mayHelp(character: Character, quest: Quest, goal: Goal): boolean {
    return Boolean(this.customs.lexicon) && hasSomeoneToAsk(this, character, quest, goal);
  }

  acted({ by, name, target, tool, ok, message }: ActionEvent): void {
    if (target === undefined) return;
    if (ok && this.deeds.has(name) && this.runtime.characters.has(target)) this.witness({ by, what: name, to: target });
    const wasGuess = this.rules.actions.get(name)?.verify.some((check) => check.isGuess && check.message === message);
    if (wasGuess && tool !== undefined) checkFit(this, by, target, tool);
  }

  removed({ id }: Thing): void {
    for (const table of [this.duties, this.unplaced, this.said]) table.delete(id);
    for (const { faction, leader, by } of this.society.remove(id))
      this.runtime.events.push({ type: 'succession', by: leader, faction, after: id, rule: by });
  }

  exportOf({ self }: Character): Ties {
    return tiesOf(this, self.id);
  }

  adopt({ self }: Character, ties: unknown, arrival: Arrival): void {
    if (ties !== undefined) adoptTies(this, self.id, ties, arrival);
  }

  patched(): void {
    for (const [id, duty] of this.duties) {
      if (this.rules.actions.has(duty.favour.action)) duty.quest = createQuest();
      else this.duties.delete(id);
    }
  }

  beforeThinking(): void {
    const { world, characters } = this.runtime;
    this.society.time = world.tick / world.hz;
    for (const character of characters.values())
      if (character.lookedAt === world.tick && this.society.rumours.of(character.self.id).length > 0)
        checkRumours(this, character);
  }

  why({ self }: Character): string[] {
    const duty = this.duties.get(self.id);
    return duty
      ? [`it has promised ${duty.for} to ${[duty.favour.action, duty.favour.target ?? []].flat().join(' ')}`]
      : [];
  }

  /** Lines from each to its parents, spouses and superiors. */
  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('ties')) return [];
    const { world, characters } = this.runtime;
    const { family, factions } = this.society;
    return [...characters.values()].flatMap(({ self: { id: owner, x, y } }) => {
      const superiors = factions
        .postsOf(owner)
        .flatMap(({ faction }) => factions.chainOf(owner, faction.name).slice(0, 1));
      return Object.entries({
        kin: [...family.parentsOf(owner), ...family.spousesOf(owner)],
        command: superiors,
      }).flatMap(([role, ids]) =>
        ids
          .flatMap((id) => world.thing(id) ?? [])
          .map((other): Shape => ({
            type: 'line',
            role,
            owner,
            points: [
              { x, y },
              { x: other.x, y: other.y },
            ],
          })),
      );
    });
  }
}

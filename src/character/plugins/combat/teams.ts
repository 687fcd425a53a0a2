import { distance } from '../../../core/geometry.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { checkName, checkNames } from '../../../rules/lists.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import type { DefinitionWith, KindWith } from '../plugin.ts';
import { towards } from './geometry.ts';
import type { combatSchema } from './schema.ts';

export type CombatDefinition = DefinitionWith<typeof combatSchema>;
export type CombatKind = KindWith<typeof combatSchema>;

/** The team that a kind starts on, and then those that it may join. */
export function teamsOfKind(kind: CombatKind | null | undefined): string[] {
  return [kind?.team ?? []].flat();
}

export function teamNames({ kinds = {} }: CombatDefinition): string[] {
  return [...new Set(Object.values(kinds).flatMap(teamsOfKind))];
}

/** The enemy that it minds counts as this share as far off. It faces one when the cosine of the angle is above the other. */
const [LOYALTY, FACING] = [0.75, 0.98];

/** Who fights whom. */
export class Teams {
  private readonly enemies = new Map<string, ReadonlySet<string>>();
  private readonly starts = new Map<string, string>();

  constructor(definition: CombatDefinition) {
    const names = teamNames(definition);
    for (const name of names) {
      const written = definition.teams?.[name]?.enemies ?? names.filter((other) => other !== name);
      this.enemies.set(name, new Set([written].flat()));
    }
    for (const [name, kind] of Object.entries(definition.kinds ?? {}))
      if (teamsOfKind(kind).length > 0) this.starts.set(name, teamsOfKind(kind)[0]);
  }

  static check(definition: CombatDefinition, at: Cursor): void {
    const names = teamNames(definition);
    for (const [name, team] of Object.entries(definition.teams ?? {})) {
      checkName(name, names, 'the team of any kind', at.at('teams', name), 'key');
      checkNames(team?.enemies, names, 'the team of any kind', at.at('teams', name, 'enemies'));
    }
  }

  startOf(kind: string): string | undefined {
    return this.starts.get(kind);
  }

  /** Undefined for a thing of a kind that has none. */
  of(thing: Thing): string | undefined {
    const start = this.starts.get(thing.kind);
    // A row's `values` can be read without waking its brain.
    return start && String(((thing as { values?: Thing['attributes'] }).values ?? thing.attributes).team || start);
  }

  areEnemies(team: string | undefined, other: string | undefined): boolean {
    return team !== undefined && other !== undefined && this.enemies.get(team)?.has(other) === true;
  }

  /** The enemies that a character sees or remembers, in no fixed order. */
  knownEnemies({ self, view }: Character): (Thing & { seenAt: number })[] {
    const [team, found] = [this.of(self), []] as [string | undefined, (Thing & { seenAt: number })[]];
    for (const sighting of view.memory.all()) if (this.areEnemies(team, this.of(sighting))) found.push(sighting);
    return found;
  }

  /** The one most lately seen, and then the nearest. It favours one that it is going to or facing, so as not to dither. */
  enemyOf(character: Character): Thing | null {
    const enemies = this.knownEnemies(character);
    if (enemies.length < 2) return enemies[0] ?? null;
    const { self, locomotion } = character;
    const quarry = locomotion.approaching(self);
    const nearness = (one: Thing): number => {
      const way = towards(self, one);
      const isMinded = quarry === null ? way.x * self.facing.x + way.y * self.facing.y > FACING : one.id === quarry;
      return distance(self, one) * (isMinded ? LOYALTY : 1);
    };
    return enemies.sort((a, b) => b.seenAt - a.seenAt || nearness(a) - nearness(b) || (a.id < b.id ? -1 : 1))[0];
  }

  /** On one team or, with no teams, of one group. */
  isFriend({ self, kind, runtime }: Character, other: Thing): boolean {
    const team = this.of(self);
    return team === undefined ? kind.group === runtime.characters.get(other.id)?.kind.group : team === this.of(other);
  }

  /** A team keeps its members told of where they are. */
  alliesOf(character: Character): Thing[] {
    character.stayAwake();
    return character.runtime.world.rows.filter(
      (other) => other !== character.self && character.runtime.world.has(other) && this.isFriend(character, other),
    );
  }
}

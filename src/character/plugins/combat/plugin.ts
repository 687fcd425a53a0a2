import type { Cursor } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkName } from '../../../rules/lists.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import { toSeconds } from '../../../rules/time.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import type { Plugin } from '../plugin.ts';
import { charge } from './charge.ts';
import { combatConditions, TEAM_CONDITIONS } from './conditions.ts';
import { follow } from './follow.ts';
import { COMBAT } from './hit-system.ts';
import { keepRange } from './keep-range.ts';
import { leash } from './leash.ts';
import { orbit } from './orbit.ts';
import type { ProjectileKind } from './projectiles.ts';
import type { combatSchema } from './schema.ts';
import { sidestep } from './sidestep.ts';
import { type Aim, Combat, type CombatRules } from './system.ts';
import { chooseTarget } from './targeting.ts';
import { type CombatDefinition, teamNames, Teams, teamsOfKind } from './teams.ts';

const USUAL_RANGE = 20;

const COMBAT_WORDS = { orbit, keepRange, charge, sidestep, leash, follow, chooseTarget };

function compileActions(
  { actions = {}, kinds = {} }: CombatDefinition,
  rules: Rules,
  at: Cursor,
): Pick<CombatRules, 'hits' | 'aims'> {
  const vocabulary = situationVocabulary(rules.declared, ['self', 'target']);
  const flying = Object.keys(kinds).filter((name) => kinds[name]?.projectile);
  const [hits, aims] = [new Map(), new Map<string, Aim>()];
  for (const [name, { hit, aim }] of Object.entries(actions)) {
    const actionAt = at.at('actions', name);
    const amount = (written: unknown, ...path: string[]): Evaluate<Situation, number> => {
      if (typeof written === 'number' && written < 0)
        actionAt.at(...path).report(`"${path[1]}" must be at least 0, not ${written}.`);
      return compileExpression(written, 'number', vocabulary, actionAt.at(...path));
    };
    for (const [field, given] of Object.entries({ hit, aim }))
      if (given && rules.actions.get(name)?.targets.length === 0)
        actionAt.at(field).report(`"${field}" needs a "target".`, 'key');
    if (hit) {
      const stun = hit.stun === undefined ? null : toSeconds(hit.stun);
      hits.set(name, { damage: amount(hit.damage ?? 1, 'hit', 'damage'), stun, knockback: hit.knockback ?? 0 });
    }
    if (!aim) continue;
    const { speed, error = 0, projectile: kind } = aim;
    const flies =
      kind !== undefined && checkName(kind, flying, 'a kind that has "projectile"', actionAt.at('aim', 'projectile'));
    const projectile = flies ? { kind, hasSize: kinds[kind]?.size !== undefined } : null;
    aims.set(name, { speed, error: amount(error, 'aim', 'error'), projectile });
  }
  return { hits, aims };
}

export const combat: Plugin<typeof combatSchema> = {
  name: COMBAT,
  words: COMBAT_WORDS,
  attributes(definition) {
    const names = teamNames(definition);
    return { ...(names.length > 0 && { team: { values: ['', ...names] } }) };
  },
  conditions: combatConditions,
  needs(kind, definition) {
    const own = teamsOfKind(kind);
    if (own.length === 0) return {};
    const teams = new Teams(definition);
    const mayFight = (other: string): boolean =>
      own.some((team) => teams.areEnemies(team, other) || teams.areEnemies(other, team));
    const foes = Object.entries(definition.kinds ?? {}).filter(([, other]) => teamsOfKind(other).some(mayFight));
    return { tracks: foes.map(([name]) => name), group: own[0] };
  },
  compile(definition, { rules, characterKinds }, at) {
    Teams.check(definition, at);
    const [poise, projectiles] = [new Map<string, number>(), new Map<string, ProjectileKind>()];
    for (const [name, kind] of Object.entries(definition.kinds ?? {})) {
      const kindAt = at.at('kinds', name);
      const asked = TEAM_CONDITIONS.find((word) => characterKinds.get(name)?.uses.has(word));
      if (asked && teamsOfKind(kind).length === 0)
        kindAt.report(`its brain says "${asked}", so it needs a "team".`, 'key');
      if (kind?.poise) poise.set(name, kind.poise);
      if (!kind?.projectile) continue;
      const { range = USUAL_RANGE, does } = kind.projectile;
      checkName(
        does,
        rules.kinds.get(name)?.can ?? [],
        'an action that this kind can do',
        kindAt.at('projectile', 'does'),
      );
      projectiles.set(name, { range, does });
    }
    const compiled = { teams: new Teams(definition), poise, projectiles, ...compileActions(definition, rules, at) };
    return (runtime) => new Combat(runtime, compiled);
  },
};

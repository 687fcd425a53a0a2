import type { Point } from '../../../core/geometry.ts';
import { checkName, checkNames } from '../../../rules/lists.ts';
import type { NameParameter } from '../../../rules/terms.ts';
import { toSeconds } from '../../../rules/time.ts';
import { controlMap, type InfluenceMap, threatMap } from '../../../tactics/influence.ts';
import { withDefaults } from '../../../tactics/settings.ts';
import type { Character } from '../../tasks/character.ts';
import type { Condition } from '../../tasks/word.ts';
import type { Plugin } from '../plugin.ts';
import { Battlefield } from './battlefield.ts';
import { BATTLEFIELD } from './lookup.ts';
import { dodge, lob, roomFromBlasts } from './missile-words.ts';
import type { MissileKind } from './missiles.ts';
import { fieldOf } from './parameters.ts';
import { sneak, takeCover, takePosition } from './position-words.ts';
import type { tacticsSchema } from './schema.ts';
import { fallBack, flank, formation, leapfrog, searchArea, takeTurn } from './squad-words.ts';

/** A question about a place, by default its own, and all of a kind that it knows of. */
function aboutFoes(
  foe: NameParameter,
  gives: 'boolean' | 'number',
  answer: (character: Character, foes: Point[], place: Point) => unknown,
): Condition {
  return {
    takes: [foe, 'place'],
    optional: 1,
    gives,
    call(character, kind: string, place: Point | null = character.self) {
      const foes = character.memory.ofKind(kind, character.self).map((one) => character.space.clamp(one));
      return place ? answer(character, foes, place) : gives === 'number' ? NaN : false;
    },
  };
}

function valueAt(character: Character, map: InfluenceMap, place: Point): number {
  const point = fieldOf(character).tactics.pointAt(place);
  return point === undefined ? 0 : map(point);
}

export const tactics: Plugin<typeof tacticsSchema> = {
  name: BATTLEFIELD,
  words: { takeCover, takePosition, sneak, lob, dodge, leapfrog, fallBack, flank, searchArea, formation, takeTurn },
  attributes: ({ kinds = {} }) => ({
    crouched: { default: false },
    ...(Object.values(kinds).some((kind) => kind?.missile) && { altitude: { default: 0 }, landed: { default: false } }),
  }),
  conditions({ declared }, onKind) {
    const foe = { what: 'a kind', names: declared.kinds, onUse: onKind };
    return {
      exposedTo: aboutFoes(foe, 'boolean', (one, foes, place) => fieldOf(one).isExposed(place, foes, 'standing')),
      coveredFrom: aboutFoes(foe, 'boolean', (one, foes, place) => !fieldOf(one).isExposed(place, foes, 'crouched')),
      threat: aboutFoes(foe, 'number', (one, foes, place) =>
        valueAt(one, threatMap(fieldOf(one).tactics, foes), place),
      ),
      control: aboutFoes(foe, 'number', (one, foes, place) => {
        const { from, friends = [], traveller } = fieldOf(one).situation(one, []);
        return valueAt(one, controlMap(fieldOf(one).tactics, [from, ...friends], foes, { traveller }), place);
      }),
      inBlast: { takes: [], gives: 'boolean', call: (one) => roomFromBlasts(one, one.self) < 0 },
    };
  },
  compile({ kinds = {}, tactics: settings }, { rules, isNamed }, at) {
    const missiles = new Map<string, MissileKind>();
    for (const [name, kind] of Object.entries(kinds)) {
      if (!kind?.missile) continue;
      const { fuse = 0, does, noise = 0, ...flight } = kind.missile;
      const doesAt = at.at('kinds', name, 'missile', 'does');
      const [action = null] = checkNames(
        does,
        rules.kinds.get(name)?.can ?? [],
        'an action that this kind can do',
        doesAt,
      );
      missiles.set(name, { ...flight, fuse: toSeconds(fuse), does: action, noise });
    }
    for (const field of ['heights', 'ceiling'] as const) {
      for (const name of Object.keys(settings?.[field] ?? {}))
        checkName(name, rules.declared.terrains, 'a terrain', at.at('tactics', field, name), 'key');
    }
    const { standing, crouched } = { ...withDefaults({}), ...settings };
    if (crouched > standing) at.at('tactics').report(`"crouched" is ${crouched}, which is above "standing".`, 'key');
    if (!isNamed && !settings && missiles.size === 0) return null;
    return (runtime) => new Battlefield(runtime, settings ?? {}, missiles);
  },
};

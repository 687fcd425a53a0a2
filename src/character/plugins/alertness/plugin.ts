import { checkNames } from '../../../rules/lists.ts';
import { toSeconds } from '../../../rules/time.ts';
import type { Character } from '../../tasks/character.ts';
import type { Plugin } from '../plugin.ts';
import type { alertnessSchema } from './schema.ts';
import { Alertness, type Senses } from './system.ts';

function systemOf({ runtime }: Character): Alertness | undefined {
  return runtime.systems.get('alertness') as Alertness | undefined;
}

export const alertness: Plugin<typeof alertnessSchema> = {
  name: 'alertness',
  needs: ({ suspicion }) => (suspicion ? { tracks: [suspicion.of].flat() } : {}),
  conditions: ({ declared }) => ({
    hears: {
      sleeps: true,
      takes: [],
      gives: 'boolean',
      call: (character) => systemOf(character)?.latest.get(character.self.id)?.tick === character.runtime.world.tick,
    },
    noise: {
      sleeps: true,
      takes: [],
      gives: 'place',
      call: (character) => systemOf(character)?.latest.get(character.self.id) ?? null,
    },
    suspicion: {
      sleeps: true,
      takes: [{ what: 'a kind', names: declared.kinds }],
      gives: 'number',
      call(character, kind: string) {
        const { runtime, self } = character;
        const levels = [...(systemOf(character)?.suspicions.get(self.id) ?? [])];
        const counts = (id: string): boolean => declared.isA(runtime.world.thing(id)?.kind ?? '', kind);
        return Math.max(0, ...levels.map(([id, level]) => (counts(id) ? level : 0)));
      },
    },
  }),
  compile({ kinds = {} }, { rules, isNamed }, at) {
    const senses = new Map<string, Senses>();
    for (const [name, kind] of Object.entries(kinds)) {
      const { hearing = 0, footsteps = 0, shares = false, suspicion: written } = kind ?? {};
      const suspicion = written && {
        of: checkNames(written.of, rules.declared.kinds, 'a kind', at.at('kinds', name, 'suspicion', 'of')),
        builds: toSeconds(written.builds ?? 1) || Number.MIN_VALUE,
        fades: toSeconds(written.fades ?? 8) || Number.MIN_VALUE,
        perNoise: written.perNoise ?? 0.35,
      };
      if (hearing || footsteps || shares || suspicion)
        senses.set(name, { hearing, footsteps, shares, suspicion: suspicion ?? null });
    }
    return senses.size > 0 || isNamed ? (runtime) => new Alertness(runtime, senses, at.at('kinds')) : null;
  },
};

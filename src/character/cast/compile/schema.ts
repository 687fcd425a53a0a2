import * as z from 'zod/mini';
import { fields, optional } from '../../../rules/fields.ts';
import { actionSchema, named } from '../../../rules/schema.ts';
import { wordsSchema } from '../../game/schema.ts';
import { alertnessSchema } from '../../plugins/alertness/schema.ts';
import { combatSchema } from '../../plugins/combat/schema.ts';
import { doorsSchema } from '../../plugins/doors-schema.ts';
import { planningSchema } from '../../plugins/planning/schema.ts';
import { platformerSchema } from '../../plugins/platformer/schema.ts';
import { societySchema } from '../../plugins/society/schema.ts';
import { tacticsSchema } from '../../plugins/tactics/schema.ts';
import { turnsSchema } from '../../plugins/turns/schema.ts';
import { boardSchema, schedulesSchema, seatingSchema } from '../../plugins/work/schema.ts';
import { coreKindSchema, coreSchema } from '../../scenario/schema.ts';
import { phasesSchema } from '../../tasks/actions/phases-schema.ts';

export const kindSchema = fields({
  ...coreKindSchema.shape,
  ...doorsSchema.kind,
  ...platformerSchema.kind,
  ...alertnessSchema.kind,
  ...tacticsSchema.kind,
  ...planningSchema.kind,
  ...seatingSchema.kind,
  ...combatSchema.kind,
  ...turnsSchema.kind,
});

export const actionWithPluginsSchema = fields({
  ...actionSchema.shape,
  ...phasesSchema.action,
  ...combatSchema.action,
  ...turnsSchema.action,
});

/** A scenario file, with the fields of every built-in plugin. */
export const scenarioSchema = fields({
  ...coreSchema.shape,
  kinds: optional(named(z.nullable(kindSchema))),
  actions: optional(named(actionWithPluginsSchema)),
  words: optional(wordsSchema),
  ...combatSchema.scenario,
  ...turnsSchema.scenario,
  ...tacticsSchema.scenario,
  ...planningSchema.scenario,
  ...boardSchema.scenario,
  ...schedulesSchema.scenario,
  ...societySchema.scenario,
});

export type ScenarioDefinition = z.input<typeof scenarioSchema>;
export type KindDefinition = z.input<typeof kindSchema>;

export type CastActionDefinition = z.input<typeof actionWithPluginsSchema>;

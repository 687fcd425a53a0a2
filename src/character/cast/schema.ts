import type * as z from 'zod';
import { actionSchema, named } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';
import { wordsSchema } from '../game/schema.ts';
import { alertness } from '../plugins/alertness/plugin.ts';
import { combat } from '../plugins/combat/plugin.ts';
import { doors } from '../plugins/doors.ts';
import { planning } from '../plugins/planning/plugin.ts';
import { platformer } from '../plugins/platformer/plugin.ts';
import type { Plugin, PluginSchema } from '../plugins/plugin.ts';
import { society } from '../plugins/society/plugin.ts';
import { tactics } from '../plugins/tactics/plugin.ts';
import { jobs } from '../plugins/work/jobs.ts';
import { schedules } from '../plugins/work/schedule.ts';
import { reservations } from '../plugins/work/seating.ts';
import { turns } from '../plugins/turns/plugin.ts';
import { coreKindSchema, coreSchema } from '../scenario/schema.ts';
import { actionPhases } from '../tasks/action-phases.ts';

function schemaOf<Schema extends PluginSchema>({ schema }: Plugin<Schema>): Schema {
  return schema as Schema;
}

export const kindSchema = fields({
  ...coreKindSchema.shape,
  ...schemaOf(doors).kind,
  ...schemaOf(platformer).kind,
  ...schemaOf(alertness).kind,
  ...schemaOf(tactics).kind,
  ...schemaOf(planning).kind,
  ...schemaOf(reservations).kind,
  ...schemaOf(combat).kind,
  ...schemaOf(turns).kind,
});

export const actionWithPluginsSchema = fields({
  ...actionSchema.shape,
  ...actionPhases.schema.action,
  ...schemaOf(combat).action,
  ...schemaOf(turns).action,
});

/** A scenario file, with the fields of every built-in plugin. */
export const scenarioSchema = fields({
  ...coreSchema.shape,
  kinds: named(kindSchema.nullable()).optional(),
  actions: named(actionWithPluginsSchema).optional(),
  words: wordsSchema.optional(),
  ...schemaOf(combat).scenario,
  ...schemaOf(turns).scenario,
  ...schemaOf(tactics).scenario,
  ...schemaOf(planning).scenario,
  ...schemaOf(jobs).scenario,
  ...schemaOf(schedules).scenario,
  ...schemaOf(society).scenario,
});

export type ScenarioDefinition = z.input<typeof scenarioSchema>;
export type KindDefinition = z.input<typeof kindSchema>;

export type CastActionDefinition = z.input<typeof actionWithPluginsSchema>;

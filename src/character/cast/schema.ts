import type * as z from 'zod';
import { named } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';
import { alertness } from '../plugins/alertness/plugin.ts';
import { planning } from '../plugins/planning/plugin.ts';
import { platformer } from '../plugins/platformer/plugin.ts';
import { society } from '../plugins/society/plugin.ts';
import { tactics } from '../plugins/tactics/plugin.ts';
import { coreKindSchema, coreSchema } from '../scenario/schema.ts';

const kindSchema = fields({
  ...coreKindSchema.shape,
  ...platformer.schema.kind,
  ...alertness.schema.kind,
  ...tactics.schema.kind,
  ...planning.schema.kind,
});

/** A scenario file, with the fields of every built-in plugin. */
export const scenarioSchema = fields({
  ...coreSchema.shape,
  kinds: named(kindSchema.nullable()).optional(),
  ...tactics.schema.scenario,
  ...planning.schema.scenario,
  ...society.schema.scenario,
});

export type ScenarioDefinition = z.input<typeof scenarioSchema>;
export type KindDefinition = z.input<typeof kindSchema>;

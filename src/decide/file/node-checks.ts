import { soundPart } from '../../rules/shape.ts';
import { machineSchema, utilitySchema } from './schema.ts';
import type { NodeChecks } from './scope.ts';

export const NODE_CHECKS: NodeChecks = {
  machine: (written, at) => soundPart(machineSchema, written, at),
  utility: (written, at) => soundPart(utilitySchema, written, at),
};

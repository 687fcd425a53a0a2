import { NODE_CHECKS } from '../../../decide/file/node-checks.ts';
import type { NodeChecks } from '../../../decide/file/scope.ts';
import { soundPart } from '../../../rules/shape.ts';
import type { CheckDeclaration } from '../../game/declarations.ts';
import { DECLARATIONS } from '../../game/schema.ts';

/** What compiling needs of the schema library. It is handed in, so that a precompiled scenario can do without. */
export interface ShapeChecks extends NodeChecks {
  declaration: CheckDeclaration;
}

export const SHAPE_CHECKS: ShapeChecks = {
  ...NODE_CHECKS,
  declaration: (section, data, at) => soundPart(DECLARATIONS[section], data, at),
};

import { InputError, inputError } from '../../core/errors.ts';
import { checkFormat } from '../../core/format.ts';
import { hash } from '../../core/hash.ts';
import { copyData } from '../../decide/save.ts';
import { isMap } from '../../rules/cursor.ts';
import { type Edition, type LoadReport, restorePatched } from './patch.ts';
import type { Scenario } from '../cast/scenario.ts';
import type { SavedStage, Stage } from '../cast/runtime.ts';

export const SAVE_VERSION = 1;

/** A cast's whole state, as data that JSON can hold. */
export interface Save {
  gumptionSave: number;
  scenario: string;
  level: { name: string; fingerprint: string };
  /** Shows which definitions have been edited since. */
  edition: Edition;
  /** The cast's hash, which also shows whether `state` is whole. */
  hash: string;
  state: unknown;
}

function fingerprint({ level: { width, terrain } }: Scenario): string {
  return hash([width, terrain]);
}

export function saveStage(stage: Stage): Save {
  const { scenario } = stage.world;
  const state = copyData(stage.save());
  const level = { name: scenario.level.name, fingerprint: fingerprint(scenario) };
  return {
    gumptionSave: SAVE_VERSION,
    scenario: scenario.name,
    level,
    edition: { ...scenario.edition },
    hash: hash(state),
    state,
  };
}

/** Throws an InputError that names `file` when the save is not whole or is for another game. */
export function loadStage(scenario: Scenario, save: Save, file: string): [Stage, LoadReport] {
  const refuse = (message: string): never => {
    throw inputError(file, message);
  };
  checkFormat(save?.gumptionSave, SAVE_VERSION, 'save', file);
  if (!isMap(save.state) || hash(save.state) !== save.hash)
    refuse('this save is damaged: its contents do not match its hash.');
  if (save.scenario !== scenario.name)
    refuse(`this save is of the scenario "${save.scenario}", not "${scenario.name}".`);
  if (save.level?.fingerprint !== fingerprint(scenario)) {
    refuse(
      `this save was made on other ground (the level "${save.level?.name}") than "${scenario.level.name}" has now.`,
    );
  }
  try {
    return restorePatched(scenario, copyData(save.state) as SavedStage, save.edition);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw inputError(file, `this save does not fit the scenario: ${(cause as Error).message}`, { cause });
  }
}

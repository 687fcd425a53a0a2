import { inputError } from '../core/errors.ts';
import { listNames } from '../core/suggest.ts';
import { hash } from '../core/hash.ts';
import { isMap } from '../rules/cursor.ts';
import type { Scenario } from './scenario.ts';
import { type SavedStage, Stage } from './stage.ts';

const SAVE_VERSION = 1;

/** A cast's whole state, as data that JSON can hold. */
export interface Save {
  gumptionSave: number;
  scenario: string;
  level: { name: string; fingerprint: string };
  /** The cast's hash, which also shows whether `state` is whole. */
  hash: string;
  state: unknown;
}

function copy<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}

function fingerprint({ level: { width, terrain } }: Scenario): string {
  return hash([width, terrain]);
}

export function saveStage(stage: Stage): Save {
  const { scenario } = stage.world;
  const state = copy(stage.save());
  const level = { name: scenario.level.name, fingerprint: fingerprint(scenario) };
  return { gumptionSave: SAVE_VERSION, scenario: scenario.name, level, hash: hash(state), state };
}

/** Throws an InputError that names `file` when the save is not whole or is for another game. */
export function loadStage(scenario: Scenario, save: Save, file: string): Stage {
  const refuse = (message: string): never => {
    throw inputError(file, message);
  };
  if (!isMap(save) || typeof save.gumptionSave !== 'number') refuse('this is not a Gumption save.');
  if (save.gumptionSave > SAVE_VERSION) {
    refuse(
      `this save has format ${save.gumptionSave}, and this Gumption reads up to ${SAVE_VERSION}. Upgrade Gumption.`,
    );
  }
  if (!isMap(save.state) || hash(save.state) !== save.hash)
    refuse('this save is damaged: its contents do not match its hash.');
  if (save.scenario !== scenario.name)
    refuse(`this save is of the scenario "${save.scenario}", not "${scenario.name}".`);
  if (save.level?.fingerprint !== fingerprint(scenario)) {
    refuse(
      `this save was made on other ground (the level "${save.level?.name}") than "${scenario.level.name}" has now.`,
    );
  }
  const state = copy(save.state) as SavedStage;
  const unknown = new Set(state.things.map(({ kind }) => kind).filter((kind) => !scenario.rules.kinds.has(kind)));
  if (unknown.size > 0) refuse(`this save holds kinds that the scenario no longer has: ${listNames([...unknown])}.`);
  return Stage.restore(scenario, state);
}

import { checkFormat } from '../core/format.ts';
import type { Random } from '../core/random.ts';
import { type Letter, Mailbox } from './mail.ts';
import type { Mind } from './mind.ts';
import type { Place } from './outline.ts';
import { endedOn, moveTo, NONE, positionIn, type Program } from './program.ts';
import { haltLane } from './run.ts';

const FORMAT = 1;

/** A mind's whole state, as plain data. It holds names, so it outlives edits to other parts of the tree. */
export interface SavedMind {
  format?: number;
  slots?: Record<string, string | number>;
  notes?: Record<string, unknown>;
  mail?: Letter[];
  random?: Random;
}

/** Shared by all minds whose brains have no slots. */
const NO_SLOTS = Object.freeze([]) as unknown as number[];

export function blankSlots({ blank }: Program): number[] {
  return blank.length === 0 ? NO_SLOTS : blank.slice();
}

export function copyData<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}

export function saveMind(mind: Mind): SavedMind {
  const slots: SavedMind['slots'] = {};
  for (const lane of mind.program.lanes) {
    const position = positionIn(lane, mind);
    if (position >= 0) slots[`running:${lane.root.path}`] = lane.steps[position].place.path;
    else if (position !== NONE) slots[`last:${lane.root.path}`] = lane.steps[endedOn(position)].place.path;
  }
  mind.program.slots.forEach(({ name, values }, index) => {
    const value = mind.slots[index];
    if (name !== '' && value !== NONE) slots[name] = values ? values[value] : value;
  });
  const { notes, mail, random } = mind.extras ?? {};
  const saved: SavedMind = { format: FORMAT, slots };
  if (notes?.size) saved.notes = copyData(Object.fromEntries(notes));
  if (mail?.waiting.length) saved.mail = copyData(mail.waiting);
  if (random) saved.random = [...random];
  return saved;
}

export function loadMind(mind: Mind, { format = FORMAT, slots = {}, notes, mail, random }: SavedMind): void {
  checkFormat(format, FORMAT, 'mind', '<save>');
  const { program } = mind;
  program.slots.forEach(({ name, values }, index) => {
    const value = slots[name];
    mind.slots[index] = values ? values.indexOf(String(value)) : typeof value === 'number' ? value : NONE;
  });
  for (const lane of program.lanes) {
    const find = (path: unknown): number => lane.steps.findIndex(({ task, place }) => task && place.path === path);
    const running = find(slots[`running:${lane.root.path}`]);
    moveTo(lane, mind, running === NONE ? endedOn(find(slots[`last:${lane.root.path}`])) : running);
  }
  if (!mind.extras && !notes && !mail && !random) return;
  const extras = mind.more();
  extras.notes = notes ? new Map(Object.entries(copyData(notes))) : null;
  extras.mail = mail ? new Mailbox(copyData(mail)) : null;
  extras.random = random ? [...random] : null;
  extras.journal?.clear();
}

/** The definitions that a place comes from: each stored tree round it, and the brain's own tree or body action. */
function origins(place: Place, { tree, options }: Program): unknown[] {
  const found: unknown[] = [];
  for (let above: Place | null = place; above !== null; above = above.parent) {
    const { node, parent } = above;
    if (node.type === 'subtree') found.push(options.trees?.[node.name]);
    if (parent === null) found.push(node.type === 'bodyAction' ? node.action : tree);
  }
  return found;
}

export function moveMind(mind: Mind, next: Program): void {
  const { program } = mind;
  const lanes = new Map(next.lanes.map((lane) => [lane.root.path, lane]));
  for (const lane of program.lanes) {
    const running = positionIn(lane, mind);
    if (running < 0) continue;
    const { place } = lane.steps[running];
    const twin = lanes.get(lane.root.path)?.steps.find((step) => step.place.path === place.path);
    const theirs = twin ? origins(twin.place, next) : [];
    if (origins(place, program).some((origin, index) => origin !== theirs[index])) haltLane(lane, mind);
  }
  const saved = saveMind(mind);
  mind.program = next;
  mind.slots = blankSlots(next);
  loadMind(mind, saved);
}

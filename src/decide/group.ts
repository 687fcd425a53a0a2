import { suggest } from '../core/suggest.ts';
import { type BoardKey, checkValue } from './blackboard.ts';
import { type Brain, withTrees } from './brain.ts';
import { BrainError } from './errors.ts';
import type { SendOptions } from './mail.ts';
import type { Mind } from './mind.ts';
import type { Program } from './program.ts';
import { copyData, type SavedMind } from './save.ts';
import { Schedule } from './schedule.ts';
import type { StoredTree } from './tree.ts';

export interface SavedGroup {
  ticks: number;
  board: Record<string, unknown>;
  /** In the order in which they were added. */
  members: { every: number; turn: number; mind: SavedMind }[];
}

interface Member<Agent> {
  mind: Mind<Agent>;
  every: number;
  /** It thinks on the ticks that leave this remainder. */
  turn: number;
}

const NO_ERRORS: readonly BrainError[] = Object.freeze([]);

/** Minds that are ticked together, in the order in which they were added, and share a blackboard. */
export class Group<Agent = unknown> {
  /** @internal */
  notes = new Map<string, unknown>();
  private readonly members = new Map<Mind, Member<Agent>>();
  private readonly schedule = new Schedule();
  private ticks = 0;

  get minds(): Mind<Agent>[] {
    return [...this.members.values()].map(({ mind }) => mind);
  }

  /** It thinks once in `every` ticks, on the turn that has the fewest such minds, and coasts on the others. */
  add(mind: Mind<Agent>, { every = 1 }: { every?: number } = {}): Mind<Agent> {
    if (!Number.isInteger(every) || every < 1 || every > 10_000)
      throw new RangeError(`"every" is a whole number of ticks from 1 to 10000, not ${every}.`);
    mind.group?.remove(mind);
    const turn = this.schedule.join(every);
    this.members.set(mind, { mind, every, turn });
    mind.group = this;
    return mind;
  }

  /** It is not halted. */
  remove(mind: Mind<Agent>): void {
    const member = this.members.get(mind);
    if (!member) return;
    this.schedule.leave(member.every, member.turn);
    this.members.delete(mind);
    mind.group = null;
  }

  /** Ticks every member, also when some throw. Gives what they threw. */
  tick(dt = 0): readonly BrainError[] {
    let errors: BrainError[] | undefined;
    for (const { mind, every, turn } of this.members.values()) {
      try {
        if (this.ticks % every === turn) mind.tick(dt);
        else mind.coast(dt);
      } catch (error) {
        if (!(error instanceof BrainError)) throw error;
        (errors ??= []).push(error);
      }
    }
    this.ticks++;
    return errors ?? NO_ERRORS;
  }

  /** Sends a message to every member but the one whose id is `from`. */
  send(name: string, options: SendOptions = {}): void {
    for (const { mind } of this.members.values()) {
      if (options.from === undefined || mind.id !== options.from) mind.send(name, options);
    }
  }

  get<Value>(key: BoardKey<Value>): Value {
    return this.notes.has(key.note) ? (this.notes.get(key.note) as Value) : key.initial;
  }

  set<Value>(key: BoardKey<Value>, value: Value): void {
    if (key.scope !== 'group') throw new RangeError(`"${key.name}" is each character's own. Set it on a mind.`);
    checkValue(key, value);
    this.notes.set(key.note, value);
  }

  /** Replaces a stored tree for each member whose brain has one of that name. If it has a fault, none is changed. */
  replace(name: string, tree: StoredTree<never>): void {
    const { minds } = this;
    const brains = new Map<Program, Brain<Agent>>();
    const names = new Set<string>();
    for (const { program } of minds) {
      if (brains.has(program)) continue;
      for (const known of Object.keys(program.options.trees ?? {})) names.add(known);
      if (Object.hasOwn(program.options.trees ?? {}, name)) brains.set(program, withTrees(program, { [name]: tree }));
    }
    if (brains.size === 0) throw new RangeError(`No member has a tree "${name}". ${suggest(name, names)}`);
    for (const mind of minds) {
      const brain = brains.get(mind.program);
      if (brain) mind.switchTo(brain);
    }
  }

  save(): SavedGroup {
    const members = [...this.members.values()].map(({ every, turn, mind }) => ({ every, turn, mind: mind.save() }));
    return { ticks: this.ticks, board: copyData(Object.fromEntries(this.notes)), members };
  }

  /** The same members must have been added, in the same order. No hook is called. */
  load({ ticks, board, members }: SavedGroup): void {
    if (members.length !== this.members.size)
      throw new RangeError(`The save has ${members.length} members, and the group has ${this.members.size}.`);
    this.schedule.clear();
    [...this.members.values()].forEach((member, index) => {
      const { every, turn, mind } = members[index];
      member.mind.load(mind);
      Object.assign(member, { every, turn });
      this.schedule.join(every, turn);
    });
    this.ticks = ticks;
    this.notes = new Map(Object.entries(copyData(board)));
  }
}

/** A group of minds that share blackboard entries and broadcasts. */
export function createGroup<Agent = unknown>(): Group<Agent> {
  return new Group();
}

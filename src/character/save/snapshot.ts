import { clone } from '../../core/plain-data.ts';
import { Table } from '../../nav/crowd/table.ts';
import type { GraphSnapshot } from '../../nav/graph/snapshot.ts';
import type { GroundState } from '../locomotion/ground.ts';
import type { CharacterSnapshot, Runtime } from '../tasks/character.ts';
import { Due } from '../world/entity-table.ts';
import type { CastEvent } from '../world/intents.ts';
import type { Belongings } from '../world/row.ts';
import type { WorldSnapshot } from '../world/world.ts';

/** A thing's objects at one moment. Snapshots share it for as long as its row is not touched. */
interface Kept {
  belongings: Belongings;
  character: CharacterSnapshot | undefined;
}

class KeptTable extends Table {
  readonly kept: (Kept | null)[] = [];
}

export interface GameSnapshot {
  world: WorldSnapshot;
  kept: readonly (Kept | null)[];
  graph: GraphSnapshot;
  ground: GroundState;
  queue: string[];
  shared: Pick<Runtime, 'tickEnded' | 'made' | 'numbered' | 'brains'>;
  events: readonly CastEvent[];
  boards: Map<string, unknown>[];
  plugins: unknown[];
}

/** Copies of a game in memory. Columns are copied whole, and objects only for the rows that have been touched. */
export class Snapshots {
  private readonly runtime: Runtime;
  private readonly table: KeptTable;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.table = runtime.world.attach(new KeptTable(), []);
  }

  take(): GameSnapshot {
    const { runtime } = this;
    const { world, minds, tickEnded, made, numbered, brains } = runtime;
    world.compact();
    const { due, count } = world.table;
    const { kept } = this.table;
    for (let row = 0; row < count; row++) {
      if (!(due[row] & Due.snapshot)) continue;
      kept[row] = { belongings: world.rows[row].belongings, character: minds.character[row]?.snapshot() };
      due[row] &= ~Due.snapshot;
    }
    return {
      world: world.snapshot(),
      kept: kept.slice(0, count),
      graph: world.space.graph.snapshot(),
      ground: runtime.ground.state,
      queue: world.space.budget.queue,
      shared: { tickEnded, made, numbered, brains },
      events: runtime.events.slice(),
      boards: Array.from(runtime.groups.values(), ({ notes }) => new Map(notes)),
      plugins: Array.from(runtime.systems.values(), (system) => clone(system.save())),
    };
  }

  restore(snapshot: GameSnapshot): void {
    const { runtime, table } = this;
    const { world } = runtime;
    world.compact();
    this.dropTouched();
    const live = world.rows === snapshot.world.rows ? null : new Set(table.kept);
    const hasOtherThings = world.restore(snapshot.world);
    world.space.graph.rewind(snapshot.graph);
    world.space.budget.queue = snapshot.queue;
    Object.assign(runtime, snapshot.shared);
    runtime.events = snapshot.events.slice();
    this.rewindRows(snapshot.kept, live);
    if (hasOtherThings) runtime.recount();
    [...runtime.groups.values()].forEach((group, index) => (group.notes = new Map(snapshot.boards[index])));
    [...runtime.systems.values()].forEach((system, index) => system.load(clone(snapshot.plugins[index])));
    runtime.ground.state = snapshot.ground;
  }

  private dropTouched(): void {
    const { due, count } = this.runtime.world.table;
    const { kept } = this.table;
    for (let row = 0; row < count; row++) if (due[row] & Due.snapshot) kept[row] = null;
  }

  /** `live` holds what is still as it was kept, if rows have changed places. */
  private rewindRows(wanted: GameSnapshot['kept'], live: ReadonlySet<Kept | null> | null): void {
    const { world, minds } = this.runtime;
    const { kept, count } = this.table;
    for (let row = 0; row < count; row++) {
      const own = wanted[row] as Kept;
      if (live === null && kept[row] === own) continue;
      kept[row] = own;
      if (live?.has(own)) continue;
      world.rows[row].belongings = own.belongings;
      if (own.character) minds.character[row]?.rewind(own.character);
    }
  }
}

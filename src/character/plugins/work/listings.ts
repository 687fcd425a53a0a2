import { placeOf } from '../../../core/geometry.ts';
import { Cursor, sourceFromData } from '../../../rules/cursor.ts';
import type { Situation } from '../../../rules/thing.ts';
import type { World } from '../../world/world.ts';
import { compileTerms, type JobType, type Terms } from './job-types.ts';
import type { Job } from './job.ts';
import type { Shelf } from './matching.ts';

const NONE: readonly Job[] = [];

/** The jobs on a board, and the ways to look them up. No answer depends on the order within a shelf. */
export class Listings {
  /** Oldest first. */
  readonly all = new Map<string, Job>();
  /** Those that have a worker, oldest first. */
  readonly taken: Job[] = [];
  readonly shelves = new Map<string, Shelf>();
  readonly types: ReadonlyMap<string, JobType>;
  private readonly world: World;
  private readonly byTarget = new Map<string | null, Job[]>();
  /** The jobs, oldest first, by the tick of each second on which they are looked over. */
  private readonly rota: Set<Job>[];

  constructor(world: World, types: ReadonlyMap<string, JobType>) {
    this.world = world;
    this.types = types;
    this.rota = Array.from({ length: Math.ceil(world.hz) }, () => new Set());
  }

  clear(): void {
    for (const table of [this.all, this.shelves, this.byTarget, ...this.rota]) table.clear();
    this.taken.length = 0;
  }

  add(job: Job): void {
    this.all.set(job.id, job);
    if (!this.byTarget.get(job.target)?.push(job)) this.byTarget.set(job.target, [job]);
    this.dueOn(job.serial).add(job);
    if (job.worker) this.take(job);
    else this.shelve(job);
  }

  delete(job: Job): void {
    this.all.delete(job.id);
    this.dueOn(job.serial).delete(job);
    const rest = this.about(job.target).filter((other) => other !== job);
    if (rest.length > 0) this.byTarget.set(job.target, rest);
    else this.byTarget.delete(job.target);
    this.unshelve(job);
  }

  take(job: Job): void {
    this.unshelve(job);
    this.taken.splice(this.rankOf(job), 0, job);
  }

  untake(job: Job): void {
    this.taken.splice(this.rankOf(job), 1);
  }

  dueOn(tick: number): Set<Job> {
    return this.rota[tick % this.rota.length];
  }

  /** Oldest first. */
  about(target: string | null): readonly Job[] {
    return this.byTarget.get(target) ?? NONE;
  }

  typeOf({ type }: Job): JobType | undefined {
    return type === null ? undefined : this.types.get(type);
  }

  termsOf(job: Job): Terms {
    return this.shelves.get(shelfOf(job))?.terms ?? this.compile(job);
  }

  shelve(job: Job): void {
    const name = shelfOf(job);
    if (!this.shelves.get(name)?.jobs.push(job)) this.shelves.set(name, { terms: this.compile(job), jobs: [job] });
  }

  private unshelve(job: Job): void {
    const name = shelfOf(job);
    const jobs = this.shelves.get(name)?.jobs ?? [];
    const index = jobs.indexOf(job);
    if (index < 0) return;
    jobs[index] = jobs[jobs.length - 1];
    jobs.pop();
    if (jobs.length === 0) this.shelves.delete(name);
  }

  situationOf({ target }: Pick<Job, 'target'>, worker?: string): Situation {
    const { world } = this;
    const self = worker === undefined ? null : world.thing(worker);
    return { view: world, self, target: target === null ? null : world.thing(target), tool: null };
  }

  hasReason(job: Job): boolean {
    const when = this.typeOf(job)?.when;
    return !when || when(this.situationOf(job));
  }

  /** Brings its place and its priority up to date. */
  refresh(job: Job): void {
    const [type, situation] = [this.typeOf(job), this.situationOf(job)];
    const asked = job.given && job.at ? null : type?.place?.(situation);
    if (asked) job.at = placeOf(asked);
    const place = job.at ?? situation.target;
    if (place && (place.x !== job.place?.x || place.y !== job.place.y)) job.place = placeOf(place);
    const priority = job.given?.priority ?? type?.priority?.(situation) ?? 0;
    job.priority = Number.isFinite(priority) ? priority + 0 : 0;
  }

  /** How many of those that are taken are older. */
  private rankOf({ serial }: Job): number {
    let [low, high] = [0, this.taken.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.taken[middle].serial < serial) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private compile(job: Job): Terms {
    const type = this.typeOf(job);
    if (type && shelfOf(job) === type.name) return type;
    const at = new Cursor(sourceFromData(null));
    const terms = compileTerms({ ...type?.written, ...job.given, priority: undefined }, this.world.rules, at);
    // After an edit of the scenario, what the host wrote may name what is gone.
    return at.hasProblems ? { ...terms, by: new Set() } : terms;
  }
}

function shelfOf({ type, given }: Job): string {
  if (type !== null && (given?.by ?? given?.who ?? given?.skill ?? given?.within) === undefined) return type;
  return JSON.stringify([type, given?.by, given?.who, given?.skill, given?.within]);
}

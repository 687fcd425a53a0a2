import type { Problem } from '../../../core/errors.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import type { ActionEvent, JobEvent } from '../../world/intents.ts';
import type { Overlay } from '../../world/overlays.ts';
import { fetches, heldAfter, putDown, stockOf } from './cargo.ts';
import { hasNewcomer, jobWarnings, whyImpossible } from './feasibility.ts';
import type { JobType } from './job-types.ts';
import { type Assignment, claimFor, type Job, JOB_USE, titleOf } from './job.ts';
import { Listings } from './listings.ts';
import { type Candidate, match } from './matching.ts';
import { type SavedSeeker, Seekers } from './seekers.ts';

/**
 * In seconds: how often one with no job is matched again; how long one who failed leaves a job alone, at first and once
 * it has failed often; and how long a rule rests after its job was impossible or cancelled.
 */
const SECONDS = { retry: 3, barred: 2, spent: 30, rest: 5 };
/** Seconds until an open job is first, and next, checked for a possible taker. The host waits to hear of its own. */
const REVIEWS = { posted: [1, 10], ruled: [15, 120] };
/** A job that fails so many times is impossible, once so many have tried or nobody else could. */
const MOST_FAILURES = 3;
/** The most jobs that one rule keeps posted for one target. */
const MOST_AT_ONCE = 1000;

/** A rule that posts nothing for a target until a tick and, if its job was impossible, why. */
type Rest = [rule: string, until: number, why?: string];

interface Saved {
  posted: number;
  jobs: Job[];
  seekers: SavedSeeker[];
  rests: Rest[];
  fresh: string[];
  news: JobEvent[];
}

function sayFailure(job: Job, why?: string | null): string {
  return `the job to ${titleOf(job)} has failed${why ? `, as ${why}` : ''}`;
}

/** Posts jobs by the scenario's rules, and offers each to the best of those who ask for work. */
export class Board implements System {
  readonly givesPurpose = true;
  readonly listings: Listings;
  readonly seekers: Seekers;
  private readonly runtime: Runtime;
  private readonly byWorker = new Map<string, Job>();
  private posted = 0;
  private rests = new Map<string, Rest>();
  /** Jobs that have come on to the board since it last matched. */
  private fresh: string[] = [];
  /** What the host hears at the end of the next step's thinking. */
  private news: JobEvent[] = [];

  constructor(runtime: Runtime, types: ReadonlyMap<string, JobType>) {
    this.runtime = runtime;
    this.listings = new Listings(runtime.world, types);
    this.seekers = new Seekers(runtime);
  }

  save(): Saved {
    const { posted, listings, seekers, rests, fresh, news } = this;
    return {
      posted,
      jobs: [...listings.all.values()],
      seekers: seekers.save(),
      rests: [...rests.values()],
      fresh,
      news,
    };
  }

  load({ posted = 0, jobs = [], seekers = [], rests = [], fresh = [], news = [] }: Partial<Saved> = {}): void {
    Object.assign(this, { posted, fresh, news, rests: new Map(rests.map((rest) => [rest[0], rest])) });
    this.seekers.load(seekers);
    this.listings.clear();
    this.byWorker.clear();
    for (const job of jobs) {
      this.listings.add(job);
      if (job.worker) this.byWorker.set(job.worker.id, job);
    }
  }

  /** A job whose `work` node is gone from its worker's brain lapses, as an offer does. */
  patched(): void {
    for (const job of this.listings.all.values()) {
      if (job.type !== null && !this.listings.typeOf(job))
        this.close(job, 'dropped', 'the scenario has no such job now');
      else if (job.worker) job.worker.lapsesAt = this.lapseFor(job.worker.id);
    }
  }

  /** The one that it does, or is offered. */
  jobOf(id: string): Job | undefined {
    return this.byWorker.get(id);
  }

  post(given: Pick<Job, 'type' | 'given' | 'target' | 'at'>, id?: string): Job {
    const serial = ++this.posted;
    const job: Job = {
      id: id ?? `job-${serial}`,
      serial,
      type: given.type,
      given: given.given,
      target: given.target,
      at: given.at,
      place: null,
      priority: 0,
      worker: null,
      failedBy: [],
      barred: null,
      why: null,
      isImpossible: false,
      reviewAt: this.after((given.given ? REVIEWS.posted : REVIEWS.ruled)[0]),
    };
    if (this.listings.all.has(job.id)) return this.post(given);
    this.listings.refresh(job);
    this.listings.add(job);
    this.fresh.push(job.id);
    return job;
  }

  accept(character: Character, job: Job, use: string): void {
    const had = stockOf(this.runtime, character.self, this.listings.typeOf(job)?.written.drops ?? {});
    Object.assign(job.worker as Assignment, { use, had });
  }

  /** Tells the host, once its worker has really begun. */
  announce(job: Job): void {
    (job.worker as Assignment).isAnnounced = true;
    job.isImpossible = false;
    job.why = null;
    this.tell(job, 'taken');
  }

  /** Takes a job off the board. */
  close(job: Job, status: JobEvent['status'], why?: string): void {
    this.dismiss(job, status, why);
    this.listings.delete(job);
    const [rule, until] = [`${job.type} ${job.target}`, this.after(SECONDS.rest)];
    if (!job.given && status === 'impossible') this.rests.set(rule, [rule, until, sayFailure(job, why)]);
    else if (!job.given && status === 'cancelled') this.rests.set(rule, [rule, until]);
    else if (!job.given && status === 'done') this.applyRule(this.listings.typeOf(job) as JobType, job.target);
  }

  /** Puts a job back on the board. */
  giveBack(job: Job, why: string): void {
    const isOver = (job.target !== null && !this.runtime.world.things.has(job.target)) || !this.listings.hasReason(job);
    if (isOver) return this.close(job, 'dropped', `${why}, and it is no longer needed`);
    if (job.worker?.isAnnounced) job.why = why;
    this.dismiss(job, job.worker?.isAnnounced ? 'returned' : null, why);
    this.listings.shelve(job);
    this.fresh.push(job.id);
  }

  /** `isBusy`: only because others have claimed what it needs, which counts for nothing. */
  fail(job: Job, why: string, isBusy: boolean): void {
    const { id } = job.worker as Assignment;
    const isSpent = job.failedBy.length >= MOST_FAILURES - 1 && !isBusy;
    if (!isBusy && !(isSpent && job.failedBy.includes(id))) job.failedBy.push(id);
    const hasHope = (): boolean =>
      new Set(job.failedBy).size < MOST_FAILURES && hasNewcomer(this.runtime, job, this.listings.termsOf(job));
    if (isSpent && !hasHope()) return this.close(job, 'impossible', why);
    job.barred = { ...job.barred, [id]: this.after(isSpent ? SECONDS.spent : SECONDS.barred) };
    job.why = why;
    this.giveBack(job, why);
  }

  removed({ id }: Thing): void {
    this.seekers.all.delete(id);
    const own = this.byWorker.get(id);
    if (own) this.giveBack(own, `${id} is gone`);
    for (const job of this.listings.about(id)) if (!job.worker) this.close(job, 'dropped', `${id} is gone`);
  }

  asking({ self }: Character): void {
    const worker = this.byWorker.get(self.id)?.worker;
    if (worker) worker.actedAt = this.runtime.world.tick;
  }

  acted(event: ActionEvent): void {
    const job = this.byWorker.get(event.by);
    const worker = job?.worker;
    if (!worker?.use) return;
    // What it has fetched from the target is on its way, whatever becomes of the rest. Its place there is free.
    if (event.ok && event.target === job?.target && fetches(this.runtime, event)) {
      worker.hasMetReason = true;
      claimsOf(this.runtime).release(event.by, JOB_USE);
    }
    worker.actedAt = event.ok ? this.runtime.world.tick : -1;
    for (const id of heldAfter(this.runtime, event))
      if (!worker.held.includes(id) && id !== event.tool) worker.held.push(id);
  }

  beforeThinking(): void {
    const { world } = this.runtime;
    const { tick } = world;
    const period = Math.ceil(world.hz);
    for (const job of this.listings.taken.slice()) if (job.worker) this.watch(job, job.worker);
    for (const job of this.listings.dueOn(tick)) if (!job.worker) this.review(job);
    for (const [rule, until] of this.rests.values()) if (until <= tick) this.rests.delete(rule);
    const [first, step] = tick === 1 ? [0, 1] : [tick % period, period];
    for (const type of this.listings.types.values()) {
      const things = type.written.for === undefined ? null : world.ofKind(type.written.for);
      if (things) for (let index = first; index < things.length; index += step) this.applyRule(type, things[index].id);
      else if (type.isRule) this.applyRule(type, null);
    }
    this.offerJobs();
  }

  afterThinking(): void {
    for (const event of this.news) this.runtime.events.push(event);
    if (this.news.length > 0) this.news = [];
  }

  why({ self }: Character): string[] {
    const job = this.byWorker.get(self.id);
    const { listings } = this;
    if (!job && this.seekers.all.has(self.id)) {
      const failed = [...listings.all.values()].find(({ worker, barred }) => !worker && barred?.[self.id]);
      const failure = failed ? sayFailure(failed, failed.why) : [...this.rests.values()].find((rest) => rest[2])?.[2];
      return failure ? [failure] : [];
    }
    if (!job?.worker?.use) return [];
    const when = listings.typeOf(job)?.written.when;
    const reason = when !== undefined && listings.hasReason(job) ? `, as ${when}` : '';
    const choice = `that job has priority ${job.priority}${job.place ? `, and was a walk of ${Math.round(job.worker.walk)} away` : ''}`;
    return [`its job is to ${titleOf(job)}${reason}`, choice];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('paths')) return [];
    return [...this.listings.all.values()].flatMap((job): Shape[] => {
      const [place, worker] = [job.place, this.runtime.world.thing(job.worker?.id ?? '')];
      if (!place) return [];
      const { x, y } = place;
      if (worker)
        return [
          {
            type: 'line',
            role: 'job',
            owner: worker.id,
            points: [
              { x: worker.x, y: worker.y },
              { x, y },
            ],
          },
        ];
      return [{ type: 'circle', role: job.isImpossible ? 'unreachable' : 'vacancy', x, y, radius: 0.6 }];
    });
  }

  warnings(): Problem[] {
    return jobWarnings(this.runtime, this.listings.types.values());
  }

  /** A job that is taken is dropped on the tick on which its reason fails, unless its worker's own action saw to that. */
  private watch(job: Job, worker: Assignment): void {
    const { listings, runtime } = this;
    const { world } = runtime;
    if (worker.lapsesAt !== null && worker.lapsesAt <= world.tick)
      return this.giveBack(job, `${worker.id} has left it`);
    const type = listings.typeOf(job);
    if (worker.hasMetReason && !type?.while) return;
    const situation = listings.situationOf(job, type?.while ? worker.id : undefined);
    const isGone = job.target !== null && !situation.target;
    if (
      !worker.hasMetReason &&
      (isGone || (type?.when && !type.when(type.while ? listings.situationOf(job) : situation)))
    ) {
      if (worker.actedAt === world.tick - 1) worker.hasMetReason = true;
      else
        return this.close(job, 'dropped', isGone ? `${job.target} is gone` : `${type?.written.when} no longer holds`);
    }
    if (type?.while && !type.while(situation)) this.fail(job, `${type.written.while} no longer holds`, true);
  }

  /** Once a second, for an open job. */
  private review(job: Job): void {
    const { listings, runtime } = this;
    const { tick, space } = runtime.world;
    const type = listings.typeOf(job);
    if (job.target !== null && !runtime.world.things.has(job.target))
      return this.close(job, 'dropped', `${job.target} is gone`);
    if (!listings.hasReason(job)) return this.close(job, 'dropped', `${type?.written.when} no longer holds`);
    listings.refresh(job);
    if (job.barred && Object.values(job.barred).every((until) => until <= tick)) job.barred = null;
    if (job.reviewAt > tick || space.budget.left <= 0) return;
    const why = whyImpossible(runtime, job, listings.termsOf(job), type);
    if (why !== undefined && !job.isImpossible) this.tell(job, 'impossible', why, { stays: true });
    if (why !== undefined || job.isImpossible) job.why = why ?? null;
    job.isImpossible = why !== undefined;
    job.reviewAt = this.after((job.given ? REVIEWS.posted : REVIEWS.ruled)[1]);
  }

  private applyRule(type: JobType, target: string | null): void {
    const situation = this.listings.situationOf({ target });
    if ((target !== null && !situation.target) || (type.when && !type.when(situation))) return;
    if (this.rests.size > 0 && this.rests.has(`${type.name} ${target}`)) return;
    let wanted = Math.min(MOST_AT_ONCE, Math.floor(type.most?.(situation) ?? 1)) || 0;
    const own = this.listings.about(target).filter((job) => job.type === type.name && !job.given);
    for (const job of own) if (job.worker) wanted--;
    for (const job of own) if (!job.worker && wanted-- <= 0) this.close(job, 'dropped', 'fewer are needed');
    for (; wanted > 0; wanted--) this.post({ type: type.name, given: null, target, at: null });
  }

  private offerJobs(): void {
    const { listings, seekers } = this;
    for (const id of this.fresh.splice(0)) {
      const job = listings.all.get(id);
      if (job && !job.worker) seekers.call(job, listings.termsOf(job));
    }
    const due = seekers.due();
    if (due.length === 0) return;
    match(due, {
      shelves: () => listings.shelves.values(),
      isWanted: (job) => listings.hasReason(job),
      offer: (character, candidate) => this.offer(character, candidate),
      putOff: (character) => seekers.putOff(character, this.after(SECONDS.retry)),
    });
  }

  private offer(character: Character, { job, walk }: Candidate): void {
    const { id } = character.self;
    job.worker = {
      id,
      use: null,
      lapsesAt: this.lapseFor(id),
      walk: walk ?? 0,
      hasArrived: false,
      isAnnounced: false,
      actedAt: -1,
      hasMetReason: false,
      had: {},
      held: [],
    };
    if (job.target !== null) claimsOf(this.runtime).claim(claimFor(job, id));
    this.listings.take(job);
    this.seekers.all.delete(id);
    this.byWorker.set(id, job);
    character.wake();
  }

  /** Parts a job from its worker, if it has one, and tells the host. */
  private dismiss(job: Job, status: JobEvent['status'] | null, why?: string): void {
    const { runtime } = this;
    const { worker } = job;
    const body = worker?.use && status !== 'done' ? runtime.world.thing(worker.id) : null;
    const cargo = body && putDown(runtime, body, worker as Assignment, this.listings.typeOf(job)?.written.drops ?? {});
    // Of a rule's jobs, the host hears only of those that it has heard of before, or that are impossible.
    if (status && (job.given || worker?.isAnnounced || status !== 'dropped')) this.tell(job, status, why, cargo);
    if (!worker) return;
    job.worker = null;
    this.listings.untake(job);
    this.byWorker.delete(worker.id);
    claimsOf(runtime).release(worker.id, JOB_USE);
    runtime.characters.get(worker.id)?.wake();
  }

  private tell(job: Job, status: JobEvent['status'], why?: string, more?: Partial<JobEvent> | null): void {
    const { id, type, target, worker } = job;
    const event: JobEvent = {
      type: 'job',
      job: id,
      status,
      name: type ?? titleOf(job),
      by: worker?.use ? worker.id : '',
    };
    if (target !== null) event.target = target;
    if (why !== undefined) event.why = why;
    this.news.push(Object.assign(event, more));
  }

  private lapseFor(id: string): number {
    return this.runtime.world.tick + 1 + (this.runtime.characters.get(id)?.kind.thinkEvery ?? 0);
  }

  private after(seconds: number): number {
    return this.runtime.world.tick + Math.ceil(seconds * this.runtime.world.hz);
  }
}

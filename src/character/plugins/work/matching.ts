import type { Character } from '../../tasks/character.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import type { Terms } from './job-types.ts';
import { claimFor, isAllowed, type Job, skillOf } from './job.ts';
import { Walks } from './walks.ts';

/** The work itself counts as a walk of so many cells, so that skill tells even for a job that is at hand. */
const EFFORT = 10;
/** A worker compares the real walks to at most so many jobs that it can get to. */
const MOST_WALKS = 5;
/** In the budget's units: to look over one job, to weigh one, to begin on a worker, and to ready its map for walks. */
const WORK = { job: 0.05, candidate: 1, worker: 20, map: 150 };
/** The shares of a tick's budget after which no more workers are taken in, and no more walks are searched. */
const SHARES = { looking: 0.5, searching: 0.85 };
/** The most workers that are matched in one go. */
const BATCH = 64;

/** What matching asks of a board. */
interface Rules {
  shelves(): Iterable<Shelf>;
  isWanted(job: Job): boolean;
  offer(character: Character, candidate: Candidate): void;
  /** There is nothing for a worker. */
  putOff(character: Character): void;
}

/** The open jobs that share some terms. */
export interface Shelf {
  terms: Terms;
  jobs: Job[];
}

export interface Candidate {
  job: Job;
  terms: Terms;
  skill: number;
  /** By a straight line, until the walk is known. */
  cost: number;
  walk: number | null;
}

interface Bid {
  character: Character;
  walks: Walks;
  candidates: Candidate[];
  best: Candidate | null;
}

/** The square of how far a character is from a job, as the crow flies. It keeps no brain awake. */
export function squareTo({ self, runtime }: Character, { place }: Job): number {
  if (!place) return 0;
  const { x, y } = runtime.world.table;
  const across = x[self.index] - place.x;
  const down = y[self.index] - place.y;
  return across * across + down * down;
}

export function costOf(walk: number, skill: number): number {
  return (walk + EFFORT) / skill;
}

function compare(a: Candidate, b: Candidate): number {
  return b.job.priority - a.job.priority || a.cost - b.cost || a.job.serial - b.job.serial;
}

function candidatesOf(character: Character, shelves: Iterable<Shelf>): Candidate[] {
  const candidates: Candidate[] = [];
  const { x, y } = character.self;
  let looked = 0;
  for (const { terms, jobs } of shelves) {
    const skill = jobs.length > 0 ? skillOf(terms, character) : 0;
    if (skill === 0) continue;
    const furthest = terms.within * terms.within;
    looked += jobs.length;
    for (const job of jobs) {
      const { place } = job;
      const square = place ? (place.x - x) * (place.x - x) + (place.y - y) * (place.y - y) : 0;
      if (square <= furthest)
        candidates.push({ job, terms, skill, cost: costOf(Math.sqrt(square), skill), walk: null });
    }
  }
  const weighing = candidates.length > 0 ? WORK.map + WORK.candidate * candidates.length : 0;
  character.space.budget.spend(Math.ceil(WORK.worker + WORK.job * looked + weighing));
  return candidates.sort(compare);
}

function isOpenTo(character: Character, { job, terms }: Candidate, isWanted: (job: Job) => boolean): boolean {
  const { self, runtime } = character;
  if (job.worker || (job.barred?.[self.id] ?? 0) > runtime.world.tick) return false;
  if (job.target !== null && !claimsOf(runtime).hasRoom(claimFor(job, self.id))) return false;
  return isAllowed(terms, job, character) && isWanted(job);
}

/** A worker's best job or, if its straight line could still beat that, the next whose walk has yet to be searched. */
function bestOf({ character, candidates }: Bid, isWanted: (job: Job) => boolean): Candidate | null {
  let best: Candidate | null = null;
  for (let index = 0; index < candidates.length;) {
    const one = candidates[index];
    if (best && one.walk === null && (index >= MOST_WALKS || compare(one, best) > 0)) break;
    if (one.walk === Infinity || !isOpenTo(character, one, isWanted)) candidates.splice(index, 1);
    else if (one.walk === null) return one;
    else if (index++ === 0 || compare(one, best as Candidate) < 0) best = one;
  }
  return best;
}

/** Searches the walk to a worker's best job, and to the next for as long as it finds no way. */
function measure(bid: Bid, isWanted: (job: Job) => boolean): void {
  for (let one = bid.best; one?.walk === null; one = bid.best) {
    one.walk = bid.walks.lengthTo(one.job);
    one.cost = costOf(one.walk, one.skill);
    bid.best = bestOf(bid, isWanted);
    if (one.walk < Infinity) return;
  }
}

function bidOf(character: Character, { shelves, isWanted }: Rules): Bid {
  const candidates = candidatesOf(character, shelves());
  const bid: Bid = { character, walks: new Walks(character), candidates, best: null };
  bid.best = bestOf(bid, isWanted);
  while (bid.best?.walk === null) measure(bid, isWanted);
  return bid;
}

/** Gives out jobs, best pair first. One who is outbid searches again only when a straight line makes it the best bidder. */
function auction(bids: Bid[], rules: Rules, maySearch: () => boolean): void {
  for (;;) {
    for (const { character, best } of bids) if (!best) rules.putOff(character);
    bids = bids.filter(({ best }) => best);
    if (bids.length === 0) return;
    const top = bids.reduce((a, b) => (compare(b.best as Candidate, a.best as Candidate) < 0 ? b : a));
    const best = top.best as Candidate;
    if (best.walk === null && maySearch()) {
      measure(top, rules.isWanted);
      continue;
    }
    bids.splice(bids.indexOf(top), 1);
    if (best.walk === null) continue;
    rules.offer(top.character, best);
    const { target } = best.job;
    for (const bid of bids) {
      const rival = (bid.best as Candidate).job;
      if (rival === best.job || (target !== null && rival.target === target)) bid.best = bestOf(bid, rules.isWanted);
    }
  }
}

/**
 * Pairs workers with jobs: by priority, then by the walk over the skill. Those for whom the tick's budget does not last
 * are neither offered a job nor put off, so they are due again on the next tick. At least one is served.
 */
export function match(workers: readonly Character[], rules: Rules): void {
  const { space, scenario } = workers[0].runtime.world;
  const hasTime = (share: number): boolean => space.budget.left > (1 - share) * scenario.budget;
  let next = 0;
  const takesMore = (): boolean => next === 0 || (next < workers.length && hasTime(SHARES.looking));
  while (takesMore()) {
    const bids: Bid[] = [];
    while (bids.length < BATCH && takesMore()) bids.push(bidOf(workers[next++], rules));
    auction(bids, rules, () => hasTime(SHARES.searching));
  }
}

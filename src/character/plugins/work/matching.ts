import type { Character } from '../../tasks/character.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import type { Terms } from './job-types.ts';
import { claimFor, isAllowed, type Job, skillOf } from './job.ts';
import { Walks } from './walks.ts';

/** The work itself counts as a walk of so many cells, so that skill tells even for a job that is at hand. */
const EFFORT = 10;
/** A worker compares the real walks to at most so many jobs that it can get to. */
const MOST_WALKS = 5;
/** What it costs to look over one job, and to begin on one worker, in the budget's units. */
const WORK = { job: 0.05, candidate: 1, worker: 20 };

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
  character.space.budget.spend(Math.ceil(WORK.worker + WORK.job * looked + WORK.candidate * candidates.length));
  return candidates.sort(compare);
}

function isOpenTo(character: Character, { job, terms }: Candidate, isWanted: (job: Job) => boolean): boolean {
  const { self, runtime } = character;
  if (job.worker || (job.barred?.[self.id] ?? 0) > runtime.world.tick) return false;
  if (job.target !== null && !claimsOf(runtime).hasRoom(claimFor(job, self.id))) return false;
  return isAllowed(terms, job, character) && isWanted(job);
}

/** A walk is searched only while its straight line could still beat the best so far. */
function bestOf({ character, walks, candidates }: Bid, isWanted: (job: Job) => boolean): Candidate | null {
  let [best, searched] = [null as Candidate | null, 0];
  for (const one of candidates) {
    if (best && one.walk === null && (searched >= MOST_WALKS || compare(one, best) > 0)) break;
    if (one.walk === Infinity || !isOpenTo(character, one, isWanted)) continue;
    if (one.walk === null) {
      one.walk = walks.lengthTo(one.job);
      one.cost = costOf(one.walk, one.skill);
    }
    if (one.walk === Infinity) continue;
    searched++;
    if (!best || compare(one, best) < 0) best = one;
  }
  return best;
}

/**
 * Pairs workers with jobs, best pair first: by priority, then by the walk over the skill. It takes in workers while
 * `hasTime` holds, and gives how many it took in.
 */
export function match(
  workers: readonly Character[],
  shelves: () => Iterable<Shelf>,
  rules: { hasTime(): boolean; isWanted(job: Job): boolean; offer(character: Character, candidate: Candidate): void },
): number {
  let bids: Bid[] = [];
  for (const character of workers) {
    if (bids.length > 0 && !rules.hasTime()) break;
    const bid: Bid = {
      character,
      walks: new Walks(character),
      candidates: candidatesOf(character, shelves()),
      best: null,
    };
    bid.best = bestOf(bid, rules.isWanted);
    bids.push(bid);
  }
  const served = bids.length;
  while ((bids = bids.filter(({ best }) => best)).length > 0) {
    const winner = bids.reduce((a, b) => (compare(b.best as Candidate, a.best as Candidate) < 0 ? b : a));
    const { job } = winner.best as Candidate;
    rules.offer(winner.character, winner.best as Candidate);
    winner.best = null;
    for (const bid of bids) {
      const rival = bid.best?.job;
      if (rival && (rival === job || (rival.target !== null && rival.target === job.target)))
        bid.best = bestOf(bid, rules.isWanted);
    }
  }
  return served;
}

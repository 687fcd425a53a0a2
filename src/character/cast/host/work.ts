import { placeOf, type Point } from '../../../core/geometry.ts';
import { suggest } from '../../../core/suggest.ts';
import { Cursor, sourceFromData } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import * as fit from '../../../rules/fit.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { compileTerms } from '../../plugins/work/job-types.ts';
import { titleOf } from '../../plugins/work/job.ts';
import { boardOf } from '../../plugins/work/lookup.ts';
import type { Runtime } from '../../tasks/character.ts';
import { type ClaimRequest, HOST_USE } from '../../tasks/claims.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import type { Row } from '../../world/row.ts';
import type { CastRuntime } from '../runtime.ts';
import { asGiven } from './numeric-ids.ts';
import { boxFrom } from './percepts.ts';

// What a host does with claims and jobs, in the game's units.

export interface ClaimOptions {
  /** Whose it is: a thing's id, or any name. It is `game` unless given. A thing's claims end when it is removed. */
  by?: string;
  /** In place of one slot: the whole thing, some of its stock, or room for some. */
  all?: boolean;
  take?: Record<string, number>;
  put?: Record<string, number>;
}

export interface ClaimReport extends ClaimOptions {
  thing: string;
  by: string;
  slot?: number;
  /** It is only a place in the queue. */
  waits?: boolean;
}

/** One of the scenario's jobs, or a goal, or a task; or with none of them, only a place to go to. */
export interface JobPosting {
  job?: string;
  goal?: string;
  task?: string;
  /** Made up unless given. */
  id?: string;
  target?: string;
  at?: Point;
  priority?: number;
  by?: string | string[];
  who?: string;
  skill?: string;
  within?: number;
}

export interface JobReport {
  id: string;
  name: string;
  status: 'open' | 'taken' | 'impossible';
  priority: number;
  target?: string;
  at?: Point;
  by?: string;
  /** Why it was last given back, or why nobody can take it. */
  why?: string;
}

const { optional, text } = fit;
const id = optional(fit.either('an id', fit.name, fit.number));
const amounts = optional(fit.byName(fit.amount));
const expression = optional(fit.either('an expression', text, fit.number, fit.boolean));
const claimShape = fit.map({ by: id, all: optional(fit.boolean), take: amounts, put: amounts }, 'refuse');
const postingShape = fit.map(
  {
    id,
    job: optional(text),
    goal: optional(text),
    task: optional(text),
    target: id,
    at: optional(fit.that<Point>('a point', (at) => typeof at === 'object' && at !== null && 'x' in at && 'y' in at)),
    priority: optional(fit.number),
    by: optional(fit.either('a kind or a list of them', text, fit.list(text))),
    who: expression,
    skill: expression,
    within: optional(fit.positive),
  },
  'refuse',
);

function parse<Value>(shape: fit.Fit<Value>, given: unknown, what: string): Value {
  const refuse = ({ path, message }: fit.Misfit): Error =>
    new RangeError(`${what}${path.length > 0 ? `'s "${path.join('.')}"` : ''} is refused: ${message}`);
  return fit.fitted(shape, given, refuse);
}

function known(name: string, names: readonly string[], what: string): void {
  if (!names.includes(name)) throw new RangeError(`"${name}" is not ${what}. ${suggest(name, names)}`);
}

export function claimForHost(runtime: Runtime, thing: Row, options: ClaimOptions): boolean {
  const { by = HOST_USE, all, take, put } = parse(claimShape, options, 'A claim');
  const items = [...runtime.world.rules.attributes.values()].flatMap(({ name, type }) =>
    type === 'number' ? name : [],
  );
  for (const item of Object.keys({ ...take, ...put })) known(item, items, 'an item');
  const request: ClaimRequest = { thing: thing.id, by: String(by), use: HOST_USE };
  return (
    claimsOf(runtime).claim({ ...request, ...(all && { all }), ...(take && { take }), ...(put && { put }) }) !== null
  );
}

export function releaseForHost(runtime: Runtime, thing: string, by: string = HOST_USE): void {
  const claims = claimsOf(runtime);
  const claim = claims.find(String(by), HOST_USE, String(thing));
  if (claim) claims.end(claim);
}

export function reportClaims(runtime: Runtime, thing?: string): ClaimReport[] {
  const claims = claimsOf(runtime);
  const listed = thing === undefined ? (claims.save() ?? []) : claims.on(String(thing));
  return listed.map(({ thing: on, by, slot, all, take, put, waits }) => ({
    thing: asGiven(runtime, on),
    by: asGiven(runtime, by),
    ...(slot !== undefined && { slot }),
    ...(all && { all }),
    ...(take && { take: { ...take } }),
    ...(put && { put: { ...put } }),
    ...(waits && { waits }),
  }));
}

export function postJob(runtime: CastRuntime, posting: JobPosting): string {
  const { world, scenario } = runtime;
  const board = boardOf(runtime);
  if (!board) throw new RangeError(`Nobody can take a job in "${scenario.name}": no brain has the word "work".`);
  const { id, job: type, target, at, ...rest } = parse(postingShape, posting, 'A job');
  const given: typeof rest = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined));
  const ways = [type, given.goal, given.task].filter((way) => way !== undefined).length;
  if (ways > 1 || (ways === 0 && !at))
    throw new RangeError('A job needs one of "job", "goal" and "task", or a place "at".');
  if (type !== undefined) known(type, [...board.listings.types.keys()], 'a job of the scenario');
  if (given.task !== undefined) known(given.task, Object.keys(scenario.definition.tasks ?? {}), 'a task');
  if (target !== undefined && !world.things.has(String(target)))
    throw new RangeError(`Nothing has the id "${target}".`);
  const sort = board.listings.types.get(type ?? '')?.written.for;
  if (sort !== undefined && !world.rules.declared.isA(world.thing(String(target))?.kind ?? '', sort))
    throw new RangeError(`The job "${type}" needs a "target" of kind ${sort}.`);
  if (id !== undefined && board.listings.all.has(String(id))) throw new RangeError(`There is a job "${id}" already.`);
  const cursor = new Cursor(sourceFromData(given));
  compileTerms(given, world.rules, cursor);
  const vocabulary = situationVocabulary(world.rules.declared, ['self', 'target']);
  if (given.goal !== undefined) compileExpression(given.goal, 'boolean', vocabulary, cursor.at('goal'));
  cursor.throwProblems();
  const box = at && boxFrom(scenario, { x: at.x ?? NaN, y: at.y ?? NaN, z: at.z }, { x: 0, y: 0, w: 1, h: 1 });
  const place = box ? placeOf(world.space.hasHeight ? world.space.clamp(box) : box) : null;
  return board.post({ type: type ?? null, given, target: target?.toString() ?? null, at: place }, id?.toString()).id;
}

export function cancelJob(runtime: Runtime, id: string): boolean {
  const board = boardOf(runtime);
  const job = board?.listings.all.get(String(id));
  if (job) board?.close(job, 'cancelled', 'the game cancelled it');
  return job !== undefined;
}

export function reportJobs(runtime: Runtime): JobReport[] {
  return Array.from(boardOf(runtime)?.listings.all.values() ?? [], (job) => {
    const { id, type, priority, target, place, worker, why, isImpossible } = job;
    return {
      id,
      name: type ?? titleOf(job),
      status: worker?.use ? 'taken' : isImpossible ? 'impossible' : 'open',
      priority,
      ...(target !== null && { target: asGiven(runtime, target) }),
      ...(place && { at: runtime.world.frame.toGame(place) }),
      ...(worker?.use && { by: asGiven(runtime, worker.id) }),
      ...(why !== null && { why }),
    };
  });
}

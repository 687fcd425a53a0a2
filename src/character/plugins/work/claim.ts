import type { Mind } from '../../../decide/mind.ts';
import { act, control } from '../../../decide/nodes.ts';
import type { Control, Status } from '../../../decide/tree.ts';
import { isMap } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkName } from '../../../rules/lists.ts';
import { withNames } from '../../../rules/terms.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { type Claim, type ClaimRequest, HOST_USE } from '../../tasks/claims.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import { type Ask, expression, kindName, type Parameter, seconds, type Wrapper } from '../../tasks/word.ts';
import { standInQueue } from './queueing.ts';
import { enterTarget, keepInMind, leaveTarget, runWithTarget } from './target-scope.ts';
import { Walks } from './walks.ts';

/** The things that it may claim, nearest first. */
interface Subject {
  name: string;
  find: Ask<Thing[]>;
}

type Amounts = [item: string, amount: Ask<number>][] | undefined;

interface Given {
  what: Subject;
  where: ((character: Character, thing: Thing) => boolean) | null;
  take: Amounts;
  put: Amounts;
  all: Ask<boolean>;
  wait: Ask<number> | null;
}

/** At most so many are named by `why`. */
const MOST_NAMED = 3;

const what: Parameter<Subject> = {
  required: true,
  type: 'kind',
  compile(written, scope, at) {
    const name = String(written);
    if (scope.kinds.includes(name) || (/^[\p{L}\p{N}_]+$/u.test(name) && !scope.vocabulary.names.includes(name))) {
      kindName.compile(written, scope, at);
      return { name, find: ({ view, self }) => view.memory.ofKind(name, self) };
    }
    const ask = compileExpression<Character, Thing | null>(written, 'thing', scope.vocabulary, at);
    return { name, find: (character) => [ask(character)].filter((thing) => thing !== null) };
  },
};

const where: Parameter<Given['where']> = {
  required: false,
  type: 'boolean',
  compile(written, { vocabulary }, at) {
    if (written === undefined) return null;
    let candidate: Thing | null = null;
    const names = withNames(vocabulary, { it: { type: 'thing', evaluate: () => candidate } });
    const holds = compileExpression<Character, boolean>(written, 'boolean', names, at);
    return (character, thing) => ((candidate = thing), holds(character));
  },
};

const amounts: Parameter<Amounts> = {
  required: false,
  type: 'data',
  compile(written, { vocabulary }, at) {
    if (written === undefined) return undefined;
    if (!isMap(written)) return at.report('this must give an amount for each item, such as { logs: 4 }.') ?? undefined;
    const items = [...vocabulary.members].flatMap(([name, { type }]) => (type === 'number' ? name : []));
    return Object.entries(written).map(([item, amount]) => {
      checkName(item, items, 'an item', at.at(item), 'key');
      if (typeof amount === 'number' && amount < 0) at.at(item).report(`this must be 0 or more, not ${amount}.`);
      return [item, compileExpression(amount, 'number', vocabulary, at.at(item))];
    });
  },
};

const wait: Parameter<Given['wait']> = {
  required: false,
  type: 'time',
  compile: (written, scope, at) =>
    written === undefined || written === false
      ? null
      : written === 'forever' || written === true
        ? () => Number.MAX_SAFE_INTEGER
        : seconds().compile(written, scope, at),
};

function requestOf(character: Character, given: Given, use: string): ClaimRequest {
  const request: ClaimRequest = { thing: '', by: character.self.id, use };
  for (const side of ['take', 'put'] as const) {
    const asked = given[side]?.map(([item, amount]) => [item, Math.max(0, amount(character)) || 0]);
    if (asked) request[side] = Object.fromEntries(asked);
  }
  if (given.all(character)) request.all = true;
  return request;
}

function take(character: Character, request: ClaimRequest): Claim | null {
  const { world } = character.runtime;
  const claims = claimsOf(character.runtime);
  // To claim stock is to learn that it is there.
  if (request.take ?? request.put)
    character.memory.see(world.thing(request.thing) as Thing, world.tick, world.scenario.hidden, 'claim');
  claims.release(request.by, request.use, [request.thing]);
  return claims.claim(request);
}

/** Claims the nearest thing that has room, or else joins the shortest queue, or else says why it cannot. */
function acquire(character: Character, given: Given, use: string, queued?: Claim): Claim | null {
  const { runtime, self } = character;
  const claims = claimsOf(runtime);
  const request = requestOf(character, given, use);
  const on = ({ id }: Thing): ClaimRequest => ({ ...request, thing: id });
  const known = given.what.find(character).filter((thing) => runtime.world.things.has(thing.id));
  const wanted = given.where ? known.filter((thing) => given.where?.(character, thing)) : known;
  const isOwn = ({ id }: Thing): boolean => claims.find(self.id, HOST_USE, id) !== undefined;
  const hasRoom = (thing: Thing): boolean => claims.hasRoom(on(thing));
  const own = claims.of(self.id).some((one) => one.use === HOST_USE) ? wanted.find(isOwn) : undefined;
  if (own && hasRoom(own)) return take(character, on(own));
  const walks = new Walks(character);
  const isReached = (thing: Thing): boolean => wanted.length === 1 || walks.canGetTo(thing);
  const free = wanted.find((thing) => hasRoom(thing) && isReached(thing));
  if (free) return take(character, on(free));
  if (queued) return queued;
  // The answer, and who is named in it, may change on any tick.
  if (wanted.length > 0) character.stayAwake();
  const full = wanted.filter((thing) => !hasRoom(thing));
  const length = ({ id }: Thing): number => claims.on(id).filter(({ waits }) => waits).length;
  const reached = full.length < wanted.length || given.wait ? full.filter(isReached) : full;
  // With a way to none, it may not need to go there.
  if (reached.length === 0 && full.length < wanted.length) return take(character, on(wanted.find(hasRoom) as Thing));
  const busy = reached.length > 0 ? reached : full;
  if (busy.length > 0 && given.wait) return claims.queue(on(busy.reduce((a, b) => (length(b) < length(a) ? b : a))));
  const reasons = busy.slice(0, MOST_NAMED).map((thing) => claims.whyNot(on(thing)));
  if (busy.length > MOST_NAMED) reasons.push(`and ${busy.length - MOST_NAMED} more have no room`);
  character.fail(reasons.join(', ') || `it knows of no ${given.what.name}${known.length > 0 ? ' that will do' : ''}`);
  return null;
}

/** One who queues is woken when a claim on its thing ends. It looks at the other things once a second. */
function moveUp(character: Character, given: Given, queued: Claim): Claim | null {
  const { tick, hz } = character.runtime.world;
  const { thing, by, use, all, take: stock, put } = queued;
  const period = Math.ceil(hz);
  character.waitsFor(tick + period - (tick % period));
  if (stock ?? put) character.stayAwake();
  if (claimsOf(character.runtime).hasRoom(queued)) return take(character, { thing, by, use, all, take: stock, put });
  return tick % period === 0 ? acquire(character, given, use, queued) : queued;
}

function claiming(given: Given, use: string): Control<Character> {
  return ({ children: [child, queue], cell }) => {
    const [hasClaim, waitsUntil] = [cell('claimed'), cell('queues until')];
    const letGo = (character: Character, mind: Mind): void => {
      leaveTarget(character, use);
      claimsOf(character.runtime).release(character.self.id, use);
      hasClaim.set(mind, 0);
      waitsUntil.set(mind, 0);
    };
    return {
      halt: letGo,
      tick(character, dt, mind) {
        const { tick, hz } = character.runtime.world;
        const end = (status: Status): Status => (child.halt(mind), letGo(character, mind), status);
        let claim = claimsOf(character.runtime).find(character.self.id, use) ?? null;
        if (!claim && hasClaim.get(mind)) return end(character.fail(`the ${given.what.name} that it claimed is gone`));
        if (!claim || claim.waits) {
          claim = claim ? moveUp(character, given, claim) : acquire(character, given, use);
          if (!claim) return end('failure');
          if (claim.waits) {
            if (waitsUntil.get(mind) === 0)
              waitsUntil.set(mind, tick + Math.min(1e12, Math.ceil((given.wait?.(character) || 0) * hz)));
            if (!character.waitsFor(waitsUntil.get(mind)))
              return end(character.fail(`it gave up waiting, as ${claimsOf(character.runtime).whyNot(claim)}`));
            return queue.tick(mind, dt) === 'running' ? 'running' : end('failure');
          }
          queue?.halt(mind);
          hasClaim.set(mind, 1);
          enterTarget(character, use, claim.thing);
        }
        keepInMind(character, claim.thing, 'claim');
        const status = runWithTarget(character, use, child, mind, dt);
        return status === 'running' ? status : end(status);
      },
    };
  };
}

export const claim: Wrapper = {
  summary: 'Beside `do`: reserves the nearest known thing of a kind that has room, as `target`, while that runs.',
  parameters: { what, where, take: amounts, put: amounts, all: expression('boolean', () => false), wait },
  wrap(given: Given, child, key) {
    const { name } = given.what;
    const queue = act<Character>(`queue for ${name}`, (character) => standInQueue(character, key));
    return control(`claim ${name}`, given.wait ? [child, queue] : [child], claiming(given, key));
  },
};

import { suggest } from '../../core/suggest.ts';
import type { Mind } from '../mind.ts';
import { isAction, isInHook, nameOf, titleOf, triggerOf } from '../names.ts';
import { childIn, isWithin, type PartOf, type Place, placesUnder } from '../outline.ts';
import type { Program } from '../program.ts';
import { type Reason, reasonIn, type Score, scoreIn } from './explain.ts';
import type { Entry } from './journal.ts';
import { sayCause, sayCondition, sayScore, sayTrigger, wordReason, sentence, type Wording } from './sentence.ts';

export interface WhyNot {
  /** True if it was taken after all. */
  taken: boolean;
  /** What stood in its way, for each place in the brain that has the name. */
  obstacles: Obstacle[];
  text: string;
  /** From a cast: the same, with its conditions in plain words. */
  inWords?: string;
}

export interface Obstacle {
  path: string;
  reasons: Reason[];
  scores: Score[];
  text: string;
}

/** An action such as `chase player` also goes by its first word. */
function namesOf(place: Place): string[] {
  const { node } = place;
  const own = 'name' in node && node.type !== 'con' ? [node.name, node.name.split(' ')[0]] : [];
  return node.label === undefined ? own : [node.label, ...own];
}

export function branchNames({ outline }: Program): string[] {
  return [...new Set(placesUnder(outline.root).flatMap(namesOf))];
}

export function explainNot(mind: Mind, name: string, word: Wording = sayCondition): WhyNot {
  const { program, journal } = mind;
  const named = placesUnder(program.outline.root).filter(
    (place) => place.path === name || namesOf(place).includes(name),
  );
  if (named.length === 0)
    throw new RangeError(`The brain has no branch "${name}". ${suggest(name, branchNames(program))}`);
  const entries = journal?.entries?.filter(({ type }) => type !== 'halted');
  if (!journal || !entries) throw new RangeError('Only a watched tick can say why not. Call watch() before the tick.');

  const places = named.filter((place) => !named.some((other) => other !== place && isWithin(place, other)));
  if (mind.pose?.name === name || places.some((place) => wasTaken(place, entries)))
    return { taken: true, obstacles: [], text: `${name} was taken` };
  const say = (reason: Reason, place: Place): string => {
    const isOwn = reason.type === 'passedOver' && reason.name === nameOf(place) && isAction(place);
    return (isOwn && sayCause(reason, word)) || wordReason(reason, word);
  };
  const found = places.map((place) => {
    const {
      lead,
      evidence,
      away = 0,
    } = journal.thought ? obstacleTo(place, entries, word) : unthinking(mind, place, word);
    const [reasons, scores] = [evidence.flatMap(reasonIn), evidence.flatMap(scoreIn)];
    const clauses = [
      ...(lead ? [lead] : []),
      ...reasons.map((one) => say(one, place)),
      ...scores.map((one) => sayScore(one, true)),
    ];
    return { away, obstacle: { path: place.path, reasons, scores, text: clauses.join('; ') || 'it was not reached' } };
  });
  // Of several places with the name, the text tells of those that it came nearest to.
  const least = Math.min(...found.map(({ away }) => away));
  const texts = found.flatMap(({ away, obstacle }) => (away === least ? obstacle.text : []));
  const obstacles = found.map(({ obstacle }) => obstacle);
  return { taken: false, obstacles, text: sentence(`not ${name}`, [...new Set(texts)]) };
}

interface Hindrance {
  lead?: string;
  evidence: Entry[];
  /** For a place in another state: 1 if a transition leads there, and otherwise 2. */
  away?: number;
}

function unthinking({ pose, journal }: Mind, place: Place, word: Wording): Hindrance {
  const lead = `it did not think on this tick${pose ? `, while ${pose.name} ran` : ''}`;
  const entries = journal?.lastThought?.entries.filter(({ type }) => type !== 'halted');
  if (!entries || wasTaken(place, entries)) return { lead, evidence: [] };
  const earlier = obstacleTo(place, entries, word);
  return { ...earlier, lead: `${lead}, and last decided so${earlier.lead ? `; ${earlier.lead}` : ''}` };
}

function wasTaken(place: Place, entries: readonly Entry[]): boolean {
  const inside = entries.filter((entry) => isWithin(entry.place, place));
  if (place.node.type === 'state') return inside.some(({ type }) => type === 'state');
  const last = inside.at(-1);
  return last?.type === 'state' || (last?.type === 'ran' && last.status !== 'failure');
}

/** Climbs to the nearest node that the tick reached, and says what happened there instead. */
function obstacleTo(place: Place, all: readonly Entry[], word: Wording): Hindrance {
  const entries = all.filter((entry) => !isInHook(entry.place) || isInHook(place));
  const within = (above: Place): Entry[] => entries.filter((entry) => isWithin(entry.place, above));
  for (let at = place; ; at = at.parent) {
    const own = within(at);
    if (at.node.type === 'option' && at.parent && own.every(({ type }) => type === 'scored') && own.length > 0) {
      return {
        evidence: [
          ...bestOf(own),
          ...bestOf(within(at.parent).filter((entry) => entry.place.parent === at.parent && entry.place !== at)),
        ],
      };
    }
    if (own.length > 0) return { evidence: own.slice(-1) };
    if (at.parent === null) return { evidence: [] };
    const around = within(at.parent);
    if (around.length > 0 && at.parent.node.type === 'machine') return notEntered(at, at !== place, around, word);
    if (around.length > 0 && at.parent.node.type !== 'option') return passedBy(at, at.parent, around);
    if (around.some(({ type }) => type !== 'scored')) return { evidence: around.slice(-1) };
  }
}

function bestOf(entries: readonly Entry[]): Entry[] {
  const scored = entries.filter((entry) => entry.type === 'scored');
  return scored.sort((a, b) => b.score - a.score).slice(0, 1);
}

/** Why a parent that was reached did not reach one of its children. */
function passedBy(child: Place, parent: Place, around: readonly Entry[]): Hindrance {
  const { type } = parent.node;
  if (type === 'state' && child.role !== 'do')
    return {
      lead: `it runs only on ${child.role === 'exit' ? 'leaving' : 'entering'} ${titleOf(parent)}`,
      evidence: [],
    };
  if (type === 'branch' || type === 'while' || type === 'until')
    return { evidence: around.filter(({ place }) => place === parent.children[0]).slice(-1) };
  const last = around[around.length - 1];
  const sibling = parent.children.find((one) => isWithin(last.place, one));
  const wentOn = last.type === 'state' || (last.type === 'ran' && last.status !== 'failure');
  if (!sibling || (!wentOn && type !== 'pick')) return { evidence: [last] };
  const rival = isAction(last.place) && sibling.node.label === undefined ? titleOf(last.place) : nameOf(sibling);
  const evidence = around.filter((entry) => entry.type === 'asked' && entry.held && isWithin(entry.place, sibling));
  if (type === 'pick') return { lead: `the draw gave ${nameOf(sibling)}`, evidence: [] };
  if (type === 'sel') return { lead: `${rival} comes first`, evidence };
  const isPast = parent.children.indexOf(sibling) > parent.children.indexOf(child);
  return { lead: isPast ? `it has gone on to ${rival}` : `it is still at ${rival}`, evidence: [] };
}

/** `isAbove`: what was asked about is inside the state. */
function notEntered(state: Place, isAbove: boolean, around: readonly Entry[], word: Wording): Hindrance {
  const machine = state.parent as Place;
  const current = around.find((entry) => entry.type === 'state' && entry.place.parent === machine);
  if (!current) return { evidence: around.slice(-1) };
  const [here, there] = [titleOf(current.place), titleOf(state)];
  const isOne = (written: string, name: string): boolean => written === name || written.startsWith(`${name}.`);
  const ways = machine.children.filter(({ node }) => {
    if (node.type !== 'transition') return false;
    const { from, to = '' } = node as PartOf<'transition'>;
    return isOne(to, there) && (from === '*' || [from].flat().some((one) => isOne(one, here)));
  });
  const sayWay = (way: Place): string => {
    const condition = childIn(way, 'if');
    return sayTrigger(triggerOf(way), condition && titleOf(condition), word);
  };
  const lead =
    ways.length === 0
      ? `it is in ${here}, and no transition leads from there to ${there}`
      : `it is in ${here}, and goes to ${there} ${ways.map(sayWay).join(', or ')}`;
  const evidence = around.filter((entry) => ways.some((way) => isWithin(entry.place, way)));
  return { lead: isAbove ? `that is done in ${there}; ${lead}` : lead, evidence, away: ways.length > 0 ? 1 : 2 };
}

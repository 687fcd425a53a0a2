import { isWithin, type Place, placesUnder } from '../../decide/outline.ts';
import { NONE, positionIn, type Program } from '../../decide/program.ts';
import type { Character } from './character.ts';
import type { WordMarks } from './word-node.ts';

/** What a character is doing of all that follows a word in its `seq` or `steps`. */
export interface Sequel {
  isRunning: boolean;
  /** Whether it came to nothing, so that the brain went on to something else. */
  hasFailed: boolean;
  /** Whether that is a word that should not be cut short, such as a wait or a blow; `maybe` for the game's own. */
  commits: boolean | 'maybe';
}

/** The list that holds a word, and the body's actions that are asked for in it. */
const scopes = new WeakMap<Program, Map<string, Place[]>>();

function scopeOf(program: Program, key: string): Place[] {
  const { root, body } = program.outline;
  const known = scopes.get(program) ?? new Map<string, Place[]>();
  scopes.set(program, known);
  if (known.has(key)) return known.get(key) as Place[];
  const places = [root, ...body].flatMap((top) => placesUnder(top));
  let place = places.find(({ node }) => (node as WordMarks).key === key);
  const leadsOn = (own: Place): boolean =>
    ['seq', 'steps'].includes(own.parent?.node.type ?? '') && own.parent?.children.at(-1) !== own;
  while (place && !leadsOn(place)) place = place.parent ?? undefined;
  const list = place?.parent;
  const asked = (list ? placesUnder(list) : []).flatMap(({ node }) => (node.type === 'ask' ? node.name : []));
  const scope = list ? [list, ...body.filter(({ node }) => 'name' in node && asked.includes(node.name))] : [];
  known.set(key, scope);
  return scope;
}

/** `key` is the one that the word was created with. Ask once the character has thought. */
export function sequelOf({ mind, seenState }: Character, key: string): Sequel {
  const sequel: Sequel = { isRunning: false, hasFailed: false, commits: false };
  const scope = mind ? scopeOf(mind.program, key) : [];
  if (!mind || scope.length === 0) return sequel;
  for (const lane of mind.program.lanes) {
    const position = positionIn(lane, mind);
    const place = position === NONE ? undefined : lane.steps[position]?.place;
    if (!place || !scope.some((top) => isWithin(place, top))) continue;
    sequel.isRunning = true;
    if (sequel.commits !== true) sequel.commits = (place.node as WordMarks).commits ?? sequel.commits;
  }
  sequel.hasFailed = !sequel.isRunning && (mind.position !== NONE || mind.pose !== null || seenState.doing === null);
  return sequel;
}

import { distance } from '../../../core/geometry.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Thing } from '../../../rules/thing.ts';
import { type Claim, isAlike, isSameClaim, type Rumour, Rumours } from '../../../social/rumours.ts';
import type { Character } from '../../tasks/character.ts';
import type { Community } from './community.ts';

/** A thing is "near" a landmark within this many cells. */
const NEAR = 6;

/** The hidden attributes by which an action tells whether a tool fits. */
function codesOf({ verify, requires }: RuleAction): string[] {
  return [...requires, ...verify].flatMap(({ guesses }) => guesses);
}

/** Whether a claim holds by a character's own beliefs; undefined when it cannot say. */
export function judge(community: Community, { self, view }: Character, claim: Claim): boolean | undefined {
  const thing = view.thing(claim.about);
  if (claim.type === 'did') {
    const saw = community.society.rumours
      .of(self.id)
      .some((rumour) => rumour.origin === self.id && isAlike(rumour.claim, claim));
    return saw || (claim.about === self.id || claim.to === self.id ? false : undefined);
  }
  if (claim.type === 'has' && claim.holder === self.id) return thing?.attributes.holder === self.id;
  if (!thing) return undefined;
  if (claim.type === 'is')
    return claim.attribute in thing.attributes ? thing.attributes[claim.attribute] === claim.value : undefined;
  if (claim.type === 'has') return thing.attributes.holder === claim.holder;
  const other = view.thing(claim.type === 'near' ? claim.landmark : claim.tool);
  if (!other) return undefined;
  if (claim.type === 'near') return distance(thing, other) <= NEAR;
  const codes = community
    .openers(thing.kind)
    .filter(({ tools }) => tools.includes(other.kind))
    .flatMap(codesOf);
  if (codes.some((name) => !(name in thing.attributes && name in other.attributes))) return undefined;
  return codes.every((name) => thing.attributes[name] === other.attributes[name]);
}

/** Whether its own eyes tell it at this moment, or it is something that it cannot be wrong about. */
function knowsFirstHand({ self, lookedAt, memory }: Character, claim: Claim): boolean {
  if (claim.type === 'did' || claim.about === self.id || (claim.type === 'has' && claim.holder === self.id))
    return true;
  const sighting = memory.recall(claim.about);
  if (claim.type === 'opens') return sighting?.source === 'start' || sighting?.source === 'sight';
  return sighting?.source === 'sight' && sighting.seenAt === lookedAt;
}

/** Mentioning a thing tells the listener as much of it as the speaker knows, if it knew nothing. */
export function introduce(community: Community, speaker: Character, listener: Character, id: string): void {
  const { memory, runtime } = listener;
  if (listener.view.thing(id)) return;
  const thing = speaker.view.thing(id);
  if (thing && !community.isPortable(thing.kind))
    memory.see(thing, runtime.world.tick - 1, runtime.world.scenario.hidden, speaker.self.id);
  else community.hearOf(listener.self.id, id);
}

/** Writes a claim into a character's beliefs. */
function believe(community: Community, listener: Character, { claim, from }: Rumour): void {
  const { memory, view, runtime } = listener;
  const { scenario, tick } = runtime.world;
  const place = (id: string, at: Thing | null, holder: string | null): void => {
    const real = runtime.world.thing(id);
    if (!at || !real) return;
    const usual = { ...real, attributes: runtime.world.kindOf(real).attributes };
    memory.see({ ...(memory.recall(id) ?? usual), x: at.x, y: at.y }, tick - 1, scenario.hidden, from);
    (memory.recall(id) as Thing).attributes.holder = holder;
  };
  const thing = memory.recall(claim.about);
  if (claim.type === 'near') place(claim.about, view.thing(claim.landmark), null);
  else if (claim.type === 'has') place(claim.about, view.thing(claim.holder), claim.holder);
  else if (thing && claim.type === 'is')
    Object.assign(thing, { source: from }).attributes[claim.attribute] = claim.value;
  else if (thing && claim.type === 'opens') {
    const tool = memory.recall(claim.tool);
    for (const name of community.openers(thing.kind).flatMap(codesOf))
      if (tool) tool.attributes[name] = thing.attributes[name] ??= `fits ${thing.id}`;
  }
  memory.learned++;
}

export type Reception = 'believed' | 'doubted' | 'knew' | 'caught';

/** What the speaker has heard is passed on with its origin. Anything else starts with the speaker. */
export function tell(community: Community, speaker: Character, listener: Character, told: Claim): Reception {
  const { society } = community;
  const { rumours, weights } = society;
  const [from, to] = [speaker.self.id, listener.self.id];
  const matches = ({ claim }: Rumour): boolean =>
    told.type === 'did' && told.time === null ? isAlike(claim, told) : isSameClaim(claim, told);
  const [heard] = rumours
    .of(from)
    .filter(matches)
    .sort((a, b) => b.sureness - a.sureness);
  const source = heard ?? { claim: told, origin: from, from, sureness: 1, time: society.time };
  const { claim } = source;
  for (const [field, id] of Object.entries(claim)) {
    const isPlaced = field === 'about' && (claim.type === 'near' || claim.type === 'has');
    if (!isPlaced && ['about', 'landmark', 'holder', 'tool', 'to'].includes(field))
      introduce(community, speaker, listener, String(id));
  }
  const verdict = knowsFirstHand(listener, claim) ? judge(community, listener, claim) : undefined;
  if (verdict === false) society.learn(to, { by: from, what: 'lie', to }, weights.deeds.lie);
  if (verdict !== undefined) return verdict ? 'knew' : 'caught';

  const before = rumours.sureness(to, claim);
  const knew = claim.type === 'did' ? before >= weights.belief : judge(community, listener, claim) === true;
  const rumour = Rumours.passed(source, from, society.opinion(to, from, 'trust').value);
  rumours.add(to, rumour);
  const sureness = rumours.sureness(to, claim);
  if (knew) return 'knew';
  if (sureness < weights.belief) return 'doubted';
  if (claim.type !== 'did') believe(community, listener, rumour);
  else
    society.learn(
      to,
      { by: claim.about, what: claim.what, to: claim.to },
      community.deeds.get(claim.what) ?? {},
      sureness,
    );
  return 'believed';
}

/** Drops the rumours that its eyes have now settled. One that was fresh and false costs its teller trust. */
export function checkRumours(community: Community, character: Character): void {
  const { society } = community;
  const { self, memory, runtime } = character;
  for (const rumour of society.rumours.of(self.id)) {
    const { claim, from, time } = rumour;
    if (claim.type === 'did' || claim.type === 'opens') continue;
    const wasBelieved = rumour.sureness >= society.weights.belief;
    const isMissing = claim.type !== 'is' && wasBelieved && !memory.recall(claim.about);
    const verdict = isMissing
      ? false
      : knowsFirstHand(character, claim)
        ? judge(community, character, claim)
        : undefined;
    if (verdict === undefined) continue;
    society.rumours.forget(self.id, rumour);
    if (isMissing) community.hearOf(self.id, claim.about);
    const wanders = claim.type === 'near' && runtime.characters.has(claim.about);
    if (!verdict && !wanders && society.time - time <= society.weights.stale)
      society.learn(self.id, { by: from, what: 'lie', to: self.id }, society.weights.deeds.lie);
  }
}

/** A tool that it was told would fit, and does not, costs the teller trust. */
export function checkFit({ society }: Community, id: string, about: string, tool: string): void {
  for (const rumour of society.rumours
    .of(id)
    .filter(({ claim }) => isSameClaim(claim, { type: 'opens', about, tool }))) {
    society.rumours.forget(id, rumour);
    society.learn(id, { by: rumour.from, what: 'lie', to: id }, society.weights.deeds.lie);
  }
}

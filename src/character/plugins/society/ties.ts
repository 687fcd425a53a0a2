import * as z from 'zod/mini';
import { numberFrom, optional } from '../../../rules/fields.ts';
import type { Family, SavedFamily } from '../../../social/family.ts';
import type { Claim } from '../../../social/rumours.ts';
import type { Society } from '../../../social/society.ts';
import type { Arrival } from '../../tasks/runtime.ts';
import type { Community } from './community.ts';

const id = z.string().check(z.minLength(1));
const amount = optional(z.number());

const claim = z.discriminatedUnion('type', [
  z.object({ type: z.literal('is'), about: id, attribute: z.string(), value: z.union([z.string(), z.boolean()]) }),
  z.object({ type: z.literal('near'), about: id, landmark: id }),
  z.object({ type: z.literal('has'), about: id, holder: id }),
  z.object({ type: z.literal('opens'), about: id, tool: id }),
  z.object({ type: z.literal('did'), about: id, what: z.string(), to: id, time: z.nullable(z.number()) }),
]);

const felt = z.object({ liking: amount, trust: amount, fear: amount });

const tiesSchema = z.object({
  /** The old society's clock, in seconds. */
  time: z.number(),
  parents: z.array(z.tuple([id, id, z.enum(['birth', 'adoption'])])),
  spouses: z.array(z.tuple([id, id])),
  posts: z.array(
    z.object({
      name: z.string(),
      ranks: z.array(z.string()).check(z.minLength(1)),
      stances: z.record(z.string(), z.number()),
      succession: z.array(z.enum(['rank', 'heir', 'liked'])),
      rank: z.string(),
      under: optional(id),
    }),
  ),
  baselines: z.array(z.tuple([id, felt])),
  memories: z.array(z.object({ by: id, what: z.string(), to: id, felt, time: z.number() })),
  rumours: z.array(z.object({ claim, origin: id, from: id, sureness: numberFrom(0, 1), time: z.number() })),
  heardOf: z.array(id),
  /** What it had promised to do. */
  promised: z.nullable(z.string()),
});

/** One member's part in a society, as it goes to another level. */
export type Ties = z.output<typeof tiesSchema>;

export function tiesOf(community: Community, member: string): Ties {
  const { society, duties } = community;
  return {
    time: society.time,
    ...familyOf(society.family, member),
    posts: society.factions
      .postsOf(member)
      .map(({ faction: { name, ranks, stances, succession }, member: { rank, under } }) => ({
        name,
        ranks,
        stances,
        succession,
        rank,
        under,
      })),
    baselines: society.baselinesOf(member),
    memories: [...society.memoriesOf(member)],
    rumours: [...society.rumours.of(member)],
    heardOf: [...community.heardOf(member)],
    promised: duties.get(member)?.favour.action ?? null,
  };
}

/** Kinship is worked out from the tree, so all of the tree that someone is joined to comes along. */
function familyOf(family: Family, member: string): SavedFamily {
  const kin = new Set([member]);
  for (const one of kin)
    for (const other of [...family.parentsOf(one), ...family.childrenOf(one), ...family.spousesOf(one)]) kin.add(other);
  const { parents, spouses } = family.save();
  return { parents: parents.filter(([child]) => kin.has(child)), spouses: spouses.filter(([one]) => kin.has(one)) };
}

/** Ties to those who are not here are kept, and count again when they come. */
export function adoptTies(community: Community, member: string, data: unknown, arrival: Arrival): void {
  const { data: ties, error } = tiesSchema.safeParse(data);
  if (error) throw new RangeError(`its ties are damaged, at ${error.issues[0].path.join('.') || 'the start'}.`);
  const { society } = community;
  const { idOf, nameFor, report } = arrival;
  const later = society.time - ties.time;
  joinUp(society, member, ties, arrival);
  for (const [towards, own] of ties.baselines) society.setBaseline(member, nameFor(towards), own);
  society.setMemories(
    member,
    ties.memories.map((one) => ({ ...one, by: nameFor(one.by), to: nameFor(one.to), time: one.time + later })),
  );
  let stale = 0;
  for (const rumour of ties.rumours) {
    const here = claimHere(community, rumour.claim, later, arrival);
    if (!here) stale++;
    else {
      const [origin, from] = [nameFor(rumour.origin), nameFor(rumour.from)];
      society.rumours.add(member, { claim: here, origin, from, sureness: rumour.sureness, time: rumour.time + later });
    }
  }
  for (const thing of ties.heardOf.flatMap((one) => idOf(one) ?? [])) community.hearOf(member, thing);
  if (stale > 0) report(`${member} forgets ${stale === 1 ? 'a rumour' : `${stale} rumours`} about what is not here.`);
  if (ties.promised !== null) report(`${member} comes without its promise to ${ties.promised}.`);
}

/** Where this society has it otherwise, its own word stands. */
function joinUp({ family, factions }: Society, member: string, ties: Ties, { nameFor, report }: Arrival): void {
  const attempt = (tie: () => void): void => {
    try {
      tie();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      report(`${member} comes without one of its ties: ${error.message}`);
    }
  };
  for (const [child, parent, by] of ties.parents) {
    if (!family.parentsOf(nameFor(child)).includes(nameFor(parent)))
      attempt(() => family.addParent(nameFor(child), nameFor(parent), by));
  }
  for (const [one, other] of ties.spouses) attempt(() => family.marry(nameFor(one), nameFor(other)));
  for (const { rank, under, ...faction } of ties.posts) {
    if (!factions.save().some(({ name }) => name === faction.name)) factions.found(faction);
    attempt(() => factions.join(member, faction.name, rank, under && nameFor(under)));
  }
}

/** A deed stays done wherever its doer is. Any other claim needs the things that it is about. */
function claimHere(community: Community, old: Claim, later: number, { idOf, nameFor }: Arrival): Claim | null {
  if (old.type === 'did') {
    if (!community.deeds.has(old.what)) return null;
    return {
      ...old,
      about: nameFor(old.about),
      to: nameFor(old.to),
      time: old.time === null ? null : old.time + later,
    };
  }
  if (old.type === 'is' && !community.hasAttribute(old.attribute)) return null;
  const things = Object.entries(old).filter(([field]) => ['about', 'landmark', 'holder', 'tool'].includes(field));
  const ids = things.map(([field, one]) => [field, idOf(String(one))]);
  return ids.some(([, one]) => one === null) ? null : { ...old, ...Object.fromEntries(ids) };
}

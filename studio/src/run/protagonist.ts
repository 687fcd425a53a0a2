import type { Cast, Entity } from 'gumption';
import { distance } from '#geometry';

/** One who is this many cells from the player, or fewer, may have caught him. */
const CLOSE = 2;

/** Who has just acted on the player, or else the nearest who is beside him. */
function culpritAmong(others: Entity[], cast: Cast, hero: Entity | undefined): Entity | undefined {
  const { player, frame } = cast.scenario;
  const acted = ({ id }: Entity): boolean =>
    cast.events.some((event) => event.type === 'action' && event.ok && event.by === id && event.target === player);
  const gap = (one: Entity): number => (hero ? distance(frame.toCells(one), frame.toCells(hero)) : Infinity);
  return others.find(acted) ?? others.filter((one) => gap(one) <= CLOSE).sort((a, b) => gap(a) - gap(b))[0];
}

/** Whom to ask about the way that a run has ended: who made it a loss, or else the player, or else the first character. */
export function protagonistOf(cast: Cast): string | null {
  const { scenario, outcome } = cast;
  const characters = cast.entities().filter(({ kind }) => scenario.isCharacter(kind));
  const hero = characters.find(({ id }) => id === scenario.player);
  const others = characters.filter((one) => one !== hero);
  const culprit = outcome === 'lost' ? culpritAmong(others, cast, hero) : undefined;
  return (culprit ?? hero ?? others.at(0))?.id ?? null;
}

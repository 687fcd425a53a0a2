import { suggest } from '../../../core/suggest.ts';
import { NO_STEP } from '../../../plan/goals/scene.ts';
import { noProgress } from '../../tasks/actions/action-execution.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import type { Order } from './menu.ts';
import { withTextIds } from './numeric-ids.ts';

/** Puts an order in the place of a character's brain or keys. Null calls it off. */
export function giveOrder(character: Character, order: Order | null): void {
  const { actions } = character.runtime.world.scenario.rules;
  const { action = null, target = null, tool = null } = withTextIds(order ?? NO_STEP);
  if (action !== null && !actions.has(action))
    throw new RangeError(`"${action}" is not an action. ${suggest(action, actions.keys())}`);
  const { state, mind } = character;
  if (order) mind?.halt();
  state.order = order ? { step: { ...NO_STEP, action, target, tool }, progress: noProgress() } : null;
}

/** Has a character go by the keys that are down. It is the player unless given; one who has been removed is left out. */
export function press(runtime: Runtime, keys: readonly string[], given?: Character): void {
  const { player, name } = runtime.world.scenario;
  const character = given ?? runtime.characters.get(player ?? '');
  if (!character && player === null) throw new RangeError(`The scenario "${name}" has no player.`);
  if (!character) return;
  character.driveBy('keys');
  character.state.keys = [...new Set(typeof keys === 'string' ? [keys] : keys)].sort();
}

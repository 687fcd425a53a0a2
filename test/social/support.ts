import { isDeepStrictEqual } from 'node:util';
import { createSimulator } from '../../src/sim/index.ts';

/** Every menu that can be reached, and every whole sentence. */
export function walkMenus(cast, speaker, listener) {
  const [menus, sentences] = [[], []];
  const visit = (chosen) => {
    const draft = cast.draft(speaker, listener, chosen);
    (draft.complete ? sentences : menus).push({ chosen, ...draft });
    for (const { id } of draft.choices) visit([...chosen, id]);
  };
  visit([]);
  return { menus, sentences };
}

/** A player who does only what the menus offer. */
export function playing(scenario, seed = 1) {
  const { cast, step } = createSimulator({ scenario, seed, inputs: [] });
  const { player, hz } = scenario;
  const said = [];
  const wait = (seconds, isDone = () => false) => {
    for (let left = seconds * hz; left > 0 && !isDone() && cast.outcome === 'running'; left--) {
      step();
      said.push(...cast.events.filter(({ type }) => type === 'say'));
    }
  };
  const act = (action, target, tool, isDone = () => false) => {
    cast.order(player, { action, target, tool });
    wait(120, () => !cast.isBusy(player) || isDone());
    cast.order(player, null);
  };
  const find = (to, meaning, chosen) => {
    const draft = cast.draft(player, to, chosen);
    if (draft.complete) return isDeepStrictEqual(draft.meaning, meaning) ? chosen : undefined;
    const isAct = ({ id }) => chosen.length > 0 || id === meaning.act || id === 'ask';
    return draft.choices
      .filter(isAct)
      .reduce((found, { id }) => found ?? find(to, meaning, [...chosen, id]), undefined);
  };
  const say = (to, meaning) => {
    const chosen = find(to, meaning, []);
    if (!chosen) throw new Error(`The menus do not offer ${JSON.stringify(meaning)}.`);
    const exchange = cast.say(player, to, chosen);
    said.push({ by: player, to, text: exchange.sentence }, { by: to, to: player, text: exchange.reply });
    return exchange;
  };
  const talk = (to, meaning) => {
    act(null, to, null, () => cast.evaluate(`distance(${to}) <= 2 and clearLine(${to})`, player));
    return say(to, meaning);
  };
  wait(0.3);
  return { cast, wait, act, say, talk, said };
}

export const favour = (action, target, tool = null) => ({ action, target, tool });

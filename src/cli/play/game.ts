import type { Cast } from '../../character/cast/cast.ts';
import type { Order } from '../../character/cast/host/menu.ts';
import { TALKING_RANGE } from '../../character/plugins/society/help.ts';
import type { Board } from '../../character/plugins/turns/board.ts';
import { layoutOf } from '../../level/layout.ts';
import type { Simulator } from '../../sim/simulator.ts';
import { drawMap, drawStatus, tellEvent } from './view.ts';

interface Choice {
  text: string;
  /** Gives what to tell the player. */
  take(): string[];
}

const PAGE = 20;
/** In seconds: the longest that one order is followed, and how long the player waits. */
const LONGEST_ORDER = 120;
const WAIT = 2;
const STRIDE_CELLS = 3;
/** By turns: the most moves and actions that are played before the player is asked again. */
const MOST_STEPS = 100_000;

/** The keys for each way that the player can go from above. */
function waysOf({ runtime, scenario }: Cast): string[] {
  const directions = (runtime.world.grid as Board | undefined)?.rules.directions ?? 4;
  const { hexes } = layoutOf(scenario.level);
  const [upright, level] = [
    ['up', 'down'],
    ['left', 'right'],
  ];
  const straight = directions !== 6 ? [...upright, ...level] : hexes?.isFlat ? upright : level;
  return [...straight, ...(directions > 4 ? upright.flatMap((one) => level.map((other) => `${one} ${other}`)) : [])];
}

/** A scenario as a game of numbered choices. With no player, it can only be watched. */
export class Game {
  hasQuit = false;
  private readonly simulator: Simulator;
  private readonly player: string | null;
  private choices: Choice[] = [];
  /** A menu that has been opened from the main one. */
  private inner: Choice[] | null = null;
  private goBack = (): string[] => [];

  constructor(simulator: Simulator) {
    const { cast } = simulator;
    this.simulator = simulator;
    this.player = cast.scenario.player;
    if (this.player !== null) cast.press([]);
    // He needs a tick to look round.
    if (cast.tick === 0) simulator.step();
    if (cast.scenario.isByTurns && this.player !== null) this.playUntil(() => this.isPlayersTurn);
  }

  get isOver(): boolean {
    const { cast } = this.simulator;
    return this.hasQuit || cast.outcome !== 'running' || (this.player !== null && !cast.entity(this.player));
  }

  show(): string[] {
    const { cast } = this.simulator;
    const { player } = this;
    if (this.isOver) return [cast.outcome === 'won' ? 'You have won.' : 'You have lost.'];
    const all = this.inner ?? this.mainMenu();
    const more = { text: 'more…', take: () => this.open(all.slice(PAGE)) };
    const back = { text: 'back', take: this.goBack };
    this.choices = [...all.slice(0, PAGE), ...(all.length > PAGE ? [more] : []), ...(this.inner ? [back] : [])];
    const points = player === null || !cast.scenario.isByTurns ? '' : `. Action points: ${cast.pointsOf(player)}`;
    const round = cast.scenario.isByTurns ? [`Round ${cast.round}${points}`] : [];
    const scene = this.inner
      ? []
      : ['', ...drawMap(cast, player), ...round, ...(player === null ? [] : drawStatus(cast, player))];
    return [...scene, '', ...this.choices.map(({ text }, index) => `${String(index + 1).padStart(3)}. ${text}`)];
  }

  /** Takes a choice's number, or its text. */
  answer(line: string): string[] {
    const typed = line.toLowerCase().replace(/\.$/, '');
    const choice = this.choices[Number(typed) - 1] ?? this.choices.find(({ text }) => text.toLowerCase() === typed);
    if (['q', 'quit', 'exit'].includes(typed)) return this.quit();
    if (!choice) return [`Type a number from 1 to ${this.choices.length}, or q to quit.`];
    this.inner = null;
    return choice.take();
  }

  private mainMenu(): Choice[] {
    const { cast } = this.simulator;
    const { player } = this;
    const why = (id: string): string => `${cast.nameOf(id)}: ${cast.why(id)}`;
    const others = (player === null ? cast.entities() : cast.beliefs(player)).filter(({ kind }) =>
      cast.scenario.isCharacter(kind),
    );
    const usual: Choice[] = [
      { text: 'wait', take: () => (cast.scenario.isByTurns ? this.passTurn() : this.pass(WAIT)) },
      ...(others.length > 0
        ? [{ text: 'ask why', take: () => others.filter(({ id }) => cast.entity(id)).map(({ id }) => why(id)) }]
        : []),
      { text: 'quit', take: () => this.quit() },
    ];
    if (player === null) return usual;
    const actions = cast.menu(player).map((entry) => ({ text: entry.text, take: () => this.follow(entry) }));
    const places = cast
      .beliefs(player)
      .filter(({ attributes }) => !attributes.holder)
      .map(({ id }) => ({ text: cast.nameOf(id), take: () => this.follow({ action: null, target: id }) }));
    const isSideView = cast.scenario.sideView?.steps.has(player) === true;
    const moves = isSideView ? ['left', 'right', 'left jump', 'right jump', 'jump', 'up', 'down'] : waysOf(cast);
    const seconds = isSideView ? 0.5 : STRIDE_CELLS / (cast.scenario.speedOf(player) || 1);
    const few = actions.length > PAGE / 2 ? [{ text: 'do…', take: () => this.open(actions) }] : actions;
    const people = cast.scenario.talks
      ? others.map(({ id }) => ({ text: cast.nameOf(id), take: () => this.accost(id) }))
      : [];
    return [
      ...(people.length > 0 ? [{ text: 'talk to…', take: () => this.open(people) }] : []),
      ...few,
      ...(places.length > 0 && !isSideView ? [{ text: 'go to…', take: () => this.open(places) }] : []),
      ...moves.map((keys) => ({ text: `move ${keys}`, take: () => this.pass(seconds, keys.split(' ')) })),
      ...usual,
    ];
  }

  private open(menu: Choice[], goBack = (): string[] => []): string[] {
    this.inner = menu;
    this.goBack = goBack;
    return [];
  }

  /** Walks up to someone, and opens the first menu of a sentence. */
  private accost(id: string): string[] {
    const { cast } = this.simulator;
    const player = this.player as string;
    const isNear = (): boolean =>
      Boolean(
        cast.entity(id) &&
        cast.evaluate(
          `some(${cast.kindOf(id)}, it.id == ${JSON.stringify(id)} and distance(it) <= ${TALKING_RANGE} and clearLine(it))`,
          player,
        ),
      );
    const told = isNear() ? [] : this.follow({ action: null, target: id }, isNear);
    if (this.isOver) return told;
    return isNear() ? [...told, ...this.compose(id, [], [])] : [...told, `${cast.nameOf(id)} is not here.`];
  }

  /** `words` are the texts of the pieces that have been chosen. */
  private compose(to: string, chosen: string[], words: string[]): string[] {
    const { cast } = this.simulator;
    const player = this.player as string;
    const { choices, meaning } = cast.draft(player, to, chosen);
    if (meaning) {
      const { sentence, reply, outcome } = cast.say(player, to, chosen);
      const told = [`You: ${sentence}`, `${cast.nameOf(to)}: ${reply}`];
      return meaning.act === 'leave' || outcome === 'accepted'
        ? [...told, ...this.pass(WAIT)]
        : [...told, ...this.compose(to, [], [])];
    }
    const undo = (): string[] => (chosen.length > 0 ? this.compose(to, chosen.slice(0, -1), words.slice(0, -1)) : []);
    this.open(
      choices.map(({ id, text }) => ({ text, take: () => this.compose(to, [...chosen, id], [...words, text]) })),
      undo,
    );
    return ['', [`To ${cast.nameOf(to)}`, ...words].join(' → ')];
  }

  private quit(): string[] {
    this.hasQuit = true;
    return [];
  }

  private follow(order: Order, isDone = (): boolean => false): string[] {
    const { cast } = this.simulator;
    const player = this.player as string;
    cast.order(player, order);
    const told = this.pass(LONGEST_ORDER, [], () => !cast.isBusy(player) || isDone());
    const { notes } = cast.entity(player) ? cast.explain(player) : { notes: [] };
    if (cast.entity(player)) cast.order(player, null);
    return [...told, ...(told.length === 0 ? notes.map((note) => `You stop: ${note}.`) : [])];
  }

  /** By turns, keys are down for one step, and the others then play until it is the player's turn again. */
  private pass(seconds: number, keys: string[] = [], isDone = (): boolean => false): string[] {
    const { cast } = this.simulator;
    const { hz, isByTurns } = cast.scenario;
    if (this.player !== null) cast.press(keys);
    const told = this.playUntil(isDone, isByTurns && keys.length > 0 ? 1 : Math.round(seconds * hz));
    if (!isByTurns || this.player === null) return told;
    cast.press([]);
    return [...told, ...this.playUntil(() => this.isPlayersTurn)];
  }

  /** Ends the player's turn or, with no player, plays out the round. */
  private passTurn(): string[] {
    const { cast } = this.simulator;
    const round = cast.round + Number(cast.turnOrder().length === 0);
    if (this.player === null) return this.playUntil(() => cast.round >= round && cast.turnOrder().length === 0);
    cast.endTurn();
    return this.playUntil(() => this.isPlayersTurn);
  }

  private get isPlayersTurn(): boolean {
    return this.simulator.cast.turn?.id === this.player;
  }

  private playUntil(isDone: () => boolean, ticks = MOST_STEPS): string[] {
    const { cast, step } = this.simulator;
    const told: string[] = [];
    for (let left = ticks; left > 0 && !this.isOver && !isDone(); left--) {
      step();
      told.push(...cast.events.flatMap((event) => tellEvent(cast, event, this.player)));
    }
    return told;
  }
}

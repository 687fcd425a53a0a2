import { clamp } from '../../../core/maths.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { inReach } from '../../../rules/attempt.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import { livesOf } from '../../tasks/actions/action-life.ts';
import type { Character } from '../../tasks/character.ts';
import { canTry } from '../../tasks/actions/rule-action.ts';
import type { Ask } from '../../tasks/word.ts';
import { type Choice, LARGEST, type TurnPlan } from './choice.ts';
import { affords, pay, payStep, type Purse } from './purse.ts';
import type { Stop } from './stop.ts';
import type { Turns } from './turn-system.ts';

/** What a character cares for in a turn. Each is asked as if it stood on the cell that is being weighed. */
export interface Tastes {
  actions: readonly [name: string, worth: Ask<number>][];
  place: readonly [name: string, worth: Ask<number>][];
}

/** The most times that a plan repeats an action. */
const MOST_TIMES = 8;
/** Scores that are this near are equal. */
const TIE = 1e-9;

type Parts = TurnPlan['parts'];
type Weighed = Omit<TurnPlan, 'parts'> & { worth: number; walked: number };

const finite = (score: number): number => clamp(score || 0, -LARGEST, LARGEST);
const sumOf = (parts: Parts): number => parts.reduce((sum, [, part]) => sum + part, 0);

/** Of equal plans, one that acts, and then the one with less walking. Else the first that was found. */
function isBetter(plan: Weighed, other: Weighed | undefined): boolean {
  if (!other || Math.abs(plan.score - other.score) > TIE) return !other || plan.score > other.score;
  return (plan.times - other.times || other.walked - plan.walked) > 0;
}

/** Weighs every plan for the rest of one character's turn. It changes nothing. */
export class Weighing {
  private readonly turns: Turns;
  private readonly character: Character;
  private readonly tastes: Tastes;
  private readonly places = new Map<number, { parts: Parts; score: number }>();
  /** The best plan for each action and target; and for doing nothing, the best two. */
  private readonly bests = new Map<string, Weighed>();
  private count = 0;

  constructor(turns: Turns, character: Character, tastes: Tastes) {
    [this.turns, this.character, this.tastes] = [turns, character, tastes];
  }

  choose(): Choice {
    const { turns, character, bests, places } = this;
    const { self, state, runtime } = character;
    const { table } = runtime.world;
    const walker = turns.walkerOf(character);
    const purse = turns.rounds.purseOf(self);
    const [from, stops] = [walker.node, walker.range(purse)];
    const kept = { x: self.x, y: self.y, target: state.target, trouble: state.trouble };
    // The board catches up while everyone is where they truly stand.
    turns.board.cellsOf(self);
    walker.fields = new Map();
    let idle: Weighed[];
    try {
      idle = stops.map((stop) => this.planFor(stop, stop, null, 0));
      for (const stop of stops) this.weighActions(stop, purse);
    } finally {
      [table.x[self.index], table.y[self.index], table.isIndexed] = [kept.x, kept.y, false];
      [state.target, state.trouble, walker.fields] = [kept.target, kept.trouble, null];
    }
    const rank = (plans: Weighed[]): Weighed[] => plans.sort((a, b) => Number(isBetter(b, a)) - Number(isBetter(a, b)));
    const [stay, stayElse] = rank(idle);
    const [best, runnerUp = stayElse] = rank([...bests.values(), stay]);
    const withParts = ({ stand, action, target, tool, times, end, score, worth }: Weighed): TurnPlan => {
      const parts = [...(action === null ? [] : [[action, worth * times]]), ...(places.get(end)?.parts ?? [])] as Parts;
      return { stand, action, target, tool, times, end, score, parts };
    };
    return { from, best: withParts(best), runnerUp: runnerUp ? withParts(runnerUp) : null, weighed: this.count };
  }

  private standOn(node: number): void {
    const { self, runtime } = this.character;
    const { board } = this.turns;
    const { x, y } = board.placeOf(node, board.spanOf(self));
    [runtime.world.table.x[self.index], runtime.world.table.y[self.index]] = [x, y];
  }

  private placeScore(node: number): number {
    const { places, tastes, character } = this;
    const known = places.get(node);
    if (known) return known.score;
    this.standOn(node);
    const parts: Parts = tastes.place.map(([name, worth]) => [name, finite(worth(character))]);
    places.set(node, { parts, score: sumOf(parts) });
    return sumOf(parts);
  }

  private planFor(
    stand: Stop,
    end: Stop,
    deed: Pick<Weighed, 'action' | 'target' | 'tool' | 'worth'> | null,
    times: number,
  ): Weighed {
    const { action = null, target = null, tool = null, worth = 0 } = deed ?? {};
    this.count++;
    const [score, walked] = [worth * times + this.placeScore(end.node), stand.cost + (end === stand ? 0 : end.cost)];
    return { stand: stand.node, action, target, tool, worth, times, end: end.node, score, walked };
  }

  private weighActions(stand: Stop, purse: Purse): void {
    const { turns, character, bests } = this;
    const { self, view, state, runtime } = character;
    const own = state.target;
    const ranges = new Map<number, Stop[]>();
    for (const [name, worthOf] of this.tastes.actions) {
      const action = runtime.world.rules.actions.get(name) as RuleAction;
      for (const [target, tool] of this.subjectsOf(action)) {
        this.standOn(stand.node);
        const doing = { self, view, target, tool };
        if (!inReach(action, doing) || !livesOf(runtime).isReady(action, doing)) continue;
        const [cost, left] = [turns.rounds.costOf(action, doing), { ...purse }];
        if (stand.before) payStep(left, stand.cost);
        if (!affords(left, cost) || (cost === 0 && purse.done.includes(name))) continue;
        state.target = target?.id ?? own;
        const worth = canTry(character, action, target, tool) ? finite(worthOf(character)) : 0;
        state.target = own;
        if (!(worth > 0)) continue;
        const deed = { action: name, target: target?.id ?? null, tool: tool?.id ?? null, worth };
        const isOnce = cost === 0 || action.cooldown > 0 || action.duration > 1 || !!action.stats?.cooldown;
        const key = `${name} ${deed.target}`;
        for (let times = 1; times <= (isOnce ? 1 : MOST_TIMES) && affords(left, cost); times++) {
          pay(left, cost);
          const ends = ranges.get(left.points) ?? turns.walkerOf(character).range(left, stand.node);
          ranges.set(left.points, ends);
          for (const end of ends) {
            const plan = this.planFor(stand, end, deed, times);
            if (isBetter(plan, bests.get(key))) bests.set(key, plan);
          }
        }
      }
    }
  }

  private readonly subjects = new Map<RuleAction, [target: Thing | null, tool: Thing | null][]>();

  /** The known targets, nearest first, each with each known tool. */
  private subjectsOf(action: RuleAction): [target: Thing | null, tool: Thing | null][] {
    const { view, self } = this.character;
    if (!this.subjects.has(action)) {
      const known = [...view.memory.save(), self].sort((a, b) => compareNearness(self, a, b));
      const among = (kinds: readonly string[]): (Thing | null)[] =>
        kinds.length > 0 ? known.filter(({ kind }) => kinds.includes(kind)) : [null];
      this.subjects.set(
        action,
        among(action.targets).flatMap((target) =>
          among(action.tools).map((tool): [Thing | null, Thing | null] => [target, tool]),
        ),
      );
    }
    return this.subjects.get(action) ?? [];
  }
}

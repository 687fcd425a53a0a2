import type { Problem } from '../../../core/errors.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Doing } from '../../../rules/attempt.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import type { Overlay } from '../../world/overlays.ts';
import { TurnWalker } from './by-turns.ts';
import { type Choice, sayChoice } from './choice.ts';
import type { MoveRules } from './lattice.ts';
import { affords, sayPoints } from './purse.ts';
import { Rounds, type SavedRounds, type TurnRules } from './rounds.ts';
import { CellSystem, type SavedCells } from './system.ts';

interface SavedTurns extends SavedCells {
  rounds: SavedRounds;
  choices: [id: string, choices: Choice[]][];
}

/** A game in which characters take turns. */
export class Turns extends CellSystem<TurnWalker> {
  readonly givesPurpose = true;
  readonly rounds: Rounds;
  /** What `bestTurn` chose in each character's latest turn, in order. */
  choices = new Map<string, Choice[]>();
  private readonly rules: TurnRules;

  constructor(runtime: Runtime, moves: MoveRules, bulky: ReadonlySet<string>, rules: TurnRules) {
    super(runtime, moves, bulky, true);
    [this.rounds, this.rules] = [new Rounds(runtime, rules), rules];
  }

  override save(): SavedTurns {
    return { ...super.save(), rounds: this.rounds.save(), choices: [...this.choices] };
  }

  override load(saved?: Partial<SavedTurns> & SavedCells): void {
    super.load(saved);
    this.rounds.load(saved?.rounds);
    this.choices = new Map(saved?.choices);
  }

  override removed(thing: Thing): void {
    super.removed(thing);
    this.choices.delete(thing.id);
    this.rounds.purses.delete(thing.id);
    if (this.rounds.turn?.id === thing.id) this.rounds.turn = null;
  }

  walkerOf({ self }: Character): TurnWalker {
    return this.walkers.get(self.id) as TurnWalker;
  }

  /** Why a character cannot pay for an action in this turn, if it cannot. One that is free is done once a turn. */
  whyUnaffordable(action: RuleAction, doing: Doing): string | undefined {
    const [purse, cost] = [this.rounds.purseOf(doing.self), this.rounds.costOf(action, doing)];
    if (!affords(purse, cost)) return `${action.name} costs ${sayPoints(cost)}, and it has ${purse.points} left`;
    const isRepeat =
      cost === 0 && purse.done.includes(action.name) && this.runtime.characters.get(doing.self.id)?.brain;
    return isRepeat ? `it has done ${action.name} already in this turn` : undefined;
  }

  delays(character: Character, action: RuleAction, doing: Doing): string | undefined {
    this.walkerOf(character).isBiding = true;
    return this.whyUnaffordable(action, doing);
  }

  override why(character: Character): string[] {
    const { board, rounds, runtime } = this;
    const { id } = character.self;
    const purse = rounds.purses.get(id);
    const name = (node: number): string => board.space.nameOf(board.placeOf(node));
    const choices = (this.choices.get(id) ?? []).filter(({ best }, index) => index === 0 || best.action !== null);
    const [round, own] = [runtime.world.tick, super.why(character)];
    const deeds = purse ? [...(purse.moved > 0 ? ['moving'] : []), ...new Set(purse.done)] : [];
    const other = rounds.turn && rounds.turn.id !== id ? `, and is waiting for ${rounds.turn.id}` : '';
    const spent = !purse
      ? `it has yet to take its turn in round ${Math.max(1, round)}${other}`
      : `in round ${round} it has ${purse.points} of ${sayPoints(purse.full)} left${deeds.length > 0 ? `, after ${deeds.join(' and ')}` : ''}`;
    return [...choices.flatMap((choice, index) => sayChoice(choice, name, index === 0)), ...own, spent];
  }

  /** Whose turn it is shows where it can still go, and what it chose. */
  override shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    const { board, rounds, runtime } = this;
    const shapes = super.shapes(wanted);
    if (!wanted.has('paths')) return shapes;
    const character = runtime.characters.get(rounds.turn?.id ?? '');
    if (!character) return shapes;
    const owner = character.self.id;
    for (const { node } of this.walkerOf(character).range(rounds.purseOf(character.self)))
      shapes.push({ type: 'polygon', role: 'reachable', owner, points: board.outline(node) });
    const { best, runnerUp } = this.choices.get(owner)?.at(-1) ?? {};
    for (const [role, plan] of [['spot', best] as const, ['runner-up', runnerUp] as const]) {
      if (!plan) continue;
      const [stand, target] = [board.placeOf(plan.stand), character.view.thing(plan.target ?? '')];
      shapes.push({ type: 'circle', role, owner, ...board.placeOf(plan.end), radius: 0.4 });
      if (target) shapes.push({ type: 'line', role, owner, points: [stand, { x: target.x, y: target.y }] });
    }
    return shapes;
  }

  /** Actions that cost a kind more than its turn has. */
  warnings(): Problem[] {
    const { world, characters } = this.runtime;
    const firsts = new Map(characters.values().map(({ self }) => [self.kind, self]));
    return [...firsts].flatMap(([kind, self]) =>
      world.kindOf(self).can.flatMap((name) => {
        const [cost, { full }] = [this.rules.fixedCosts.get(name), this.rounds.freshPurse(self)];
        if (!cost || cost.points <= full) return [];
        return {
          ...cost.at,
          message: `"${name}" costs ${sayPoints(cost.points)}, but a turn of kind "${kind}" has ${full}, so it waits for ever.`,
        };
      }),
    );
  }

  protected walkerFor(character: Character): TurnWalker {
    return new TurnWalker(this.board, character, this.rounds);
  }
}

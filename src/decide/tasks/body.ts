import type { Compiler } from '../compile.ts';
import type { Mind } from '../mind.ts';
import type { Pose } from '../options.ts';
import { childIn, type PartOf, type Place } from '../outline.ts';
import { COASTING, type Lane, NONE, type Step, type Task, type Test } from '../program.ts';
import { haltLane, holds, makeWay, runLane } from '../run.ts';
import type { Status } from '../tree.ts';
import { Timer } from './timers.ts';

interface Contender {
  place: Place;
  pose: Pose;
  priority: number;
  holds: boolean;
  available: Test | null;
  /** Due when the mind is to think again; null when it always does. */
  reaction: Timer | null;
  lane: Lane;
}

/** The actions that compete. One runs at a time, and goes on by itself until it ends or another replaces it. */
export class Body {
  private readonly actions: Contender[];
  private readonly current: number;
  /** Set while the current action has had its tick. */
  private readonly ticked: number;

  constructor(compiler: Compiler) {
    const { body, root } = compiler.outline;
    this.actions = body.map((place) => {
      const { name, action } = place.node as PartOf<'bodyAction'>;
      const { priority = 0, holds = false, reaction = 0, animation = name, blend = 0 } = action;
      const available = childIn(place, 'if');
      return {
        place,
        pose: Object.freeze({ name, animation, blend }),
        priority,
        holds,
        available: available ? compiler.test(available) : null,
        reaction: reaction === 0 ? null : new Timer(reaction === 'never' ? Infinity : reaction, place, compiler),
        lane: compiler.lane(childIn(place, 'do') ?? place, null),
      };
    });
    const names = this.actions.map(({ pose }) => pose.name);
    this.current = compiler.slot('action', { ...root, path: 'body' }, names);
    this.ticked = compiler.slot('ticked', root);
  }

  /** The task of an `ask`. */
  static request(name: string, step: Step, { body, outline }: Compiler): Task {
    const { place } = step;
    let top = place;
    while (top.parent) top = top.parent;
    if (top !== outline.root) outline.report(place, `the body's action at ${top.path} cannot ask for another.`);
    const numbers = Object.fromEntries(body?.actions.map(({ pose }, index) => [pose.name, index]) ?? []);
    const index = top === outline.root ? outline.lookUp(numbers, name, "one of the body's actions", place) : undefined;
    return { tick: (_, dt, mind) => (body && index !== undefined ? body.grant(index, step, mind, dt) : 'failure') };
  }

  running(mind: Mind): Contender | null {
    const index = mind.slots[this.current];
    return index === NONE ? null : this.actions[index];
  }

  /** Whether the running action lets the mind think now. If so, the wait for the next thought begins. */
  allowsThought(mind: Mind): boolean {
    const reaction = this.running(mind)?.reaction;
    if (!reaction) return true;
    if (!reaction.isDue(mind)) return false;
    reaction.set(mind);
    return true;
  }

  /** Ends a tick: the running action gets its own, unless it has just started. */
  carryOn(mind: Mind, dt: number): void {
    const action = this.running(mind);
    if (action && mind.slots[this.ticked] === NONE) this.tickAction(action, mind, dt);
    mind.slots[this.ticked] = NONE;
  }

  halt(mind: Mind): void {
    const action = this.running(mind);
    mind.slots[this.current] = mind.slots[this.ticked] = NONE;
    if (action) haltLane(action.lane, mind);
  }

  private grant(index: number, step: Step, mind: Mind, dt: number): Status {
    const wanted = this.actions[index];
    const running = this.running(mind);
    if (running === wanted) return 'success';
    if (wanted.available && !holds(wanted.available, mind)) {
      mind.journal?.unavailable(step.place, wanted.available.place);
      return 'failure';
    }
    if (running && (running.priority > wanted.priority || (running.priority === wanted.priority && running.holds))) {
      const why = running.priority > wanted.priority ? 'has a higher priority' : 'holds its place';
      mind.journal?.passedOver(step.place, `${running.pose.name} ${why}`);
      return 'failure';
    }
    makeWay(step, mind, true);
    this.halt(mind);
    mind.slots[this.current] = index;
    mind.slots[this.ticked] = 1;
    wanted.reaction?.set(mind);
    mind.program.options.onPose?.(mind.agent, wanted.pose);
    return this.tickAction(wanted, mind, dt) === 'failure' ? 'failure' : 'success';
  }

  private tickAction({ lane }: Contender, mind: Mind, dt: number): Status {
    mind.mode &= ~COASTING;
    const status = runLane(lane, mind, dt);
    if (status !== 'running') mind.slots[this.current] = NONE;
    return status;
  }
}

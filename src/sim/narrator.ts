import type { Cast } from '../character/cast/cast.ts';
import type { CastEvent } from '../character/world/intents.ts';
import { sayEvent } from './debugging/say-event.ts';

interface Line {
  tick: number;
  text: string;
  count: number;
}

/** Of a longer story, this many lines are kept from each end. */
const KEPT = 60;
/** A line that is the same as one of so many before it is counted there. */
const LOOK_BACK = 4;
/** With no language, the choices of so many characters are told. */
const MOST_FOLLOWED = 8;

/** Watches a run, to tell what was said and done, in order. */
export class Narrator {
  private readonly cast: Cast;
  private readonly lines: Line[] = [];
  /** Of the characters, since one that is gone has no name in the cast. */
  private readonly names = new Map<string, string>();
  /** What each that is followed was doing. */
  private readonly doings = new Map<string, string | null>();
  private leftOut = 0;

  constructor(cast: Cast) {
    this.cast = cast;
    for (const { id, kind } of cast.entities())
      if (cast.scenario.isCharacter(kind)) this.names.set(id, cast.nameOf(id));
    if (!cast.scenario.talks)
      for (const id of [...this.names.keys()].slice(0, MOST_FOLLOWED)) this.doings.set(id, null);
  }

  /** Call it after each tick. */
  watch(): void {
    const { cast, lines } = this;
    for (const text of [...this.choices(), ...cast.events.flatMap((event) => this.say(event) ?? [])]) {
      const same = lines.slice(-LOOK_BACK).find((line) => line.text === text);
      if (same) same.count++;
      else lines.push({ tick: cast.tick, text, count: 1 });
      if (lines.length > 2 * KEPT) this.leftOut += lines.splice(KEPT, 1).length;
    }
  }

  tell(): string[] {
    const { outcome, tick: now } = this.cast;
    const ending =
      outcome === 'running'
        ? []
        : [{ tick: now, text: this.cast.storyLine(outcome) ?? `The game is ${outcome}.`, count: 1 }];
    const told = [...this.lines, ...ending].map(({ tick, text, count }) => {
      const seconds = Math.floor(tick / this.cast.scenario.hz);
      const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
      return `${time.padStart(6)}  ${text}${count > 1 ? ` (×${count})` : ''}`;
    });
    if (this.leftOut > 0) told.splice(KEPT, 0, `and ${this.leftOut} more lines`);
    return told;
  }

  /** What each has just turned to, and the first reason. A machine's states and the rules' actions are told by their events. */
  private choices(): string[] {
    const { cast, doings } = this;
    return [...doings].flatMap(([id, before]) => {
      const { action = null, state = null } = cast.entity(id) ?? {};
      if (state !== null || action === null || action === before || cast.scenario.rules.actions.has(action)) return [];
      doings.set(id, action);
      return `${this.nameOf(id)}: ${cast.why(id).split(/; | \[/)[0]}`;
    });
  }

  private nameOf(id: string): string {
    return this.names.get(id) ?? id;
  }

  /** Null for an event that is no part of the story. A scenario that has a language tells its deeds in its own words. */
  private say(event: CastEvent): string | null {
    const { cast } = this;
    const { talks, rules } = cast.scenario;
    if (event.type === 'removed') {
      const name = this.names.get(event.id);
      return name === undefined ? null : (cast.storyLine('gone', name) ?? `${name} ${sayEvent(cast, event)}.`);
    }
    const who = this.nameOf(event.by);
    if (event.type === 'say')
      return `${who}${event.to ? `, to ${this.nameOf(event.to)}` : ''}: ${sayEvent(cast, event)}`;
    if (event.type === 'action' && !event.ok) {
      const isChecked = rules.actions.get(event.name)?.verify.some((check) => check.message === event.message);
      return isChecked ? `${who} tried to ${sayEvent(cast, event)}` : null;
    }
    if (talks) return event.type === 'action' ? cast.deedOf(event) : null;
    return event.type === 'action' || event.type === 'transition' ? `${who}: ${sayEvent(cast, event)}` : null;
  }
}

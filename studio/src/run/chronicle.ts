import type { Cast, CastEvent } from 'gumption';
import { sayEvent } from '#debugging';
import { Lane } from './lane.ts';
import type { Happening, Span } from './readings.ts';

const MOST_HAPPENINGS = 50_000;

/** What each character did on each tick, and what happened. */
export class Chronicle {
  /** How many characters there were on the latest tick. */
  population = 0;
  private happenings: Happening[] = [];
  private lanes = new Map<string, Lane>();
  /** Kept, since a cast cannot name those who are gone or yet to come. */
  private names = new Map<string, string>();
  private serial = 0;

  addEvents(cast: Cast, events: readonly CastEvent[]): void {
    for (const event of events) {
      const by = String(event.type === 'removed' ? event.id : event.by);
      const who = by === '' ? 'The board' : cast.kindOf(by) ? cast.nameOf(by) : this.nameOf(by);
      const text = `${who}: ${sayEvent(cast, event)}`;
      this.happenings.push({ serial: this.serial++, tick: cast.tick, by, text, event });
      if (event.type === 'removed') this.lanes.get(by)?.note(cast.tick, null);
    }
    if (this.happenings.length > MOST_HAPPENINGS) this.happenings.splice(0, MOST_HAPPENINGS / 5);
  }

  addTick(cast: Cast, events = cast.events): void {
    const characters = cast.entities().filter(({ kind }) => cast.scenario.isCharacter(kind));
    for (const { id, state, action } of characters)
      this.laneOf(cast, String(id)).note(cast.tick, state ?? action ?? '');
    // A host may remove a character between two steps, with no event left to show for it.
    if (this.lanes.size > characters.length)
      for (const [id, lane] of this.lanes) if (!cast.kindOf(id)) lane.note(cast.tick, null);
    this.population = characters.length;
    this.addEvents(cast, events);
  }

  /** Ends every lane's span before a tick from which nothing is known. */
  addGap(tick: number): void {
    for (const lane of this.lanes.values()) lane.note(tick, null);
  }

  forgetAfter(tick: number): void {
    this.happenings.length = this.countUntil(tick);
    this.trimLanes((lane) => lane.forgetAfter(tick));
  }

  forgetBefore(tick: number): void {
    this.happenings.splice(0, this.countUntil(tick - 1));
    this.trimLanes((lane) => lane.forgetBefore(tick));
  }

  copy(): Chronicle {
    return Object.assign(new Chronicle(), this, {
      happenings: [...this.happenings],
      lanes: new Map([...this.lanes].map(([id, lane]) => [id, lane.copy()])),
      names: new Map(this.names),
    });
  }

  /** Of every character that there has been, oldest first. */
  get ids(): string[] {
    return [...this.lanes.keys()];
  }

  nameOf(id: string): string {
    return this.names.get(id) ?? id;
  }

  spansOf(id: string, first: number, last: number): Span[] {
    return this.lanes.get(id)?.spans(first, last) ?? [];
  }

  /** So many on either side of a tick. With an id, only what that character did or had done to it. */
  around(tick: number, count: number, id?: string): Happening[] {
    const { happenings } = this;
    const gather = (start: number, step: 1 | -1): Happening[] => {
      const found: Happening[] = [];
      for (let index = start; happenings[index] && found.length < count; index += step) {
        const { by, event } = happenings[index];
        if (
          id === undefined ||
          by === id ||
          ('target' in event && event.target === id) ||
          (event.type === 'say' && event.to === id)
        )
          found.push(happenings[index]);
      }
      return found;
    };
    const next = this.countUntil(tick);
    return [...gather(next - 1, -1).reverse(), ...gather(next, 1)];
  }

  /** Those of the ticks from `since` to `tick`. */
  between(since: number, tick: number): Happening[] {
    return this.happenings.slice(this.countUntil(since - 1), this.countUntil(tick));
  }

  /** What each has said in the ticks from `since` to `tick`. */
  speech(since: number, tick: number): Map<string, string> {
    return new Map(
      this.between(since, tick).flatMap(({ by, event }) => (event.type === 'say' ? [[by, event.text]] : [])),
    );
  }

  private laneOf(cast: Cast, id: string): Lane {
    let lane = this.lanes.get(id);
    if (!lane) {
      this.lanes.set(id, (lane = new Lane()));
      this.names.set(id, cast.nameOf(id));
    }
    return lane;
  }

  private trimLanes(trim: (lane: Lane) => void): void {
    for (const [id, lane] of this.lanes) {
      trim(lane);
      if (lane.isEmpty) for (const map of [this.lanes, this.names]) map.delete(id);
    }
  }

  private countUntil(tick: number): number {
    return this.happenings.findLastIndex((one) => one.tick <= tick) + 1;
  }
}

import type { Cast, CastEvent } from 'gumption';
import type { Happening, Span } from './frame.ts';

const MOST_HAPPENINGS = 50_000;
const MOST_CHANGES = 5000;
/** A lane is drawn in at most this many parts. */
const COLUMNS = 300;

function describe(cast: Cast, event: CastEvent): string {
  switch (event.type) {
    case 'action':
      return (
        cast.phrase({ action: event.name, target: event.target, tool: event.tool }) +
        (event.ok ? '' : `: ${event.message}`)
      );
    case 'transition':
      return `${event.from} → ${event.to}`;
    case 'say':
      return `“${event.text}”`;
    case 'cross':
      return event.animation;
    case 'land':
      return `${event.id} lands`;
    case 'succession':
      return `now leads ${event.faction}`;
    case 'job':
      return `${event.name}${event.target ? ` ${event.target}` : ''} ${event.status}${event.why ? `: ${event.why}` : ''}`;
    case 'error':
      return event.message;
    default:
      return 'is gone';
  }
}

/** What each character did on each tick, and what happened. */
export class Chronicle {
  private happenings: (Happening & { says?: string })[] = [];
  private readonly changes = new Map<string, { tick: number; doing: string }[]>();

  private serial = 0;

  addEvents(cast: Cast, events: readonly CastEvent[]): void {
    for (const event of events) {
      const by = event.type === 'removed' ? event.id : event.by;
      const says = event.type === 'say' ? event.text : undefined;
      this.happenings.push({
        serial: this.serial++,
        tick: cast.tick,
        by,
        text: `${by === '' ? 'The board' : cast.nameOf(by)}: ${describe(cast, event)}`,
        says,
      });
      if (event.type === 'removed') this.changes.get(by)?.push({ tick: cast.tick, doing: '' });
    }
    if (this.happenings.length > MOST_HAPPENINGS) this.happenings.splice(0, MOST_HAPPENINGS / 5);
  }

  addTick(cast: Cast): void {
    for (const { id, kind, state, action } of cast.entities()) {
      if (!cast.scenario.isCharacter(kind)) continue;
      const [changes = [], doing] = [this.changes.get(id), state ?? action ?? ''];
      if (changes.at(-1)?.doing !== doing) this.changes.set(id, changes).get(id)?.push({ tick: cast.tick, doing });
      if (changes.length > MOST_CHANGES) changes.splice(0, MOST_CHANGES / 5);
    }
    this.addEvents(cast, cast.events);
  }

  forgetAfter(tick: number): void {
    this.happenings = this.happenings.filter((one) => one.tick <= tick);
    for (const [id, changes] of this.changes)
      this.changes.set(
        id,
        changes.filter((one) => one.tick <= tick),
      );
  }

  get ids(): string[] {
    return [...this.changes.keys()];
  }

  spansOf(id: string, first: number, last: number): Span[] {
    const spans: Span[] = [];
    const changes = this.changes.get(id) ?? [];
    changes.forEach(({ tick, doing }, index) => {
      const [to, latest] = [changes[index + 1]?.tick ?? last, spans.at(-1)];
      if (latest && (latest.doing === doing || latest.to - latest.from < (last - first) / COLUMNS)) latest.to = to;
      else spans.push({ from: tick, to, doing });
    });
    return spans;
  }

  /** Those on either side of a tick. */
  around(tick: number, count: number): Happening[] {
    const next = this.happenings.findLastIndex((one) => one.tick <= tick) + 1;
    return this.happenings.slice(Math.max(0, next - count), next + count);
  }

  /** What each has said in the ticks from `since` to `tick`. */
  speech(since: number, tick: number): Map<string, string> {
    const lately = this.around(tick, 30) as typeof this.happenings;
    return new Map(
      lately.flatMap((one) => (one.says && one.tick >= since && one.tick <= tick ? [[one.by, one.says]] : [])),
    );
  }
}

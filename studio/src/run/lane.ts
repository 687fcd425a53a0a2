import type { Span } from './readings.ts';

const MOST_CHANGES = 20_000;
/** Spans that are narrower than one of so many columns are drawn together. */
const COLUMNS = 400;

/** What one character was doing on each tick, kept as the ticks on which that changed. */
export class Lane {
  private ticks: number[] = [];
  /** Null once it is gone. */
  private doings: (string | null)[] = [];

  note(tick: number, doing: string | null): void {
    if (this.doings.at(-1) === doing) return;
    if (this.ticks.at(-1) === tick) this.forgetAfter(tick - 1);
    this.ticks.push(tick);
    this.doings.push(doing);
    if (this.ticks.length > MOST_CHANGES) this.forgetBefore(this.ticks[MOST_CHANGES / 5]);
  }

  /** Whether it was there on none of the ticks that are kept. */
  get isEmpty(): boolean {
    return this.doings.every((doing) => doing === null);
  }

  forgetAfter(tick: number): void {
    this.ticks.length = this.doings.length = this.changeAt(tick) + 1;
  }

  forgetBefore(tick: number): void {
    const count = Math.max(0, this.changeAt(tick));
    this.ticks.splice(0, count);
    this.doings.splice(0, count);
  }

  copy(): Lane {
    return Object.assign(new Lane(), { ticks: [...this.ticks], doings: [...this.doings] });
  }

  /** Ticks on which it did nothing, or was not there, are in no span but a mixed one. */
  spans(first: number, last: number): Span[] {
    const { ticks, doings } = this;
    const spans: Span[] = [];
    const narrowest = (last - first + 1) / COLUMNS;
    let wasNarrow = false;
    for (let index = Math.max(0, this.changeAt(first)); ticks[index] <= last; index++) {
      const [from, to] = [Math.max(first, ticks[index]), Math.min(last, (ticks[index + 1] ?? Infinity) - 1)];
      const [doing, isNarrow] = [doings[index] ?? '', to - from + 1 < narrowest];
      const latest = spans.at(-1);
      if (latest && isNarrow && wasNarrow) {
        const mixed = (latest.mixed ??= [latest.doing]);
        if (!mixed.includes(doing)) mixed.push(doing);
        [latest.to, latest.doing] = [to, ''];
      } else spans.push({ from, to, doing });
      wasNarrow = isNarrow;
    }
    return spans.filter(({ doing, mixed }) => doing !== '' || mixed);
  }

  private changeAt(tick: number): number {
    return this.ticks.findLastIndex((one) => one <= tick);
  }
}

const KEPT = 1024;

/** The latest edits of a map, so that whatever depends on it can update only what they touch. */
export class EditLog {
  /** How many edits there have ever been. */
  count = 0;
  private readonly places = new Int32Array(KEPT);

  note(place: number): void {
    this.places[this.count++ % KEPT] = place;
  }

  /** The places edited since `count` had some value, or undefined when that is too long ago. */
  since(count: number): number[] | undefined {
    if (this.count - count > KEPT) return undefined;
    const places = [];
    for (let edit = count; edit < this.count; edit++) places.push(this.places[edit % KEPT]);
    return places;
  }
}

const TINY = 1e-9;
/** A row that is short by less than this is taken to be met. */
const SLACK = 1e-7;

/**
 * The dual simplex method, for the least cost of amounts `x` from 0 up at which each row's `start + factors · x` is 0 or
 * more. No cost is negative, so it starts from no amounts at all, and `cost` never overestimates on the way.
 */
export class Simplex {
  cost = 0;
  private readonly width: number;
  private readonly factors: readonly Float64Array[];
  private readonly table: Float64Array;
  /** By line of the table: its value, and its variable. Columns are numbered from 0, and row `n`'s surplus is `~n`. */
  private readonly values: Float64Array;
  private readonly basic: Int32Array;
  /** By place in a line: the variable that is held at 0, and what each unit of it would add to the cost. */
  private readonly held: Int32Array;
  private readonly prices: Float64Array;
  private readonly floors: Float64Array;
  private lines = 0;
  private failedLine = 0;

  constructor(factors: readonly Float64Array[], width: number) {
    this.width = width;
    this.factors = factors;
    this.table = new Float64Array(factors.length * width);
    this.values = new Float64Array(factors.length);
    this.basic = new Int32Array(factors.length);
    this.held = new Int32Array(width);
    this.prices = new Float64Array(width);
    this.floors = new Float64Array(width);
  }

  /** False when no amounts will do. A row that starts at Infinity, and a column that costs that, are left out. */
  solve(starts: Float64Array, costs: Float64Array): boolean {
    const { width, table } = this;
    this.cost = this.lines = 0;
    for (let row = 0; row < starts.length; row++) {
      if (starts[row] === Infinity) continue;
      table.set(this.factors[row], this.lines * width);
      this.values[this.lines] = starts[row];
      this.basic[this.lines++] = ~row;
    }
    for (let place = 0; place < width; place++) this.held[place] = place;
    this.prices.set(costs);
    this.floors.fill(0);
    return this.settle();
  }

  /** Goes on from the last answer, with a column held to at least so much more than it is now. */
  raise(column: number, more: number): boolean {
    const line = this.basic.subarray(0, this.lines).indexOf(column);
    this.floors[column] += this.values[line] + more;
    this.values[line] = -more;
    return this.settle();
  }

  readAmounts(amounts: Float64Array): void {
    amounts.set(this.floors);
    for (let line = 0; line < this.lines; line++)
      if (this.basic[line] >= 0) amounts[this.basic[line]] += this.values[line];
  }

  /** What is left of each column's cost, once `cost` has been paid for. */
  readReducedCosts(costs: Float64Array): void {
    costs.fill(0);
    for (let place = 0; place < this.width; place++)
      if (this.held[place] >= 0) costs[this.held[place]] = this.prices[place];
  }

  /** After a failure: rows that cannot all be met. */
  conflict(): number[] {
    const { failedLine, width, held, table } = this;
    const others = [...held].filter((_, place) => table[failedLine * width + place] < -TINY);
    return [this.basic[failedLine], ...others].filter((variable) => variable < 0).map((variable) => ~variable);
  }

  private settle(): boolean {
    const { width, table, values, prices, lines } = this;
    // Ties can make the method go round in circles, and what it has reached by then is still a bound.
    for (let pivots = 4 * (lines + width); pivots > 0; pivots--) {
      let line = -1;
      for (let one = 0, worst = -SLACK; one < lines; one++) if (values[one] < worst) worst = values[(line = one)];
      if (line < 0) break;
      let place = -1;
      for (let one = 0, least = Infinity; one < width; one++) {
        const factor = table[line * width + one];
        if (factor > TINY && prices[one] / factor < least) least = prices[(place = one)] / factor;
      }
      if (place < 0) return ((this.failedLine = line), false);
      this.pivot(line, place);
    }
    return true;
  }

  private pivot(line: number, place: number): void {
    const { width, table, values, prices, basic, held } = this;
    const first = line * width;
    const scale = -1 / table[first + place];
    table[first + place] = -1;
    for (let one = 0; one < width; one++) table[first + one] *= scale;
    values[line] *= scale;
    for (let other = 0; other < this.lines; other++) {
      const start = other * width;
      const factor = table[start + place];
      if (other === line || factor === 0) continue;
      table[start + place] = 0;
      for (let one = 0; one < width; one++) table[start + one] += factor * table[first + one];
      values[other] += factor * values[line];
    }
    const price = prices[place];
    prices[place] = 0;
    for (let one = 0; one < width; one++) prices[one] = Math.max(0, prices[one] + price * table[first + one]);
    this.cost += price * values[line];
    [basic[line], held[place]] = [held[place], basic[line]];
  }
}

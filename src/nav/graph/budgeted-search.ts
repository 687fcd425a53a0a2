import type { Sliced } from '../search/sliced.ts';
import type { RouteResult } from './types.ts';

/**
 * A route search that goes on as it is granted work. A unit of work takes about as long as A* takes to expand a cell.
 * `work` and `result` depend only on the level as it is, the request, and the sum of the work granted.
 */
export abstract class BudgetedSearch {
  /** It may run ahead of the work granted, and later grants then pay for that first. */
  work = 0;
  result: RouteResult | undefined;
  protected granted = 0;
  protected abstract readonly course: Sliced<RouteResult>;

  advance(work: number): void {
    this.granted += work;
    while (this.result === undefined && this.work < this.granted) {
      const part = this.course.next();
      if (part.done) this.result = part.value;
      else this.work += part.value;
    }
  }

  finish(): RouteResult {
    this.advance(Infinity);
    return this.result as RouteResult;
  }
}

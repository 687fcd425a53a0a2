import { type Edit, type Path, valueAt } from '../../files/edits.ts';
import { keysOf } from '../../ui/values.ts';
import { moveNode, type Side, spotBy } from './commands.ts';
import { moveOption } from './option-commands.ts';
import { ancestorsOf, type Part } from './outline.ts';

/** Where a dragged part would go, and the edits that put it there. */
export interface Landing {
  part: Part;
  side: Side;
  edits: Edit[];
}

/** The part under the pointer. `height` is how far down it the pointer is, from 0 to 1. */
interface Over {
  part: Part;
  height: number;
  /** Whether its children are drawn right below it. */
  isAboveChildren: boolean;
}

/** Beside the nearest part, at or above the one under the pointer, that `fits`. */
function beside({ part, height }: Over, fits: (part: Part) => boolean): Omit<Landing, 'edits'> | undefined {
  const item = [...ancestorsOf(part), part].findLast(fits);
  return item && { part: item, side: item === part && height < 0.5 ? 'before' : 'after' };
}

function optionLanding(data: unknown, dragged: Part, over: Over): Landing | undefined {
  const place = over.part.form === 'utility' ? undefined : beside(over, ({ form }) => form === 'option');
  const utility = place ? place.part.parent : over.part;
  if (utility?.form !== 'utility') return undefined;
  const options = [...utility.path, 'utility', 'options'];
  const names = keysOf(valueAt(data, options));
  const before = place && names[names.indexOf(place.part.title) + Number(place.side === 'after')];
  return { part: utility, side: 'inside', ...place, edits: moveOption(data, dragged.path, options, before) };
}

function nodeLanding(data: unknown, root: Path, dragged: Part, over: Over): Landing | undefined {
  const { part, height, isAboveChildren } = over;
  const takesChildren = spotBy(data, part.path, part.path, 'inside') !== undefined;
  const isMiddle = !part.parent || (height > 0.3 && (height < 0.7 || isAboveChildren));
  const place =
    takesChildren && isMiddle
      ? { part, side: 'inside' as const }
      : beside(over, ({ path }) => typeof path.at(-1) === 'number');
  const spot = place && spotBy(data, root, place.part.path, place.side);
  return spot && { ...place, edits: moveNode(data, dragged.path, spot) };
}

/** A node goes into a list, and an option among a utility's. Undefined where a drop would change nothing. */
export function landingOf(data: unknown, root: Path, dragged: Part, over: Over): Landing | undefined {
  const landing =
    dragged.form === 'option' ? optionLanding(data, dragged, over) : nodeLanding(data, root, dragged, over);
  return landing?.edits.length ? landing : undefined;
}

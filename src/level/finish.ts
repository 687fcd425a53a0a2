import { InputError, inputError, type Problem, type SourcePosition } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import type { Draft, Feature, Layout } from './draft.ts';
import type * as Guesswork from './guess/guesswork.ts';
import { type Level, type LevelObject, type Region, Terrain } from './level.ts';
import { checkSize, MOST_SUBDIVISIONS } from './limits.ts';
import { moveObject } from './move-objects.ts';
import { blankRuns, type Brushwork, gridOf, paintLevel, type Palette, type Price } from './terrain/paint.ts';
import { findRegions } from './regions.ts';
import { toRuns } from './runs.ts';
import { matchRule } from './terrain/terrain-rules.ts';

export interface LevelOptions {
  /** For each terrain, the rules of which any may match. A name that is not in `Terrain` takes the next free bit. */
  terrain?: Record<string, string | readonly string[]>;
  /** What entering a cell costs, by a rule or a terrain's name. The dearest match wins. */
  costs?: Record<string, number>;
  /** The object layer or type that holds the regions. */
  rooms?: string;
  /** Cuts each side of a tile into this many cells, so that small and thin shapes take less room. 1 unless given. */
  subdivide?: number;
  /** False for a game whose bodies, seen from the side, collide with whole cells and never with slopes or other shapes. */
  slopes?: boolean;
  /** Whether a tile object becomes a thing of its own, so that its tile's properties and shapes are not terrain. */
  isThing?: (object: Pick<LevelObject, 'type' | 'name' | 'layer'>) => boolean;
  /** Drops, with a note, a rule for which this level has nothing. Otherwise such a rule is refused. */
  skipUnmatched?: boolean;
  /** Where a rule, a terrain's name, a cost's key or `rooms` was written, for errors. */
  ruleAt?: (rule: string) => SourcePosition | undefined;
}

const MOST_TERRAINS = 16;

/** Checks options against one level, and gathers every fault before any is thrown. */
class Choices {
  readonly terrainNames = Object.keys(Terrain);
  readonly terrains = new Map<string, Feature[]>();
  readonly prices: Price[] = [];
  readonly notes: string[];
  private readonly problems: Problem[] = [];
  private readonly draft: Draft;
  private readonly options: LevelOptions;

  constructor(draft: Draft, options: LevelOptions) {
    this.draft = draft;
    this.options = options;
    this.notes = [...draft.notes];
    for (const [name, rules] of Object.entries(options.terrain ?? {})) this.addTerrain(name, [rules ?? []].flat());
    for (const [key, cost] of Object.entries(options.costs ?? {})) this.addPrice(key, cost);
    this.throwProblems();
  }

  unmatched(written: string, message: string, skip = this.options.skipUnmatched): void {
    if (skip) this.notes.push(`Left out "${written}": ${message}`);
    else this.refuse(written, message);
  }

  throwProblems(): void {
    if (this.problems.length > 0) throw new InputError(this.problems);
  }

  private refuse(written: string, message: string): void {
    const at = this.options.ruleAt?.(written) ?? { file: this.draft.file, line: 1, column: 1 };
    this.problems.push({ ...at, message: `"${written}": ${message}` });
  }

  private match(rule: unknown): Feature[] | undefined {
    if (typeof rule !== 'string') throw new TypeError(`A rule is text such as "layer:Walls", but got ${String(rule)}.`);
    const match = matchRule(this.draft, rule);
    if (match.status === 'matched') {
      if (match.note) this.notes.push(match.note);
      return match.features;
    }
    // A level that happens to lack a letter is still of the kind that the rule is for.
    const lacksLetter = rule.startsWith('letter:') && this.draft.features.some(({ kind }) => kind === 'letter');
    if (match.status === 'malformed') this.refuse(rule, match.message);
    else this.unmatched(rule, match.message, this.options.skipUnmatched || lacksLetter);
    return undefined;
  }

  private addTerrain(name: string, rules: string[]): void {
    if (!this.terrainNames.includes(name)) {
      const plain = name.toLowerCase().replace(/[\s_-]|s$/g, '');
      const meant = Object.keys(Terrain).find((known) => known.toLowerCase() === plain);
      if (meant) this.refuse(name, `this terrain is written "${meant}".`);
      else if (this.terrainNames.length < MOST_TERRAINS) this.terrainNames.push(name);
      else this.refuse(name, `a level holds at most ${MOST_TERRAINS} terrains, the built-in ones among them.`);
    }
    const matches = rules.map((rule) => this.match(rule)).filter((features) => features !== undefined);
    if (matches.length > 0) this.terrains.set(name, matches.flat());
  }

  private addPrice(key: string, cost: number): void {
    if (!(Number.isFinite(cost) && cost > 0)) this.refuse(key, `a cost must be a finite number above 0, not ${cost}.`);
    if (this.terrainNames.includes(key)) this.prices.push([key, cost]);
    else if (key.includes(':') || key === 'shapes' || key === 'empty') this.prices.push([this.match(key) ?? [], cost]);
    else this.refuse(key, `this is neither a rule nor a terrain. ${suggest(key, this.terrainNames)}`);
  }
}

/** Gives features to each built-in terrain that no rule is left for. */
function applyConventions(draft: Draft, { terrains, notes }: Choices, guesswork?: typeof Guesswork): void {
  const taken = new Set([...terrains.values()].flat());
  for (const name of Object.keys(Terrain)) {
    if (terrains.has(name)) continue;
    const free = draft.features.filter((feature) => !taken.has(feature));
    terrains.set(
      name,
      guesswork?.guessTerrain(draft, name, free, notes) ?? free.filter(({ terrain }) => terrain === name),
    );
  }
}

function chooseRegions(layout: Layout, choices: Choices, holder?: string): Region[] {
  if (holder !== undefined && !(holder === 'Floor' && layout.regions)) {
    const regions = findRegions(layout.objects, holder);
    if (regions.length > 0) return regions;
    const holders = layout.objects.flatMap(({ layer, type, w, h }) => (w > 0 && h > 0 ? [layer, type] : []));
    const hint = suggest(holder, holders.filter(Boolean));
    choices.unmatched(holder, `no object with an area has this layer or type, so there are no rooms. ${hint}`);
    choices.throwProblems();
  }
  return layout.regions ?? findRegions(layout.objects);
}

function checkSubdivision(by: number, { orientation, width, height }: Layout, at: SourcePosition | string): void {
  if (!(Number.isInteger(by) && by >= 1 && by <= MOST_SUBDIVISIONS))
    throw inputError(at, `"subdivide" is ${by}. It must be a whole number from 1 to ${MOST_SUBDIVISIONS}.`);
  if (by > 1 && orientation !== 'orthogonal')
    throw inputError(at, `this map is ${orientation}, and only an orthogonal one can be subdivided.`);
  checkSize(width * by, height * by, at, 'Subdivide it less.');
}

function subdivided(level: Level, palette: Palette, layout: Layout, brushwork: Brushwork): Level {
  const { by } = brushwork;
  const { name, file, format, orientation, terrainNames, notes } = level;
  const { shaped, ...cells } = paintLevel(palette, layout, brushwork, []);
  const move = { scale: { x: by, y: by }, shift: { x: 0, y: 0 } };
  const regions = level.regions.map(({ name, x, y, width, height, points }) => ({
    ...{ name, x: x * by, y: y * by, width: width * by, height: height * by },
    ...(points && { points: points.map((point) => ({ x: point.x * by, y: point.y * by })) }),
  }));
  return {
    ...{ name, file, format, orientation, terrainNames, notes, regions, ...gridOf(layout, by), ...cells },
    ...(shaped && level.shaped && { shaped }),
    objects: level.objects.map((object) => moveObject(object, move)),
    undivided: { ...level, fine: { by, terrain: toRuns(cells.terrain), costs: cells.costs && toRuns(cells.costs) } },
  };
}

/** Applies rules and conventions to what a reader found. An editor's file needs `guesswork`. */
export function finishLevel(draft: Draft, options: LevelOptions, guesswork?: typeof Guesswork): Level {
  const { subdivide: by = 1, slopes = true, isThing } = options;
  const choices = new Choices(draft, options);
  const given = { ...choices, terrains: new Map(choices.terrains) };
  applyConventions(draft, choices, guesswork);
  const { terrains, terrainNames, prices, notes } = choices;
  const used = [...terrains.values(), ...prices.map(([what]) => (typeof what === 'string' ? [] : what))].flat();
  const first = guesswork?.firstPalette(draft, given);
  // Sizes and speeds are in cells, so an LDtk level keeps those of a layer that the first release took for walls.
  const layout = draft.layOut(
    [choices, first].flatMap((one) => one?.terrains.get('solid') ?? []),
    used,
  );
  checkSubdivision(by, layout, options.ruleAt?.('subdivide') ?? draft.file);
  const regions = chooseRegions(layout, choices, options.rooms);
  const brushwork = {
    by: 1,
    heedsShapes: !given.terrains.has('oneWay'),
    heedsSensors: !given.terrains.has('solid'),
    isThing,
  };
  const { shaped, ...cells } = paintLevel(choices, layout, brushwork, notes);
  const { name, file, format } = draft;
  const level: Level = { name, file, format, ...layout, ...cells, terrainNames, regions, notes };
  const [blank, formerly] = [blankRuns(draft.artwork, layout), guesswork?.firstReading(draft, first, level)];
  Object.assign(level, slopes && shaped && { shaped }, blank && { blank }, formerly && { formerly });
  return by === 1 ? level : subdivided(level, choices, layout, { ...brushwork, by });
}

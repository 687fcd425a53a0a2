import { InputError, inputError, type Problem, type SourcePosition } from '../core/errors.ts';
import { listNames, suggest } from '../core/suggest.ts';
import { terrainConvention, wallConventions } from './conventions.ts';
import type { Draft, Feature, Layout } from './draft.ts';
import { type Level, type Region, Terrain } from './level.ts';
import { findRegions } from './regions.ts';
import { listChoices, matchRule, writeRules } from './terrain-rules.ts';

export interface LevelOptions {
  /** For each terrain, the rules of which any may match. A name that is not in `Terrain` takes the next free bit. */
  terrain?: Record<string, string | readonly string[]>;
  /** What entering a cell costs, by a rule or a terrain's name. The dearest match wins. */
  costs?: Record<string, number>;
  /** The object layer or type that holds the regions. */
  rooms?: string;
  /** Drops, with a note, a rule for which this level has nothing. Otherwise such a rule is refused. */
  skipUnmatched?: boolean;
  /** Where a rule, a terrain's name, a cost's key or `rooms` was written, for errors. */
  ruleAt?: (rule: string) => SourcePosition | undefined;
}

const MOST_TERRAINS = 16;
const MOST_CHOICES = 12;

/** A terrain's name or a rule's features, and what it costs. */
type Price = [what: string | Feature[], cost: number];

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

function markAll(features: readonly Feature[], layout: Layout): Uint8Array {
  const cells = new Uint8Array(layout.width * layout.height);
  for (const feature of features) feature.mark(cells, layout);
  return cells;
}

function conventionalWalls(draft: Draft, notes: string[]): Feature[] {
  const sets = wallConventions(draft);
  if (sets.length === 0) {
    const choices = draft.features.length > 0 ? `${listChoices(draft)}, or ` : '';
    const byTile = draft.tileRules && ['tiles:5,9-24', 'empty', ...draft.tileRules.choices.slice(0, MOST_CHOICES)];
    const more = byTile ? ` To pick by tile: "${byTile.join('", "')}".` : '';
    throw inputError(
      draft.file,
      `nothing says which cells are solid. Give a solid rule: ${choices}"none" for no walls.${more}`,
    );
  }
  // A tileset may declare a property that this map never uses.
  const walls = sets.find((set) => markAll(set, draft.layOut(set, set)).includes(1)) ?? sets[0];
  notes.push(`No solid rule was given, so by convention the walls are ${listNames(writeRules(walls))}.`);
  return walls;
}

/** Gives features to each built-in terrain that no rule is left for. */
function applyConventions(draft: Draft, { terrains, notes }: Choices): void {
  const isFromEditor = draft.format === 'tiled' || draft.format === 'ldtk';
  const taken = new Set([...terrains.values()].flat());
  for (const name of Object.keys(Terrain)) {
    if (terrains.has(name)) continue;
    const isFree = (feature: Feature): boolean => !taken.has(feature);
    if (!isFromEditor) {
      terrains.set(
        name,
        draft.features.filter((feature) => feature.terrain === name && isFree(feature)),
      );
    } else if (name === 'solid') {
      terrains.set(name, conventionalWalls({ ...draft, features: draft.features.filter(isFree) }, notes));
    } else {
      const features = terrainConvention(draft, name).filter(isFree);
      if (features.length > 0) notes.push(`By convention, ${name} is ${listNames(writeRules(features))}.`);
      terrains.set(name, features);
    }
  }
}

function paintTerrain({ terrains, terrainNames }: Choices, layout: Layout): Uint16Array {
  const terrain = layout.terrain ?? new Uint16Array(layout.width * layout.height);
  for (const [name, features] of terrains) {
    if (features.length === 0) continue;
    const shift = terrainNames.indexOf(name);
    const cells = markAll(features, layout);
    for (let cell = 0; cell < cells.length; cell++) terrain[cell] |= cells[cell] << shift;
  }
  return terrain;
}

function paintCosts({ prices, terrainNames }: Choices, layout: Layout, terrain: Uint16Array): Float64Array | null {
  if (prices.length === 0) return null;
  const costs = new Float64Array(terrain.length).fill(1);
  for (const [what, cost] of [...prices].sort((a, b) => a[1] - b[1])) {
    const [cells, bit] =
      typeof what === 'string' ? [terrain, 1 << terrainNames.indexOf(what)] : [markAll(what, layout), 1];
    for (let cell = 0; cell < costs.length; cell++) if (cells[cell] & bit) costs[cell] = cost;
  }
  return costs.some((cost) => cost !== 1) ? costs : null;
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

/** Applies rules and conventions to what a reader found. */
export function finishLevel(draft: Draft, options: LevelOptions): Level {
  const choices = new Choices(draft, options);
  applyConventions(draft, choices);
  const { terrains, terrainNames, prices, notes } = choices;
  const used = [...terrains.values(), ...prices.map(([what]) => (typeof what === 'string' ? [] : what))].flat();
  const layout = draft.layOut(terrains.get('solid') ?? [], used);
  const regions = chooseRegions(layout, choices, options.rooms);
  const terrain = paintTerrain(choices, layout);
  const costs = paintCosts(choices, layout, terrain);
  const { name, file, format } = draft;
  return { name, file, format, ...layout, terrain, terrainNames, costs, regions, notes };
}

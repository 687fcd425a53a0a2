import type { Draft, Feature, RuleKind } from '../draft.ts';

/** Each is tried on one word of a name, without its plural ending. */
const SOLID =
  /^(collide|collision|collider|collidable|colliding|solid|wall|block|blocked|blocking|blocker|obstacle|impassable|unwalkable)$/;
const OTHER_TERRAINS = new Map([
  ['ladder', /^(ladder|climbable|climb|vine)$/],
  ['oneWay', /^(oneway|jumpthrough|jumpthru|passthrough|dropthrough|semisolid)$/],
  ['hazard', /^(hazard|spike|lava|trap|deadly|danger|damage|acid)$/],
  ['water', /^(water|swim|swimmable)$/],
  ['lowWall', /^(lowwall|halfwall)$/],
]);
/** Words that turn a name away from its plain meaning, as in "Wall shadows" and "no collision". */
const NOT_TERRAIN = /^(no|non|not|shadow|shade|top|decor|decoration|deco|detail|background|bg|back|overlay)$/;
/** IntGrid values that are not walls, even in a layer of collisions. */
const PASSABLE =
  /^(empty|air|none|open|walkable|path|door|spawn|start|exit|goal|trigger|checkpoint|coin|item|pit|hole|stair)$/;
const GROUND = /^(ground|platform|terrain)$/;

/** "isOneWay_tiles2" gives "is", "one", "way" and "tile", and each pair of neighbours joined: "oneway". */
function wordsOf(name = ''): string[] {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => word !== '');
  const pairs = words.slice(1).map((word, index) => words[index] + word);
  return [...words, ...pairs].map((word) => word.replace(/s$/, ''));
}

function says(name: string | undefined, meaning: RegExp): boolean {
  return wordsOf(name).some((word) => meaning.test(word));
}

function means(name: string | undefined, meaning: RegExp): boolean {
  return says(name, meaning) && !says(name, NOT_TERRAIN);
}

function isOtherTerrain(name: string | undefined): boolean {
  return [...OTHER_TERRAINS.values()].some((meaning) => says(name, meaning));
}

function meansSolid(name: string | undefined): boolean {
  return means(name, SOLID) && !isOtherTerrain(name);
}

function intGridWalls(values: Feature[]): Feature[][] {
  const possible = values.filter(
    ({ name, valueName }) =>
      !isOtherTerrain(name) &&
      !isOtherTerrain(valueName) &&
      !says(valueName, PASSABLE) &&
      !says(valueName, NOT_TERRAIN),
  );
  const named = possible.filter(({ valueName }) => meansSolid(valueName));
  const layersWithNamedWalls = new Set(named.map(({ name }) => name));
  // Beside a value called "walls", one called "floor" or nothing at all is something else.
  const inCollisionLayers = possible.filter(
    ({ name, valueName }) =>
      meansSolid(name) && !(layersWithNamedWalls.has(name) && (!valueName || says(valueName, /^floor$/))),
  );
  return [inCollisionLayers, named, possible.length === 1 && !says(possible[0].valueName, /^floor$/) ? possible : []];
}

/** The sets of features that may be a level's walls, likeliest first. */
export function wallConventions({ format, features }: Draft): Feature[][] {
  const ofKind = (kind: RuleKind): Feature[] => features.filter((feature) => feature.kind === kind);
  const named = (kind: RuleKind): Feature[] => ofKind(kind).filter(({ name }) => meansSolid(name));
  const collisions = (kind: RuleKind): Feature[] => named(kind).filter(({ name }) => says(name, /^colli/));
  const seenFromSide = format === 'tiled' && features.some(({ name }) => says(name, /^(oneway|jumpthrough)$/));
  return [
    ...intGridWalls(ofKind('intgrid')),
    named('property'),
    named('layer-property'),
    [...collisions('layer'), ...collisions('objects')],
    [...named('layer'), ...named('objects')],
    seenFromSide ? ofKind('layer').filter(({ name }) => means(name, GROUND) && !isOtherTerrain(name)) : [],
    ofKind('shapes'),
  ].filter((set) => set.length > 0);
}

/** The features whose names say that they are a terrain other than solid. */
export function terrainConvention({ features }: Draft, terrain: string): Feature[] {
  const meaning = OTHER_TERRAINS.get(terrain);
  if (!meaning) return [];
  const intGrids = new Set(features.filter(({ kind }) => kind === 'intgrid').map(({ name }) => name));
  return features.filter(({ kind, name, valueName }) => {
    if (kind === 'intgrid') return means(valueName, meaning) || (means(name, meaning) && !isOtherTerrain(valueName));
    return means(name, meaning) && !intGrids.has(name);
  });
}

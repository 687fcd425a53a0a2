import type { Draft, Feature, RuleKind } from '../draft.ts';
import {
  isBackdrop,
  isOtherTerrain,
  isPassable,
  isTurned,
  meansOpen,
  meansSolid,
  meansTerrain,
  mentionsWalls,
  says,
} from './names.ts';

/** Features that may be a level's walls. A `guess` has no wall word to go by. */
export interface Convention {
  features: Feature[];
  isGuess: boolean;
}

const GROUND = /^(ground|platform|terrain)$/;
const FLOOR = /^floor$/;

/** Whether its layer, or a group that this is in, holds only scenery. */
function isInBackdrop({ kind, name, within, isScenery }: Feature): boolean {
  return (kind === 'intgrid' && isBackdrop(name)) || ((isScenery || isBackdrop(within)) && !says(name, /^colli/));
}

/** Its own name says what a value is, or else its group's. */
function isWallValue({ valueName, group }: Feature): boolean {
  return meansSolid(valueName) || meansSolid(group);
}

/** Each set of IntGrid values that may be walls: those that names say are, and then guesses. */
function intGridWalls(values: Feature[]): [named: Feature[][], guessed: Feature[][]] {
  const possible = values.filter(
    ({ name, valueName, group }) =>
      !isOtherTerrain(name) &&
      (!meansOpen(name) || (meansSolid(valueName) && !mentionsWalls(name))) &&
      ![valueName, group].some((one) => isOtherTerrain(one) || isPassable(one) || isTurned(one)),
  );
  const named = possible.filter(isWallValue);
  const layersOf = (some: Feature[]): Set<string> => new Set(some.map(({ name }) => name));
  const [withNames, withGroups] = [layersOf(named), layersOf(named.filter(({ group }) => meansSolid(group)))];
  // Beside a value called "walls", one called "floor" or nothing at all is something else. So is all outside such a group.
  const isBeside = (one: Feature): boolean =>
    !isWallValue(one) &&
    (withGroups.has(one.name) || (withNames.has(one.name) && (!one.valueName || says(one.valueName, FLOOR))));
  const unnamed = possible.filter(({ name, valueName }) => !isTurned(name) && !says(valueName ?? name, FLOOR));
  return [
    [possible.filter((one) => meansSolid(one.name) && !isBeside(one)), named],
    [possible.length === 1 ? unnamed : []],
  ];
}

/** The sets of features that may be a level's walls, likeliest first. */
export function wallConventions({ format, features }: Pick<Draft, 'format' | 'features'>): Convention[] {
  const inFront = features.filter((feature) => !isInBackdrop(feature));
  const ofKind = (kind: RuleKind): Feature[] => inFront.filter((feature) => feature.kind === kind);
  const named = (kind: RuleKind): Feature[] => ofKind(kind).filter(({ name }) => meansSolid(name));
  const collisions = (kind: RuleKind): Feature[] => named(kind).filter(({ name }) => says(name, /^colli/));
  const seenFromSide = format === 'tiled' && features.some(({ name }) => says(name, /^(oneway|jumpthrough)$/));
  const isGround = ({ name }: Feature): boolean => says(name, GROUND) && !isTurned(name) && !isOtherTerrain(name);
  const [values, guessedValues] = intGridWalls(distinct(ofKind('intgrid')));
  // In a world, each map has its own copy of a value.
  const withCopies = (set: Feature[]): Feature[] => {
    const keys = new Set(set.map(keyOf));
    return ofKind('intgrid').filter((one) => keys.has(keyOf(one)));
  };
  const sure = (set: Feature[]): Convention => ({ features: set, isGuess: false });
  const guess = (set: Feature[]): Convention => ({ features: set, isGuess: true });
  return [
    ...values.map(withCopies).map(sure),
    sure(named('tag')),
    ...guessedValues.map(withCopies).map(guess),
    sure(named('property')),
    sure(named('layer-property')),
    sure([...collisions('layer'), ...collisions('objects')]),
    sure([...named('layer'), ...named('objects')]),
    guess(seenFromSide ? ofKind('layer').filter(isGround) : []),
    sure(ofKind('shapes')),
  ].filter((one) => one.features.length > 0);
}

const keyOf = ({ name, value }: Feature): string => `${value} ${name}`;

function distinct(values: Feature[]): Feature[] {
  return [...new Map(values.map((one) => [keyOf(one), one])).values()];
}

/** The features that have a wall word in their names, whatever else these say. */
export function mentioningWalls({ features }: Draft): Feature[] {
  // Beside an IntGrid layer, tile layers are its pictures.
  const hasIntGrid = features.some(({ kind }) => kind === 'intgrid');
  return features.filter(({ kind, name, valueName, group }) => {
    if (hasIntGrid && kind === 'layer') return false;
    const names = [valueName, group, name];
    // Seen from above, water that collides is a wall.
    if (kind !== 'intgrid' && says(name, /^colli/) && meansTerrain(name, 'water')) return true;
    return (
      names.some(mentionsWalls) &&
      !names.some((one) => isOtherTerrain(one) || isPassable(one) || says(one, /^(shadow|shade)$/))
    );
  });
}

/** The features whose names say that they are a terrain other than solid. */
export function terrainConvention({ features }: Draft, terrain: string): Feature[] {
  const intGrids = new Set(features.filter(({ kind }) => kind === 'intgrid').map(({ name }) => name));
  return features.filter((feature) => {
    const { kind, name, valueName, group } = feature;
    if (isInBackdrop(feature)) return false;
    if (kind !== 'intgrid') return meansTerrain(name, terrain) && !intGrids.has(name);
    const saying = [valueName, group, name].find((one) => isOtherTerrain(one) || meansOpen(one));
    return meansTerrain(saying, terrain);
  });
}

/** The tile layers that are named as scenery, and then the rest. */
export function layersByDepth({ features }: Draft): [back: Feature[], front: Feature[]] {
  const layers = features.filter(({ kind }) => kind === 'layer');
  const isBack = (layer: Feature): boolean => isInBackdrop(layer) || isBackdrop(layer.name);
  return [layers.filter(isBack), layers.filter((layer) => !isBack(layer))];
}

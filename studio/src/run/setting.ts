import type { Cast, Scenario } from 'gumption';
import type { Point } from 'gumption/core';
import type { Level } from 'gumption/level';
import { viewOf } from 'gumption/sim';
import { terrainShapes } from 'gumption/stage';
import { lineageOf } from '../views/form/inheritance.ts';
import { blueprintOf } from './blueprint.ts';
import type { Setting } from './frame.ts';

export function slantOf(level: Level): Setting['slant'] {
  const { place } = viewOf(level);
  const origin = place({ x: 0, y: 0 });
  const axis = (way: Point): Point => ({ x: place(way).x - origin.x, y: place(way).y - origin.y });
  return { origin, across: axis({ x: 1, y: 0 }), down: axis({ x: 0, y: 1 }) };
}

export function artOf({ level, spawns = [] }: Pick<Scenario, 'level'> & Partial<Scenario>): Setting['art'] {
  const { file, name, format, orientation, width, height, cellWidth, cellHeight, origin, tiling } =
    level.drawn ?? level;
  return {
    level: { file, name, format, orientation, width, height, cellWidth, cellHeight, origin, tiling },
    spawned: format === 'tiled' ? spawns.map(({ source }) => source) : [],
  };
}

export function settingOf(scenario: Scenario, sort: Setting['sort'], notes: string[]): Setting {
  const { name, hz, level, player, talks, words, definition, rules } = scenario;
  const choices = Object.fromEntries([...rules.attributes].map(([key, { values }]) => [key, values]));
  const isSideView = Object.values(definition.kinds ?? {}).some((kind) => kind?.physics !== undefined);
  const { width, height, isSlanted } = viewOf(level);
  const { file: levelFile } = level.drawn ?? level;
  return {
    sort,
    name,
    hz,
    width,
    height,
    isSlanted,
    slant: slantOf(level),
    mesh: level.mesh,
    terrain: terrainShapes(level),
    art: artOf(scenario),
    levelFile,
    blueprint: blueprintOf(scenario),
    player,
    keys: scenario.keys,
    isSideView,
    isByTurns: scenario.isByTurns === true,
    talks,
    hasSociety: definition.society !== undefined,
    definition,
    words,
    ownWords: scenario.ownWords,
    functions: scenario.functions,
    choices,
    notes,
  };
}

export function countsIn(cast: Cast): Record<string, number> {
  const counts = new Map<string, number>();
  for (const sort of cast.entities().flatMap(({ kind }) => lineageOf(cast.scenario.definition, kind)))
    counts.set(sort, (counts.get(sort) ?? 0) + 1);
  return Object.fromEntries(counts);
}

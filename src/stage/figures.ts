import type { Cast } from '../character/cast/cast.ts';
import type { Alertness } from '../character/plugins/alertness/system.ts';
import type { Battlefield } from '../character/plugins/tactics/battlefield.ts';
import { BATTLEFIELD } from '../character/plugins/tactics/lookup.ts';
import { livesOf } from '../character/tasks/actions/action-life.ts';
import type { Row } from '../character/world/row.ts';
import { planDistance, type Point } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import { nameOf } from '../plan/goals/scene.ts';
import { arcShapes } from '../tactics/shapes.ts';
import type { KindLook, KindLooks } from './kind-looks.ts';
import { PALETTE } from './palette.ts';
import type { Appearance, Bar, Figure } from './scene.ts';

/** Things of a kind that has more than this many are named only when asked. */
const MOST_NAMED = 8;

export function alertnessOf(cast: Cast): Alertness | undefined {
  return cast.runtime.systems.get('alertness') as Alertness | undefined;
}

export function appearanceOf(cast: Cast, looks: KindLooks, row: Row): Appearance {
  const { own, usualColour, colourBy, cases, team } = looks.byKind.get(row.kind) as KindLook;
  const situation = { view: cast.runtime.world, self: row, target: null, tool: null };
  const value = colourBy ? colourBy(situation) : own.colour ? null : row.values.team || team;
  const key = typeof value === 'object' && value !== null && 'id' in value ? value.id : value;
  const group = key || key === 0 ? String(key) : undefined;
  const colour = group === undefined ? (own.colour ?? usualColour) : looks.colours.of(group);
  return { icon: own.icon, sprite: own.sprite, colour, group, ...cases.find(({ holds }) => holds(situation))?.look };
}

function barsOf({ bars }: KindLook, { values }: Row, suspicion?: ReadonlyMap<string, number>): Bar[] {
  const shown = bars.map(({ attribute, least, most, colour }) => {
    const share = clamp((Number(values[attribute.name] ?? attribute.default) - least) / (most - least || 1), 0, 1);
    return { name: attribute.name, share, colour };
  });
  if (suspicion) shown.push({ name: 'suspicion', share: Math.max(...suspicion.values()), colour: PALETTE.orange });
  return shown;
}

function valuesOf({ values: names }: KindLook, { values }: Row): string {
  return names
    .flatMap((name) => {
      const value = values[name];
      if (!value || typeof value === 'object') return [];
      return value === true ? name : `${name} ${typeof value === 'number' ? Math.round(value * 10) / 10 : value}`;
    })
    .join(', ');
}

function aloftOf({ runtime }: Cast, figure: Figure): Point | undefined {
  const flights = (runtime.systems.get(BATTLEFIELD) as Battlefield | undefined)?.missiles.save();
  const arc = flights?.find(({ id }) => id === figure.id)?.arc;
  if (!arc) return undefined;
  const [{ points }] = arcShapes(arc) as { points: Point[] }[];
  const along =
    clamp(planDistance(arc.from, figure) / (planDistance(arc.from, arc.to) || 1), 0, 1) * (points.length - 1);
  const [a, b, share] = [points[Math.floor(along)], points[Math.ceil(along)], along % 1];
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** Every thing that nobody holds, oldest first. It changes nothing in the cast. */
export function figuresOf(cast: Cast, looks: KindLooks): Figure[] {
  const { runtime, scenario, turn } = cast;
  const { world, minds, recorded } = runtime;
  const [lives, suspicions] = [livesOf(runtime), alertnessOf(cast)?.suspicions];
  const [figures, held, counts] = [new Map<string, Figure>(), [] as Row[], new Map<string, number>()];
  for (const { kind } of world.things.values()) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  for (const row of world.things.values()) {
    const { id, kind, values, index } = row;
    if (values.holder) {
      held.push(row);
      continue;
    }
    const [look, character] = [looks.byKind.get(kind) as KindLook, minds.character[index]];
    const { x, y, z, w, h } = world.table.boxOf(index);
    const [state, action] = recorded?.get(id) ?? [character?.machineState, character?.doing];
    const { colour, icon, sprite, group } = appearanceOf(cast, looks, row);
    const [{ isCharacter }, name] = [look, scenario.talks ? cast.nameOf(id) : nameOf({ id, attributes: values })];
    const isFlying = look.projectile;
    const isFew = (counts.get(kind) ?? 0) <= MOST_NAMED || scenario.definition.things?.[id] !== undefined;
    const isNamed = look.label ?? (isCharacter || values.locked === true || (isFew && !isFlying));
    // Between its turns, a character is doing nothing.
    const doing = state ?? (scenario.isByTurns && String(turn?.id) !== id ? null : (action ?? null));
    const figure: Figure = { id, kind, name, x, y, w, h, colour, isCharacter, isNamed, doing };
    figures.set(id, figure);
    if (z !== undefined) figure.z = z;
    if (scenario.sideView) figure.isUpright = true;
    if (icon) figure.icon = icon;
    if (sprite) figure.sprite = sprite;
    if (group) figure.group = group;
    if (id === scenario.player) figure.isPlayer = true;
    if (isCharacter || isFlying) figure.facing = { x: world.table.facingX[index], y: world.table.facingY[index] };
    if (world.kindOf(row).blocks) figure.barrier = world.space.barriers.shut.has(row) ? 'shut' : 'open';
    if (values.locked === true) figure.isLocked = true;
    if (z === undefined && look.missile && !values.landed) figure.aloft = aloftOf(cast, figure);
    if (look.bars.length > 0 || suspicions?.has(id)) figure.bars = barsOf(look, row, suspicions?.get(id));
    if (look.values.length > 0) figure.values = valuesOf(look, row);
    const life = lives.of(id);
    if (life?.phase === 'windup' && life.until !== null)
      figure.windup = { action: life.action, share: (world.tick - life.since + 1) / (life.until - life.since) };
  }
  for (const row of held) {
    const holder = figures.get(String(row.values.holder));
    if (holder) (holder.holds ??= []).push(appearanceOf(cast, looks, row));
  }
  return [...figures.values()];
}

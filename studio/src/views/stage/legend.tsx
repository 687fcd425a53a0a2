import { lookOf } from 'gumption/sim';
import { type Appearance, ICONS } from 'gumption/stage';
import type { ReactNode } from 'react';
import type { Body, Setting } from '../../run/frame.ts';
import { useRun } from '../../run/run.ts';
import { isDetail } from './ground.ts';
import { useStage } from './view.ts';

const MOST_KINDS = 14;
/** Overlays that their own chips name, or that need no name. */
const UNLISTED = /^(floor|ground|solid|sight|path|spot|target|range|hit|action|goal|plan|unseen)$/;

export function Badge({ icon, colour }: Appearance): ReactNode {
  return (
    <svg className="emblem" viewBox="-70 -70 652 652" style={{ background: colour }} aria-hidden>
      {icon && <path d={ICONS[icon]} />}
    </svg>
  );
}

/** Each is text, so that the legend is drawn again only when it changes. */
function entriesOf(bodies: readonly Body[]): string {
  const [kinds, bars] = [new Map<string, Appearance>(), new Map<string, string>()];
  for (const body of bodies) {
    if (kinds.has(body.kind)) continue;
    kinds.set(body.kind, { icon: body.icon, colour: body.colour });
    for (const { name, colour } of body.bars ?? []) bars.set(name, colour);
  }
  return JSON.stringify([[...kinds].slice(0, MOST_KINDS), [...bars]]);
}

/** Names each kind, bar, terrain and sort of line that is drawn. */
export function Legend({ setting }: { setting: Setting }): ReactNode {
  const isArt = useStage(({ hasArt, showsArt, showsWalls }) => hasArt && showsArt && !showsWalls);
  const rolesOf = (shapes: Setting['terrain']): string[] => [
    ...new Set(shapes.filter((shape) => !isDetail(shape)).map(({ role }) => role)),
  ];
  const overlays = useRun(({ ground, frame }) =>
    rolesOf([...ground, ...(frame?.shapes ?? [])])
      .sort()
      .join(),
  );
  const roles = [...(isArt ? [] : rolesOf(setting.terrain)), ...overlays.split(',')];
  const [kinds, bars]: [[string, Appearance][], [string, string][]] = JSON.parse(
    useRun(({ frame }) => entriesOf(frame?.bodies ?? [])),
  );
  return (
    <ul className="legend" aria-label="Key">
      {kinds.map(([kind, look]) => (
        <li key={`kind ${kind}`}>
          <Badge {...look} />
          {kind}
        </li>
      ))}
      {bars.map(([name, colour]) => (
        <li key={`bar ${name}`}>
          <i className="gauge" style={{ background: colour }} />
          {name}
        </li>
      ))}
      {roles
        .filter((role) => role && !UNLISTED.test(role))
        .map((role) => {
          const { fill, stroke, dashes, opacity = 1, label = role } = lookOf(role);
          const colour = (fill ?? stroke) === 'own' ? 'currentColor' : (fill ?? stroke);
          const line = { height: 0, borderTop: `2px ${dashes ? 'dashed' : 'solid'} ${colour}` };
          return (
            <li key={role}>
              <i style={fill ? { background: colour, opacity: Math.max(0.4, opacity) } : line} />
              {label}
            </li>
          );
        })}
      <li className="credit">Icons: game-icons.net, CC BY 3.0</li>
    </ul>
  );
}

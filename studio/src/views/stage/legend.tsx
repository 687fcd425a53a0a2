import type { Shape } from 'gumption/core';
import { type Appearance, ICONS } from 'gumption/stage';
import { type ReactNode, useMemo } from 'react';
import type { Body, Setting } from '../../run/frame.ts';
import { useRun } from '../../run/run.ts';
import { isDetail } from './ground.ts';
import { themedLook, useIsDark } from './theme.ts';
import { useStage } from './view.ts';

const MOST_KINDS = 40;
/** Roles that need no name. */
const UNLISTED = /^(floor|ground|solid|spot|target|hit|action|goal|unseen)$/;

export function Badge({ icon, colour }: Appearance): ReactNode {
  return (
    <svg
      className={`emblem ${icon ? '' : 'plain'}`}
      viewBox="-70 -70 652 652"
      style={{ background: colour }}
      aria-hidden
    >
      {icon && <path d={ICONS[icon]} />}
    </svg>
  );
}

/** What has been on the stage so far. Entries stay, so that the legend keeps still. */
class Entries {
  readonly kinds = new Map<string, Appearance>();
  readonly bars = new Map<string, string>();
  readonly roles = new Set<string>();
  private readonly known = new Set<string>();

  /** Gives a number that changes when the entries do. */
  note(bodies: readonly Body[] = [], shapes: readonly Shape[] = []): number {
    for (const { role } of shapes) this.roles.add(role);
    for (const body of bodies) {
      const group = body.isCharacter ? body.group : undefined;
      const key = `${body.kind} ${group}`;
      for (const { name, colour } of body.bars ?? []) this.bars.set(name, colour);
      if (this.known.has(key) || this.known.size >= MOST_KINDS) continue;
      this.known.add(key);
      const sameKind = bodies.filter(({ kind }) => kind === body.kind);
      // Things that each have a look and a label of their own need no key.
      if (!body.isCharacter && sameKind.some(({ icon }) => icon !== body.icon) && sameKind.every((one) => one.isNamed))
        continue;
      const isSplit = group !== undefined && sameKind.some((one) => one.group !== group);
      this.kinds.set(isSplit ? `${body.kind}: ${group}` : body.kind, body);
    }
    return this.kinds.size + this.bars.size + this.roles.size;
  }
}

function RoleEntry({ role }: { role: string }): ReactNode {
  const { fill, stroke, dashes, width = 1, opacity = 1, label = role } = themedLook(role);
  const inked = (colour = 'none'): string => (colour === 'own' ? 'currentColor' : colour);
  return (
    <li>
      <svg width={fill ? 13 : 22} height="10" aria-hidden>
        {fill ? (
          <rect width="13" height="10" rx="2" fill={inked(fill)} opacity={Math.max(0.3, opacity)} />
        ) : (
          <path d="M0 5h22" stroke={inked(stroke)} strokeWidth={Math.max(1.5, width)} strokeDasharray={dashes} />
        )}
      </svg>
      {label}
    </li>
  );
}

/** Names each kind, bar, terrain and sort of line that is drawn. */
export function Legend({ setting }: { setting: Setting }): ReactNode {
  const isArt = useStage(({ hasArt, showsArt, showsWalls }) => hasArt && showsArt && !showsWalls);
  const [frame, ground, isDark] = [useRun((run) => run.frame), useRun((run) => run.ground), useIsDark()];
  // The key changes with the setting and the overlays, and only once a frame has them.
  const entries = useMemo(() => new Entries(), [frame?.viewKey]);
  const count = entries.note(frame?.bodies, frame?.shapes);
  return useMemo(() => {
    const fixed = [...(isArt ? [] : setting.terrain), ...ground].filter((shape) => !isDetail(shape));
    const roles = new Set([...fixed.map(({ role }) => role), ...entries.roles]);
    return (
      <ul className="legend" aria-label="Key">
        {[...entries.kinds].map(([name, look]) => (
          <li key={`kind ${name}`}>
            <Badge {...look} />
            {name}
          </li>
        ))}
        {[...entries.bars].map(([name, colour]) => (
          <li key={`bar ${name}`}>
            <i className="gauge" style={{ background: colour }} />
            {name}
          </li>
        ))}
        {[...roles].map((role) => !UNLISTED.test(role) && <RoleEntry key={role} role={role} />)}
        <li className="credit">Icons: game-icons.net, CC BY 3.0</li>
      </ul>
    );
  }, [entries, count, isArt, isDark, setting, ground]);
}

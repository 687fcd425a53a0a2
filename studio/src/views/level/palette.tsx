import type { ReactNode } from 'react';
import type { Stamp } from './commands.ts';
import type { Mode } from './gestures.ts';
import { GROUNDS } from './letters.ts';
import type { Sketch } from './sketch.ts';
import { useDrafting, useMode } from './use-tool.ts';

const HINTS: Record<Mode['name'], string> = {
  move: "Drag a thing from the ring where it starts, or drag a stop, a room's corner or a link's end.",
  paint: 'Drag on the level to paint.',
  place: 'Click where it is to start.',
  route:
    'Click a character, and then each stop. A click on a leg puts a stop into it. Its brain needs a patrol node to walk the route.',
  room: 'Drag from one corner to the other.',
  link: 'Drag from one end to the other. A kind needs the ability of that name to take it.',
};

type Choice = { mode: Mode; name: string; letter?: string };

/** Two letters of one kind are told apart by what they set. */
function stampsOf(sketch: Sketch): (Stamp & { name: string })[] {
  const letters = sketch.letters ? sketch.entriesAt('level', 'spawn').map(([key]) => key) : [];
  const lettered = letters.flatMap((letter) => {
    const { kind, ...given } = sketch.ruleOf(letter) ?? { kind: undefined };
    if (kind === undefined || [...letter].length > 1) return [];
    const details = Object.entries(given)
      .filter(([, value]) => value !== false && !String(value).startsWith('$'))
      .map(([key, value]) => (value === true || typeof value === 'object' ? key : `${key} ${value}`));
    return { kind, letter, name: details.length > 0 ? `${kind}: ${details.join(', ')}` : kind };
  });
  const isShared = (name: string): boolean => lettered.filter((one) => one.name === name).length > 1;
  const rest = sketch.entriesAt('kinds').filter(([kind]) => !lettered.some((one) => one.kind === kind));
  return [
    ...lettered.map((one) => (isShared(one.name) ? { ...one, name: `${one.name} "${one.letter}"` } : one)),
    ...rest.map(([kind]) => ({ kind, name: kind })),
  ];
}

function isInUse(offered: Mode, mode: Mode): boolean {
  // A kind that had no letter when it was picked is given one by its first use.
  if (offered.name === 'place' && mode.name === 'place')
    return offered.kind === mode.kind && (mode.letter === undefined || offered.letter === mode.letter);
  return JSON.stringify(offered) === JSON.stringify(mode);
}

function Choices({ label, choices, current }: { label: string; choices: Choice[]; current: Mode }): ReactNode {
  return (
    <div className="row">
      <span>{label}</span>
      <div className="chips" role="group" aria-label={label}>
        {choices.map(({ mode, name, letter }) => (
          <button key={name} aria-pressed={isInUse(mode, current)} onClick={() => useDrafting.setState({ mode })}>
            {letter && <kbd>{letter}</kbd>} {name}
          </button>
        ))}
      </div>
    </div>
  );
}

export function Palette({ sketch, hasLinks }: { sketch: Sketch; hasLinks: boolean }): ReactNode {
  const current = useMode(sketch);
  const groups: Record<string, Choice[]> = {
    Tools: [
      { name: 'Move', mode: { name: 'move' } },
      { name: 'Route', mode: { name: 'route' } },
      { name: 'Room', mode: { name: 'room' } },
    ],
    Ground: Object.entries(sketch.letters ? GROUNDS : {}).map(([letter, ground]) => ({
      ...{ letter, name: ground?.name ?? letter },
      mode: { name: 'paint', letter },
    })),
    Things: stampsOf(sketch).map(({ name, kind, letter }) => ({ name, letter, mode: { name: 'place', kind, letter } })),
    Links: (hasLinks ? sketch.blueprint.linkTypes : []).map((type) => ({
      name: `${type} link`,
      mode: { name: 'link', type },
    })),
  };
  return (
    <>
      {Object.entries(groups).map(
        ([label, choices]) => choices.length > 0 && <Choices key={label} {...{ label, choices, current }} />,
      )}
      <p className="hint">
        {HINTS[current.name]} Alt and a click removes. By keyboard: 0 goes to the stage, where the arrows move, Space
        picks up and puts down, and Delete removes.
      </p>
    </>
  );
}

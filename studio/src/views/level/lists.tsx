// The chosen thing, the rooms and the links, as forms.
import type { ReactNode } from 'react';
import type { DrawnLink } from '../../run/blueprint.ts';
import { Check, Entry, Remove } from '../../ui/fields.tsx';
import { removeLink, removeRoom, removeThing, renameRoom, setLink, setRoute } from './commands.ts';
import type { Sketch } from './sketch.ts';
import { carryOut, useChosen } from './use-tool.ts';

export function Chosen({ sketch }: { sketch: Sketch }): ReactNode {
  const thing = useChosen(sketch);
  if (!thing) return null;
  const { label, place, route } = thing;
  return (
    <div className="chips" role="group" aria-label="Chosen thing">
      <b>{label}</b> starts at {sketch.places.cellOf(place).join(', ')}
      {route.length > 0 && (
        <button onClick={() => carryOut(() => setRoute(sketch, thing, []))}>
          Clear its route of {route.length} {route.length === 1 ? 'stop' : 'stops'}
        </button>
      )}
      <button onClick={() => carryOut(() => removeThing(sketch, thing))}>Remove it</button>
    </div>
  );
}

export function Rooms({ sketch }: { sketch: Sketch }): ReactNode {
  return (
    sketch.rooms.length > 0 && (
      <details open={sketch.rooms.length < 8}>
        <summary>Rooms</summary>
        {sketch.rooms.map((room, index) => (
          <div key={index} className="chips">
            <Entry
              label={`Name of ${room.name}`}
              value={room.name}
              onCommit={(name) => carryOut(() => (name.trim() ? renameRoom(sketch, room, name.trim()) : []))}
            />
            <span className="hint">
              {[room.from, room.to].map((at) => sketch.places.cellOf(at).join()).join(' to ')}
            </span>
            <Remove label={room.name} onClick={() => carryOut(() => removeRoom(sketch, room))} />
          </div>
        ))}
      </details>
    )
  );
}

function LinkForm({ sketch, link }: { sketch: Sketch; link: DrawnLink }): ReactNode {
  const { name, type, oneWay = sketch.blueprint.oneWayTypes.includes(type), cost } = link;
  const change = (fields: Partial<DrawnLink>): void => carryOut(() => setLink(sketch, { ...link, ...fields }));
  const setCost = (typed: string): void => {
    if (!(Number(typed) >= 0)) throw new Error('A cost is a number, 0 or more.');
    change({ cost: typed.trim() === '' ? undefined : Number(typed) });
  };
  return (
    <div className="chips" role="group" aria-label={name}>
      <b>{name}</b>
      <select aria-label={`Type of ${name}`} value={type} onChange={({ target }) => change({ type: target.value })}>
        {[...new Set([type, ...sketch.blueprint.linkTypes])].map((one) => (
          <option key={one}>{one}</option>
        ))}
      </select>
      <Check label="one way" checked={oneWay} onToggle={() => change({ oneWay: !oneWay })} />
      <Entry label={`Cost of ${name}`} placeholder="cost" value={String(cost ?? '')} onCommit={setCost} />
      <Remove label={name} onClick={() => carryOut(() => removeLink(link))} />
    </div>
  );
}

export function Links({ sketch }: { sketch: Sketch }): ReactNode {
  return (
    sketch.links.length > 0 && (
      <details open={sketch.links.length < 8} className="links">
        <summary>Links</summary>
        {sketch.links.map((link, index) => (
          <LinkForm key={index} {...{ sketch, link }} />
        ))}
      </details>
    )
  );
}

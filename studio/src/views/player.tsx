import type { Draft } from 'gumption';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Frame, Setting } from '../run/frame.ts';
import { intervene, perform, session, useRun } from '../run/run.ts';
import { notify } from '../ui/notices.tsx';

type Piece = Draft['choices'][0];

/** Takes the player out of his stand-in's hands, and has him do something. */
async function command(player: string, order: { action: string | null; target?: string | null }): Promise<void> {
  await intervene('press', []);
  await intervene('order', player, order);
  useRun.setState({ isPlaying: true });
}

/** A key would otherwise pick an entry of a closed list, and so do it at once. */
function openOnKey(event: KeyboardEvent<HTMLSelectElement>): void {
  const { key, ctrlKey, metaKey, altKey, currentTarget } = event;
  if (ctrlKey || metaKey || altKey || !/^(Arrow|Page|Home$|End$|.$)/.test(key)) return;
  event.preventDefault();
  currentTarget.showPicker?.();
}

function Conversation({
  player,
  to,
  name,
  frame,
  onEnd,
}: {
  player: string;
  to: string;
  name: string;
  frame: Frame;
  onEnd(): void;
}): ReactNode {
  const [isNear, setNear] = useState(false);
  const [chosen, setChosen] = useState<Piece[]>([]);
  const [choices, setChoices] = useState<Piece[]>([]);
  const ids = chosen.map(({ id }) => id);
  useEffect(() => {
    if (isNear) return;
    void Promise.all([session.isWithinEarshot(to), session.isPlayerBusy()]).then(([near, isBusy]) => {
      if (near) {
        useRun.setState({ isPlaying: false });
        void intervene('order', player, null).then(() => setNear(true));
      } else if (!isBusy) {
        notify(`${name} is not to be found.`);
        onEnd();
      }
    }, onEnd);
  }, [frame.tick, isNear]);
  // A talk ends when time goes back, or the two part.
  const latestTick = useRef(frame.tick);
  useEffect(() => {
    const isRewound = frame.tick < latestTick.current;
    latestTick.current = frame.tick;
    if (isRewound) onEnd();
    else if (isNear) void session.isWithinEarshot(to).then((near) => near || onEnd(), onEnd);
  }, [frame]);
  useEffect(() => {
    setChoices([]);
    if (!isNear) return;
    void perform(async () => {
      if (!(await session.isWithinEarshot(to))) return onEnd();
      const { choices: next, meaning } = await session
        .draft(to, ids)
        .catch((error) => (onEnd(), Promise.reject(error)));
      if (!meaning) return setChoices(next);
      await session.intervene(['say', player, to, ids]);
      if (meaning.act !== 'leave') return setChosen([]);
      onEnd();
      useRun.setState({ isPlaying: true });
    });
  }, [isNear, chosen]);

  const lines = frame.happenings.filter(
    ({ tick, by, event }) => tick === frame.tick && [player, to].includes(by) && event.type === 'say',
  );
  return (
    <section className="player talk" aria-label="Conversation">
      <div role="log">
        {isNear ? lines.slice(-2).map(({ text }, index) => <p key={index}>{text}</p>) : <p>Going to {name}…</p>}
      </div>
      <div className="chips">
        <b>{[`To ${name}`, ...chosen.map(({ text }) => text)].join(' → ')}</b>
        {choices.map((piece, index) => (
          <button
            key={piece.id}
            autoFocus={index === 0}
            className="piece"
            onClick={() => setChosen([...chosen, piece])}
          >
            {piece.text}
          </button>
        ))}
        <button className="quiet" onClick={() => (chosen.length > 0 ? setChosen(chosen.slice(0, -1)) : onEnd())}>
          {chosen.length > 0 ? '‹ Take back' : 'Close'}
        </button>
      </div>
    </section>
  );
}

export function Player({
  setting: { player, isSideView, isByTurns, keys, sort },
  frame,
}: {
  setting: Setting;
  frame: Frame;
}): ReactNode {
  const [partner, setPartner] = useState<Frame['acquaintances'][0] | null>(null);
  const { menu, acquaintances } = frame;
  if (player === null || sort !== 'simulation') return null;
  if (partner)
    return <Conversation {...{ player, frame }} to={partner.id} name={partner.name} onEnd={() => setPartner(null)} />;
  const talkTo = async (id: string): Promise<void> => {
    await command(player, { action: null, target: id });
    setPartner(acquaintances.find((one) => one.id === id) ?? null);
  };
  return (
    <section className="player chips" aria-label="The player">
      <span>
        Click the level to steer {player}: <kbd>arrows</kbd>
        {(isSideView || isByTurns || keys.includes('strike')) && (
          <>
            , and <kbd>space</kbd> to {isSideView ? 'jump' : keys.includes('strike') ? 'strike' : 'end the turn'}
          </>
        )}
        .
      </span>
      {menu.length > 0 && (
        <select
          aria-label="Do"
          value=""
          onKeyDown={openOnKey}
          onFocus={() => useRun.setState({ isPlaying: false })}
          onChange={({ target }) => command(player, menu[Number(target.value)])}
        >
          <option value="">Do…</option>
          {menu.map(({ text }, index) => (
            <option key={index} value={index}>
              {text}
            </option>
          ))}
        </select>
      )}
      {acquaintances.length > 0 && (
        <select aria-label="Talk to" value="" onKeyDown={openOnKey} onChange={({ target }) => talkTo(target.value)}>
          <option value="">Talk to…</option>
          {acquaintances.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
    </section>
  );
}

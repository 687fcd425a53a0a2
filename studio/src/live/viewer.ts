import { type FromPage, pack, readJson, type ToPage, unpack } from '#mirror';
import type { Setting } from '../run/frame.ts';
import { loadGame, messageOf } from '../run/game.ts';
import { load3d } from '../run/loading.ts';
import type { Session } from '../run/session.ts';
import { isCrowded } from '../run/track.ts';
import { LiveTrack } from './live-track.ts';
import type { News, Standing } from './news.ts';

const RETRY_MS = 1000;
/** The longest that the worker replays before it shows the game. */
const SLICE_MS = 30;
/** Ticks come in bunches, a crowd's in longer ones. While it is no more seconds behind, it plays them at their own rate. */
const SLACK = { few: 0.25, crowd: 0.6 };

function isNear(track: LiveTrack): boolean {
  const { lastTick, cast } = track;
  return lastTick - cast.tick <= SLACK[isCrowded(track) ? 'crowd' : 'few'] * cast.scenario.hz;
}

/** The worker's side of watching games: the socket to the server, and the track of the one that is watched. */
export class Viewer {
  private readonly session: Session;
  private tell: (news: News) => unknown = () => undefined;
  private socket: WebSocket | undefined;
  private queue = Promise.resolve();
  private wanted: string | null = null;
  /** That of the run whose messages are coming. `opening` is there until its first keyframe. */
  private incoming: { track: LiveTrack; opening?: News } | null = null;
  private shown: { track: LiveTrack; latest: unknown } | null = null;
  /** The tick of a breakpoint that has yet to be shown. */
  private stopAt: number | null = null;
  private keepingUp: ReturnType<typeof setTimeout> | undefined;

  constructor(session: Session) {
    this.session = session;
  }

  connect(tell: (news: News) => unknown): void {
    this.tell = tell;
    const socket = (this.socket = new WebSocket(`ws://${location.host}/live`));
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      this.queue = this.queue.then(() => this.receive(new Uint8Array(data))).catch((error) => this.fail(error));
    };
    const retry = (): unknown => setTimeout(() => fetch('/folder').then(() => this.connect(tell), retry), RETRY_MS);
    socket.onclose = () => (tell({ type: 'offline' }), retry());
  }

  send(message: FromPage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(pack(message) as BufferSource);
  }

  /** Null watches none. */
  watch(id: string | null): void {
    [this.wanted, this.incoming, this.stopAt] = [id, null, null];
    if (id === null) this.shown = null;
    this.send({ type: 'watch', id });
  }

  /**
   * Brings the screen's run up to date, or plays so many ticks of its past. Gives a setting when the run or its rules
   * are new, and says whether there is more to catch up with.
   */
  refresh(ticks: number): { setting?: Setting; isBehind: boolean } {
    const track = this.incoming && !this.incoming.opening ? this.incoming.track : this.shown?.track;
    if (!track) return { isBehind: false };
    const isNew = track !== this.shown?.track || track.latest !== this.shown.latest;
    this.shown = { track, latest: track.latest };
    const setting = isNew ? this.session.show(track, []) : undefined;
    if (!track.isFollowing && ticks > 0) {
      this.session.advance(ticks);
      if (track.cast.tick === track.lastTick) this.goLive();
    }
    const isPaced = ticks > 0 && isNear(track);
    for (let left = ticks; track.isFollowing && isPaced && left > 0; left--) track.step();
    const isBehind =
      track.isFollowing && (isPaced ? track.cast.tick < track.lastTick : !track.mirror.catchUp(SLICE_MS));
    if (!isBehind && this.stopAt !== null) {
      this.session.seek(this.stopAt);
      this.stopAt = null;
    }
    if (isBehind) this.keepUp();
    return { setting, isBehind };
  }

  /** The game waits while the page is paused, and while the page plays its past. */
  play(isPlaying: boolean): void {
    if (!isPlaying) this.send({ type: 'pause' });
    else if (this.shown?.track.isFollowing) this.goLive();
  }

  goLive(): void {
    const track = this.shown?.track;
    if (track) [track.isFollowing, this.stopAt] = [true, null];
    // It takes down the banner of a stop in the past.
    if (track) this.session.advance(0);
    this.send({ type: 'resume' });
  }

  step(): void {
    const track = this.shown?.track;
    if (track?.isFollowing) return this.send({ type: 'step' });
    this.session.advance(1);
    if (track) track.isFollowing = track.cast.tick === track.lastTick;
  }

  /** Of the latest frame. */
  standing(): Standing | null {
    if (!this.shown) return null;
    const { isFollowing, mirror, cast, latest } = this.shown.track;
    const unasked = [...mirror.unasked];
    mirror.unasked.clear();
    const partedAt = mirror.breaks.findLast(({ cause }) => cause === 'parted')?.tick ?? null;
    return { isFollowing, unasked, partedAt, isOutdated: !isFollowing && cast.scenario !== latest };
  }

  /** A page asks for no frames while the game's tab hides it, and for few while it draws slowly. */
  private keepUp(): void {
    this.keepingUp ??= setTimeout(() => {
      const track = this.shown?.track;
      this.keepingUp = undefined;
      try {
        if (track?.isFollowing && !isNear(track) && !track.mirror.catchUp(SLICE_MS)) this.keepUp();
      } catch (error) {
        this.fail(error);
      }
    });
  }

  private fail(error: unknown): void {
    this.incoming = null;
    this.tell({ type: 'failed', message: messageOf(error) });
  }

  private async receive(bytes: Uint8Array): Promise<void> {
    const { header, body } = unpack<ToPage>(bytes);
    const { incoming } = this;
    if (header.type === 'runs') return void this.tell(header);
    if (header.type === 'run') return this.open(header, body);
    if (!incoming) return;
    if (header.type === 'status') this.stopAt = header.stop?.tick ?? null;
    if (header.type === 'status' || header.type === 'verdict' || header.type === 'refused')
      return void this.tell(header);
    await incoming.track.mirror.receive(bytes, { header, body });
    if (this.incoming !== incoming) return;
    if (incoming.opening && header.type === 'keyframe') {
      this.tell(incoming.opening);
      delete incoming.opening;
    }
    this.tell(header.type === 'edition' ? { type: 'rules', sources: header.sources } : { type: 'moved' });
    this.keepUp();
  }

  private async open({ id, hz, main, absent }: Extract<ToPage, { type: 'run' }>, setup: Uint8Array): Promise<void> {
    const lent = { ...(await loadGame(this.session.game).catch(() => ({}))), load3d };
    if (id !== this.wanted) return;
    const track = new LiveTrack(readJson(setup), hz, lent, (request) => this.send(request));
    this.incoming = { track, opening: { type: 'opened', id, files: { main, absent } } };
  }
}

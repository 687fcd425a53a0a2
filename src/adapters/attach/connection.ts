import NodeSocket from 'ws';
import { type ToGame, unpack } from './protocol.ts';

const RETRY_MS = { first: 250, longest: 2000 };
/** With more than this waiting to be sent, the studio is not keeping up. */
const CHOKED_BYTES = 32 << 20;
const LOOPBACK = ['127.0.0.1', 'localhost'];

/** Throws a `TypeError` for anything but an address on this machine, with a token. */
export function checkAddress(address: string): void {
  const [, host] = /^ws:\/\/([\w.]+):\d+\/[\w-]+$/.exec(address) ?? [];
  if (!LOOPBACK.includes(host))
    throw new TypeError(`attach takes the address that "gumption studio" prints, ws://127.0.0.1:PORT/TOKEN.`);
}

/** Lets a Node program end while a timer is set. */
export function inBackground<Timer>(timer: Timer): Timer {
  (timer as { unref?(): void }).unref?.();
  return timer;
}

/** In a browser's bundle, `ws` is an empty stand-in. */
const isInBrowser = (): boolean => NodeSocket.OPEN === undefined;

function openSocket(address: string): NodeSocket {
  const browser = globalThis as unknown as { WebSocket: new (address: string) => NodeSocket };
  if (isInBrowser()) return new browser.WebSocket(address);
  // A mask is against proxies, and there is none on loopback. Zeros spare the pass over the bytes.
  return new NodeSocket(address, {
    perMessageDeflate: false,
    handshakeTimeout: 5000,
    generateMask: (mask) => mask.fill(0),
  });
}

/** A browser gives no message, so a wrong token looks like no studio there. */
function faultOf(message: string | undefined, hasOpened: boolean): string | null {
  if (/\b401\b/.test(message ?? '')) return 'the studio refused this token. Use the address that it printed.';
  return message || hasOpened ? null : 'the studio is not running, or this is not the address that it printed.';
}

const lastWords = new Set<() => void>();
const sayLastWords = (): void => lastWords.forEach((say) => say());

/** One listener serves any number of casts. */
function atExit(say: () => void, isWanted: boolean): void {
  lastWords[isWanted ? 'add' : 'delete'](say);
  process.off('beforeExit', sayLastWords);
  if (lastWords.size > 0) process.on('beforeExit', sayLastWords);
}

interface Handlers {
  onOpen(): void;
  onMessage(message: ToGame): void;
  /** A Node program has nothing left to do, and is about to end. */
  onExit(): void;
  /** Also after an attempt that failed, and then with the reason, unless the studio is known not to be there. */
  onClose(fault: string | null): void;
}

/** A socket to the studio that opens again by itself. */
export class Connection {
  private readonly address: string;
  private readonly handlers: Handlers;
  private socket!: NodeSocket;
  private line: { unref(): void } | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private delay = RETRY_MS.first;
  private hasOpened = false;
  private isWanted = true;

  constructor(address: string, handlers: Handlers) {
    [this.address, this.handlers] = [address, handlers];
    this.open();
  }

  get isChoked(): boolean {
    return this.socket.bufferedAmount > CHOKED_BYTES;
  }

  send(bytes: Uint8Array): void {
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(bytes);
  }

  /** From now on, the socket does not keep a Node program from ending. */
  release(): void {
    this.line?.unref();
  }

  close(): void {
    this.isWanted = false;
    clearTimeout(this.retry);
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.release();
  }

  private open(): void {
    const { handlers } = this;
    const socket = (this.socket = openSocket(this.address));
    let fault: string | null = null;
    socket.binaryType = 'arraybuffer';
    if ('once' in socket) {
      socket.once('upgrade', (response) => (this.line = response.socket));
      socket.once('open', () => atExit(handlers.onExit, true)).once('close', () => atExit(handlers.onExit, false));
    }
    socket.onerror = ({ message }) => (fault = faultOf(message, this.hasOpened));
    socket.onopen = () => {
      [this.delay, this.hasOpened] = [RETRY_MS.first, true];
      handlers.onOpen();
    };
    socket.onmessage = ({ data }) => handlers.onMessage(unpack<ToGame>(new Uint8Array(data as ArrayBuffer)).header);
    socket.onclose = () => {
      this.line = undefined;
      this.openLater();
      handlers.onClose(fault);
    };
  }

  /** After a few sockets have failed, a browser holds the next back for up to a minute. So it knocks first. */
  private openLater(): void {
    const open = (): unknown => this.isWanted && this.open();
    const knock = (): unknown => fetch(this.address.replace('ws', 'http')).then(open, () => this.openLater());
    if (this.isWanted) this.retry = inBackground(setTimeout(isInBrowser() ? knock : open, this.delay));
    this.delay = Math.min(RETRY_MS.longest, 2 * this.delay);
  }
}

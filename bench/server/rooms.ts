// A process of the example's rooms. It answers each message with the time and the bytes that it has used.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { loadScenario } from 'gumption';
import { castRoom } from 'gumption/colyseus';

const read = (path: string): Uint8Array => readFileSync(path.replace(/.*node_modules\/gumption\//, ''));
// Nobody is arrested, so every room stays full.
const set = { 'actions.arrest.requires': 'false' };
const scenario = await loadScenario('examples/colyseus-server/keep.yaml', { read, set });
const sockets: Socket[] = [];
const http = createServer().on('connection', (socket) => sockets.push(socket));
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define('keep', castRoom({ scenario })).filterBy(['game']);
await server.listen(0, '127.0.0.1');
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send?.({
    seconds: (user + system) / 1e6,
    bytes: sockets.reduce((sum, { bytesWritten }) => sum + bytesWritten, 0),
  });
});
process.send?.((http.address() as AddressInfo).port);

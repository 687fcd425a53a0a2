import { readFileSync } from 'node:fs';
import { Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import express from 'express';
import { loadScenario } from 'gumption';
import { castRoom } from 'gumption/colyseus';

const { PORT = '2567', PROXY, REDIS_URL, SAVE_EVERY = '5' } = process.env;
const HOST = '127.0.0.1';
// Behind the proxy of nginx.conf, this process is at a path that is its port.
const publicAddress = PROXY ? `${PROXY}/${PORT}` : `${HOST}:${PORT}`;
// With no limit on retries, commands wait out an outage.
const redis = REDIS_URL && `${REDIS_URL}?maxRetriesPerRequest=null`;

const server = new Server({
  transport: new WebSocketTransport(),
  express: (app) => void app.use(express.static('dist')),
  greet: false,
  ...(redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress,
  }),
});
const scenario = await loadScenario('keep.yaml', { read: readFileSync });
server.define('keep', castRoom({ scenario, saveEvery: Number(SAVE_EVERY) })).filterBy(['game']);
await server.listen(Number(PORT), HOST);
console.log(`The keep is at http://${HOST}:${PORT}/`);

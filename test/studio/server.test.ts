import { existsSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { withStudio } from './support.ts';

const ask = (url, path, { body, ...options } = {}) =>
  new Promise((answered, failed) =>
    request(`${url}file?${new URLSearchParams({ path })}`, options, async (response) =>
      answered({ status: response.statusCode, tag: response.headers.etag, body: await text(response) }),
    )
      .on('error', failed)
      .end(body),
  );

test('it reads and writes only data files inside its folder, links included', () =>
  withStudio({ 'a.yaml': 'a', 'run.js': '', '../secret.yaml': 'secret' }, async ({ url, folder, get }) => {
    symlinkSync(join(folder, '..'), join(folder, 'up'));
    symlinkSync(join(folder, '../secret.yaml'), join(folder, 'link.yaml'));
    symlinkSync(join(folder, '../new.yaml'), join(folder, 'dangling.yaml'));
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    for (const path of [
      '../secret.yaml',
      join(folder, '../secret.yaml'),
      'up/secret.yaml',
      'up/new.yaml',
      'link.yaml',
      'dangling.yaml',
      'run.js',
    ])
      for (const options of [{}, { method: 'PUT', body: 'x' }])
        expect((await ask(url, path, options)).status, path).toBe(403);
    expect([get('../secret.yaml'), existsSync(join(folder, '../new.yaml'))]).toEqual(['secret', false]);
    expect((await ask(url, 'up/game/a.yaml')).body).toBe('a');
  }));

test('it refuses other origins and hosts', () =>
  withStudio({ 'a.yaml': 'a' }, async ({ url }) => {
    for (const headers of [
      { origin: 'http://other.test' },
      { origin: 'null' },
      { host: 'other.test' },
      { 'sec-fetch-site': 'same-site' },
    ])
      expect((await ask(url, 'a.yaml', { headers })).status).toBe(403);
    expect((await ask(url, 'a.yaml', { headers: { origin: url.slice(0, -1) } })).status).toBe(200);
  }));

test('it writes over only what the writer has seen', () =>
  withStudio({ 'a.yaml': 'old' }, async ({ url, get }) => {
    const { tag } = await ask(url, 'a.yaml');
    const write = async (body, headers) => (await ask(url, 'a.yaml', { method: 'PUT', body, headers })).status;
    expect([
      await write('blind', {}),
      await write('new', { 'if-match': tag }),
      await write('stale', { 'if-match': tag }),
    ]).toEqual([412, 204, 412]);
    expect(get('a.yaml')).toBe('new');
  }));

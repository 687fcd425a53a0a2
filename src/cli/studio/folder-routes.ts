import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { InputError } from '../../core/errors.ts';
import { reasonOf } from '../files.ts';
import { type Folder, Refusal } from './folder.ts';

const MOST_BYTES = 256 << 20;

/** What the system refuses is told by its cause alone, as the page knows the path. */
function plainly<Result>(attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(500, `${reasonOf(error instanceof InputError ? (error.cause ?? error) : error)}.`);
  }
}

/** Reads or writes one file, or lists a folder, whose path ends in a slash. A write must name the contents that it replaces. */
export async function answerForFile(
  folder: Folder,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<unknown> {
  const { method, headers } = request;
  if ((headers['x-folder'] ?? folder.id) !== folder.id)
    throw new Refusal(421, `the studio at this address now serves another folder, ${folder.name}.`);
  if (method === 'PUT') {
    if (!(Number(headers['content-length']) <= MOST_BYTES)) throw new Refusal(413, 'the file is too large.');
    const bytes = await buffer(request);
    const tag = plainly(() => folder.write(path, bytes, headers['if-match']));
    if (tag === null) throw new Refusal(412, 'it has changed on disk.');
    return response.writeHead(204, { etag: tag }).end();
  }
  if (method !== 'GET') throw new Refusal(405, 'a file can only be read or written.');
  if (path.endsWith('/'))
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(folder.namesIn(path)));
  const file = plainly(() => folder.read(path));
  if (!file) return response.writeHead(204).end();
  if (file.tag === headers['if-none-match']) return response.writeHead(304).end();
  return response.writeHead(200, { etag: file.tag, 'content-type': 'application/octet-stream' }).end(file.bytes);
}

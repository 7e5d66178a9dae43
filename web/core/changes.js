// Changes to the library, each of which can be undone.
import { send, write } from './api.js';

/**
 * @typedef {object} Made
 * @property {any} answer The server's; null while the change waits.
 * @property {boolean} waiting Whether it is queued until the server can be reached.
 * @property {() => Promise<unknown>} undo May be called again if it fails.
 */

/**
 * @param {import('./api.js').Method} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Made>}
 */
export async function change(method, path, body) {
  const { answer, headers } = await write(method, path, body);
  const id = headers.get('Lifestream-Change');
  return { answer, waiting: false, undo: () => send('POST', `/v1/changes/${id}/undo`) };
}

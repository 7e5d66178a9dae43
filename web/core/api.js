// Every request that the app makes.
import { fetchOrTake } from './head-start.js';
import { inWords } from './messages.js';
import { checkServer, isAway, untilAway, watched } from './reach.js';

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 if there was no answer */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const UNREACHABLE = 'The server cannot be reached.';
// Another site's page cannot send this header, so the cookie alone changes nothing.
const OWN_HEADER = 'X-Lifestream';
// A browser lets only short requests outlast their tab.
const OUTLASTING_LENGTH = 4000;

let signedOut = () => {};

export const noteSignedOut = () => signedOut();

/** @param {() => void} listener Called once. */
export function onSignedOut(listener) {
  signedOut = () => {
    signedOut = () => {};
    listener();
  };
}

/**
 * Leaves out what is empty.
 * @param {string} path
 * @param {Params} params
 */
export function address(path, params = {}) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(params))
    for (const value of [values].flat()) if (value || value === false) query.append(name, String(value));
  return String(query) ? `${path}?${query}` : path;
}

/** @param {number} status @param {string} text */
function refusal(status, text) {
  if (status === 401) signedOut();
  // A proxy in between may answer with a page of its own.
  const detail = text.startsWith('{') && JSON.parse(text).detail;
  return new ApiError(detail ? inWords(detail) : `The server answered with status ${status}.`, status);
}

/** @param {string} path @param {RequestInit} init @returns {Promise<{answer: any, headers: Headers}>} */
async function exchange(path, init) {
  // Whoever tries again should not have to wait for the next check.
  if (init.method && isAway()) await checkServer();
  // A server that hangs would otherwise keep the request open for minutes.
  const signal = untilAway(init.signal);
  let response, text;
  try {
    response = await watched(fetchOrTake(path, { ...init, signal }));
    text = await watched(response.text());
  } catch (error) {
    if (init.signal?.aborted) throw error;
    if (!isAway()) await checkServer();
    throw new ApiError(UNREACHABLE, 0);
  }
  if (response.status > 500 && !(await checkServer())) throw new ApiError(UNREACHABLE, 0);
  if (!response.ok) throw refusal(response.status, text);
  return { answer: text ? JSON.parse(text) : null, headers: response.headers };
}

/** @param {string} path @param {Params} [params] @param {AbortSignal} [signal] */
export const getFromServer = async (path, params, signal) =>
  (await exchange(address(path, params), { signal })).answer;

/**
 * @typedef {object} StandIn What answers some reads while the server is away.
 * @property {(path: string) => boolean} covers
 * @property {(path: string, params: Params, answer: any) => void} note Is told the server's answers.
 * @property {(path: string, params: Params) => Promise<any>} answer
 */

/** @type {StandIn | undefined} */
let standIn;

/** @param {StandIn} given */
export const useStandIn = (given) => (standIn = given);

/** @param {string} path @param {Params} [params] @param {AbortSignal} [signal] */
export async function get(path, params = {}, signal) {
  if (!standIn?.covers(path)) return getFromServer(path, params, signal);
  try {
    const answer = await getFromServer(path, params, signal);
    standIn.note(path, params, answer);
    return answer;
  } catch (error) {
    if (!isAway() || signal?.aborted) throw error;
    return standIn.answer(path, params).finally(() => signal?.throwIfAborted());
  }
}

/**
 * Throws what a download would be refused with, which the browser would not show.
 * @param {string} path
 */
export async function probe(path) {
  const response = await fetch(path).catch(() => {
    throw new ApiError(UNREACHABLE, 0);
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  await response.body?.cancel();
}

/** @typedef {'POST' | 'PUT' | 'PATCH' | 'DELETE'} Method */

/** @param {Method} method @param {string} path @param {object} [body] @param {Record<string, string>} [headers] */
export function write(method, path, body, headers) {
  const text = body && JSON.stringify(body);
  return exchange(path, {
    method,
    headers: { [OWN_HEADER]: '1', 'Content-Type': 'application/json', ...headers },
    body: text,
    keepalive: (text?.length ?? 0) < OUTLASTING_LENGTH,
  });
}

/** @param {Method} method @param {string} path @param {object} [body] */
export const send = async (method, path, body) => (await write(method, path, body)).answer;

/** @param {string | null} correlationId */
export const undoChange = (correlationId) => send('POST', `/v1/changes/${correlationId}/undo`);

/** @param {string} collection @param {string} id */
export const pathOf = (collection, id) => `/v1/${collection}/${encodeURIComponent(id)}`;

/** @param {string} path @param {Params} params @param {AbortSignal} [signal] @returns {Promise<any[]>} */
export async function getAll(path, params, signal) {
  const items = [];
  let cursor = null;
  do {
    /** @type {Page<unknown>} */
    const page = await get(path, { ...params, limit: 1000, cursor }, signal);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/**
 * Sends a file, and reads the answer's JSON lines as they come. fetch() cannot tell how much it has sent.
 * @param {string} path
 * @param {File} file
 * @param {(fraction: number) => void} onSent
 * @param {(line: any) => void} onLine
 * @returns {Promise<void>}
 */
export function upload(path, file, onSent, onLine) {
  const transfer = new XMLHttpRequest();
  let read = 0;
  const readLines = () => {
    if (transfer.status >= 300) return;
    const fresh = transfer.responseText.slice(read, transfer.responseText.lastIndexOf('\n') + 1);
    read += fresh.length;
    for (const line of fresh.split('\n')) if (line) onLine(JSON.parse(line));
  };
  return new Promise((resolve, reject) => {
    transfer.upload.onprogress = (event) => onSent(event.loaded / event.total);
    transfer.onprogress = readLines;
    transfer.onerror = () => reject(new ApiError(UNREACHABLE, 0));
    transfer.onload = () => {
      readLines();
      if (transfer.status < 300) resolve();
      else reject(refusal(transfer.status, transfer.responseText));
    };
    transfer.open('POST', path);
    transfer.setRequestHeader(OWN_HEADER, '1');
    transfer.send(file);
  });
}

// Changes to the library. Each can be undone, and most can wait for a server that is away.
import { attempt, due, mayPass } from '../offline/delivery.js';
import { effectOf } from '../offline/effects.js';
import { begin, leaveWaiting, settle, takeBack, withRealIds } from '../offline/queue.js';
import { recallTitle } from '../offline/stand-in.js';
import { ApiError, undoChange, write } from './api.js';
import { isAway } from './reach.js';
import { session } from './session.js';

/**
 * @typedef {object} Made
 * @property {any} answer The server's; null while the change waits.
 * @property {boolean} waiting Whether it is queued until the server can be reached.
 * @property {() => Promise<unknown>} undo May be called again if it fails.
 */

/** @type {Promise<unknown>} One at a time, so that none overtakes one that then has to wait. */
let turn = Promise.resolve();

/** Plain HTTP has no randomUUID(). */
const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {{answer: any, headers: Headers}} reply @returns {Made} */
function confirmed({ answer, headers }) {
  const id = headers.get('Lifestream-Change');
  return { answer, waiting: false, undo: () => undoChange(id) };
}

/** @param {Queued} queued @param {Promise<boolean>} stored @returns {Promise<Made>} */
async function sendOrLeave(queued, stored) {
  const finish = async () => (await stored) && settle(queued);
  try {
    if (!isAway() && !due().length) {
      const reply = await attempt(queued);
      await finish();
      return confirmed(reply);
    }
  } catch (error) {
    if (!mayPass(error)) {
      await finish();
      throw error;
    }
  }
  if (!(await stored))
    throw new ApiError('The server cannot be reached, and this browser has no room to keep the change.', 0);
  await leaveWaiting(queued);
  return { answer: null, waiting: true, undo: () => takeBack(queued) };
}

/**
 * @param {import('./api.js').Method} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Made>}
 */
export async function change(method, path, body) {
  const made_at = new Date().toISOString();
  const installation = session?.installation;
  const queued = withRealIds({ key: newKey(), method, path, body, made_at, installation });
  const effect = effectOf(queued);
  if (!effect) return confirmed(await write(method, path, body));
  queued.title = recallTitle(effect);
  const stored = begin(queued).then(
    () => true,
    () => false,
  );
  const made = turn.then(() => sendOrLeave(queued, stored));
  turn = made.catch(() => {});
  return made;
}

// Sends the queue, one change at a time. Each has a key that makes a repeat count once, so it is safe to send one
// again whenever its fate is unknown.
import { ApiError, noteSignedOut, write } from '../core/api.js';
import { checkServer, isAway, onReachChange } from '../core/reach.js';
import { session } from '../core/session.js';
import { amend, onQueueChange, queued, readQueue, settle } from './queue.js';

const RETRY_MS = 5000;
// No answer, not signed in, too slow, too many, and what a proxy or the server says while it cannot store.
const NOT_NOW = [0, 401, 408, 429, 502, 503, 504];

let running = false;
let timer = 0;

/**
 * Whether `error` says nothing against the change itself.
 * @param {unknown} error
 */
export const mayPass = (error) => error instanceof ApiError && NOT_NOW.includes(error.status);

/** @param {Queued} change */
export const isForeign = (change) => change.installation !== session?.installation;

/** Those that will be sent without the user's doing. */
export const due = () => queued().filter((change) => !change.problem && !isForeign(change));

/** @param {Queued} change @param {Record<string, string>} [headers] */
export const attempt = ({ method, path, body, key }, headers) =>
  write(method, path, body, { 'Idempotency-Key': key, ...headers });

/** @param {Queued} change */
async function deliverOne(change) {
  try {
    const { answer } = await (change.undone
      ? write('POST', `/v1/changes/${change.key}/undo?by=key`)
      : attempt(change, { 'Lifestream-Made-At': change.made_at }));
    await settle(change, answer?.subject_id);
  } catch (error) {
    if (mayPass(error) || !(error instanceof ApiError)) throw error;
    // Most often there is nothing to undo, since it never arrived.
    await (change.undone ? settle(change) : amend(change, { problem: error.message }));
  }
}

async function deliverAll() {
  // Something else may be at this address by now.
  const found = await checkServer();
  if (!found) return;
  if (!found.scope || found.installation !== session?.installation) return noteSignedOut();
  await readQueue();
  while (due().length) await deliverOne(due()[0]);
}

async function deliver() {
  if (running || isAway() || !due().length) return;
  running = true;
  clearTimeout(timer);
  try {
    // Plain HTTP has no locks. Two tabs may then send the same changes, in the same order.
    await (navigator.locks ? navigator.locks.request('delivery', deliverAll) : deliverAll());
  } catch (error) {
    if (!mayPass(error)) throw error;
  } finally {
    running = false;
    timer = setTimeout(deliver, RETRY_MS);
  }
}

export function startDelivery() {
  onQueueChange(undefined, deliver);
  onReachChange(deliver);
  addEventListener('online', deliver);
  deliver();
}

// The changes that the server has not confirmed, oldest first. All tabs share them.
import { readAll, transact } from './store.js';

const WAITING = 'waiting:';

const events = new EventTarget();
const otherTabs = new BroadcastChannel('queue');
/** The keys of changes whose first attempt this tab is still making. They do not count as waiting yet. */
const underWay = new Set();
/** @type {Map<string, string>} The ids that the server has given to what was made while it was away. */
const realIds = new Map();
/** @type {Queued[]} */
let stored = [];
let announced = '[]';

/** With those that are refused or undone. */
export const queued = () => stored.filter(({ key }) => !underWay.has(key));

/** Those that the user would miss. */
export const unsent = () => queued().filter((change) => !change.undone);

/** @param {AbortSignal | undefined} signal @param {() => unknown} listener */
export const onQueueChange = (signal, listener) =>
  events.addEventListener('change', () => listener(), { signal });

export async function readQueue() {
  stored = await readAll('changes');
  const now = JSON.stringify(queued());
  if (now === announced) return;
  announced = now;
  events.dispatchEvent(new Event('change'));
}

function announce() {
  otherTabs.postMessage([...realIds]);
  return readQueue();
}

otherTabs.onmessage = (/** @type {MessageEvent} */ { data }) => {
  for (const [standIn, id] of data) realIds.set(standIn, id);
  readQueue();
};

/**
 * What a save or a highlight goes by until it has arrived.
 * @param {Queued} change
 */
export const standInId = ({ key }) => WAITING + key;

/** @param {Queued} change @returns {Queued} */
export function withRealIds(change) {
  const standIns = /waiting(?::|%3A)([0-9a-f]{32})/g;
  const text = JSON.stringify(change).replace(standIns, (found, key) => realIds.get(WAITING + key) ?? found);
  return JSON.parse(text);
}

/** @param {(change: Queued) => Queued | null} edit Gives what is to take each one's place. */
async function rewrite(edit) {
  await transact(['changes'], 'readwrite', (store) => {
    const request = store.getAll();
    request.onsuccess = () => {
      for (const change of request.result) {
        const edited = edit(change);
        if (!edited) store.delete(change.order);
        else if (edited !== change) store.put(edited);
      }
    };
  });
  await announce();
}

/**
 * A closing tab drops a transaction that it has not told to commit.
 * @param {Queued} change
 */
const add = (change) =>
  transact(['changes'], 'readwrite', (store) => {
    store.add(change);
    store.transaction.commit();
  });

/**
 * Stores a change before it is first sent, in case the tab closes.
 * @param {Queued} change
 */
export function begin(change) {
  underWay.add(change.key);
  return add(change);
}

/**
 * Its first attempt is over, and it waits.
 * @param {Queued} change
 */
export function leaveWaiting({ key }) {
  underWay.delete(key);
  return announce();
}

/**
 * Takes out a change that needs no more sending, unless it has been undone since it was sent.
 * @param {Queued} sent
 * @param {string} [id] Of what it made.
 */
export async function settle(sent, id) {
  if (id) realIds.set(standInId(sent), id);
  await rewrite((change) => {
    if (change.key === sent.key) return change.undone === sent.undone ? null : change;
    return id && dependsOn(change, sent) ? withRealIds(change) : change;
  });
  underWay.delete(sent.key);
}

/** @param {Queued} change @param {Queued} other */
const dependsOn = (change, other) => JSON.stringify(change).includes(other.key);

/** @param {Queued} amended @param {Partial<Queued>} fields */
export const amend = ({ key }, fields) =>
  rewrite((change) => (change.key === key ? { ...change, ...fields } : change));

/**
 * Takes back a change and those that build on it, whether or not it has arrived meanwhile.
 * @param {Queued} unwanted
 */
export async function takeBack(unwanted) {
  let found = false;
  await rewrite((change) => {
    found ||= change.key === unwanted.key;
    if (!dependsOn(change, unwanted)) return change;
    return change.problem || change.installation !== unwanted.installation ? null : { ...change, undone: true };
  });
  if (found) return;
  const { order, ...change } = unwanted;
  await add({ ...change, undone: true });
  await announce();
}

// Whether the server is there. One failed or slow request proves nothing, so it is asked something that it
// answers at once.

const PATIENCE_MS = 3000;
const LONGEST_PATIENCE_MS = 12_000;
const RETRY_MS = 5000;

/** @type {{any(signals: AbortSignal[]): AbortSignal, timeout(ms: number): AbortSignal}} Newer than our tsc. */
const Signals = /** @type {any} */ (AbortSignal);

const changes = new EventTarget();
let contact = new AbortController();
/** @type {Promise<Session | null> | null} */
let asking = null;
let timer = 0;
let patience = PATIENCE_MS;

export const isAway = () => contact.signal.aborted;

/**
 * Aborts with `signal`, or once the server is found to be away.
 * @param {AbortSignal | null} [signal]
 */
export const untilAway = (signal) => (signal ? Signals.any([contact.signal, signal]) : contact.signal);

/** @param {() => unknown} listener Called when the server goes, and when it comes back. */
export const onReachChange = (listener) => changes.addEventListener('change', () => listener());

/** @param {boolean} away */
function note(away) {
  clearTimeout(timer);
  if (away) timer = setTimeout(checkServer, RETRY_MS);
  if (away === isAway()) return;
  if (away) contact.abort();
  else contact = new AbortController();
  changes.dispatchEvent(new Event('change'));
}

/** A proxy, or the sign-in page of a public network, may answer in the server's place. */
async function ask() {
  const start = performance.now();
  try {
    const response = await fetch('/v1/session?installation=true', { signal: Signals.timeout(patience) });
    const answer = await response.json();
    return 'scope' in answer ? answer : null;
  } finally {
    // On a network that is only slow, the server must not seem away for good.
    patience = Math.min(PATIENCE_MS + Math.round(2 * (performance.now() - start)), LONGEST_PATIENCE_MS);
  }
}

/** @returns {Promise<Session | null>} Null if it is away. The `scope` is null if we are not signed in. */
export function checkServer() {
  return (asking ??= ask()
    .catch(() => null)
    .then((session) => {
      asking = null;
      note(!session);
      return session;
    }));
}

/**
 * Checks on the server for as long as `work` is slow.
 * @template T
 * @param {Promise<T>} work
 */
export function watched(work) {
  const watch = setInterval(checkServer, PATIENCE_MS);
  return work.finally(() => clearInterval(watch));
}

/** The page runs this module ahead of the others, so that the answer is on its way while they load. */
export const firstCheck = checkServer();

addEventListener('online', checkServer);
addEventListener('offline', checkServer);
document.addEventListener('visibilitychange', () => isAway() && checkServer());

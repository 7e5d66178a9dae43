// Tells the screens that the log has grown. They read again what they show, so no event has to be understood.

import { noteSignedOut } from './api.js';
import { checkServer, isAway, onReachChange } from './reach.js';

// An import sends thousands of events a second. Past this many we stop listening for a while.
const FLOOD_PER_SECOND = 100;
const REST_MS = 2000;
const RECONNECT_MS = 5000;

/** @type {Set<(event: LogEvent | null) => void>} They get null if anything at all may have changed. */
const listeners = new Set();
/** @type {EventSource | null} */
let source = null;
let timer = 0;
let listening = false;

/** @param {LogEvent | null} event */
const tell = (event) => listeners.forEach((listener) => listener(event));

export const refreshAll = () => tell(null);

/** @param {number} ms */
function reconnectAfter(ms) {
  source?.close();
  timer = setTimeout(connect, ms);
}

function connect() {
  clearTimeout(timer);
  source?.close();
  // A browser has six connections to a server for all its tabs, so a hidden tab gives its own up.
  if (!listening || document.hidden || isAway()) return;
  let second = 0;
  let received = 0;
  source = new EventSource('/v1/tail?brief=true');
  source.onopen = refreshAll;
  source.onerror = async () => {
    reconnectAfter(RECONNECT_MS);
    // An EventSource does not say why it failed. If the token was revoked, this leads to the sign-in form.
    if ((await checkServer())?.scope === null) noteSignedOut();
  };
  source.onmessage = (message) => {
    if (message.timeStamp - second > 1000) [second, received] = [message.timeStamp, 0];
    if (++received > FLOOD_PER_SECOND) reconnectAfter(REST_MS);
    tell(JSON.parse(message.data));
  };
}

/** @param {boolean} wanted */
export function setLive(wanted) {
  listening = wanted;
  connect();
}

document.addEventListener('visibilitychange', connect);
onReachChange(connect);

/**
 * Runs `refresh` soon after an event that `matters`: one run at a time, with a pause after it that grows with
 * the time that it took.
 * @param {AbortSignal | null} signal
 * @param {(event: LogEvent) => boolean} matters
 * @param {() => Promise<unknown>} refresh
 */
export function whenChanged(signal, matters, refresh, pauseMs = 200) {
  let due = false;
  let running = false;
  /** @param {LogEvent | null} event */
  const listener = async (event) => {
    due ||= !event || matters(event);
    if (running) return;
    running = true;
    while (due && !signal?.aborted) {
      due = false;
      const start = performance.now();
      // Nobody asked for this read, so its failure is no news. The shell says when the server is away.
      await refresh().catch(
        (error) => 'status' in error || error.name === 'AbortError' || reportError(error),
      );
      await new Promise((resolve) => setTimeout(resolve, Math.max(pauseMs, 3 * (performance.now() - start))));
    }
    running = false;
  };
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener('abort', () => listeners.delete(listener));
}

/** @param {...string} subjects */
export const about =
  (...subjects) =>
  (/** @type {LogEvent} */ event) =>
    subjects.includes(event.subject);

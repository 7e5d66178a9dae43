import { ApiError, get, send } from './api.js';
import { restLive } from './live.js';

/** @type {Session | null} */
export let session = null;

/** @param {'read' | 'save' | 'write' | 'own'} what */
export function may(what) {
  const scopes = {
    read: ['read', 'full', 'owner'],
    save: ['save', 'full', 'owner'],
    write: ['full', 'owner'],
    own: ['owner'],
  };
  return scopes[what].includes(session?.scope ?? '');
}

/** @param {{token: string} | {code: string}} proof */
export async function signIn(proof) {
  session = await send('POST', '/v1/session', proof);
}

export async function signOut() {
  // The server ends the live updates of a revoked browser, which would look like an outage.
  restLive();
  await send('DELETE', '/v1/session');
  location.assign('/');
}

/**
 * By the one-time link, or else by the cookie.
 * @returns {Promise<string | null>} null if signed in; otherwise why not, which may be empty.
 */
export async function resumeSession() {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  let problem = '';
  /** @param {unknown} error */
  const note = (error) => {
    if (!(error instanceof ApiError)) throw error;
    problem ||= error.message;
  };
  if (code) {
    history.replaceState(null, '', location.pathname + location.search);
    await signIn({ code }).catch(note);
  }
  session ??= await get('/v1/session').catch(note);
  return session?.scope ? null : problem;
}

import { dropArticles } from '../offline/articles.js';
import { clearBrowser, confirmLeaving } from '../offline/leaving.js';
import { ApiError, onSignedOut, send } from './api.js';
import { setLive } from './live.js';
import { firstCheck } from './reach.js';

const REMEMBERED = 'session';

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

/** @returns {Session | null} What the server last said, for when it is away. */
const remembered = () => JSON.parse(localStorage.getItem(REMEMBERED) ?? 'null');

/**
 * Waiting changes outlast a session, since they exist nowhere else. Articles do not.
 * @param {Session} found
 */
async function adopt(found) {
  session = found;
  if (!may('read') || found.installation !== remembered()?.installation) await dropArticles();
  if (found.scope) localStorage.setItem(REMEMBERED, JSON.stringify(found));
  else localStorage.removeItem(REMEMBERED);
}

/** @param {{token: string} | {code: string}} proof */
export const signIn = async (proof) => adopt(await send('POST', '/v1/session?installation=true', proof));

export const signOut = () =>
  confirmLeaving(async () => {
    // The server ends the live updates of a revoked browser, which would look like an outage.
    setLive(false);
    await send('DELETE', '/v1/session').catch((error) => {
      setLive(may('read'));
      throw error;
    });
    onSignedOut(() => {});
    await clearBrowser();
    location.assign('/');
  });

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
  const found = await firstCheck;
  if (code) {
    history.replaceState(null, '', location.pathname + location.search);
    await signIn({ code }).catch(note);
  }
  if (!session) {
    if (found) await adopt(found);
    else session = remembered();
  }
  if (!session) problem ||= 'The server cannot be reached.';
  return session?.scope ? null : problem;
}

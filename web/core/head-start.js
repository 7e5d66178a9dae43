// The page runs this module ahead of the others, so that the library's first rows are on their way while those load.
import { firstCheck, untilAway } from './reach.js';

/** Just as the plain library asks for them. */
const FIRST_ROWS = '/v1/links?within=-is%3Aarchived&limit=50';

async function ask() {
  const scope = (await firstCheck)?.scope;
  return scope && scope !== 'save' ? fetch(FIRST_ROWS, { signal: untilAway() }).catch(() => null) : null;
}

let early = location.href === `${location.origin}/` ? ask() : null;

/**
 * fetch(), unless the request has been made already.
 * @param {string} path
 * @param {RequestInit} init
 */
export function fetchOrTake(path, init) {
  const taken = path === FIRST_ROWS ? early : null;
  if (!taken) return fetch(path, init);
  early = null;
  return taken.then((response) => response ?? fetch(path, init));
}

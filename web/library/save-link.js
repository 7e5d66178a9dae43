// What the library's box and the form for shared links both ask of the server.
import { ApiError, get } from '../core/api.js';
import { change } from '../core/changes.js';
import { isAway } from '../core/reach.js';
import { may } from '../core/session.js';

// Past this, the save matters more than knowing.
const PATIENCE_MS = 3000;

/**
 * The entry that has this address, or null if there is none or that cannot be told.
 * @param {string} url
 * @returns {Promise<Entry | null>}
 */
export async function findSaved(url) {
  if (!url.trim() || !may('read') || isAway()) return null;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    return (await get('/v1/links/find', { url }, patience.signal)).entry;
  } catch (error) {
    if (error instanceof ApiError || patience.signal.aborted) return null;
    throw error;
  }
}

/** @param {{url: string, title?: string, page_title?: string, note?: string, tags?: string[]}} fields */
export const saveLink = (fields) => change('POST', '/v1/links', { ...fields, source_context: 'web' });

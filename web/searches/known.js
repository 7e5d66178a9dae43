// The saved searches, in the sidebar's order. They are read once and kept current.
import { get } from '../core/api.js';
import { about, whenChanged } from '../core/live.js';

/**
 * @typedef {object} SavedSearch
 * @property {string} subject_id
 * @property {string} name
 * @property {string} slug
 * @property {string} q
 * @property {string | null} parent_id
 * @property {number} position
 * @property {number} depth
 * @property {boolean} has_feed
 * @property {number | null} count
 * @property {string | null} problem
 */

const COUNTING_PAUSE_MS = 1500;

/** @type {SavedSearch[]} */
export let searches = [];
const changes = new EventTarget();
let asked = 0;
let shown = 0;

/** @param {string} slug */
export const searchCalled = (slug) => searches.find((search) => search.slug === slug);

/** @param {string | null} parent */
export const searchesUnder = (parent) => searches.filter((search) => search.parent_id === parent);

export async function readSearches() {
  const turn = ++asked;
  /** @type {Page<SavedSearch>} */
  const page = await get('/v1/searches');
  // An answer that was overtaken would undo what the later one showed.
  if (turn < shown) return;
  [shown, searches] = [turn, page.items];
  changes.dispatchEvent(new Event('change'));
}

/** @param {() => void} listener */
export const watchSearches = (listener) => changes.addEventListener('change', listener);

/** @param {LogEvent} event */
const mayChangeCounts = (event) =>
  searches.length > 0 && about('link', 'tags', 'annotation')(event) && event.event_type !== 'link.progressed';

/** The first reading comes when the live updates open. */
export function startSearches() {
  whenChanged(null, (event) => event.subject === 'saved_search' || mayChangeCounts(event), readSearches, COUNTING_PAUSE_MS);
}

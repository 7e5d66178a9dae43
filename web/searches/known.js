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
 */

const COUNTING_PAUSE_MS = 1000;

/** @type {SavedSearch[]} */
export let searches = [];
/** @type {Map<string, {count: number | null, problem: string | null}>} They come later, since they take longer. */
export let counts = new Map();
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
  const page = await get('/v1/searches', { counts: false });
  // An answer that was overtaken would undo what the later one showed.
  if (turn < shown) return;
  [shown, searches] = [turn, page.items];
  changes.dispatchEvent(new Event('change'));
}

/** @param {() => void} listener */
export const watchSearches = (listener) => changes.addEventListener('change', listener);

async function readCounts() {
  /** @type {Page<SavedSearch & {count: number | null, problem: string | null}>} */
  const page = await get('/v1/searches');
  counts = new Map(page.items.map((search) => [search.subject_id, search]));
  changes.dispatchEvent(new Event('change'));
}

/** @param {LogEvent} event */
const mayChangeCounts = (event) =>
  event.subject === 'saved_search' ||
  (searches.length > 0 && about('link', 'tags', 'annotation')(event) && event.event_type !== 'link.progressed');

/** The first readings come when the live updates open. */
export function startSearches() {
  whenChanged(null, about('saved_search'), readSearches);
  whenChanged(null, mayChangeCounts, readCounts, COUNTING_PAUSE_MS);
}

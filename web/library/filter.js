// Which links are on show. All of it is kept in the address.
import { address } from '../core/api.js';

/** @typedef {{view: string, q: string, tag: string[], sort: string, as_of: string}} Filter */

/** @type {Record<string, {label: string, glyph: string, query: string, empty: string}>} */
export const VIEWS = {
  '': { label: 'Library', glyph: 'library', query: '', empty: '' },
  unread: {
    label: 'Unread',
    glyph: 'unread',
    query: 'is:unread -is:archived',
    empty: 'You have read everything.',
  },
  pinned: {
    label: 'Pinned',
    glyph: 'pin',
    query: 'is:pinned',
    empty: 'Pin the links that you keep coming back to.',
  },
  archive: {
    label: 'Archive',
    glyph: 'archive',
    query: 'is:archived',
    empty: 'Archived links leave the library, but a search still finds them.',
  },
  shared: {
    label: 'Shared',
    glyph: 'globe',
    query: '-is:private',
    empty: 'Links are private until you make them unlisted or public.',
  },
  failed: { label: 'Failed', glyph: 'alert', query: 'is:failed', empty: 'No page has failed to load.' },
  trash: {
    label: 'Trash',
    glyph: 'trash',
    query: 'is:trashed',
    empty: 'Links in the trash can always be restored.',
  },
};

/**
 * Empty on other screens.
 * @returns {Filter}
 */
export function currentFilter() {
  const params = new URLSearchParams(location.pathname === '/' ? location.search : '');
  const [view, q, sort, as_of] = ['view', 'q', 'sort', 'as_of'].map((name) => params.get(name) ?? '');
  return { view: Object.hasOwn(VIEWS, view) ? view : '', q, tag: params.getAll('tag'), sort, as_of };
}

/** @param {Partial<Filter>} filter */
export const libraryAddress = (filter) => address('/', filter);

/**
 * The present address, with `tag` put in or taken out.
 * @param {string} tag
 */
export function addressToggling(tag) {
  const filter = currentFilter();
  const others = filter.tag.filter((other) => other !== tag);
  return libraryAddress({ ...filter, tag: others.length < filter.tag.length ? others : [...others, tag] });
}

/** @param {string} tag */
export const tagTerm = (tag) =>
  /^[\p{L}\p{N}_-]+$/u.test(tag) ? `#${tag}` : `#"${tag.replaceAll('"', ' ')}"`;

/** @param {Filter} filter */
export const isSearch = (filter) => !!filter.q.trim() || filter.tag.length > 0;

/** @param {Filter} filter */
export function queryOf(filter) {
  const view = filter.view || isSearch(filter) ? VIEWS[filter.view].query : '-is:archived';
  const narrowing = [view, ...filter.tag.map(tagTerm)].join(' ').trim();
  if (!narrowing || !filter.q.trim()) return narrowing || filter.q;
  // The bracket keeps an `or` from undoing the rest. It stays open so that the last word may be unfinished.
  return `${narrowing} (${filter.q}`;
}

/** @param {Filter} filter @returns {Params} */
export function paramsOf(filter) {
  const order = filter.sort === 'oldest' ? { sort: 'saved', order: 'asc' } : { sort: filter.sort };
  return { q: queryOf(filter), ...(filter.as_of ? { as_of: filter.as_of } : order) };
}

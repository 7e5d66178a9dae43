// Which links are on show. All of it is kept in the address.
import { address } from '../core/api.js';

/** @typedef {{view: string, saved: string, q: string, tag: string[], match: string, sort: string, as_of: string, link: string}} Filter */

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
    empty: 'Links in the trash can be restored until you empty it.',
  },
};

/**
 * Empty on other screens.
 * @returns {Filter}
 */
export function currentFilter() {
  const params = new URLSearchParams(location.pathname === '/' ? location.search : '');
  const [view, q, sort, as_of, link] = ['view', 'q', 'sort', 'as_of', 'link'].map((name) => params.get(name) ?? '');
  const match = params.get('match') === 'exact' ? 'exact' : '';
  const saved = params.get('saved') ?? '';
  return { view: !saved && Object.hasOwn(VIEWS, view) ? view : '', saved, q, tag: params.getAll('tag'), match, sort, as_of, link };
}

/**
 * Any way on from a single link leads back to a list.
 * @param {Partial<Filter>} filter
 */
export const libraryAddress = (filter) => address('/', { ...filter, link: '' });

/**
 * The present address, with `tag` put in or taken out.
 * @param {string} tag
 */
export function addressToggling(tag) {
  const filter = currentFilter();
  const others = filter.tag.filter((other) => other !== tag);
  return libraryAddress({ ...filter, tag: others.length < filter.tag.length ? others : [...others, tag] });
}

/** @param {Filter} one @param {Filter} other */
export const isSameFilter = (one, other) => address('/', one) === address('/', other);

/** @param {Filter} filter */
export const isSearch = (filter) => !!filter.q.trim() || filter.tag.length > 0;

/**
 * The forgiving search has only its own order, and only the present.
 * @param {Filter} filter
 */
export const isForgiving = ({ q, match, sort, as_of }) => !!q.trim() && !match && !sort && !as_of;

/** @param {Filter} filter */
export const scopeOf = ({ view, saved }) => (saved ? `saved:"${saved}"` : VIEWS[view].query);

/**
 * The parts go to the server apart, so that nothing typed can change the meaning of the others.
 * @param {Filter} filter
 * @returns {Search}
 */
export function searchOf(filter) {
  const within = filter.view || filter.saved || isSearch(filter) ? scopeOf(filter) : '-is:archived';
  return { q: filter.q, within, tag: filter.tag };
}

/** @param {Filter} filter @returns {Params} */
export function paramsOf(filter) {
  const order = filter.sort === 'oldest' ? { sort: 'saved', order: 'asc' } : { sort: filter.sort };
  return { ...searchOf(filter), link: filter.link, ...(filter.as_of ? { as_of: filter.as_of } : order) };
}

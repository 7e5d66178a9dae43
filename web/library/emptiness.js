// Why a list has no links, and what to try.
import { link } from '../core/dom.js';
import { emptyState } from '../parts/empty.js';
import { VIEWS, isSearch, libraryAddress } from './filter.js';

/** @param {import('./filter.js').Filter} filter */
export function explainEmptiness(filter) {
  if (isSearch(filter)) {
    const everywhere = link(
      libraryAddress({ q: filter.q, as_of: filter.as_of }),
      '',
      'search the whole library',
    );
    const advice =
      filter.q && (filter.view || filter.saved || filter.tag.length) ? ['Try fewer words, or ', everywhere, '.'] : [];
    return emptyState('search', 'Nothing found', ...(advice.length ? advice : ['Try fewer words or tags.']));
  }
  if (filter.as_of) return emptyState('clock', 'Nothing here yet on that day', 'Try a later date.');
  if (filter.saved) return emptyState('search', 'Nothing here', 'No link matches this search at present.');
  if (filter.view) return emptyState(VIEWS[filter.view].glyph, 'Nothing here', VIEWS[filter.view].empty);
  return emptyState(
    'library',
    'Your library starts here',
    'Paste a link above, ',
    link('/settings/import', '', 'import your bookmarks'),
    ', or ',
    link('/settings/devices', '', 'set up your phone and browser'),
    '.',
  );
}

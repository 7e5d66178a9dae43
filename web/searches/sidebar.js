// The sidebar's saved searches, with their counts.
import { link, make, markCurrent } from '../core/dom.js';
import { number } from '../core/format.js';
import { icon } from '../core/icons.js';
import { currentFilter, libraryAddress } from '../library/filter.js';
import { counts, searches, searchesUnder, startSearches, watchSearches } from './known.js';
import { drawTree } from './tree.js';

export function searchList() {
  const root = Object.assign(make('nav', 'search-list'), { ariaLabel: 'Saved searches', hidden: true });
  let drawn = '';
  /** @type {Map<string, HTMLElement>} */
  const amounts = new Map();
  const show = () => {
    const { saved, as_of } = currentFilter();
    /** @param {string | null} parent @returns {import('./tree.js').Branch[]} */
    const branches = (parent) =>
      searchesUnder(parent).map(({ subject_id: key, name, slug }) => {
        const amount = make('small', '');
        const anchor = link(libraryAddress({ saved: slug, as_of }), '', icon('search'), make('span', '', name), amount);
        markCurrent(anchor, slug === saved);
        amounts.set(key, amount);
        return { key, name, anchor, children: branches(key) };
      });
    root.hidden = searches.length === 0;
    // Drawing the same again would take the focus from a link.
    const shape = searches.map(({ subject_id, name, parent_id }) => [subject_id, name, parent_id]);
    if (drawn !== (drawn = JSON.stringify([shape, saved, as_of]))) root.replaceChildren(drawTree(branches(null), true));
    for (const [id, { count, problem }] of counts)
      Object.assign(amounts.get(id) ?? {}, {
        textContent: as_of ? '' : count === null ? '?' : number(count),
        title: problem ?? '',
      });
  };
  addEventListener('navigated', show);
  watchSearches(show);
  startSearches();
  return root;
}

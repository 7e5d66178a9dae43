// How a search shows what it matched, and how closely.
import { link, make } from '../core/dom.js';
import { isForgiving, libraryAddress } from './filter.js';
import { isNear } from './results.js';

/** @param {Marked} parts */
export const marked = (parts) => parts.map(({ text, match }) => (match ? make('mark', '', text) : text));

/** @param {Result} result */
export const nearBadge = (result) =>
  isNear(result)
    ? Object.assign(make('span', 'badge near', 'Near match'), { title: 'It does not have all that you typed' })
    : '';

/**
 * Says where the list is not just what was typed, and leads to the other kind of search.
 * @param {import('./filter.js').Filter} filter
 * @param {Result[]} results
 * @param {string | null} [mended] What the server searched for instead.
 * @returns {(Node | string)[]}
 */
export function explainMatching(filter, results, mended) {
  /** @param {string} match @param {string} label */
  const switchTo = (match, label) => link(libraryAddress({ ...filter, match }), '', label);
  if (!isForgiving({ ...filter, match: '' })) return [];
  if (filter.match) return ['Only links with exactly these words. ', switchTo('', 'Show near matches too')];
  if (mended)
    return ['Searched for ', make('strong', '', link(libraryAddress({ ...filter, q: mended }), '', mended)), '. ', switchTo('exact', `Search for “${filter.q.trim()}” as typed`)];
  return results.some(isNear) ? ['With near matches. ', switchTo('exact', 'Show only exact ones')] : [];
}

// Draws highlights in an article.
import { make } from '../core/dom.js';
import { Letters, squeeze } from './letters.js';

/**
 * Wraps the quote that starts at `start`, a mark for each text node.
 * @param {HTMLElement} article
 * @param {number} start
 * @param {string} quote
 */
export function mark(article, start, quote) {
  return new Letters(article)
    .ranges(start, start + squeeze(quote).length)
    .filter((range) => /\S|^ $/.test(range.toString()))
    .map((range) => {
      const wrapper = make('mark', '');
      range.surroundContents(wrapper);
      return wrapper;
    });
}

/** @param {HTMLElement} article */
export function unmark(article) {
  for (const wrapper of article.querySelectorAll('mark')) wrapper.replaceWith(...wrapper.childNodes);
  article.normalize();
}

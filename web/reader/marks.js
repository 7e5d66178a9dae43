// Finds quotes in an article. White space is ignored throughout: a selection and the markup under it differ in it.
import { make } from '../core/dom.js';

/** @param {string} text */
const squeeze = (text) => text.replace(/\s+/g, '');

/** @param {HTMLElement} article */
export const textOf = (article) => squeeze(article.textContent ?? '');

/**
 * Where in textOf() each occurrence starts.
 * @param {string} text
 * @param {string} quote
 */
export function placesOf(text, quote) {
  const wanted = squeeze(quote);
  const places = [];
  for (let at = wanted ? text.indexOf(wanted) : -1; at >= 0; at = text.indexOf(wanted, at + 1))
    places.push(at);
  return places;
}

/**
 * Which occurrence of its text a range is, from 0.
 * @param {HTMLElement} article
 * @param {Range} range
 */
export function occurrenceOf(article, range) {
  const before = new Range();
  before.setStart(article, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return Math.max(placesOf(textOf(article), range.toString()).indexOf(squeeze(before.toString()).length), 0);
}

/**
 * The offset in `text` of the character that has `letters` others before it.
 * @param {string} text
 * @param {number} letters
 */
function offsetOf(text, letters) {
  let offset = 0;
  for (; offset < text.length; offset++) if (/\S/.test(text[offset]) && letters-- === 0) break;
  return offset;
}

/**
 * Wraps the quote that starts at `place`, a mark for each text node.
 * @param {HTMLElement} article
 * @param {number} place
 * @param {string} quote
 */
export function mark(article, place, quote) {
  const end = place + squeeze(quote).length;
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const ranges = [];
  for (let seen = 0; seen < end && walker.nextNode();) {
    const node = /** @type {Text} */ (walker.currentNode);
    const letters = squeeze(node.data).length;
    if (seen + letters > place && (letters > 0 || node.data === ' ')) {
      const range = new Range();
      range.setStart(node, place >= seen ? offsetOf(node.data, place - seen) : 0);
      range.setEnd(node, end <= seen + letters ? offsetOf(node.data, end - seen - 1) + 1 : node.length);
      ranges.push(range);
    }
    seen += letters;
  }
  return ranges.map((range) => {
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

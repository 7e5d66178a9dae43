// Ties a quote to one passage by the text around it, which a new fetch seldom changes.
import { squeeze } from './letters.js';

/** @typedef {import('./letters.js').Letters} Letters */

// Letters kept on each side: the fewest of these that tell the passage from all others.
const SURROUNDINGS = [32, 128, 512];
// Fewer letters than this may agree by chance.
const CONVINCING = 12;
// A quote of this length is the same passage wherever it now stands.
const DISTINCTIVE = 40;

/** @param {Letters} letters @param {string} quote @param {number} start @returns {Anchor} */
export function anchorAt(letters, quote, start) {
  const end = start + squeeze(quote).length;
  const isUnique = (/** @type {number} */ side) =>
    letters.find(letters.text.slice(Math.max(start - side, 0), end + side)).length === 1;
  const side = SURROUNDINGS.find(isUnique) ?? Math.max(...SURROUNDINGS);
  return {
    prefix: letters.words(start - side, start),
    suffix: letters.words(end, end + side),
    occurrence: Math.max(letters.find(quote).indexOf(start), 0),
  };
}

/** @param {(distance: number) => boolean} agrees @param {number} most */
function countWhile(agrees, most) {
  let count = 0;
  while (count < most && agrees(count)) count++;
  return count;
}

/**
 * Where a quote starts, or why it is nowhere.
 * @param {Letters} letters
 * @param {string} quote
 * @param {Anchor} anchor
 * @returns {{start?: number, missing?: string}}
 */
export function locate(letters, quote, anchor) {
  const { text } = letters;
  const [wanted, prefix, suffix] = [quote, anchor.prefix ?? '', anchor.suffix ?? ''].map(squeeze);
  if (!wanted) return {};
  if (!text) return { missing: 'There is no saved text to show it in.' };
  const starts = letters.find(wanted);
  if (starts.length === 0)
    return {
      missing:
        prefix || suffix
          ? 'The page has changed, and these words are no longer in it.'
          : 'These words are not in the saved text. The page may have changed.',
    };

  const scores = starts.map(
    (start) =>
      countWhile((back) => text[start - 1 - back] === prefix.at(-1 - back), prefix.length) +
      countWhile((on) => text[start + wanted.length + on] === suffix[on], suffix.length),
  );
  const best = scores.reduce((a, b) => Math.max(a, b));
  if (wanted.length < DISTINCTIVE && best < Math.min(CONVINCING, prefix.length + suffix.length))
    return { missing: 'The page has changed, and the passage with these words is no longer in it.' };
  const occurrence = anchor.occurrence ?? 0;
  return { start: starts[scores[occurrence] === best ? occurrence : scores.indexOf(best)] };
}

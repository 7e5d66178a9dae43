// An article's text without its white space, in which a selection and the markup under it differ.
// A position in an article is the number of such letters before it, which no layout can change.

/** @param {string} text */
export const squeeze = (text) => text.replace(/\s+/g, '');

/**
 * The first of `length` indexes that passes, or `length`. All after it must pass too.
 * @param {number} length
 * @param {(index: number) => boolean} passes
 */
export function firstThat(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The offset in `text` of the letter that has `letters` others before it.
 * @param {string} text
 * @param {number} letters
 */
function offsetOf(text, letters) {
  let offset = 0;
  for (; offset < text.length; offset++) if (/\S/.test(text[offset]) && letters-- === 0) break;
  return offset;
}

/** Holds until the article's nodes change. */
export class Letters {
  text = '';
  /** @type {{node: Text, start: number, end: number}[]} */
  #runs = [];
  #article;

  /** @param {HTMLElement} article */
  constructor(article) {
    this.#article = article;
    const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = /** @type {Text} */ (walker.currentNode);
      const start = this.text.length;
      this.text += squeeze(node.data);
      this.#runs.push({ node, start, end: this.text.length });
    }
  }

  /**
   * Where each occurrence starts.
   * @param {string} words
   */
  find(words) {
    const wanted = squeeze(words);
    const starts = [];
    for (let at = wanted ? this.text.indexOf(wanted) : -1; at >= 0; at = this.text.indexOf(wanted, at + 1))
      starts.push(at);
    return starts;
  }

  /** @param {string} words @param {number} position @returns {number | undefined} */
  findNear(words, position) {
    return this.find(words).sort((a, b) => Math.abs(a - position) - Math.abs(b - position))[0];
  }

  /** @param {Range} range */
  startOf(range) {
    const before = new Range();
    before.setStart(this.#article, 0);
    before.setEnd(range.startContainer, range.startOffset);
    return squeeze(before.toString()).length;
  }

  /**
   * A range for each text node from `start` up to `end`.
   * @param {number} start
   * @param {number} end
   */
  ranges(start, end) {
    const runs = this.#runs;
    const first = firstThat(runs.length, (index) => runs[index].end > start);
    const last = firstThat(runs.length, (index) => runs[index].start >= end);
    return runs.slice(first, last).map((run) => {
      const { node } = run;
      const range = new Range();
      range.setStart(node, start >= run.start ? offsetOf(node.data, start - run.start) : 0);
      range.setEnd(node, end <= run.end ? offsetOf(node.data, end - run.start - 1) + 1 : node.length);
      return range;
    });
  }

  /**
   * With their spaces, and without a character that a bound cuts in two.
   * @param {number} start
   * @param {number} end
   */
  words(start, end) {
    return this.ranges(start, end).join('').replace(/\p{Cs}/gu, '').replace(/\s+/g, ' ').trim();
  }

  /**
   * Where a letter is in the viewport.
   * @param {number} position
   */
  box(position) {
    return (this.ranges(position, position + 1)[0] ?? this.#article).getBoundingClientRect();
  }
}

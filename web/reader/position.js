// Which words of an article are at the top of the screen. They stay there when it is laid out or fetched anew.
import { Letters, firstThat } from './letters.js';

const PLACE_LETTERS = 100;
const STILL_PX = 8;

export class Position {
  #article;
  #bar;
  #letters;
  #start = 0;
  #atEnd = false;
  /** Where that letter was in the viewport, and in which layout. */
  #seen = { top: 0, layout: '' };
  /** Whether the user has scrolled to other words since this was last cleared. */
  moved = false;
  /** While set, scrolling does not change the place. */
  held = false;

  /** @param {HTMLElement} article @param {HTMLElement} bar What covers its top. @param {AbortSignal} signal */
  constructor(article, bar, signal) {
    this.#article = article;
    this.#bar = bar;
    this.#letters = new Letters(article);
    this.#note();
    const resizes = new ResizeObserver(() => this.#seen.layout !== this.#layout() && this.#scroll());
    const redraws = new MutationObserver(() => this.#reread());
    resizes.observe(article);
    redraws.observe(article, { childList: true, subtree: true });
    addEventListener('scroll', () => this.measure(), { signal, passive: true });
    signal.addEventListener('abort', () => [resizes, redraws].forEach((observer) => observer.disconnect()));
  }

  /** @returns {Place} */
  get place() {
    const letters = this.#letters;
    return {
      progress: this.#atEnd ? 1 : Number((this.#start / (letters.text.length || 1)).toFixed(6)),
      text: letters.words(this.#start, this.#start + PLACE_LETTERS),
    };
  }

  /**
   * If its words are gone, goes as far into the text as they were.
   * @param {Place} place
   */
  goTo({ progress, text }) {
    const { length } = this.#letters.text;
    const about = Math.max(Math.min(Math.round(progress * length), length - 1), 0);
    this.#start = progress === 0 ? 0 : (this.#letters.findNear(text, about) ?? about);
    this.#atEnd = progress === 1;
    if (this.#start === 0) scrollTo(0, 0);
    this.#scroll();
  }

  measure() {
    const letters = this.#letters;
    // The browser scrolls too, when the layout changes and to hold the text still as images load.
    if (this.held || !letters.text || this.#seen.layout !== this.#layout()) return;
    if (Math.abs(letters.box(this.#start).top - this.#seen.top) < STILL_PX) return;
    const edge = this.#edge();
    const last = letters.text.length - 1;
    const start = firstThat(last, (position) => letters.box(position).bottom > edge + STILL_PX);
    const atEnd = scrollY > 0 && letters.box(last).bottom <= innerHeight;
    this.moved ||= start !== this.#start || atEnd !== this.#atEnd;
    [this.#start, this.#atEnd] = [start, atEnd];
    this.#note();
  }

  #edge = () => this.#bar.offsetHeight;

  #layout() {
    const { fontSize, fontFamily } = getComputedStyle(this.#article);
    return [this.#article.clientWidth, fontSize, fontFamily].join();
  }

  #note() {
    this.#seen = { top: this.#letters.box(this.#start).top, layout: this.#layout() };
  }

  #scroll() {
    if (this.#start > 0) scrollBy(0, this.#letters.box(this.#start).top - this.#edge() - STILL_PX / 2);
    this.#note();
  }

  #reread() {
    const before = this.#letters;
    this.#letters = new Letters(this.#article);
    if (this.#letters.text === before.text) return;
    const text = before.text.slice(this.#start, this.#start + PLACE_LETTERS);
    if (this.#start > 0) this.goTo({ progress: this.#start / before.text.length, text });
    else this.#note();
  }
}

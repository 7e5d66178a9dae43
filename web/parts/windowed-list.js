// A list of any length, of which only the rows near the viewport are in the document. Padding stands in for
// the others. Rows may differ in height. One with the class `open` keeps its element while it is an item.
import { make } from '../core/dom.js';

const MARGIN_PX = 900;
// A new list of more rows than this begins with those in sight. The margin follows, unless another list does.
const SHORT_LIST = 25;
const MARGIN_DELAY_MS = 400;

/** @template T */
export class WindowedList {
  /** @type {T[]} */
  items = [];
  /** The index of the first row that is in the document. */
  start = 0;
  /** The index after the last row that is in the document. */
  end = 0;
  /** Whether the rows in the document reach beyond the viewport. */
  hasMargin = true;
  /** Called after each layout. */
  onLayout = () => {};

  /** @type {Map<string, {item: T, element: HTMLElement}>} */
  #rows = new Map();
  /** @type {Map<string, number>} */
  #heights = new Map();
  #current = '';
  #frame = 0;
  #marginTimer = 0;
  #render;
  #adjust;
  #guess;

  /**
   * @param {object} options
   * @param {string} options.className
   * @param {number} options.rowHeight A guess, for the rows that have not been measured.
   * @param {(item: T) => string} options.key
   * @param {(item: T) => HTMLElement} options.render
   * @param {(row: HTMLElement, item: T, previous?: T) => void} [options.adjust] Fits a row to the one above.
   */
  constructor({ className, rowHeight, key, render, adjust }) {
    this.root = make('ul', `windowed ${className}`);
    this.key = key;
    this.#render = render;
    this.#adjust = adjust;
    this.#guess = rowHeight;
    // Safari gives no focus to a link that is clicked.
    for (const type of ['focusin', 'click'])
      this.root.addEventListener(
        type,
        ({ target }) => (this.#current = this.#keyAround(target) ?? this.#current),
      );
  }

  /**
   * Follows the viewport until `signal` aborts.
   * @param {AbortSignal} signal
   */
  watch(signal) {
    const soon = () => {
      cancelAnimationFrame(this.#frame);
      this.#frame = requestAnimationFrame(() => this.layout());
    };
    addEventListener('scroll', soon, { signal, passive: true });
    addEventListener('resize', soon, { signal });
  }

  /**
   * Keeps the rows of unchanged items, and what is on show where it is.
   * @param {T[]} items
   */
  update(items) {
    const focusedAt = this.#focusedKey() ? this.#currentIndex() : -1;
    const focused = this.#rows.get(this.#focusedKey() ?? '');
    // What is being typed into a row would go to the next one as shortcuts, so it stays until it is left.
    if (focused?.element.matches('.open') && !items.some((item) => this.key(item) === this.#current))
      items = [...items.slice(0, focusedAt), focused.item, ...items.slice(focusedAt)];
    const anchor = this.#anchor(items);
    const keys = new Set(items.map(this.key));
    for (const key of this.#rows.keys()) if (!keys.has(key)) this.#rows.delete(key);
    this.items = items;
    this.layout(anchor);
    if (focusedAt >= 0 && !this.#focusedKey()) this.#focus(Math.min(focusedAt, items.length - 1));
  }

  /**
   * Starts afresh.
   * @param {T[]} items
   * @param {boolean} moreFollow
   */
  replace(items, moreFollow = false) {
    const heights = [...this.#heights.values()].filter(Boolean);
    if (heights.length > 0) this.#guess = heights.reduce((sum, height) => sum + height) / heights.length;
    this.#rows.clear();
    this.#heights.clear();
    this.#current = '';
    this.items = items;
    if (!moreFollow && items.length <= SHORT_LIST) return this.layout();
    this.layout(null, 0);
    // The rows may be lower than was guessed.
    if (this.#leavesGap()) this.layout();
    this.#marginTimer = setTimeout(() => this.layout(), MARGIN_DELAY_MS);
  }

  /** Other items are on their way, so these need no margin. */
  expectOthers() {
    clearTimeout(this.#marginTimer);
  }

  /** The item whose row had the focus last. */
  get current() {
    return this.items.find((item) => this.key(item) === this.#current);
  }

  /** @returns {() => void} Brings back these items, scrolled as they are now. */
  remember() {
    const [items, heights, current, top] = [this.items, new Map(this.#heights), this.#current, scrollY];
    const guess = this.#guess;
    return () => {
      this.#rows.clear();
      [this.items, this.#heights, this.#current, this.#guess] = [items, new Map(heights), current, guess];
      this.layout();
      scrollTo(0, top);
      this.layout();
      this.#leadOf(current)?.focus({ preventScroll: true });
    };
  }

  /** The items that have an element now, each with it. */
  get rows() {
    return [...this.#rows.values()];
  }

  /**
   * Moves the focus by `step` rows, or to the first row if it was on none.
   * @param {number} step
   */
  move(step) {
    const from = this.#currentIndex();
    this.#focus(from < 0 ? 0 : Math.max(0, Math.min(from + step, this.items.length - 1)));
  }

  /** @param {{key: string, top: number} | null} anchor The row that must not move. */
  layout(anchor = this.#anchor(this.items), margin = MARGIN_PX) {
    clearTimeout(this.#marginTimer);
    if (!this.root.isConnected) return;
    const listTop = this.root.getBoundingClientRect().top;
    const above = anchor ? this.#offsetOf(anchor.key) - anchor.top : -listTop;
    let start = 0;
    let before = 0;
    let total = 0;
    this.end = 0;
    this.items.forEach((item, index) => {
      if (total < above + innerHeight + margin) this.end = index + 1;
      if (total <= above - margin) [start, before] = [index, total];
      total += this.#heightOf(item);
    });
    this.start = start;
    this.hasMargin = margin > 0;
    const shown = this.items.slice(start, this.end);
    const after = total - before - shown.reduce((sum, item) => sum + this.#heightOf(item), 0);
    this.root.style.paddingBlock = `${before}px ${Math.max(after, 0)}px`;
    this.#place(shown, start);
    const anchored = anchor && this.#rows.get(anchor.key)?.element;
    const drift = anchor && anchored ? anchored.getBoundingClientRect().top - anchor.top : 0;
    if (Math.abs(drift) >= 1) scrollBy(0, drift);
    this.onLayout();
  }

  #leavesGap() {
    const bottom = this.root.lastElementChild?.getBoundingClientRect().bottom ?? 0;
    return this.end < this.items.length && bottom > 0 && bottom < innerHeight - 1;
  }

  /** @param {T[]} shown @param {number} start */
  #place(shown, start) {
    const focused = document.activeElement;
    const hadFocus = this.#focusedKey();
    const keys = new Set(shown.map(this.key));
    for (const [key, { element }] of this.#rows)
      if (!keys.has(key) && !element.classList.contains('open')) this.#rows.delete(key);
    const elements = shown.map((item) => this.#elementFor(item));
    for (const child of [...this.root.children]) if (!elements.some((kept) => kept === child)) child.remove();
    elements.forEach((element, index) => {
      this.#adjust?.(element, shown[index], this.items[start + index - 1]);
      if (this.root.children[index] !== element) this.root.insertBefore(element, this.root.children[index]);
    });
    shown.forEach((item, index) =>
      this.#heights.set(this.key(item), elements[index].getBoundingClientRect().height),
    );

    if (hadFocus && focused !== document.activeElement) {
      const row = this.#rows.get(hadFocus)?.element;
      const twin = row?.querySelector(`[data-ref="${focused?.getAttribute('data-ref')}"]`);
      if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
    }
  }

  /** @param {T} item */
  #elementFor(item) {
    const row = this.#rows.get(this.key(item));
    if (row?.element.classList.contains('open')) return row.element;
    const same = row && (row.item === item || JSON.stringify(row.item) === JSON.stringify(item));
    const element = same ? row.element : this.#render(item);
    this.#rows.set(this.key(item), { item, element });
    return element;
  }

  /**
   * The first row on show that is among `items`. There is none at the top, where new rows should be seen.
   * @param {T[]} items
   */
  #anchor(items) {
    if (this.root.getBoundingClientRect().top >= 0) return null;
    const onShow = [...this.#rows]
      .map(([key, { element }]) => ({ key, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.bottom > 0 && box.top < innerHeight)
      .sort((a, b) => a.box.top - b.box.top);
    const first = onShow.find(({ key }) => items.some((item) => this.key(item) === key));
    return first ? { key: first.key, top: first.box.top } : null;
  }

  /** @param {T} item */
  #heightOf(item) {
    return this.#heights.get(this.key(item)) ?? this.#guess;
  }

  /** @param {string} key */
  #offsetOf(key) {
    let offset = 0;
    for (const item of this.items) {
      if (this.key(item) === key) break;
      offset += this.#heightOf(item);
    }
    return offset;
  }

  #currentIndex() {
    return this.items.findIndex((item) => this.key(item) === this.#current);
  }

  #focusedKey() {
    return this.#keyAround(document.activeElement);
  }

  /** @param {EventTarget | null} target */
  #keyAround(target) {
    return [...this.#rows].find(([, { element }]) => target instanceof Node && element.contains(target))?.[0];
  }

  /** @param {number} index */
  #focus(index) {
    if (index < 0 || index >= this.items.length) return;
    const key = this.key(this.items[index]);
    if (!this.#rows.get(key)?.element.isConnected) this.layout({ key, top: innerHeight / 3 });
    this.#leadOf(key)?.focus({ preventScroll: true });
    this.#rows.get(key)?.element.scrollIntoView({ block: 'nearest' });
  }

  /** @param {string} key @returns {HTMLElement | null | undefined} */
  #leadOf(key) {
    return this.#rows.get(key)?.element.querySelector('.lead');
  }
}

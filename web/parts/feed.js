// Fills a WindowedList from a paged route, as far as the user scrolls.
import { get } from '../core/api.js';

const PAGE = 50;
// A refresh reads from the top. Below this row it waits until the user has come back up.
const REFRESH_ROWS = 300;

/** @template T */
export class Feed {
  /** Called when the items have changed. */
  onChange = () => {};

  /** @type {Params} */
  #params = {};
  /** @type {string | null} */
  #next = null;
  /** @type {AbortController | null} */
  #reading = null;
  #stale = false;
  #loaded = false;
  #path;
  #list;

  /** @param {string} path @param {import('./windowed-list.js').WindowedList<T>} list */
  constructor(path, list) {
    this.#path = path;
    this.#list = list;
    list.onLayout = () => this.#keepUp();
  }

  /** A page can be empty although more follow. */
  get isEmpty() {
    return this.#list.items.length === 0 && !this.#next;
  }

  /**
   * The earlier items stay on show until the new ones are here.
   * @param {Params} params
   */
  load(params) {
    this.#params = params;
    this.#next = null;
    this.#stale = this.#loaded = false;
    return this.#read({ limit: PAGE }, (items) => this.#list.replace(items));
  }

  async refresh() {
    this.#stale = true;
    if (!this.#reading) await this.#keepUp();
  }

  async #keepUp() {
    const list = this.#list;
    if (this.#reading) return;
    if (this.#stale && !this.#loaded) {
      await this.load(this.#params);
    } else if (this.#stale && list.end <= REFRESH_ROWS && !list.hasOpenRow) {
      this.#stale = false;
      await this.#read({ limit: list.end + PAGE }, (items) => list.update(items));
    } else if (this.#next && list.end + PAGE / 2 > list.items.length) {
      await this.#read({ limit: PAGE, cursor: this.#next }, (items) => list.extend(items));
    }
  }

  /** @param {Params} paging @param {(items: T[]) => void} show */
  async #read(paging, show) {
    this.#reading?.abort();
    const reading = (this.#reading = new AbortController());
    /** @type {Page<T>} */
    let page;
    try {
      page = await get(this.#path, { ...this.#params, ...paging }, reading.signal);
    } finally {
      if (this.#reading === reading) this.#reading = null;
    }
    reading.signal.throwIfAborted();
    this.#next = page.next;
    this.#loaded = true;
    show(page.items);
    this.onChange();
  }
}

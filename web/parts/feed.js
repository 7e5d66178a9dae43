// Fills a WindowedList from a paged route, as far as the user scrolls. A refresh reads from the last page
// break above the rows on show, so it works at any depth. The rest is read when it is scrolled to.
import { ApiError, get } from '../core/api.js';

const PAGE = 50;
const LONGEST_PAGE = 1000;
const RETRY_MS = 3000;

/** @template T */
export class Feed {
  /** Called when the items have changed. */
  onChange = () => {};
  /** @type {(item: T) => boolean} Which items a refresh must cover, although they are not on show. */
  holds = () => false;

  /** @type {Params} */
  #params = {};
  /** @type {string | null} */
  #next = null;
  /** @type {Map<string, string>} The cursor that follows an item, for those that ended a page. */
  #breaks = new Map();
  /** @type {AbortController | null} */
  #reading = null;
  /** The items before this index may have changed since they were read. */
  #freshFrom = 0;
  #loaded = false;
  #retry = 0;
  #readPage;
  #list;

  /**
   * @param {string | ((params: Params, signal: AbortSignal) => Promise<Page<T>>)} source A route, or its like.
   * @param {import('./windowed-list.js').WindowedList<T>} list
   */
  constructor(source, list) {
    this.#readPage = typeof source === 'string' ? get.bind(null, source) : source;
    this.#list = list;
    list.onLayout = () => this.#follow();
  }

  /** A page can be empty although more follow. */
  get isEmpty() {
    return this.#list.items.length === 0 && !this.#next;
  }

  /**
   * The earlier items stay on show until the new ones are here, or have failed to come.
   * @param {Params} params
   * @param {number} first How many to begin with. A few come sooner, for a list that the next key may replace.
   */
  async load(params, first = PAGE) {
    this.#params = params;
    this.#next = null;
    this.#breaks = new Map();
    this.#freshFrom = 0;
    this.#loaded = false;
    this.#list.expectOthers();
    try {
      await this.#read(0, null, first);
    } catch (error) {
      if (error instanceof ApiError) {
        // A refresh that came meanwhile would ask again at once, with nobody to hear that it failed.
        this.#freshFrom = 0;
        this.#list.replace([]);
      }
      throw error;
    }
  }

  async refresh() {
    this.#freshFrom = Infinity;
    await this.#follow();
  }

  /** @returns {(() => void) | undefined} Brings back the list as it is now, if it has been loaded. */
  remember() {
    if (!this.#loaded) return;
    const [params, next, breaks] = [this.#params, this.#next, new Map(this.#breaks)];
    const restoreList = this.#list.remember();
    return () => {
      this.#reading?.abort();
      // Nothing is to be read until the list has been scrolled to its place.
      this.#reading = new AbortController();
      [this.#params, this.#next, this.#breaks, this.#loaded] = [params, next, new Map(breaks), true];
      this.#freshFrom = 0;
      restoreList();
      this.#reading = null;
      this.onChange();
    };
  }

  /** At the end of the list there is no further to scroll, so nothing else would repeat a read that failed. */
  async #follow() {
    try {
      await this.#keepUp();
    } catch (error) {
      if (error instanceof ApiError && (error.status === 0 || error.status >= 500)) {
        clearTimeout(this.#retry);
        // The user has been told once.
        this.#retry = setTimeout(() => this.#list.root.isConnected && this.#follow().catch(() => {}), RETRY_MS);
      }
      throw error;
    }
  }

  async #keepUp() {
    const { items, start, end, hasMargin } = this.#list;
    const ahead = hasMargin ? PAGE / 2 : 1;
    if (this.#reading) return;
    if (start < this.#freshFrom) await (this.#loaded ? this.#readAgain() : this.load(this.#params));
    else if (this.#next && end + ahead > items.length) await this.#read(items.length, this.#next, PAGE);
  }

  #readAgain() {
    const { items, start, end, key } = this.#list;
    const held = items.flatMap((item, index) => (this.holds(item) ? index : []));
    let from = Math.min(start, held[0] ?? start, items.length);
    while (from > 0 && !this.#breaks.has(key(items[from - 1]))) from--;
    const cursor = from > 0 ? this.#breaks.get(key(items[from - 1])) : null;
    this.#freshFrom = from;
    return this.#read(from, cursor ?? null, Math.max(end, held.at(-1) ?? 0) + PAGE - from);
  }

  /**
   * Puts what follows `cursor` in place of the items from index `from` on.
   * @param {number} from
   * @param {string | null} cursor
   * @param {number} wanted
   */
  async #read(from, cursor, wanted) {
    const list = this.#list;
    const above = new Set(list.items.slice(0, from).map(list.key));
    /** @type {Map<string, T>} An item that has moved between two pages comes twice, and is shown once. */
    const found = new Map();
    this.#reading?.abort();
    const reading = (this.#reading = new AbortController());
    try {
      do {
        const limit = Math.min(wanted, LONGEST_PAGE);
        /** @type {Page<T>} */
        const page = await this.#readPage({ ...this.#params, limit, cursor }, reading.signal);
        for (const item of page.items) found.set(list.key(item), item);
        cursor = page.next;
        wanted -= limit;
      } while (cursor && wanted > 0);
    } finally {
      if (this.#reading === reading) this.#reading = null;
    }
    reading.signal.throwIfAborted();
    for (const key of this.#breaks.keys()) if (!above.has(key) || found.has(key)) this.#breaks.delete(key);
    const last = [...found.keys()].at(-1);
    if (last && cursor) this.#breaks.set(last, cursor);
    const kept = list.items.filter((item) => above.has(list.key(item)) && !found.has(list.key(item)));
    const afresh = !this.#loaded;
    this.#next = cursor;
    this.#loaded = true;
    const items = [...kept, ...found.values()];
    if (afresh) list.replace(items, !!cursor);
    else list.update(items);
    this.onChange();
  }
}

// Reads the inbox so that no row moves under a finger: what is found later waits until it is asked for, an order
// by nearness is not made anew after each save, and a row that has just left does not come back with a late answer.
import { get } from '../core/api.js';

export class SteadyItems {
  /** @type {string | null} When the newest item on show was found. */
  asOf = null;
  hasNewer = false;
  total = 0;

  /** @type {Map<string, number>} The place that each item had when it was first seen. */
  #places = new Map();
  /** @type {Map<string, number>} When the server confirmed that an item has left. */
  #left = new Map();

  /**
   * Keeps the item out of every answer that may be older than `change`.
   * @param {string} id
   * @param {Promise<unknown>} change
   */
  async leave(id, change) {
    this.#left.set(id, Infinity);
    this.total--;
    try {
      await change;
      this.#left.set(id, performance.now());
    } catch (error) {
      this.#left.delete(id);
      this.total++;
      throw error;
    }
  }

  /** @param {Params} params @param {AbortSignal} signal @returns {Promise<Page<FeedItem>>} */
  async read(params, signal) {
    const asked = performance.now();
    /** @type {ItemPage} */
    const page = await get('/v1/inbox', params, signal);
    const asOf = (this.asOf ??= page.as_of) ?? '';
    const staying = page.items.filter((item) => (this.#left.get(item.subject_id) ?? -1) < asked);
    const items = staying.filter((item) => item.found_at <= asOf);
    this.hasNewer = (page.as_of ?? '') > asOf;
    this.total = page.total - (page.items.length - staying.length);
    return { items: params.order === 'nearest' ? this.#inFirstOrder(items) : items, next: page.next };
  }

  /** @param {FeedItem[]} items */
  #inFirstOrder(items) {
    const places = this.#places;
    for (const { subject_id } of items) if (!places.has(subject_id)) places.set(subject_id, places.size);
    return items.sort((a, b) => Number(places.get(a.subject_id)) - Number(places.get(b.subject_id)));
  }
}

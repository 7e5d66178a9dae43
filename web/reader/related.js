// The links that are nearest to the one being read.
import { ApiError, get, pathOf } from '../core/api.js';
import { link, make, template } from '../core/dom.js';
import { dotted } from '../core/format.js';
import { hostOf, readerAddress, readingTime, titleOf } from '../library/describe.js';

const SHOWN = 5;

const SECTION = template`
  <section class="related" hidden>
    <h2>Related</h2>
    <ul data-ref="list"></ul>
  </section>`;

/** @param {Entry} entry */
const item = (entry) =>
  make(
    'li',
    '',
    link(
      readerAddress(entry.subject_id),
      '',
      Object.assign(make('p', '', titleOf(entry)), { dir: 'auto' }),
      make('p', 'meta', dotted(hostOf(entry), readingTime(entry))),
    ),
  );

/** @param {string} id @param {AbortSignal} signal */
export function relatedLinks(id, signal) {
  const view = SECTION();
  async function refresh() {
    try {
      /** @type {Page<Entry>} */
      const { items } = await get(`${pathOf('links', id)}/related`, { limit: SHOWN }, signal);
      view.list.replaceChildren(...items.map(item));
      view.root.hidden = items.length === 0;
    } catch (error) {
      // Nobody asked for them, and the article reads as well without.
      if (!(error instanceof ApiError)) throw error;
    }
  }
  return { root: view.root, refresh };
}

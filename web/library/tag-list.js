// The sidebar's tags: the most used among the links on show, and a box that finds any other.
import { ApiError, getAll } from '../core/api.js';
import { link, make, markCurrent, say, template } from '../core/dom.js';
import { number } from '../core/format.js';
import { about, whenChanged } from '../core/live.js';
import { findTags, startVocabulary, watchVocabulary } from '../parts/vocabulary.js';
import { VIEWS, addressToggling, currentFilter, isSearch } from './filter.js';

const SHOWN = 40;

const TAGS = template`
  <section class="tag-list" aria-label="Tags">
    <input data-ref="findInput" type="search" placeholder="Find a tag" aria-label="Find a tag">
    <nav data-ref="tags" aria-label="Tags"></nav>
    <p class="hint" data-ref="more"></p>
  </section>`;

/**
 * Each tag's count is what choosing it will list. So the plain library's include the archive.
 * @param {import('./filter.js').Filter} filter
 * @param {AbortSignal} signal
 * @returns {Promise<Tag[]>}
 */
async function tagsWithin({ view, q, tag, as_of }, signal) {
  /** @type {Map<string, Tag>} The past comes in pages that have to be added up. */
  const sums = new Map();
  for (const part of await getAll('/v1/tags', { within: VIEWS[view].query, q, tag, as_of }, signal))
    sums.set(part.slug, { ...part, links: part.links + (sums.get(part.slug)?.links ?? 0) });
  return [...sums.values()].sort((a, b) => b.links - a.links || a.name.localeCompare(b.name));
}

export function tagList() {
  const view = TAGS();
  let drawn = '';
  /** @type {Tag[] | undefined} None while the whole vocabulary applies. */
  let narrowed;
  let counting = new AbortController();
  const show = () => {
    const typed = view.findInput.value;
    const found = findTags(typed, narrowed);
    const shown = found.slice(0, SHOWN);
    const rest = found.length - shown.length;
    view.root.hidden = !typed && found.length === 0;
    say(view.more, found.length === 0 ? 'No such tag here' : rest > 0 ? `and ${number(rest)} more` : '');
    // Drawing the same again would take the focus from a link.
    if (drawn === (drawn = JSON.stringify([shown, location.href]))) return;
    const chosen = currentFilter().tag;
    view.tags.replaceChildren(
      ...shown.map((tag) => {
        const anchor = link(
          addressToggling(tag.name),
          '',
          make('span', '', tag.name),
          make('small', '', number(tag.links)),
        );
        markCurrent(anchor, chosen.includes(tag.name));
        return anchor;
      }),
    );
  };
  view.findInput.oninput = show;
  const recount = async () => {
    const filter = currentFilter();
    counting.abort();
    counting = new AbortController();
    try {
      const narrows = filter.view || filter.as_of || isSearch(filter);
      narrowed = narrows ? await tagsWithin(filter, counting.signal) : undefined;
    } catch (error) {
      // The list says what is wrong.
      if (!(error instanceof ApiError)) throw error;
      narrowed = [];
    }
    show();
  };
  addEventListener('navigated', () => (show(), recount()));
  whenChanged(null, about('link', 'tags'), async () => currentFilter().as_of || recount(), 1000);
  watchVocabulary(undefined, show);
  startVocabulary();
  return view.root;
}

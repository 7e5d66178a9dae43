// The sidebar's tags: the most used among the links on show, and a box that finds any other.
import { ApiError, getAll } from '../core/api.js';
import { link, make, markCurrent, say, template } from '../core/dom.js';
import { number } from '../core/format.js';
import { about, whenChanged } from '../core/live.js';
import { findTags, startVocabulary, watchVocabulary } from '../parts/vocabulary.js';
import { nestTags } from '../searches/tag-tree.js';
import { drawTree } from '../searches/tree.js';
import { addressToggling, currentFilter, isSearch, scopeOf } from './filter.js';

const SHOWN = 40;
const SHOWN_BELOW = 200;
// The first letters of a search find most of the library, whose tags take long to count.
const TYPING_PAUSE_MS = 400;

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
async function tagsWithin(filter, signal) {
  const { q, tag, as_of } = filter;
  /** @type {Map<string, Tag>} The past comes in pages that have to be added up. */
  const sums = new Map();
  for (const part of await getAll('/v1/tags', { within: scopeOf(filter), q, tag, as_of }, signal))
    sums.set(part.slug, { ...part, links: part.links + (sums.get(part.slug)?.links ?? 0) });
  return [...sums.values()].sort((a, b) => b.links - a.links || a.name.localeCompare(b.name));
}

/**
 * @param {import('../searches/tag-tree.js').TagNode} node
 * @param {string[]} chosen
 * @returns {import('../searches/tree.js').Branch}
 */
function branchOf({ label, tag, links, children }, chosen) {
  const amount = links === null ? '' : make('small', '', number(links));
  const anchor = Object.assign(link(addressToggling(tag), '', make('span', '', label), amount), { title: tag });
  markCurrent(anchor, chosen.includes(tag));
  return { key: tag, name: label, anchor, children: children.slice(0, SHOWN_BELOW).map((child) => branchOf(child, chosen)) };
}

/** @type {WeakMap<Tag[], import('../searches/tag-tree.js').TagNode[]>} */
const trees = new WeakMap();

/** @param {Tag[]} tags */
function nested(tags) {
  const tree = trees.get(tags) ?? nestTags(tags);
  trees.set(tags, tree);
  return tree;
}

/** @param {HTMLElement} sidebar While it is a closed drawer, nothing is counted or drawn. */
export function tagList(sidebar) {
  const view = TAGS();
  let drawn = '';
  /** @type {Tag[] | undefined} None while the whole vocabulary applies. */
  let narrowed;
  let counting = new AbortController();
  let inSight = false;
  let timer = 0;
  let query = currentFilter().q;
  const show = () => {
    if (!inSight) return;
    const typed = view.findInput.value;
    const tags = findTags(typed, narrowed);
    // What was looked for shows under its whole name.
    const found = typed.trim()
      ? tags.map(({ name, links }) => ({ label: name, tag: name, links, children: [] }))
      : nested(tags);
    const shown = found.slice(0, SHOWN);
    const rest = found.length - shown.length;
    view.root.hidden = !typed && found.length === 0;
    say(view.more, found.length === 0 ? 'No such tag here' : rest > 0 ? `and ${number(rest)} more` : '');
    // Drawing the same again would take the focus from a link.
    if (drawn === (drawn = JSON.stringify([shown, location.href]))) return;
    const chosen = currentFilter().tag;
    view.tags.replaceChildren(drawTree(shown.map((node) => branchOf(node, chosen)), false));
  };
  view.findInput.oninput = show;
  const recount = async () => {
    const filter = currentFilter();
    counting.abort();
    counting = new AbortController();
    clearTimeout(timer);
    if (!inSight) return;
    try {
      const narrows = filter.view || filter.saved || filter.as_of || isSearch(filter);
      narrowed = narrows ? await tagsWithin(filter, counting.signal) : undefined;
    } catch (error) {
      // The list says what is wrong.
      if (!(error instanceof ApiError)) throw error;
      narrowed = [];
    }
    show();
  };
  addEventListener('navigated', () => {
    const typing = query !== (query = currentFilter().q) && !!query;
    show();
    counting.abort();
    clearTimeout(timer);
    if (typing) timer = setTimeout(recount, TYPING_PAUSE_MS);
    else recount();
  });
  new ResizeObserver(([{ contentRect }]) => {
    if (inSight !== (inSight = contentRect.width > 0)) recount();
  }).observe(sidebar);
  whenChanged(null, about('link', 'tags'), async () => currentFilter().as_of || recount(), 1000);
  watchVocabulary(undefined, show);
  startVocabulary();
  return view.root;
}

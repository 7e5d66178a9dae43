import { template } from '../core/dom.js';
import { navigate } from '../core/router.js';
import { findTags, suggest } from '../parts/vocabulary.js';
import { currentFilter, libraryAddress } from './filter.js';

const PAUSE_MS = 90;
// Half a filter, such as "is:unr", is an error, so give the user time to finish it.
const FILTER_PAUSE_MS = 900;
const STATES = [
  'unread',
  'read',
  'archived',
  'pinned',
  'public',
  'unlisted',
  'private',
  'untagged',
  'failed',
  'trashed',
];

const BOX = template`
  <form class="box search" role="search" data-icon="search">
    <input data-ref="searchInput" type="search" placeholder="Search words, #tags, site:…" aria-label="Search"
           autocomplete="off" autocapitalize="none" enterkeyhint="search">
  </form>`;

/** @param {string} tag */
const tagTerm = (tag) => (/^[\p{L}\p{N}_-]+$/u.test(tag) ? `#${tag}` : `#"${tag}"`);

/**
 * The syntax cannot spell a tag that has a quote. It is chosen in the sidebar.
 * @param {string} typed
 */
function complete(typed) {
  const [, before, sign, start] = /^(.*(?:^|[\s(-]))(#|is:)([^\s"]*)$/.exec(typed) ?? [];
  if (sign === '#')
    return findTags(start)
      .filter((tag) => !tag.name.includes('"'))
      .slice(0, 20)
      .map((tag) => `${before}${tagTerm(tag.name)} `);
  return sign
    ? STATES.filter((state) => state.startsWith(start)).map((state) => `${before}is:${state} `)
    : [];
}

/** @param {() => void} toResults Moves the focus on. */
export function searchBox(toResults) {
  const { root, searchInput: input } = BOX();
  let timer = 0;
  const search = () => {
    clearTimeout(timer);
    const filter = currentFilter();
    // A search is one step in the history, however many letters it took.
    if (root.isConnected && input.value !== filter.q)
      navigate(libraryAddress({ ...filter, q: input.value }), { replace: !!filter.q });
  };
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(
      search,
      /\b(is|before|after|site|tag):\S*$/.test(input.value) ? FILTER_PAUSE_MS : PAUSE_MS,
    );
  };
  input.onkeydown = (event) => {
    if (event.key === 'Escape' && !input.value) input.blur();
  };
  root.onsubmit = (event) => {
    event.preventDefault();
    if (input.value === currentFilter().q) toResults();
    else search();
  };
  suggest(input, complete);
  return { root, input };
}

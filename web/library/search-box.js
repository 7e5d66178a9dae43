import { template } from '../core/dom.js';
import { navigate } from '../core/router.js';
import { findTags, suggest } from '../parts/vocabulary.js';
import { searches } from '../searches/known.js';
import { currentFilter, libraryAddress } from './filter.js';
import { showSearchHelp } from './search-help.js';

// A key is searched for at once, unless it follows the last so closely that more are likely to come.
const BURST_MS = 90;
// Half a filter, such as "is:unr", is an error, so give the user time to finish it.
const FILTER_PAUSE_MS = 900;
const OPEN_FILTER = /\b(is|before|after|saved|site|tag|type|lang|title):("[^"]*|\S*)$/;
const DATES = ['today', 'yesterday', '"1 week ago"', '"1 month ago"', '"1 year ago"'];
/** @type {Record<string, string[]>} What to offer after each filter's colon. */
const VALUES = {
  is: ['unread', 'read', 'annotated', 'archived', 'pinned', 'public', 'unlisted', 'private', 'untagged', 'failed', 'dead', 'held', 'trashed'],
  type: ['article', 'pdf', 'image', 'video', 'audio', 'html'],
  lang: [...new Set([...navigator.languages.map((language) => language.split('-')[0]), 'en'])],
  after: DATES,
  before: DATES,
};

const BOX = template`
  <form class="box search" role="search" data-icon="search">
    <input data-ref="searchInput" type="search" placeholder="Search words, #tags, site:…" aria-label="Search"
           autocomplete="off" autocapitalize="none" enterkeyhint="search">
    <button class="icon" type="button" data-ref="syntaxButton" data-icon="help" title="How to search"></button>
  </form>`;

/** @param {string} tag */
const tagTerm = (tag) => (/^[\p{L}\p{N}_/-]+$/u.test(tag) ? `#${tag}` : `#"${tag}"`);

/**
 * The syntax cannot spell a tag that has a quote. It is chosen in the sidebar.
 * @param {string} start
 */
function tagTerms(start) {
  const names = findTags(start).flatMap(({ name }) => (name.includes('"') ? [] : name));
  const terms = names.slice(0, 20).flatMap((name) => {
    const parent = /^[\p{L}\p{N}_/-]+\//u.exec(name)?.[0];
    return parent ? [`#${parent}*`, tagTerm(name)] : tagTerm(name);
  });
  return [...new Set(terms)];
}

/** @param {string} name @param {string} start */
const filterTerms = (name, start) =>
  (name === 'saved' ? searches.map(({ slug }) => slug) : Object.hasOwn(VALUES, name) ? VALUES[name] : [])
    .filter((value) => value.startsWith(start))
    .map((value) => `${name}:${value}`);

/** @param {string} typed */
function complete(typed) {
  const [, before, name, start] = /^(.*(?:^|[\s(-]))(?:#|([a-z]+):)("[^"]*|[^\s"]*)$/.exec(typed) ?? [];
  if (start === undefined) return [];
  return (name ? filterTerms(name, start) : tagTerms(start)).map((term) => `${before}${term} `);
}

/** @param {() => void} toResults Moves the focus on. */
export function searchBox(toResults) {
  const { root, searchInput: input, syntaxButton } = BOX();
  let timer = 0;
  let typedAt = -Infinity;
  const search = () => {
    clearTimeout(timer);
    const filter = currentFilter();
    // A search is one step in the history, however many letters it took.
    if (root.isConnected && input.value !== filter.q)
      navigate(libraryAddress({ ...filter, q: input.value, match: input.value ? filter.match : '' }), { replace: !!filter.q });
  };
  input.oninput = ({ timeStamp }) => {
    const inBurst = timeStamp - typedAt < BURST_MS;
    typedAt = timeStamp;
    clearTimeout(timer);
    if (OPEN_FILTER.test(input.value)) timer = setTimeout(search, FILTER_PAUSE_MS);
    else if (inBurst) timer = setTimeout(search, BURST_MS);
    else search();
  };
  input.onkeydown = (event) => {
    if (event.key === 'Escape' && !input.value) input.blur();
  };
  root.onsubmit = (event) => {
    event.preventDefault();
    if (input.value === currentFilter().q) toResults();
    else search();
  };
  syntaxButton.onclick = showSearchHelp;
  suggest(input, complete);
  return { root, input };
}

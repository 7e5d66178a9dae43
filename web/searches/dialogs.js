// Saving the search that is on show, and changing a saved one.
import { ApiError, address, pathOf, probe, send } from '../core/api.js';
import { link, make, template } from '../core/dom.js';
import { navigate } from '../core/router.js';
import { VIEWS, libraryAddress } from '../library/filter.js';
import { copyable } from '../parts/copyable.js';
import { ask, showDialog } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';
import { readSearches, searchCalled, searches, searchesUnder } from './known.js';

/** @typedef {import('./known.js').SavedSearch} SavedSearch */

const FIELDS = template`
  <div class="fields">
    <label>Name <input data-ref="nameInput" autocomplete="off" required></label>
    <label>Search <input data-ref="queryInput" placeholder="Everything" autocomplete="off" autocapitalize="none"></label>
    <p class="hint" data-ref="advice">It lists the exact matches, as they come and go.</p>
    <div class="pair" data-ref="place">
      <label>Under <select data-ref="parentSelect"></select></label>
      <label>Place <select data-ref="positionSelect"></select></label>
    </div>
  </div>`;

const MORE = template`
  <div class="buttons">
    <button type="button" class="small" data-ref="bookButton" data-icon="book">Book</button>
    <button type="button" class="small" data-ref="feedButton" data-icon="link"></button>
    <button type="button" class="small" data-ref="endFeedButton">End the feed</button>
    <button type="button" class="small" data-ref="deleteButton" data-icon="trash">Delete</button>
  </div>`;

/** @param {import('../library/filter.js').Filter} filter */
function queryOf({ view, saved, tag, q }) {
  const tags = tag.map((name) => (/^[^\s"()]+$/.test(name) ? `#${name}` : `#"${name}"`));
  const others = [saved ? `saved:${saved}` : VIEWS[view].query, ...tags].filter(Boolean);
  const typed = others.length && /(^|[\s)"])or[\s("]/i.test(q) ? `(${q})` : q;
  return [...others, typed].filter(Boolean).join(' ');
}

/** @param {SavedSearch | undefined} search @param {string | undefined} id @returns {boolean} */
const isWithin = (search, id) =>
  !!search &&
  (search.subject_id === id ||
    isWithin(
      searches.find((other) => other.subject_id === search.parent_id),
      id,
    ));

/** @param {Partial<SavedSearch>} search */
function fieldsFor({ subject_id, name = '', q = '', parent_id = null, position }) {
  const view = FIELDS();
  view.nameInput.value = name;
  view.queryInput.value = q;
  const parents = searches.filter((other) => !isWithin(other, subject_id));
  view.place.hidden = parents.length === 0;
  view.parentSelect.append(
    new Option('Nothing', ''),
    ...parents.map((other) => new Option('\u2003'.repeat(other.depth) + other.name, other.subject_id)),
  );
  view.parentSelect.value = parent_id ?? '';
  const offerPlaces = () => {
    const siblings = searchesUnder(view.parentSelect.value || null).filter((other) => other.subject_id !== subject_id);
    view.positionSelect.replaceChildren(new Option('First'), ...siblings.map((other) => new Option(`After ${other.name}`)));
    view.positionSelect.selectedIndex = siblings.length;
  };
  view.parentSelect.onchange = offerPlaces;
  offerPlaces();
  if (position !== undefined) view.positionSelect.selectedIndex = position;
  return view;
}

/** @param {'POST' | 'PATCH'} method @param {string} path @param {View} view */
async function store(method, path, view) {
  const { slug } = await send(method, path, {
    name: view.nameInput.value,
    q: view.queryInput.value,
    parent_id: view.parentSelect.value || null,
    position: view.positionSelect.selectedIndex,
  });
  await readSearches();
  if (slug) navigate(libraryAddress({ saved: slug }), { replace: method === 'PATCH' });
}

/** @param {import('../library/filter.js').Filter} filter */
export function askToSave(filter) {
  const view = fieldsFor({ q: queryOf(filter), parent_id: searchCalled(filter.saved)?.subject_id });
  ask('Save this search', view.root, 'Save', () => store('POST', '/v1/searches', view));
}

/** @param {SavedSearch} search */
function askToDelete({ subject_id, name, slug, has_feed }) {
  const effect = `Its links stay, and so do the searches under it.${has_feed ? ' Its feed ends.' : ''}`;
  ask(`Delete “${name}”?`, effect, 'Delete', async () => {
    // First, or the list would ask for a search that is gone.
    await navigate('/', { replace: true });
    try {
      await send('DELETE', pathOf('searches', subject_id));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(`Not deleted. ${error.message}`, { failed: true });
      return navigate(libraryAddress({ saved: slug }), { replace: true });
    }
    toast(`Deleted “${name}”`);
    await readSearches();
  });
}

/** @param {SavedSearch} search */
function askForFeed({ subject_id, name, has_feed }) {
  const effect =
    'Whoever has its address can see the titles, addresses, summaries and tags of the newest 50 matches, and nothing else.';
  const close = ask(
    `A feed of “${name}”`,
    has_feed ? `${effect} The address that it has now will stop working.` : effect,
    'Make an address',
    async () => {
      const { url } = await send('POST', `${pathOf('searches', subject_id)}/feed`);
      close();
      const advice = make('p', '', 'Paste this into your feed reader. It is shown only once.');
      showDialog(`A feed of “${name}”`, make('div', 'fields', advice, copyable('Address of the feed', url)));
      await readSearches();
    },
  );
}

/** @param {SavedSearch} search */
async function endFeed({ subject_id }) {
  await send('DELETE', `${pathOf('searches', subject_id)}/feed`);
  toast('The feed has ended');
  await readSearches();
}

/** @param {SavedSearch} search */
async function downloadBook({ slug }) {
  const href = address('/v1/export', { format: 'epub', q: `saved:${slug}` });
  await probe(href);
  Object.assign(link(href, ''), { download: '' }).click();
}

/** @param {SavedSearch} search */
export function askToChange(search) {
  const view = fieldsFor(search);
  const more = MORE();
  view.advice.replaceChildren('In any search, ', make('code', '', `saved:${search.slug}`), ' stands for it.');
  view.root.append(more.root);
  more.feedButton.append(search.has_feed ? 'New feed address' : 'Feed');
  more.endFeedButton.hidden = !search.has_feed;
  const close = ask('Saved search', view.root, 'Save', () => store('PATCH', pathOf('searches', search.subject_id), view));
  const actions = { book: downloadBook, feed: askForFeed, endFeed, delete: askToDelete };
  for (const [name, act] of Object.entries(actions)) more[`${name}Button`].onclick = () => (close(), act(search));
}

// The library. It is made once and kept, so that coming back from the reader finds it as it was left.
import { ApiError, get, send } from '../core/api.js';
import { link, make, onSubmit, say, template, webAddress } from '../core/dom.js';
import { DAY, count, dateOf } from '../core/format.js';
import { bindKeys, isTyping } from '../core/keys.js';
import { whenChanged } from '../core/live.js';
import { navigate, setTitle } from '../core/router.js';
import { may } from '../core/session.js';
import { emptyState } from '../parts/empty.js';
import { Feed } from '../parts/feed.js';
import { toast } from '../parts/toast.js';
import { WindowedList } from '../parts/windowed-list.js';
import { onLinksChanged } from './actions.js';
import {
  VIEWS,
  addressToggling,
  currentFilter,
  isSearch,
  libraryAddress,
  paramsOf,
  queryOf,
} from './filter.js';
import { pastControl, travelTo } from './past.js';
import { entryRow, justSaved } from './row.js';
import { searchBox } from './search-box.js';
import { Selection } from './selection.js';
import { toolKeys } from './tools.js';

const LIBRARY = template`
  <div class="page library">
    <div class="boxes" data-ref="boxes">
      <form class="box add writes" data-ref="addForm" data-icon="plus">
        <input data-ref="urlInput" placeholder="Paste a link" aria-label="A link to save" inputmode="url"
               autocomplete="off" autocapitalize="none" required>
        <button class="primary small">Save</button>
      </form>
    </div>
    <header data-ref="header">
      <h1 data-ref="heading"></h1>
      <span class="tags" data-ref="chosenTags"></span>
      <span class="hint" data-ref="amount" role="status"></span>
      <div class="buttons apart">
        <a class="plain" data-ref="publicLink" href="/public" target="_blank">Public page</a>
        <select class="quiet" data-ref="sortSelect" aria-label="Order">
          <option value="" data-ref="bestOrder"></option>
          <option value="saved" data-ref="savedOrder">Newest</option>
          <option value="oldest">Oldest</option>
          <option value="modified">Last changed</option>
          <option value="title">By title</option>
        </select>
        <button class="icon" data-ref="pastButton" data-icon="clock" title="See the library as it was"></button>
      </div>
    </header>
    <p class="notice problem" data-ref="problem" role="alert" hidden></p>
    <div data-ref="empty"></div>
  </div>`;

const view = LIBRARY();
let filter = currentFilter();
let loadedAddress = '';
let scrolledTo = 0;
let counting = new AbortController();

/** @type {WindowedList<Entry>} */
const list = new WindowedList({
  className: 'entries',
  rowHeight: 110,
  key: (entry) => entry.subject_id,
  render: (entry) => entryRow(entry, { as_of: filter.as_of, selection, onResize: () => list.layout() }),
});
const feed = new Feed('/v1/links', list);
const selection = new Selection(list);
const search = searchBox(() => list.move(0));
const past = pastControl();

function explainEmptiness() {
  if (isSearch(filter)) {
    const everywhere = link(
      libraryAddress({ q: filter.q, as_of: filter.as_of }),
      '',
      'search the whole library',
    );
    const advice =
      filter.q && (filter.view || filter.tag.length) ? ['Try fewer words, or ', everywhere, '.'] : [];
    return emptyState('search', 'Nothing found', ...(advice.length ? advice : ['Try fewer words or tags.']));
  }
  if (filter.as_of) return emptyState('clock', 'Nothing here yet on that day', 'Try a later date.');
  if (filter.view) return emptyState(VIEWS[filter.view].glyph, 'Nothing here', VIEWS[filter.view].empty);
  return emptyState(
    'library',
    'Your library starts here',
    'Paste a link above, ',
    link('/settings/import', '', 'import your bookmarks'),
    ', or ',
    link('/settings/devices', '', 'set up your phone and browser'),
    '.',
  );
}

async function showCount() {
  counting.abort();
  counting = new AbortController();
  const q = queryOf(filter);
  const found = filter.as_of
    ? null
    : { q, expect: (await get('/v1/links/count', { q }, counting.signal)).count };
  view.amount.textContent = found?.expect ? count(found.expect, 'link') : '';
  selection.setFound(found);
}

function showFilter() {
  const { label } = VIEWS[filter.view];
  const searching = !!filter.q.trim();
  setTitle(filter.q.trim() || label);
  view.heading.textContent = label;
  view.chosenTags.replaceChildren(
    ...filter.tag.map((tag) =>
      Object.assign(link(addressToggling(tag), 'tag own', make('span', '', tag), '×'), {
        ariaLabel: `Stop filtering by ${tag}`,
      }),
    ),
  );
  if (search.input.value !== filter.q) search.input.value = filter.q;
  view.bestOrder.textContent = searching ? 'Best match' : 'Newest';
  view.savedOrder.hidden = !searching;
  view.sortSelect.value = filter.sort;
  view.sortSelect.hidden = view.pastButton.hidden = !!filter.as_of;
  view.publicLink.hidden = filter.view !== 'shared';
  view.root.classList.toggle('read-only', !!filter.as_of);
  past.show(filter.as_of);
}

async function load() {
  filter = currentFilter();
  loadedAddress = location.search || '?';
  showFilter();
  selection.clear();
  counting.abort();
  selection.setFound(null);
  scrollTo(0, 0);
  try {
    await feed.load(paramsOf(filter));
    await showCount();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    say(view.problem, error.message);
  }
}

async function refresh() {
  if (!filter.as_of) await Promise.all([feed.refresh(), showCount()]);
}

/** @param {LogEvent} event @returns {boolean} Whether it may have changed the list. */
function noteEvent({ event_type, subject, subject_id, lane, payload }) {
  if (event_type === 'link.added' && lane === 'live' && !payload.skip_fetch) justSaved.add(subject_id);
  return ['link', 'tags', 'annotation'].includes(subject);
}

async function save() {
  const { subject_id, warning } = await send('POST', '/v1/links', {
    url: view.urlInput.value,
    source_context: 'web',
  });
  justSaved.add(subject_id);
  view.urlInput.value = '';
  toast(warning ?? 'Saved');
  await (location.search ? navigate('/') : refresh());
}

/**
 * A link that is pasted anywhere goes into the box, where Enter saves it.
 * @param {ClipboardEvent} event
 */
function takePaste(event) {
  const text = event.clipboardData?.getData('text').trim() ?? '';
  if (isTyping(event) || !webAddress(text)) return;
  event.preventDefault();
  view.urlInput.value = text;
  view.urlInput.focus();
}

/** @param {AbortSignal} signal */
function bindShortcuts(signal) {
  const currentRow = () =>
    list.rows.find(({ item }) => item.subject_id === list.current?.subject_id)?.element;
  const maySelect = () => may('write') && !filter.as_of;
  bindKeys(signal, 'Library', {
    '/': ['Search', () => search.input.select()],
    n: ['Save a link', () => view.urlInput.focus()],
    j: ['Next link', () => list.move(1)],
    k: ['Previous link', () => list.move(-1)],
    o: ['Read', () => currentRow()?.querySelector('a')?.click()],
    ...toolKeys(currentRow),
    x: ['Select', () => maySelect() && list.current && selection.toggle(list.current, false)],
    '*': ['Select all', () => maySelect() && selection.selectAll()],
    Escape: ['Select none', () => selection.clear()],
  });
}

/**
 * What a refresh will find, or nothing if the entry leaves the list. Far down it, no refresh comes.
 * @param {Entry} entry
 * @param {Changes} changes
 */
function foresee(entry, { add_tags = [], remove_tags = [], ...fields }) {
  const changed = { ...entry, ...fields };
  for (const key of /** @type {const} */ (['tags', 'user_tags']))
    changed[key] = [...new Set([...changed[key], ...add_tags])].filter((tag) => !remove_tags.includes(tag));
  const putAway = changed.archived && queryOf(filter).includes('-is:archived');
  return changed.trashed !== entry.trashed || putAway ? [] : changed;
}

view.boxes.prepend(search.root);
view.header.before(past.root);
view.root.append(list.root, selection.root);
view.sortSelect.onchange = () => navigate(libraryAddress({ ...filter, sort: view.sortSelect.value }));
view.pastButton.onclick = () => travelTo(dateOf(Date.now() - DAY)).then(() => past.input.focus());
onSubmit(view.addForm, save);
feed.onChange = () => {
  say(view.problem, '');
  // The past has no index, so a search of it can take many pages to find its first link.
  const waiting = list.items.length === 0 ? make('p', 'empty', 'Looking…') : '';
  view.empty.replaceChildren(feed.isEmpty ? explainEmptiness() : waiting);
};
onLinksChanged(undefined, ({ ids, changes }) => {
  if (!ids) loadedAddress = '';
  const changed = new Set(ids);
  list.update(
    list.items.flatMap((entry) => (changed.has(entry.subject_id) ? foresee(entry, changes) : entry)),
  );
  if (view.root.isConnected) return ids ? refresh() : load();
});

/** @type {OpenScreen} */
export function open(main, signal) {
  main.append(view.root);
  list.watch(signal);
  bindShortcuts(signal);
  document.addEventListener('paste', takePaste, { signal });
  signal.addEventListener('abort', () => (scrolledTo = scrollY));
  whenChanged(signal, noteEvent, refresh);
  if (loadedAddress === (location.search || '?')) {
    showFilter();
    scrollTo(0, scrolledTo);
    list.layout();
    if (list.current) list.move(0);
    refresh();
  } else {
    list.replace([]);
    load();
  }
  return load;
}

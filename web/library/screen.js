// The library. It is made once and kept, and going back to an earlier list finds that as it was left.
import { ApiError, address, get, pathOf } from '../core/api.js';
import { link, make, say, template } from '../core/dom.js';
import { DAY, count, dateOf } from '../core/format.js';
import { bindKeys } from '../core/keys.js';
import { whenChanged } from '../core/live.js';
import { historyStep, navigate, setTitle } from '../core/router.js';
import { may } from '../core/session.js';
import { withWaiting } from '../offline/waiting.js';
import { Feed } from '../parts/feed.js';
import { WindowedList } from '../parts/windowed-list.js';
import { onLinksChanged } from './actions.js';
import { isUnsent } from './describe.js';
import { draftReminders } from './editor.js';
import { explainEmptiness } from './emptiness.js';
import {
  VIEWS,
  addressToggling,
  currentFilter,
  isSameFilter,
  libraryAddress,
  paramsOf,
  searchOf,
} from './filter.js';
import { pastControl, travelTo } from './past.js';
import { entryRow, justSaved } from './row.js';
import { saveBox } from './save-box.js';
import { searchBox } from './search-box.js';
import { Selection } from './selection.js';
import { toolKeys } from './tools.js';

const LISTS_KEPT = 20;

const LIBRARY = template`
  <div class="page library">
    <div class="boxes" data-ref="boxes"></div>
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
    <div data-ref="drafts"></div>
    <p class="notice problem" data-ref="problem" role="alert" hidden></p>
    <div data-ref="empty"></div>
  </div>`;

const view = LIBRARY();
let filter = currentFilter();
let shownStep = '';
/** @type {Map<string, () => void>} What brings back the list of each step in the history. */
const earlierLists = new Map();
let counting = new AbortController();

/** @type {WindowedList<Entry>} */
const list = new WindowedList({
  className: 'entries',
  rowHeight: 110,
  key: (entry) => entry.subject_id,
  render: (entry) => entryRow(entry, { as_of: filter.as_of, selection, onEditor }),
});
/** @type {Feed<Entry>} */
const feed = new Feed(readPage, list);
const selection = new Selection(list);
const search = searchBox(() => list.move(0));
const adding = saveBox({ showNewest, showLink });
const past = pastControl();

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<Page<Entry>>} */
async function readPage({ link: id, ...params }, signal) {
  if (id) return { items: withWaiting([await get(pathOf('links', String(id)), {}, signal)]), next: null };
  /** @type {Page<Entry>} */
  const { items, next } = await get('/v1/links', params, signal);
  // The saves that wait belong at the top.
  return { items: withWaiting(items, filter).filter((entry) => !(params.cursor && isUnsent(entry))), next };
}

function showDrafts() {
  const reminders = draftReminders(showDrafts);
  // Drawing the same again would take the focus from a button.
  if (reminders.map((reminder) => reminder.textContent).join('') !== view.drafts.textContent)
    view.drafts.replaceChildren(...reminders);
}

/** @param {boolean} opened */
function onEditor(opened) {
  list.layout();
  showDrafts();
  // The row may have stayed only because it was being edited.
  if (!opened) refreshQuietly();
}

async function showCount() {
  counting.abort();
  counting = new AbortController();
  const search = searchOf(filter);
  const found =
    filter.as_of || filter.link
      ? null
      : { search, count: (await get('/v1/links/count', search, counting.signal)).count };
  view.amount.textContent = found?.count ? count(found.count, 'link') : '';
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
    filter.link && link('/', 'tag own', make('span', '', 'One link'), '×'),
  );
  if (search.input.value !== filter.q) search.input.value = filter.q;
  view.bestOrder.textContent = searching ? 'Best match' : 'Newest';
  view.savedOrder.hidden = !searching;
  view.sortSelect.value = filter.sort;
  view.sortSelect.hidden = view.pastButton.hidden = !!(filter.as_of || filter.link);
  view.publicLink.hidden = filter.view !== 'shared';
  view.root.classList.toggle('read-only', !!filter.as_of);
  past.show(filter.as_of);
}

function rememberList() {
  const restore = feed.remember();
  earlierLists.delete(shownStep);
  if (restore) earlierLists.set(shownStep, restore);
  if (earlierLists.size > LISTS_KEPT) earlierLists.delete([...earlierLists.keys()][0]);
}

/** @param {() => void} [restore] Brings back an earlier list, in place of a fresh one. */
async function load(restore) {
  const before = filter;
  filter = currentFilter();
  shownStep = historyStep();
  showFilter();
  counting.abort();
  if (!restore || !isSameFilter(before, filter)) {
    selection.clear();
    selection.setFound(null);
  }
  try {
    if (restore) {
      restore();
      return await refresh();
    }
    scrollTo(0, 0);
    await feed.load(paramsOf(filter));
    await showCount();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    view.amount.textContent = '';
    view.empty.replaceChildren();
    say(view.problem, error.status === 400 ? `This search cannot be run. ${error.message}` : error.message);
    showDrafts();
  }
}

function followAddress() {
  if (historyStep() === shownStep) return load();
  rememberList();
  return load(earlierLists.get(historyStep()));
}

async function refresh() {
  await Promise.all([filter.as_of || feed.refresh(), showCount()]);
}

/** After a change, whose message and Undo a failure to read should not push aside. */
const refreshQuietly = () =>
  refresh().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });

/** @param {LogEvent} event @returns {boolean} Whether it may have changed the list. */
function noteEvent({ event_type, subject, subject_id, lane, payload }) {
  if (event_type === 'link.added' && lane === 'live' && !payload.skip_fetch) justSaved.add(subject_id);
  return ['link', 'tags', 'annotation'].includes(subject);
}

async function showNewest() {
  await (location.search ? navigate('/') : refresh());
}

/**
 * Lists one link, wherever it is filed.
 * @param {string} id
 */
async function showLink(id, { edit = false } = {}) {
  await navigate(address('/', { link: id }));
  list.move(0);
  if (edit) toolKeys(() => list.rows[0]?.element).e[1]();
}

/** @param {AbortSignal} signal */
function bindShortcuts(signal) {
  const currentRow = () =>
    list.rows.find(({ item }) => item.subject_id === list.current?.subject_id)?.element;
  const maySelect = () => may('write') && !filter.as_of;
  bindKeys(signal, 'Library', {
    '/': ['Search', () => search.input.select()],
    n: ['Save a link', () => adding.input.focus()],
    j: ['Next link', () => list.move(1), 'repeats'],
    k: ['Previous link', () => list.move(-1), 'repeats'],
    o: ['Read', () => currentRow()?.querySelector('a')?.click()],
    ...toolKeys(currentRow),
    x: ['Select', () => maySelect() && list.current && selection.toggle(list.current, false)],
    '*': ['Select all', () => maySelect() && selection.selectAll()],
    Escape: ['Select none', () => selection.clear()],
  });
}

/**
 * What a refresh will find, or nothing if the entry leaves the list.
 * @param {Entry} entry
 * @param {Changes} changes
 */
function foresee(entry, { add_tags = [], remove_tags = [], ...fields }) {
  const changed = { ...entry, ...fields };
  for (const key of /** @type {const} */ (['tags', 'user_tags']))
    changed[key] = [...new Set([...changed[key], ...add_tags])].filter((tag) => !remove_tags.includes(tag));
  const putAway = changed.archived && searchOf(filter).within.includes('-is:archived');
  return !filter.link && (changed.trashed !== entry.trashed || putAway) ? [] : changed;
}

view.boxes.append(search.root, adding.root);
view.header.before(past.root);
view.root.append(list.root, selection.root);
view.sortSelect.onchange = () => navigate(libraryAddress({ ...filter, sort: view.sortSelect.value }));
view.pastButton.onclick = () => travelTo(dateOf(Date.now() - DAY)).then(() => past.input.focus());
feed.holds = (entry) => selection.names(entry);
feed.onChange = () => {
  selection.dropUnlisted();
  showDrafts();
  say(view.problem, '');
  // The past has no index, so a search of it can take many pages to find its first link.
  const waiting = list.items.length === 0 ? make('p', 'empty', 'Looking…') : '';
  view.empty.replaceChildren(feed.isEmpty ? explainEmptiness(filter) : waiting);
};
onLinksChanged(undefined, ({ ids, changes }) => {
  const changed = new Set(ids);
  list.update(
    list.items.flatMap((entry) => (changed.has(entry.subject_id) ? foresee(entry, changes) : entry)),
  );
  selection.dropUnlisted();
  if (view.root.isConnected) return ids ? refreshQuietly() : load();
});

/** @type {OpenScreen} */
export function open(main, signal) {
  main.append(view.root);
  list.watch(signal);
  bindShortcuts(signal);
  document.addEventListener('paste', adding.takePaste, { signal });
  signal.addEventListener('abort', rememberList);
  whenChanged(signal, noteEvent, refresh);
  const restore =
    earlierLists.get(historyStep()) ??
    (isSameFilter(filter, currentFilter()) ? earlierLists.get(shownStep) : undefined);
  if (!restore) list.replace([]);
  load(restore);
  return followAddress;
}

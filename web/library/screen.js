// The library. It is made once and kept, and going back to an earlier list finds that as it was left.
import { ApiError, address, get } from '../core/api.js';
import { link, make, say, template } from '../core/dom.js';
import { DAY, count, dateOf, number } from '../core/format.js';
import { bindKeys } from '../core/keys.js';
import { refreshAll, whenChanged } from '../core/live.js';
import { historyStep, navigate, setTitle } from '../core/router.js';
import { may } from '../core/session.js';
import { Feed } from '../parts/feed.js';
import { WindowedList } from '../parts/windowed-list.js';
import { askToChange, askToSave } from '../searches/dialogs.js';
import { searchCalled, watchSearches } from '../searches/known.js';
import { onLinksChanged } from './actions.js';
import { addOwn } from './add-own.js';
import { draftReminders } from './editor.js';
import { askToEmptyTrash } from './empty-trash.js';
import { explainEmptiness } from './emptiness.js';
import {
  VIEWS,
  addressToggling,
  currentFilter,
  isForgiving,
  isSameFilter,
  isSearch,
  libraryAddress,
  paramsOf,
  searchOf,
} from './filter.js';
import { findRow } from './find-row.js';
import { explainMatching } from './matches.js';
import { pastControl, travelTo } from './past.js';
import { isEntry, isNear, keyOf, readResults } from './results.js';
import { entryRow, justSaved } from './row.js';
import { saveBox } from './save-box.js';
import { searchBox } from './search-box.js';
import { Selection } from './selection.js';
import { toolKeys } from './tools.js';

const LISTS_KEPT = 20;
const RETRY_MS = 2000;
const FIRST_RESULTS = 15;

const LIBRARY = template`
  <div class="page library">
    <div class="boxes" data-ref="boxes"></div>
    <header data-ref="header">
      <h1 data-ref="heading"></h1>
      <span class="tags" data-ref="chosenTags"></span>
      <span class="hint" data-ref="amount" role="status"></span>
      <div class="buttons apart">
        <a class="plain" data-ref="publicLink" href="/public" target="_blank">Public page</a>
        <button class="small" data-ref="emptyTrashButton" hidden>Empty the trash</button>
        <button class="small writes" data-ref="saveSearchButton" hidden>Save search</button>
        <button class="icon writes" data-ref="editSearchButton" data-icon="edit" title="Change this saved search" hidden></button>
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
    <p class="matching" data-ref="matching" role="status"></p>
    <div data-ref="drafts"></div>
    <p class="notice" data-ref="delay" role="status" hidden></p>
    <p class="notice problem" data-ref="problem" role="alert" hidden></p>
    <div data-ref="empty"></div>
  </div>`;

const view = LIBRARY();
let filter = currentFilter();
let shownStep = '';
/** @type {Map<string, () => void>} What brings back the list of each step in the history. */
const earlierLists = new Map();
let counting = new AbortController();
/** @type {string | null | undefined} The query with its typos mended, if it had any. */
let mended;
let retry = 0;
let counted = 0;

/** @type {WindowedList<Result>} */
const list = new WindowedList({
  className: 'entries',
  rowHeight: matchMedia('(max-width: 40rem)').matches ? 170 : 110,
  key: keyOf,
  render: (result) =>
    isEntry(result) ? entryRow(result, { as_of: filter.as_of, selection, onEditor }) : findRow(result),
});
/** @type {Feed<Result>} */
const feed = new Feed(readPage, list);
const selection = new Selection(list);
const search = searchBox(() => list.move(0));
const own = addOwn(showNewest);
const adding = saveBox({ showNewest, showLink, writeNote: own.writeNote });
const past = pastControl();

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<Results>} */
async function readPage(params, signal) {
  const page = await readResults(filter, params, signal).catch(retryIfDelayed);
  mended = page.searched_for;
  return page;
}

/**
 * No event tells that search is back, so we have to ask.
 * @param {unknown} error
 * @returns {never}
 */
function retryIfDelayed(error) {
  if (error instanceof ApiError && error.status === 503) {
    clearTimeout(retry);
    retry = setTimeout(() => view.root.isConnected && refreshAll(), RETRY_MS);
    say(view.delay, `${error.message.replace(/\.$/, '')}. The list will follow by itself.`);
  }
  throw error;
}

function showMatching() {
  const parts = make('p', '', ...explainMatching(filter, list.items, mended));
  // Drawing the same again would take the focus from its link.
  if (parts.innerHTML !== view.matching.innerHTML) view.matching.replaceChildren(...parts.childNodes);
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
      : { search, count: (await get('/v1/links/count', search, counting.signal).catch(retryIfDelayed)).count };
  counted = found?.count ?? 0;
  showAmount();
  selection.setFound(found);
}

function showAmount() {
  const amount = list.items.some(isNear) ? `${number(counted)} exact` : count(counted, 'link');
  view.amount.textContent = counted ? amount : '';
  // Under a search it would seem to erase only what shows.
  view.emptyTrashButton.hidden = filter.view !== 'trash' || isSearch(filter) || !counted || !may('own');
}

function showHeading() {
  const saved = searchCalled(filter.saved);
  const label = saved?.name ?? (filter.saved || VIEWS[filter.view].label);
  if (view.root.isConnected) setTitle(filter.q.trim() || label);
  view.heading.textContent = label;
  view.saveSearchButton.hidden = !isSearch(filter);
  view.editSearchButton.hidden = !saved;
  view.editSearchButton.onclick = () => saved && askToChange(saved);
}

function showFilter() {
  const searching = !!filter.q.trim();
  showHeading();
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
  counting.abort();
  mended = null;
  // The page is changed while the request is on its way.
  const loaded = restore ? null : feed.load(paramsOf(filter), filter.q.trim() ? FIRST_RESULTS : undefined);
  showFilter();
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
    await loaded;
    await showCount();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    counted = 0;
    showAmount();
    view.empty.replaceChildren();
    view.matching.replaceChildren();
    const problem = error.status === 400 ? `This search cannot be run. ${error.message}` : error.message;
    say(view.problem, error.status === 503 ? '' : problem);
    view.delay.hidden = error.status !== 503;
    showDrafts();
  }
}

function followAddress() {
  if (historyStep() === shownStep) return load();
  rememberList();
  return load(earlierLists.get(historyStep()));
}

async function refresh() {
  // The past does not change, but it may have failed to come.
  if (!filter.as_of || !view.delay.hidden) await feed.refresh();
  await showCount();
}

/** After a change, whose message and Undo a failure to read should not push aside. */
const refreshQuietly = () =>
  refresh().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });

/** @param {LogEvent} event @returns {boolean} Whether it may have changed the list. */
function noteEvent({ event_type, subject, subject_id, lane, payload }) {
  if (event_type === 'link.added' && lane === 'live' && !payload.skip_fetch) justSaved.add(subject_id);
  return ['link', 'tags', 'annotation', 'saved_search'].includes(subject) || (subject === 'todo.item' && isForgiving(filter));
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
    list.rows.find(({ item }) => list.current && keyOf(item) === keyOf(list.current))?.element;
  const maySelect = () => may('write') && !filter.as_of;
  bindKeys(signal, 'Library', {
    '/': ['Search', () => search.input.select()],
    n: ['Save a link', () => adding.input.focus()],
    w: ['Write a note', () => may('write') && own.writeNote()],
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

view.boxes.append(search.root, make('div', 'adding writes', adding.root, own.root));
view.header.before(past.root);
view.root.append(list.root, selection.root);
view.sortSelect.onchange = () => navigate(libraryAddress({ ...filter, sort: view.sortSelect.value }));
view.saveSearchButton.onclick = () => askToSave(filter);
watchSearches(showHeading);
view.emptyTrashButton.onclick = askToEmptyTrash;
view.pastButton.onclick = () => travelTo(dateOf(Date.now() - DAY)).then(() => past.input.focus());
feed.holds = (entry) => selection.names(entry);
feed.onChange = () => {
  selection.dropUnlisted();
  showDrafts();
  showAmount();
  showMatching();
  say(view.problem, '');
  say(view.delay, '');
  // The past has no index, so a search of it can take many pages to find its first link.
  const waiting = list.items.length === 0 ? make('p', 'empty', 'Looking…') : '';
  view.empty.replaceChildren(feed.isEmpty ? explainEmptiness(filter) : waiting);
};
onLinksChanged(undefined, ({ ids, changes }) => {
  const changed = new Set(ids);
  list.update(
    list.items.flatMap((entry) => (isEntry(entry) && changed.has(entry.subject_id) ? foresee(entry, changes) : entry)),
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
  own.watch(signal);
  signal.addEventListener('abort', rememberList);
  whenChanged(signal, noteEvent, refresh);
  const restore =
    earlierLists.get(historyStep()) ??
    (isSameFilter(filter, currentFilter()) ? earlierLists.get(shownStep) : undefined);
  if (!restore) list.replace([]);
  load(restore);
  return followAddress;
}

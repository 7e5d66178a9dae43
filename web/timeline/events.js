// The log itself, newest first.
import { link, make, say, template } from '../core/dom.js';
import { clock, dateOf, dotted, instantOf, longDay } from '../core/format.js';
import { icon } from '../core/icons.js';
import { bindKeys } from '../core/keys.js';
import { whenChanged } from '../core/live.js';
import { param } from '../core/router.js';
import { readerAddress } from '../library/describe.js';
import { libraryAddress } from '../library/filter.js';
import { travelTo } from '../library/past.js';
import { emptyState } from '../parts/empty.js';
import { Feed } from '../parts/feed.js';
import { traceOf } from '../parts/trace.js';
import { WindowedList } from '../parts/windowed-list.js';
import { bindFilters, pagesOf } from './filters.js';

const EVENTS = template`
  <div>
    <form class="filters" data-ref="filterForm">
      <label>About
        <select name="subject">
          <option value="">Everything</option>
          <option value="link">Links</option>
          <option value="annotation">Highlights</option>
          <option value="appointment">Appointments</option>
          <option value="todo.item">Todos</option>
          <option value="home.temperature">Temperature</option>
          <option value="measurement">Other measurements</option>
          <option value="music">Music</option>
          <option value="location">Locations</option>
          <option value="import">Imports</option>
          <option value="tags">Tags</option>
          <option value="token">Tokens</option>
        </select>
      </label>
      <label>Type <input name="event_type" list="event-types" placeholder="link.*, item.completed" autocapitalize="none"></label>
      <label>Source <input name="source" placeholder="Any" autocapitalize="none"></label>
      <label>From <input name="from" type="date" min="1990-01-01"></label>
      <label>To <input name="to" type="date" min="1990-01-01"></label>
      <datalist id="event-types" data-ref="types"></datalist>
    </form>
    <div class="notice" data-icon="clock">
      <label>See the library as it was on <input type="date" data-ref="pastInput" min="1990-01-01"></label>
    </div>
    <div data-ref="empty"></div>
  </div>`;

const ROW = template`
  <li class="event">
    <h2 data-ref="day"></h2>
    <button class="lead" data-ref="expandButton" aria-expanded="false">
      <time data-ref="time"></time>
      <span class="dot" data-ref="dot"></span>
      <span class="what"><strong data-ref="label"></strong> <span data-ref="summary" dir="auto"></span></span>
      <small data-ref="source"></small>
    </button>
    <div class="more" data-ref="more" hidden></div>
  </li>`;

/** @type {Map<string, [label: string, glyph: string]>} Any other type goes by its name. */
const TYPES = new Map([
  ['link.added', ['Saved', 'plus']],
  ['link.written', ['Wrote a note', 'note']],
  ['link.uploaded', ['Uploaded', 'file']],
  ['link.edited', ['Edited', 'edit']],
  ['link.trashed', ['Trashed', 'trash']],
  ['link.restored', ['Restored', 'restore']],
  ['link.split', ['Split off', 'link']],
  ['link.progressed', ['Read on', 'check']],
  ['link.import_cancelled', ['Dropped the work left by an import', 'upload']],
  ['link.import_undone', ['Took back what an import added', 'restore']],
  ['change.undone', ['Undid a change', 'restore']],
  ['fetch.requested', ['Asked to fetch again', 'restore']],
  ['content.fetched', ['Fetched', 'download']],
  ['extraction.requested', ['Asked to read the source', 'restore']],
  ['extraction.completed', ['Read the source', 'check']],
  ['version.restored', ['Restored a version', 'restore']],
  ['link.checked', ['Checked', 'link']],
  ['check.requested', ['Began a check', 'link']],
  ['check.progressed', ['Checked links', 'link']],
  ['enrichment.requested', ['Asked to tag again', 'restore']],
  ['enrichment.completed', ['Tagged', 'tag']],
  ['findings.reported', ['An agent reported', 'search']],
  ['embedding.computed', ['Indexed by meaning', 'search']],
  ['work.deferred', ['Put off', 'clock']],
  ['work.failed', ['Gave up', 'alert']],
  ['task.paused', ['Paused', 'clock']],
  ['task.resumed', ['Resumed', 'clock']],
  ['tag.created', ['New tag', 'tag']],
  ['tag.renamed', ['Renamed', 'tag']],
  ['tag.rename_undone', ['Undid a rename', 'restore']],
  ['tag.deleted', ['Deleted a tag', 'tag']],
  ['rule.set', ['Set a rule', 'settings']],
  ['rule.removed', ['Deleted a rule', 'trash']],
  ['annotation.added', ['Highlighted', 'highlight']],
  ['annotation.removed', ['Removed a highlight', 'highlight']],
  ['reading.recorded', ['Measured', 'thermometer']],
  ['measurement.recorded', ['Measured', 'gauge']],
  ['listen.recorded', ['Listened to', 'music']],
  ['location.recorded', ['Located', 'place']],
  ['place.named', ['Named a place', 'place']],
  ['appointment.scheduled', ['Appointment', 'calendar']],
  ['appointment.repeated', ['Appointment', 'calendar']],
  ['appointment.removed', ['Taken off the calendar', 'calendar']],
  ['item.created', ['New todo', 'unread']],
  ['item.completed', ['Completed', 'check']],
  ['item.reopened', ['Reopened', 'unread']],
  ['item.updated', ['Changed a todo', 'edit']],
  ['item.deleted', ['Deleted a todo', 'trash']],
  ['saved_search.defined', ['Saved a search', 'search']],
  ['saved_search.moved', ['Moved a saved search', 'search']],
  ['saved_search.keyed', ['Feed of a saved search', 'search']],
  ['saved_search.deleted', ['Deleted a saved search', 'trash']],
  ['import.started', ['Import began', 'upload']],
  ['import.finished', ['Import ended', 'upload']],
  ['import.matched', ['Found in another import too', 'upload']],
  ['import.cancelled', ['Stopped an import', 'upload']],
  ['import.undone', ['Undid an import', 'restore']],
  ['session.opened', ['Signed in', 'settings']],
  ['backup.finished', ['Backed up', 'download']],
  ['subject.forgotten', ['Forgot', 'trash']],
  ['token.created', ['New token', 'settings']],
  ['token.revoked', ['Revoked a token', 'settings']],
]);

/** @param {LogEvent} event */
function summaryOf({ event_type, title, summary, failure, payload }) {
  if (event_type === 'link.added' && title) return title;
  // The summary of an event that has nothing but ids would repeat its label.
  const isBare = Object.entries(payload).every(([key, value]) => key.endsWith('_id') || !value);
  const words = failure ?? (isBare && TYPES.has(event_type) ? '' : summary);
  return dotted(title && !words.includes(title) && title, words);
}

/** @param {LogEvent} event */
async function detailsOf(event) {
  const subject = event.subject === 'link' ? event.subject_id : event.payload.link_subject_id;
  const links = make(
    'p',
    'buttons',
    link(libraryAddress({ as_of: event.occurred_at }), '', 'The library at this moment'),
  );
  if (typeof subject === 'string') links.prepend(link(readerAddress(subject), '', 'Open the link'));
  const json = make(
    'details',
    '',
    make('summary', '', 'The event as JSON'),
    make('pre', '', JSON.stringify(event, null, 2)),
  );
  return [await traceOf(event.id), links, json];
}

/** @param {LogEvent} event @param {() => void} onResize */
function eventRow(event, onResize) {
  const view = ROW();
  const [label, glyph] = TYPES.get(event.event_type) ?? [event.event_type, 'timeline'];
  say(view.day, longDay(event.occurred_at));
  view.root.classList.toggle('failed', !!event.failure);
  view.time.textContent = clock(event.occurred_at);
  view.dot.append(icon(event.failure ? 'alert' : glyph));
  view.label.textContent = event.failure && event.event_type === 'content.fetched' ? 'Not fetched' : label;
  view.summary.textContent = summaryOf(event);
  view.source.textContent = event.source;
  view.expandButton.onclick = async () => {
    const open = view.root.classList.toggle('open');
    view.expandButton.ariaExpanded = String(open);
    if (open) view.more.replaceChildren(...(await detailsOf(event)));
    view.more.hidden = !view.root.classList.contains('open');
    onResize();
  };
  if (event.id === param('only')) view.expandButton.click();
  return view.root;
}

/** @type {OpenScreen} */
export function openEvents(panel, signal) {
  const view = EVENTS();
  /** @type {WindowedList<LogEvent>} */
  const list = new WindowedList({
    className: 'events',
    rowHeight: 40,
    key: (event) => event.id,
    render: (event) => eventRow(event, () => list.layout()),
    // Only the first event of a day has the date above it.
    adjust: (row, event, previous) =>
      row.classList.toggle(
        'same-day',
        !!previous && dateOf(previous.occurred_at) === dateOf(event.occurred_at),
      ),
  });
  const feed = new Feed(pagesOf('events'), list);
  feed.onChange = () =>
    view.empty.replaceChildren(
      feed.isEmpty
        ? emptyState('timeline', 'No such events', 'All that you save, change or measure is listed here.')
        : '',
    );
  view.types.append(...['link.*', 'item.*', ...TYPES.keys()].map((type) => new Option('', type)));
  view.pastInput.max = dateOf(Date.now());
  view.pastInput.onchange = () =>
    view.pastInput.value && view.pastInput.checkValidity() && travelTo(view.pastInput.value);
  panel.append(view.root, list.root);
  list.watch(signal);
  whenChanged(
    signal,
    () => true,
    () => feed.refresh(),
    500,
  );
  bindKeys(signal, 'Timeline', {
    j: ['Next event', () => list.move(1)],
    k: ['Previous event', () => list.move(-1)],
  });
  return bindFilters(view.filterForm, ({ from, to, ...rest }) =>
    feed.load({ ...rest, since: instantOf(from, 'start'), until: instantOf(to, 'end'), brief: true }),
  );
}

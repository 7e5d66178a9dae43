// Appointments are changed in their calendars, and only shown here.
import { address, upload } from '../../core/api.js';
import { link, make, pickFiles, template } from '../../core/dom.js';
import { clock, count, dateOf, day, dotted, instantOf, longDay, moment } from '../../core/format.js';
import { about, whenChanged } from '../../core/live.js';
import { param } from '../../core/router.js';
import { emptyState } from '../../parts/empty.js';
import { Feed } from '../../parts/feed.js';
import { askToForgetSpan } from '../../parts/forget-span.js';
import { toast } from '../../parts/toast.js';
import { WindowedList } from '../../parts/windowed-list.js';
import { bindFilters, pagesOf } from '../filters.js';

/**
 * @typedef {object} Appointment
 * @property {string} subject_id
 * @property {string} title
 * @property {string} starts A date, or a time with or without a zone.
 * @property {string | null} ends
 * @property {boolean} all_day
 * @property {boolean} recurs
 * @property {string} status
 * @property {string | null} location
 * @property {string | null} description
 * @property {string | null} calendar
 */

const PANEL = template`
  <div>
    <form class="filters" data-ref="filterForm">
      <label>Show
        <select name="when">
          <option value="">Coming up</option>
          <option value="past">Past</option>
        </select>
      </label>
      <label>Find <input name="q" type="search" placeholder="Any"></label>
      <label>From <input name="from" type="date"></label>
      <label>To <input name="to" type="date"></label>
    </form>
    <div class="buttons calendar-actions">
      <button data-ref="importButton">Import a file…</button>
      <button data-ref="forgetButton">Forget…</button>
      <input data-ref="fileInput" type="file" accept=".ics,.ical,text/calendar" multiple hidden>
    </div>
    <div data-ref="empty"></div>
  </div>`;

/** @type {Record<string, string>} */
const STATUSES = { tentative: 'Tentative', declined: 'Declined', cancelled: 'Cancelled' };

/** @param {Appointment} appointment */
const firstDay = ({ starts, all_day }) => (all_day ? starts : dateOf(starts));

/** @param {Appointment} appointment Its end, if that is on another day. */
function lasting(appointment) {
  const { ends, all_day } = appointment;
  if (!ends) return '';
  const last = dateOf(Date.parse(all_day ? `${ends}T00:00` : ends) - 1);
  return last > firstDay(appointment) ? `until ${all_day ? day(last) : moment(ends)}` : '';
}

/** @param {Appointment} appointment @param {boolean} alone */
function appointmentRow(appointment, alone) {
  const { subject_id, title, starts, ends, all_day, status, location, description, recurs } = appointment;
  const name = title || 'An appointment';
  const until = lasting(appointment);
  const date = firstDay(appointment);
  const hours = make('p', 'hours', all_day ? 'All day' : clock(starts));
  if (!all_day && ends && ends !== starts && !until) hours.append(make('small', '', clock(ends)));
  const place = address('/timeline/calendar', { only: subject_id });
  const lead = alone ? make('span', 'name', name) : link(place, 'name', name);
  const body = make(
    'div',
    '',
    lead,
    make('p', 'meta', dotted(STATUSES[status], until, location, appointment.calendar)),
  );
  body.dir = 'auto';
  if (alone && description) body.append(make('p', 'description', description));
  if (alone && recurs)
    body.append(make('p', '', link(address('/timeline/calendar', { series: subject_id }), '', 'Every occurrence')));
  const heading = make('h2', '', link(address('/timeline/days', { date }), '', longDay(date)));
  return make('li', `appointment ${status}`, heading, hours, body);
}

/** @param {File} file */
async function importFile(file) {
  /** @type {any[]} */
  const lines = [];
  await upload(address('/v1/calendar/import', { name: file.name }), file, () => {}, (line) => lines.push(line));
  const [report] = lines;
  const changes = ['changed', 'removed', 'unchanged', 'skipped'].map((key) => report[key] && `${report[key]} ${key}`);
  toast(dotted(`${file.name}: ${count(report.new, 'new appointment')}`, ...changes, report.warnings[0]));
}

/** @param {Record<string, string>} filters */
function period({ when, from, to }) {
  if (from || to || param('series')) return { since: instantOf(from, 'start'), until: instantOf(to, 'end') };
  return when === 'past' ? { until: new Date().toISOString() } : { since: instantOf(dateOf(Date.now()), 'start') };
}

/** @type {OpenScreen} */
export function openCalendar(panel, signal) {
  const view = PANEL();
  let picked = '';
  /** @type {WindowedList<Appointment>} */
  const list = new WindowedList({
    className: 'rows',
    rowHeight: 80,
    key: (appointment) => appointment.subject_id,
    render: (appointment) => appointmentRow(appointment, !!picked),
    adjust: (row, item, previous) =>
      row.classList.toggle('same-day', !!previous && firstDay(previous) === firstDay(item)),
  });
  const feed = new Feed(pagesOf('appointments'), list);
  feed.onChange = () =>
    view.empty.replaceChildren(
      !feed.isEmpty
        ? ''
        : emptyState(
            'calendar',
            'No such appointments',
            'Import an .ics file, or put your calendars’ addresses in the setting ',
            make('code', '', 'LIFESTREAM_CALENDARS'),
            '.',
          ),
    );
  pickFiles(view.importButton, view.fileInput, async (files) => {
    for (const file of files) await importFile(file);
    await feed.refresh();
  });
  view.forgetButton.onclick = () => askToForgetSpan({ of: 'calendar', name: 'appointments' });
  panel.append(view.root, list.root);
  list.watch(signal);
  whenChanged(signal, about('appointment'), () => feed.refresh());
  return bindFilters(view.filterForm, (filters) => {
    // One that is shown alone says more, so its row cannot be kept.
    if (filters.only !== picked) list.update([]);
    picked = filters.only;
    const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
    return feed.load({ ...period(filters), q: filters.q, only: picked, series: param('series'), zone });
  });
}

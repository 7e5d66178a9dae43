// A day's map, stays and journeys, and the places that have names.
import { ApiError, address, get, pathOf, upload } from '../../core/api.js';
import { button, link, make, pickFiles, say, template } from '../../core/dom.js';
import { MINUTE, clock, count, dateOf, dotted, instantOf, longDay } from '../../core/format.js';
import { icon } from '../../core/icons.js';
import { about, whenChanged } from '../../core/live.js';
import { navigate, param } from '../../core/router.js';
import { emptyState } from '../../parts/empty.js';
import { askToForgetSpan } from '../../parts/forget-span.js';
import { distance } from './geometry.js';
import { dayMap, numberStays } from './map.js';
import { askToName, askToRename } from './naming.js';

const PANEL = template`
  <div class="places">
    <nav class="day-picker" aria-label="Day">
      <button class="icon" data-ref="earlierButton" data-icon="back" title="Earlier"></button>
      <input type="date" data-ref="dateInput" min="1980-01-01" max="9998-12-31" aria-label="Day">
      <button class="icon later" data-ref="laterButton" data-icon="back" title="Later"></button>
      <a class="apart" data-ref="dayLink">Diary</a>
    </nav>
    <div data-ref="map"></div>
    <ul class="rows legs" data-ref="legs"></ul>
    <section class="card" data-ref="named" hidden>
      <h2>Your places</h2>
      <ul class="rows" data-ref="places"></ul>
    </section>
    <div class="buttons writes">
      <button data-ref="importButton" data-icon="upload">Import GPX…</button>
      <button data-ref="forgetButton">Forget…</button>
      <input type="file" data-ref="fileInput" multiple hidden>
    </div>
    <p class="hint" role="status" data-ref="progress" hidden></p>
    <ul class="hint" data-ref="reports"></ul>
  </div>`;

/** @param {Params} params */
const placesAddress = (params) => address('/timeline/places', params);

/** @param {Leg} leg */
function when({ since, until, began_earlier, goes_on }) {
  if (began_earlier) return goes_on ? 'all day' : `until ${clock(until)}`;
  if (goes_on) return `since ${clock(since)}`;
  const minutes = Math.max(Math.round((Date.parse(until) - Date.parse(since)) / MINUTE), 1);
  const length = [minutes >= 60 && `${Math.floor(minutes / 60)} h`, minutes % 60 && `${minutes % 60} min`];
  return dotted(`${clock(since)} to ${clock(until)}`, length.filter(Boolean).join(' '));
}

/** @param {Node} mark @param {Node | string} title @param {string} detail @param {Node | string} action */
function row(mark, title, detail, action = '') {
  const heading = make('strong', '', make('bdi', '', title));
  return make('li', '', mark, make('div', 'told', heading, make('p', 'hint', detail)), action);
}

/** @param {{points: number, new: number, skipped: number, broken_line: number | null}} report */
const describeReport = (report) =>
  dotted(
    `${count(report.points, 'point')}, ${report.new} new`,
    report.skipped && `${report.skipped} without a time or a position`,
    report.broken_line && `it breaks off at line ${report.broken_line}`,
  );

/**
 * Ends on the day of the last file that could be read.
 * @param {View} view
 * @param {File[]} files
 */
async function importFiles(view, files) {
  let date = '';
  view.reports.replaceChildren();
  for (const file of files) {
    say(view.progress, `Importing ${file.name}…`);
    await upload('/v1/places/import', file, () => {}, (report) => {
      date = dateOf(report.first_at);
      view.reports.append(make('li', '', `${file.name}: ${describeReport(report)}`));
    }).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      view.reports.append(make('li', 'problem', `${file.name}: ${error.message}`));
    });
  }
  say(view.progress, '');
  if (date && view.root.isConnected) await navigate(placesAddress({ date }));
}

/** @param {boolean} hasOthers */
const nothingToShow = (hasOthers) =>
  hasOthers
    ? emptyState('place', 'No stays or journeys on this day', 'The arrows lead to the days that have some.')
    : emptyState(
        'place',
        'No places yet',
        'Import a GPX file, or set the app OwnTracks to HTTP mode, with the address ',
        make('code', '', `${location.origin}/owntracks`),
        ', any username, and a token from ',
        link('/settings/devices', '', 'Devices'),
        ' as its password.',
      );

/** @type {OpenScreen} */
export async function openPlaces(panel, signal) {
  const view = PANEL();
  let drawn = '';
  let asked = 0;

  /** @param {Leg[]} legs @param {NamedPlace[]} places @param {boolean} hasOthers */
  function draw(legs, places, hasOthers) {
    /** @param {Stay} stay */
    const name = (stay) => {
      const place = places.find(({ subject_id }) => subject_id === stay.place_subject_id);
      if (place) askToRename(place);
      else askToName(stay);
    };
    const numbers = numberStays(legs);
    const legRow = (/** @type {Leg} */ leg) =>
      leg.kind === 'journey'
        ? row(make('span', 'mark', icon('route')), distance(leg.metres), when(leg))
        : row(
            make('span', leg.name ? 'mark stay named' : 'mark stay', String(numbers.get(leg))),
            leg.name ?? 'An unnamed place',
            when(leg),
            button(leg.name ? 'Rename' : 'Name', () => name(leg), 'small writes'),
          );
    const placeRow = (/** @type {NamedPlace} */ place) =>
      row(
        make('span', 'mark', icon('place')),
        link(placesAddress({ place: place.subject_id }), '', place.name),
        `within ${distance(place.radius)}`,
        button('Rename', () => askToRename(place), 'small writes'),
      );
    view.legs.replaceChildren(...legs.map(legRow));
    view.places.replaceChildren(...places.map(placeRow));
    view.named.hidden = places.length === 0;

    // A map that the user has zoomed into stays while only the times change.
    const content = JSON.stringify([legs, places, hasOthers], (key, value) => (key === 'until' ? 0 : value));
    const onChosen = panel.closest('.read-only') ? undefined : name;
    if (content !== drawn)
      view.map.replaceChildren(legs.length ? dayMap(legs, places, onChosen) : nothingToShow(hasOthers));
    drawn = content;
  }

  /** That of the address, or the last on which the user was at its place. */
  async function chosenDate() {
    if (instantOf(param('date'), 'start')) return param('date');
    const id = param('place');
    const place = id ? await get(pathOf('places', id), {}, signal).catch(() => null) : null;
    return dateOf(place?.last_seen_at ?? Date.now());
  }

  async function show() {
    const turn = ++asked;
    const date = await chosenDate();
    const since = new Date(instantOf(date, 'start'));
    const until = new Date(Date.parse(instantOf(date, 'end')) + 1);
    const [page, places] = await Promise.all([
      get('/v1/stays', { since: since.toISOString(), until: until.toISOString(), paths: true }, signal),
      get('/v1/places', {}, signal),
    ]);
    if (turn !== asked) return;
    /** @type {Leg[]} */
    const legs = page.items;
    /** @param {HTMLButtonElement} arrow @param {string | number | null} time */
    const point = (arrow, time) => {
      arrow.disabled = time === null;
      arrow.onclick = () => navigate(placesAddress({ date: dateOf(time ?? 0) }));
    };
    // A stay may last through days that have no location of their own.
    point(view.earlierButton, legs[0]?.began_earlier ? +since - 1 : page.earlier_at);
    point(view.laterButton, legs.at(-1)?.goes_on && +until < Date.now() ? +until : page.later_at);
    if (view.dateInput.value !== date) view.dateInput.value = date;
    view.dayLink.href = address('/timeline/days', { date });
    view.dayLink.title = longDay(date);
    view.forgetButton.onclick = () => askToForgetSpan({ of: 'places', name: 'places', since, until });
    draw(legs, places.items, Boolean(page.earlier_at ?? page.later_at));
  }

  view.dateInput.onchange = () => {
    if (view.dateInput.value && view.dateInput.validity.valid)
      navigate(placesAddress({ date: view.dateInput.value }), { replace: true });
  };
  pickFiles(view.importButton, view.fileInput, (files) => importFiles(view, files));
  panel.append(view.root);
  whenChanged(signal, about('location', 'place', 'span'), show, 1000);
  await show();
  return show;
}

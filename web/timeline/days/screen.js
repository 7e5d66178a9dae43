// The user's life: a day as a diary, or a longer period as a digest.
import { address, get, pathOf } from '../../core/api.js';
import { button, link, make, markCurrent, say, template } from '../../core/dom.js';
import { count, DAY, dotted, longDay, timeFormat } from '../../core/format.js';
import { bindKeys } from '../../core/keys.js';
import { whenChanged } from '../../core/live.js';
import { navigate, param, setTitle } from '../../core/router.js';
import { emptyState } from '../../parts/empty.js';
import { askToForgetSpan } from '../../parts/forget-span.js';
import { DRAWINGS } from '../drawings.js';
import { periodAddress, periodsOf, today, zone } from './dates.js';
import { diaryOf } from './diary.js';
import { digestOf } from './digest.js';

const SCREEN = template`
  <div class="days">
    <header>
      <div>
        <p class="hint" data-ref="aside"></p>
        <h2 data-ref="heading" aria-live="polite"></h2>
      </div>
      <button class="icon" title="Earlier" data-icon="back" data-ref="previousButton" data-repeats></button>
      <button class="icon" title="Later" data-icon="forward" data-ref="nextButton" data-repeats></button>
    </header>
    <div class="choosing">
      <nav class="pills" data-ref="units" aria-label="Period"></nav>
      <label class="icon" title="Go to a date" data-icon="calendar">
        <input type="date" data-ref="dateInput" aria-label="Go to a date" min="1900-01-01" max="9998-12-31">
      </label>
    </div>
    <div data-ref="body"></div>
    <div class="drawings" data-ref="drawings"></div>
    <section class="memories" data-ref="memories"></section>
    <p class="buttons" data-ref="footer"></p>
  </div>`;

const LINES_OF_A_MEMORY = 3;

const dayAndMonth = timeFormat({ day: 'numeric', month: 'long' });
const weekday = timeFormat({ weekday: 'long' });
const monthAndYear = timeFormat({ month: 'long', year: 'numeric' });
const daysAway = new Intl.RelativeTimeFormat(undefined, { numeric: 'auto' });
/** @type {any} */
const dateSpans = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'long' });

/** @param {Period} period */
const datesOf = ({ date, days }) => days?.map((day) => day.date) ?? [date];

/** @param {Period} period @returns {[heading: string, aside: string]} */
function headingOf(period) {
  const { unit, date } = period;
  const year = date.slice(0, 4);
  if (unit === 'year') return [year, ''];
  if (unit === 'month') return [monthAndYear(`${date}-01`), ''];
  if (unit === 'week') {
    const [first, last] = [0, 6].map((day) => new Date(`${datesOf(period)[day]}T12:00`));
    return [dateSpans.formatRange(first, last), `Week ${Number(date.slice(6))} of ${year}`];
  }
  const away = (Date.parse(date) - Date.parse(today())) / DAY;
  return [dayAndMonth(date), dotted(weekday(date), Math.abs(away) < 7 ? daysAway.format(away, 'day') : year)];
}

/** @param {Period} period */
function bodyOf(period) {
  if (period.unit !== 'day') return digestOf(period);
  if (period.items?.length) return [diaryOf(period)];
  return [
    period.date > today()
      ? emptyState('calendar', 'Nothing planned', 'This day is still to come.')
      : emptyState('timeline', 'A quiet day', 'What you save, read, write and complete shows here.'),
  ];
}

/** @param {Period} period */
const drawingsOf = (period) =>
  DRAWINGS.flatMap(([heading, draw]) => {
    const drawing = period.unit === 'year' ? null : draw(period);
    return drawing ? [make('section', '', make('h3', '', heading), drawing)] : [];
  });

/** @param {Period} day @param {Period[]} memories */
const memoriesOf = (day, memories) =>
  memories.flatMap((memory) => {
    const items = memory.items ?? [];
    const years = count(parseInt(day.date, 10) - parseInt(memory.date, 10), 'year');
    const heading = link(periodAddress(memory.date), '', `On this day, ${years} ${day.date === today() ? 'ago' : 'before'}`);
    heading.title = longDay(memory.date);
    const rest = items.length - LINES_OF_A_MEMORY;
    return [
      make('h3', '', heading, make('span', 'hint', rest > 0 ? ` ${LINES_OF_A_MEMORY} of ${items.length}` : '')),
      diaryOf(memory, items.slice(0, LINES_OF_A_MEMORY)),
    ];
  });

/** @param {Period} period */
function footerOf(period) {
  const dates = datesOf(period);
  return [
    dates.includes(today()) ? '' : link(periodAddress(periodsOf(today())[period.unit]), 'button small quiet', 'Back to now'),
    link(address('/timeline/events', { from: dates[0], to: dates.at(-1) }), 'button small quiet', 'All its events'),
    button(
      'Forget…',
      () => askToForgetSpan({ since: new Date(period.since), until: new Date(period.until) }),
      'small quiet writes',
    ),
  ];
}

/**
 * Returns a function that fills an element, unless what it is to show has not changed. Runs stay unfolded.
 * @param {HTMLElement} element
 */
function filler(element) {
  let shown = '';
  return (/** @type {unknown} */ data, /** @type {() => (Node | string)[]} */ draw) => {
    if (shown === (shown = JSON.stringify(data))) return;
    const open = [...element.querySelectorAll('details')].filter((run) => run.open).map((run) => run.dataset.run);
    element.replaceChildren(...draw());
    for (const run of element.querySelectorAll('details')) run.open = open.includes(run.dataset.run);
  };
}

/** @type {OpenScreen} */
export async function openDays(panel, signal) {
  const view = SCREEN();
  const [fillUnits, fillBody, fillDrawings, fillMemories, fillFooter] = [
    view.units,
    view.body,
    view.drawings,
    view.memories,
    view.footer,
  ].map(filler);
  /** @type {Period} */
  let shown;
  /** The day that is kept in view on going from one unit to another. */
  let focus = today();
  let latest = 0;

  /** @param {Period} period */
  function show(period) {
    shown = period;
    const dates = datesOf(period);
    if (!dates.includes(focus)) focus = dates.includes(today()) ? today() : dates[0];
    const [heading, aside] = headingOf(period);
    setTitle(heading);
    if (view.heading.textContent !== heading) view.heading.textContent = heading;
    say(view.aside, aside);
    if (document.activeElement !== view.dateInput) view.dateInput.value = focus;
    view.previousButton.disabled = !period.previous;
    view.nextButton.disabled = !period.next;
    fillUnits([focus, period.unit], () =>
      Object.entries(periodsOf(focus)).map(([unit, date]) => {
        const pill = link(periodAddress(date), '', unit);
        markCurrent(pill, unit === period.unit);
        return pill;
      }),
    );
    const { date, items, sections, days, ...drawn } = period;
    fillBody([date, items, sections, days], () => bodyOf(period));
    fillDrawings(drawn, () => drawingsOf(period));
    fillFooter(date, () => footerOf(period));
  }

  /** @param {boolean} withMemories */
  async function load(withMemories) {
    const turn = ++latest;
    const path = pathOf('days', param('date') || today());
    /** @type {Period} */
    const period = await get(path, { zone: zone() }, signal);
    if (turn !== latest) return;
    const isOther = period.date !== shown?.date;
    show(period);
    if (!view.root.isConnected) panel.append(view.root);
    if (isOther) fillMemories([], () => []);
    if (period.unit === 'day' && (withMemories || isOther)) await recall(period);
  }

  /** @param {Period} day */
  async function recall(day) {
    /** @type {Period[]} */
    const memories = [];
    for (let date = day.date; date && shown.date === day.date; ) {
      const { items, next } = await get(`${pathOf('days', date)}/earlier`, { zone: zone() }, signal);
      memories.push(...items);
      date = next;
    }
    if (shown.date === day.date) fillMemories(memories, () => memoriesOf(day, memories));
  }

  /** @param {string | null} date */
  const go = (date) => date && navigate(periodAddress(date), { replace: true });
  view.previousButton.onclick = () => go(shown?.previous);
  view.nextButton.onclick = () => go(shown?.next);
  view.dateInput.onclick = () => view.dateInput.showPicker?.();
  view.dateInput.onchange = () => view.dateInput.checkValidity() && go(view.dateInput.value);

  bindKeys(signal, 'Days', {
    h: ['Earlier', () => view.previousButton.click()],
    l: ['Later', () => view.nextButton.click()],
    t: ['Today', () => go(today())],
  });
  // Some events change other days than their own, as an undo does.
  whenChanged(signal, () => true, () => load(false), 1000);
  await load(true);
  return () => load(true);
}

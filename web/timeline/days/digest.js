// A week, a month or a year: its days by how busy they were, and what stood out.
import { link, make } from '../../core/dom.js';
import { longDay, timeFormat } from '../../core/format.js';
import { icon } from '../../core/icons.js';
import { periodAddress, today, weekdayOf } from './dates.js';
import { nameOf } from './diary.js';

const weekday = timeFormat({ weekday: 'short' });
const monthName = timeFormat({ month: 'long' });

/** @template {HTMLElement} Cell @param {Cell} cell @param {DayActivity} day */
function shade(cell, { date, level }) {
  cell.dataset.level = String(level);
  cell.classList.toggle('today', date === today());
  cell.classList.toggle('ahead', date > today());
  return cell;
}

/** @param {DayActivity} day */
const numberOf = ({ date }) => String(Number(date.slice(8)));

/** @param {DayActivity} day */
const describe = ({ date, summary }) => `${longDay(date)}${summary && `: ${summary}`}`;

/** @param {DayActivity[]} days @param {(day: DayActivity) => HTMLElement} makeCell */
function gridOf(days, makeCell) {
  const cells = days.map((day) => Object.assign(shade(makeCell(day), day), { title: describe(day) }));
  cells[0].style.gridColumnStart = String(weekdayOf(days[0].date) + 1);
  return make('div', 'month-grid', ...cells);
}

/** @param {DayActivity[]} days */
const weekOf = (days) =>
  make(
    'nav',
    'week-days',
    ...days.map((day) =>
      link(
        periodAddress(day.date),
        '',
        shade(make('span', '', numberOf(day)), day),
        make('p', '', make('strong', '', weekday(day.date)), ' ', day.summary),
      ),
    ),
  );

/** @param {DayActivity[]} days */
function monthOf(days) {
  const grid = gridOf(days, (day) =>
    Object.assign(link(periodAddress(day.date), '', numberOf(day)), { ariaLabel: describe(day) }),
  );
  const monday = days.findIndex(({ date }) => weekdayOf(date) === 0);
  grid.prepend(...days.slice(monday, monday + 7).map(({ date }) => make('small', '', weekday(date))));
  return make('nav', 'month-days', grid);
}

/**
 * A day is too small for a finger here, so each month leads to its own calendar.
 * @param {DayActivity[]} days
 */
function yearOf(days) {
  const months = [...new Set(days.map(({ date }) => date.slice(0, 7)))].map((month) => {
    const grid = gridOf(days.filter(({ date }) => date.startsWith(month)), () => make('span', ''));
    grid.ariaHidden = 'true';
    return link(periodAddress(month), '', make('strong', '', monthName(`${month}-01`)), grid);
  });
  return make('nav', 'year-days', ...months);
}

/** @param {DaySection} section */
function cardOf(section) {
  const entries = section.entries.map((entry) =>
    make('li', '', nameOf(entry), ' ', make('span', 'hint', entry.detail ?? '')),
  );
  const heading = make('h3', '', icon(section.icon ?? 'timeline'), nameOf(section));
  const card = make('section', 'card', heading, make('ul', '', ...entries));
  card.dataset.kind = section.kind;
  return card;
}

/** @param {Period} period */
export const digestOf = ({ unit, summary = '', days = [], sections = [] }) => [
  make('p', 'totals', summary),
  (unit === 'week' ? weekOf : unit === 'month' ? monthOf : yearOf)(days),
  make('div', 'digest', ...sections.map(cardOf)),
];

// The periods of a chart. They go by the calendar of the browser's zone, in which not every day has 24 hours.
import { DAY, dateOf, longDay } from '../../core/format.js';

/** @type {Record<string, {days?: number, months?: number, by: string}>} */
export const PERIODS = {
  day: { days: 1, by: 'hour' },
  week: { days: 7, by: 'hour' },
  month: { months: 1, by: 'day' },
  year: { months: 12, by: 'day' },
};

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/**
 * At the same time on the clock.
 * @param {Date | number} time
 * @param {number} days
 */
export function addDays(time, days) {
  const date = new Date(time);
  date.setDate(date.getDate() + days);
  return date;
}

/** @param {Date} date @param {number} days */
export const midnight = (date, days = 0) => new Date(new Date(date).setHours(24 * days, 0, 0, 0));

/**
 * The midnight some periods after another.
 * @param {Date} time
 * @param {string} name
 * @param {number} steps
 */
function step(time, name, steps) {
  const { days = 0, months = 0 } = PERIODS[name];
  const date = new Date(time);
  date.setMonth(date.getMonth() + months * steps);
  // There is no 31 April.
  if (date.getDate() !== time.getDate()) date.setDate(0);
  return midnight(date, days * steps);
}

/** @param {string} name @param {Date} until @returns {ChartPeriod} */
const endingAt = (name, until) => ({ name, since: step(until, name, -1), until });

/**
 * The period whose last day is `date`. Without one it ends with the latest reading, so that a sensor that has
 * fallen silent still has a chart.
 * @param {string} name
 * @param {string} date
 * @param {string} latest
 * @returns {ChartPeriod}
 */
export function periodOf(name, date, latest) {
  const chosen = new Date(`${date}T12:00`);
  if (!Number.isNaN(+chosen)) return endingAt(name, midnight(chosen, 1));
  const last = new Date(latest);
  return name === 'day'
    ? { name, since: new Date(+last - DAY), until: new Date(+last + 1) }
    : endingAt(name, midnight(last, 1));
}

/** @param {ChartPeriod} period */
export const lastDate = ({ until }) => dateOf(+until - 1);

/**
 * The last date of the period before or after.
 * @param {ChartPeriod} period
 * @param {number} steps
 */
export const nextDate = ({ name, until }, steps) => dateOf(+step(midnight(new Date(+until - 1), 1), name, steps) - 1);

/** @param {Date} from @param {Date} to */
export const daysBetween = (from, to) => Math.round((+to - +from) / DAY);

/**
 * The period that lies one day, week, month or year (`by`) before this one.
 * @param {ChartPeriod} period
 * @param {string} by
 * @returns {ChartPeriod}
 */
export function before({ name, since, until }, by) {
  const back = (/** @type {Date} */ time) => addDays(time, daysBetween(midnight(time), step(midnight(time), by, -1)));
  return { name, since: back(since), until: back(until) };
}

/** @param {ChartPeriod} period */
export function titleOf({ name, since, until }) {
  const last = +until - 1;
  return name === 'day' && dateOf(+since) === dateOf(last) ? longDay(last) : dates.formatRange(since, last);
}

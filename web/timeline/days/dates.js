// The names of periods, as /v1/days has them: 2026-03-01, 2026-W09, 2026-03 and 2026.
import { address } from '../../core/api.js';
import { DAY, dateOf } from '../../core/format.js';

export const today = () => dateOf(Date.now());

export const zone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {string} date */
export const periodAddress = (date) => address('/timeline/days', { date });

/**
 * From 0 for Monday.
 * @param {string} date
 */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/**
 * A week belongs to the year of its Thursday.
 * @param {string} date
 */
function weekOf(date) {
  const thursday = Date.parse(date) + (3 - weekdayOf(date)) * DAY;
  const year = new Date(thursday).toISOString().slice(0, 4);
  const week = Math.floor((thursday - Date.parse(`${year}-01-01`)) / (7 * DAY)) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

/**
 * The day, week, month and year that a date is in.
 * @param {string} date
 * @returns {Record<Period['unit'], string>}
 */
export const periodsOf = (date) => ({ day: date, week: weekOf(date), month: date.slice(0, 7), year: date.slice(0, 4) });
